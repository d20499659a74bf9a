"""The image that is timed, as the proofs read it."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from mupq.base import tools
from mupq.base.paths import ROOT
from mupq.build import Image, recipe
from mupq.build.make import word
from mupq.platforms import cores

Instruction = tuple[int, str, str]
"""Its bytes' number, its mnemonic without .w or .n, and its operands as objdump prints them."""

_INSTRUCTION = re.compile(r"^ *(\w+):\t(\w{4}(?: \w{4})?) +\t([a-z]\w*)\S*\t?([^@;<\n]*)", re.M)


def parse_listing(listing: str) -> dict[int, Instruction]:
    return {
        int(address, 16): (2 if len(encoding) == 4 else 4, name, operands.strip())
        for address, encoding, name, operands in _INSTRUCTION.findall(listing)
    }


def output(command: Sequence[object], text: str = "") -> str:
    """What a tool of the toolchain prints."""
    return tools.output(command, text, folder=ROOT)


class Program:
    """Symbols go by their names without the scheme's prefix."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self.core = image.platform.core
        self.scheme = image.implementation.scheme
        self.ram = image.platform.number("ram_start")
        """Where operands may be put. The stack starts at `stack_top`, far above."""
        self.is_baseline = "m0plus" in cores.load(self.core).lineage
        """Such a core faults on any access that is not aligned."""
        self.has_simulator = image.platform.get("simulator") == "sim/cortex-m"
        self._constants: dict[tuple[str, str], int] = {}
        with image.elf.open("rb") as file:
            self._sections = [
                (section["sh_addr"], section.data())
                for section in ELFFile(file).iter_sections()
                if section["sh_flags"] & (SH_FLAGS.SHF_ALLOC | SH_FLAGS.SHF_WRITE)
                == SH_FLAGS.SHF_ALLOC
            ]

    def tool(self, name: str, *arguments: object, text: str = "") -> str:
        return output([self.image.platform.tool(name), *arguments], text)

    @cached_property
    def symbols(self) -> dict[str, tuple[int, int]]:
        """The address and size of each. A static one never hides a global one."""
        rows = [line.split() for line in self.tool("nm", "-P", self.image.elf).splitlines()]
        return {
            name.removeprefix(self.image.prefix): (int(at[0], 16), int(at[1], 16) if at[1:] else 0)
            for name, _, *at in sorted(rows, key=lambda row: row[1].isupper())
            if at
        }

    def address(self, name: str) -> int:
        return self.symbols[name][0]

    @property
    def stack_top(self) -> int:
        return self.address("__stack_top")

    @cached_property
    def functions(self) -> dict[str, Path]:
        """The scheme's global functions that the image holds, and the source of each."""
        sources = recipe.of(self.image.implementation, self.core).sources
        objects = {f"{self.image.elf.parent}/{word(path)}.o": path for path in sources}
        listing = self.tool("nm", "-AP", "--defined-only", *objects)
        defined = re.findall(r"^(.*): (\S+) ([TW]) ", listing, re.M)
        found = {
            name.removeprefix(self.image.prefix): objects[file]
            for file, name, _ in sorted(defined, key=lambda row: row[2] == "T")
        }
        return {name: source for name, source in found.items() if name in self.symbols}

    @cached_property
    def code(self) -> dict[int, Instruction]:
        return parse_listing(self.tool("objdump", "-d", "-Mreg-names-std", self.image.elf))

    def only_jumps(self, name: str, to: str) -> bool:
        """Whether one function is no more than another name for the other."""
        if name not in self.functions or to not in self.functions:
            return False
        start, goal = self.address(name), self.address(to)
        return start == goal or self.code[start][1:] == ("b", f"{goal:x}")

    def read(self, address: int, size: int) -> bytes | None:
        """Code or constants. None for anything that could be written."""
        for start, data in self._sections:
            if start <= address <= start + len(data) - size:
                return data[address - start : address - start + size]
        return None

    def compiler(self) -> list[object]:
        """GCC with the image's flags and include path."""
        folders = self.image.elf.parent, *self.image.folders
        flags = (flag for flag in self.image.flags.split() if flag != "-flto")
        return [self.image.platform.compiler, *flags, *(f"-I{folder}" for folder in folders)]

    def constants(self, header: str, *expressions: str) -> list[int]:
        """The values of constant expressions of C, such as `Q` or `sizeof(poly)`, after that
        header as the image was compiled with it. `defined NAME` gives 0 or 1."""
        if new := [each for each in expressions if (header, each) not in self._constants]:
            lines = [f'#include "{header}"']
            for n, each in enumerate(new):
                either = f"\n#if {each}\n1\n#else\n0\n#endif\n"
                value = either if each.startswith("defined") else each
                lines.append(f"const long long value_{n}_[] = {{{value}, 1}};")
            listing = output([*self.compiler(), "-xc", "-S", "-o-", "-"], "\n".join(lines))
            for n, low, high in re.findall(
                r"value_(\d+)_:\s+.word\s+(\S+)\s+.word\s+(\S+)", listing
            ):
                self._constants[header, new[int(n)]] = int(high) << 32 | int(low) % 2**32
        return [self._constants[header, each] for each in expressions]

    def constant(self, header: str, expression: str) -> int:
        return self.constants(header, expression)[0]
