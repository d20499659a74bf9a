"""Sets figures against those of one variant of the same scheme."""

from dataclasses import replace

from mupq.report.table import Cell, Figure, Table, number, text


def _count(cell: Cell) -> int | None:
    """Cycles or bytes: not a share, a time, or a mere bound."""
    value = number(cell)
    return value if isinstance(value, int) and text(cell)[0].isdigit() else None


def against(variant: str, table: Table) -> Table:
    """A table with one row for each scheme and variant gets a ratio after each count."""
    bases = {row[0]: row for row in table.rows if row[1] == variant}
    if not bases or len({tuple(row[:2]) for row in table.rows}) < len(table.rows):
        return table

    def beside(cell: Cell, base: Cell) -> Cell:
        ours, theirs = _count(cell), _count(base)
        return Figure(ours, f"{text(cell)} ({ours / theirs:.2f})") if ours and theirs else cell

    rows = [
        list(map(beside, row, bases[row[0]])) if row[0] in bases else list(row)
        for row in table.rows
    ]
    if rows == list(map(list, table.rows)):
        return table
    note = f"In brackets is the figure over that of {variant}."
    return replace(table, rows=rows, notes=[note, *table.notes])
