"""Names for the addresses that a board reports."""

from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection


def describe_address(elf: Path, address: int) -> str:
    with elf.open("rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")
        for symbol in table.iter_symbols() if isinstance(table, SymbolTableSection) else ():
            start = symbol["st_value"] & ~1  # the low bit marks Thumb code
            if symbol["st_info"]["type"] == "STT_FUNC" and 0 <= address - start < symbol["st_size"]:
                return f"pc {address:#010x} in {symbol.name}"
    return f"pc {address:#010x}"
