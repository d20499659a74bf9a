"""A table, apart from any format. Every string in it is plain text, which each format escapes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Figure:
    """A number with the way to show it. The HTML page sorts by the number."""

    value: float
    text: str


Cell = str | int | Figure | None


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()
    """Sentences that follow the table: where its figures come from, and how to read them."""
    label: str = ""
    """What a LaTeX document refers to it by."""

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(row[column], int | Figure) for row in self.rows)

    def without_empty_columns(self) -> "Table":
        kept = [i for i in range(len(self.columns)) if any(row[i] is not None for row in self.rows)]
        rows = [[row[i] for i in kept] for row in self.rows]
        return replace(self, columns=[self.columns[i] for i in kept], rows=rows)


@dataclass(frozen=True)
class Section:
    title: str
    text: Sequence[str] = ()
    """Paragraphs."""
    tables: Sequence[Table] = ()
    plots: Mapping[str, str] = field(default_factory=dict)
    """SVG by scheme, for the formats that can hold it."""


def text(cell: Cell) -> str:
    if isinstance(cell, Figure):
        return cell.text
    if isinstance(cell, int):
        return f"{cell:,}"
    return cell or ""


def number(cell: Cell) -> float | None:
    if isinstance(cell, Figure):
        return cell.value
    return cell if isinstance(cell, int) else None


def ratio(numerator: float | None, denominator: float | None, *, digits: int = 2) -> Figure | None:
    if numerator is None or not denominator:
        return None
    return Figure(round(numerator / denominator, 4), f"{numerator / denominator:.{digits}f}")


def percent(part: float | None, whole: float | None) -> Figure | None:
    if part is None or not whole:
        return None
    return Figure(round(100 * part / whole, 2), f"{100 * part / whole:.1f}%")
