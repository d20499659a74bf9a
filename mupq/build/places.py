"""Where in the source an address of an image comes from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from elftools.dwarf.die import DIE
from elftools.elf.elffile import ELFFile

from mupq.base import tools
from mupq.base.paths import shown
from mupq.build.image import Image
from mupq.catalog.aliases import PQM4_HEADERS

_HARNESS = ("firmware/", "hal/")
_SOURCE_LINE = re.compile(r"(?!\?\?)(.+):([1-9]\d*)")
_ASSEMBLY = 0x8001
"""DW_LANG_Mips_Assembler, which assemblers use for every processor."""


@dataclass(frozen=True)
class Place:
    function: str
    file: str | None
    """Relative to the project, if it lies there. None where the image has no line table."""
    line: int | None

    @classmethod
    def of(cls, function: str, path: str | None, line: int | None, prefix: str) -> "Place":
        return cls(function.removeprefix(prefix), path and shown(path), line)

    def __str__(self) -> str:
        return f"{self.function} ({self.file}:{self.line})" if self.file else self.function

    @property
    def in_scheme(self) -> bool:
        """Or in a library: anywhere but in the firmware around the scheme."""
        file = self.file or ""
        return not file.startswith(_HARNESS) or file.startswith(PQM4_HEADERS)


def assembled(image: Image) -> list[range]:
    """The addresses of code from assembly files."""
    with image.elf.open("rb") as file:
        dwarf = ELFFile(file).get_dwarf_info()
        table = dwarf.get_aranges()
        return [
            range(entry.begin_addr, entry.begin_addr + entry.length)
            for entry in (table.entries if table else ())
            if entry.begin_addr  # the linker gives 0 to code that it dropped
            and dwarf.get_CU_at(entry.info_offset).get_top_DIE().attributes["DW_AT_language"].value
            == _ASSEMBLY
        ]


def locate(image: Image, wanted: Iterable[int]) -> dict[int, list[Place]]:
    """Each address's place, and then those of the functions that it is inlined into."""
    addresses = sorted(set(wanted))
    command = [image.platform.tool("addr2line"), "-afi", "-e", image.elf]
    # The lowest bit marks Thumb code, so a function in assembly seems to start a byte late.
    queries = "".join(f"{address | 1:#x}\n" for address in addresses)
    blocks = re.split(r"^0x[0-9a-f]+\n", tools.output(command, queries), flags=re.MULTILINE)[1:]
    return {
        address: [
            _place(address, *pair, image) for pair in zip(lines[::2], lines[1::2], strict=True)
        ]
        for address, lines in zip(addresses, map(str.splitlines, blocks), strict=True)
    }


def _place(address: int, function: str, source: str, image: Image) -> Place:
    if known := _SOURCE_LINE.match(source):
        return Place.of(function, known[1], int(known[2]), image.prefix)
    return Place.of(function, *_macro_line(image.elf, address), image.prefix)


def _macro_line(elf: Path, address: int) -> tuple[str | None, int | None]:
    """When one line of assembly expands to several sections, only the first gets a line number."""
    with elf.open("rb") as file:
        dwarf = ELFFile(file).get_dwarf_info()
        for unit in dwarf.iter_CUs():
            top = unit.get_top_DIE()
            program = dwarf.line_program_for_CU(unit) if _holds(top, address) else None
            rows = [each.state for each in program.get_entries() if each.state] if program else []
            if earlier := [row for row in rows if row.address <= address]:
                return top.get_full_path(), max(earlier, key=lambda row: row.address).line
    return None, None


def _holds(unit: DIE, address: int) -> bool:
    """Whether the address is in one of its functions, whose lowest bit may mean Thumb."""
    spans = (
        (each["DW_AT_low_pc"].value & ~1, each["DW_AT_high_pc"].value)
        for each in (child.attributes for child in unit.iter_children())
        if "DW_AT_high_pc" in each
    )
    return any(start and 0 <= address - start < size for start, size in spans)
