"""Markdown, as GitHub reads it."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from urllib.parse import quote

from mupq.report.table import Cell, Section, Table, text


@cache
def escape(plain: str) -> str:
    """An underscore between letters or digits means nothing, and is left as it is."""
    marks = r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(marks, r"\\\g<0>", " ".join(plain.split()))


def _cell(cell: Cell) -> str:
    return escape(cell) if isinstance(cell, str) else text(cell)


def grid(shown: Table) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    rule = ("--:" if shown.is_numeric(i) else "---" for i in range(len(shown.columns)))
    rows = [line(map(_cell, row)) for row in shown.rows]
    return "\n".join([line(map(escape, shown.columns)), line(rule), *rows])


def table(shown: Table) -> str:
    return "\n\n".join([f"### {escape(shown.title)}", grid(shown), *map(escape, shown.notes)])


def link(words: str, address: str) -> str:
    return f"[{escape(words)}]({quote(address)})"


def page(title: str, sections: Sequence[Section], preamble: str = "") -> str:
    """The preamble is Markdown already."""
    blocks = [f"# {escape(title)}", preamble]
    for section in sections:
        blocks += [f"## {escape(section.title)}", *map(escape, section.text)]
        blocks += map(table, section.tables)
    return "\n\n".join(filter(None, blocks)) + "\n"
