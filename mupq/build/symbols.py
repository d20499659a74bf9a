"""The symbols of an image or of an object file."""

from collections.abc import Collection
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Symbol, SymbolTableSection


def table(elf: Path) -> list[Symbol]:
    """Empty if it is stripped."""
    with elf.open("rb") as file:
        section = ELFFile(file).get_section_by_name(".symtab")
        return list(section.iter_symbols()) if isinstance(section, SymbolTableSection) else []


def extent(symbol: Symbol) -> range:
    start = symbol["st_value"] & ~1  # the low bit marks Thumb code
    return range(start, start + symbol["st_size"])


def is_function(symbol: Symbol) -> bool:
    return bool(symbol["st_info"]["type"] == "STT_FUNC")


def describe_address(elf: Path, address: int) -> str:
    holders = (s for s in table(elf) if is_function(s) and address in extent(s))
    return f"pc {address:#010x}" + next((f" in {symbol.name}" for symbol in holders), "")


def find(elf: Path, names: Collection[str]) -> dict[str, range]:
    """The addresses of each that it has."""
    return {symbol.name: extent(symbol) for symbol in table(elf) if symbol.name in names}


def loaded_bytes(elf: Path) -> int:
    with elf.open("rb") as file:
        return sum(each["p_filesz"] for each in ELFFile(file).iter_segments("PT_LOAD"))
