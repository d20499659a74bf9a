"""LaTeX tables to \\input into a document that uses booktabs.

Each fits a page of Springer's LNCS class, the smallest in common use. Nothing is scaled down: a
table that is too wide or too long is set in parts, each with the columns that name its rows.
"""

import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from mupq.report.table import Section, Table, text

ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # after \\, these two would be taken for its arguments
        "*": "{*}",
        "±": r"$\pm$",
    }
)

PAGE_WIDTH, PAGE_HEIGHT = 347, 549
"""In points, as are the lengths below: 122 by 193 mm."""
PADDING = 3
RULES_AND_SKIPS = 50
CELL_CHARACTERS = 26
SEQUELS = ("ours", "ratio", "change", "our gain")
"""Columns that mean nothing without the one before."""

Line = tuple[str, int]
"""A row in LaTeX, and the lines of print that it takes."""


@dataclass(frozen=True)
class Font:
    name: str
    digit: float
    """Its width in Computer Modern."""
    line: int

    def width(self, words: str) -> float:
        """On the wide side."""

        def in_digits(character: str) -> float:
            if character in " ,.:;'iljft()[]-":
                return 0.66
            if character.isdigit():
                return 1
            return 1.08 if character.islower() and character not in "mw" else 1.7

        return self.digit * sum(map(in_digits, words))

    def height(self, prose: str) -> int:
        """Ragged lines are about nine tenths full."""
        return self.line * math.ceil(self.width(prose) / (0.9 * PAGE_WIDTH))


USUAL, SMALL = Font(r"\footnotesize", 4.63, 11), Font(r"\scriptsize", 3.99, 8)


@dataclass(frozen=True)
class Column:
    name: str
    alignment: str
    cells: list[list[str]]
    """The lines of its heading, and then of each cell."""

    @classmethod
    def of(cls, table: Table, index: int) -> "Column":
        name = table.columns[index]
        body = [textwrap.wrap(text(row[index]), CELL_CHARACTERS) for row in table.rows]
        words = [*name.split(), *(line for cell in body for line in cell)]
        heading = textwrap.wrap(name, min(max([1, *map(len, words)]), CELL_CHARACTERS))
        return cls(name, "r" if table.is_numeric(index) else "l", [heading, *body])

    def cell(self, row: int) -> str:
        lines = r"\\".join(map(escape, self.cells[row]))
        if len(self.cells[row]) < 2:
            return lines
        position = "t" if row else "b"
        return rf"\begin{{tabular}}[{position}]{{@{{}}{self.alignment}@{{}}}}{lines}\end{{tabular}}"


def escape(plain: str) -> str:
    return " ".join(plain.split()).translate(ESCAPES).replace("--", "-{}-")


def _fits(columns: Sequence[Column], font: Font) -> bool:
    widths = (max(font.width(x) for cell in each.cells for x in cell or [""]) for each in columns)
    return sum(widths) + 2 * PADDING * (len(columns) - 1) <= PAGE_WIDTH


def _across(names: list[Column], figures: Sequence[Column]) -> Iterator[list[Column]]:
    """As many columns of figures at a time as fit beside the names."""
    runs: list[list[Column]] = []
    for column in figures:
        if runs and column.name in SEQUELS:
            runs[-1].append(column)
        else:
            runs.append([column])
    part: list[Column] = []
    for run in runs:
        if part and not _fits(names + part + run, SMALL):
            yield part
            part = []
        part += run
    yield part


def _line(columns: Sequence[Column], row: int) -> Line:
    height = max(len(column.cells[row]) or 1 for column in columns)
    return " & ".join(column.cell(row) for column in columns) + r" \\", height


def _down(
    columns: Sequence[Column], rows: Iterable[int], over: Column | None, room: int, notes: int
) -> Iterator[list[str]]:
    """As many rows at a time as fit in `room` lines, of which notes take some in the first part.
    Each run of rows that agree in `over` has that as its heading."""
    body: list[str] = []
    used, last = notes, None
    for row in rows:
        line, height = _line(columns, row)
        if body and used + height + 2 > room:
            yield body
            body, used, last = [], 0, None
        if over and last != over.cells[row]:
            last = over.cells[row]
            heading = rf"\multicolumn{{{len(columns)}}}{{@{{}}l}}{{\itshape {over.cell(row)}}} \\"
            body.append(r"\addlinespace" * bool(body) + heading)
            used += len(last) + 1
        body.append(line)
        used += height
    yield body


def _tabulars(columns: list[Column], font: Font, prose: int) -> Iterator[list[str]]:
    """The leading columns of text name the rows, and come in every part."""
    names = list(takewhile(lambda column: column.alignment == "l", columns))
    figures = columns[len(names) :]
    over = names.pop(0) if names[1:] and names[0].name == "scheme" and font is SMALL else None
    notes = math.ceil(prose / font.line)
    for part in _across(names, figures):
        shown = names + part
        heading, height = _line(shown, 0)
        room = (PAGE_HEIGHT - RULES_AND_SKIPS) // font.line - height
        rows = [r for r in range(1, len(shown[0].cells)) if any(c.cells[r] for c in part or names)]
        opening = rf"\begin{{tabular}}{{@{{}}{''.join(each.alignment for each in shown)}@{{}}}}"
        for body in _down(shown, rows, over, room, notes):
            yield [opening, r"\toprule", heading, r"\midrule", *body, r"\bottomrule\end{tabular}"]
        notes = 0


def table(shown: Table, more_notes: Sequence[str] = ()) -> str:
    columns = [Column.of(shown, index) for index in range(len(shown.columns))]
    font = USUAL if _fits(columns, USUAL) else SMALL
    caption = shown.title.removesuffix(".") + "."
    notes = " ".join([*shown.notes, *more_notes])
    prose = SMALL.height(notes) + USUAL.height(caption)
    lines = []
    for index, tabular in enumerate(_tabulars(columns, font, prose)):
        lines.append(r"\begin{table}[htbp]")
        if index:
            lines.append(r"\addtocounter{table}{-1}\caption[]{Continued.}")
        else:
            lines.append(rf"\caption{{{escape(caption)}}}")
            lines += [rf"\label{{{shown.label}}}"] if shown.label else []
        lines.append(rf"\centering{font.name}\setlength{{\tabcolsep}}{{{PADDING}pt}}")
        lines += tabular
        if notes and not index:
            lines.append(rf"\par\smallskip\raggedright{SMALL.name} {escape(notes)}\par")
        lines.append(r"\end{table}")
    return "\n".join(lines)


def page(sections: Sequence[Section]) -> str:
    """A float may land anywhere, so each table repeats what its section says."""
    blocks = ("\n\n".join(table(each, s.text) for each in s.tables) for s in sections)
    body = "\n\n\\clearpage\n\n".join(blocks)
    return f"% Generated by pqmcu. Needs \\usepackage{{booktabs}}.\n\n{body}\n"
