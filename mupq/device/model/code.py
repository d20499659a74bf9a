"""The instructions and functions of an AArch64 image."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Symbol

from mupq.build import symbols

INSTRUCTION_BYTES = 4


@dataclass(frozen=True, eq=False)
class Run:
    """Instructions that execute one after the other. Only the last may be a branch."""

    address: int
    encoding: bytes
    function: str

    def __len__(self) -> int:
        return len(self.encoding) // INSTRUCTION_BYTES

    @property
    def end(self) -> int:
        return self.address + len(self.encoding)

    @property
    def calls(self) -> bool:
        """Whether it ends in bl or blr."""
        last = int.from_bytes(self.encoding[-INSTRUCTION_BYTES:], "little")
        return last >> 26 == 0b100101 or last & 0xFFFFFC1F == 0xD63F0000


def _names_code(symbol: Symbol) -> bool:
    """Hand-written assembly often leaves out `.type`, so plain global labels count too."""
    kind = symbol["st_info"]
    return kind.type == "STT_FUNC" or (kind.type, kind.bind) == ("STT_NOTYPE", "STB_GLOBAL")


class Code(dict[int, Run]):
    """The run for each word of a trace (see sim/aarch64/main.c)."""

    def __init__(self, image: Path) -> None:
        with image.open("rb") as file:
            elf = ELFFile(file)
            segment = next(elf.iter_segments("PT_LOAD"))
            self._base, self._bytes = segment["p_vaddr"], segment.data()
            functions = {s["st_value"]: s.name for s in symbols.table(image) if _names_code(s)}
            # Calls of libc's string functions go through stubs that have no symbols.
            if stubs := elf.get_section_by_name(".plt"):
                functions[stubs["sh_addr"]] = "(plt)"
        self._starts, self._names = zip(*sorted({0: "?", **functions}.items()), strict=True)

    def __missing__(self, word: int) -> Run:
        length, address = divmod(word, 1 << 32)
        at = address - self._base
        function = self._names[bisect_right(self._starts, address) - 1]
        self[word] = Run(address, self._bytes[at : at + INSTRUCTION_BYTES * length], function)
        return self[word]
