"""One self-contained page, with tables that sort and filter. page.html is its frame."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

from mupq.report.table import Cell, Figure, Section, Table, number, text


def _cell(cell: Cell, numeric: bool) -> str:
    attributes = ' class="number"' * numeric
    if (value := number(cell)) is not None:
        attributes += f' data-value="{value}"'
    if isinstance(cell, Figure) and cell.text.endswith("%"):
        attributes += f' style="--share: {cell.value}%"'
    return f"<td{attributes}>{escape(text(cell))}</td>"


def _paragraphs(sentences: Sequence[str]) -> str:
    return "".join(f"<p>{escape(sentence)}</p>\n" for sentence in sentences)


def table(shown: Table) -> str:
    numeric = [shown.is_numeric(index) for index in range(len(shown.columns))]
    head = "".join(
        f'<th scope="col" class="{"number" * right}"><button>{escape(name)}</button></th>'
        for name, right in zip(shown.columns, numeric, strict=True)
    )
    body = "".join(f"<tr>{''.join(map(_cell, row, numeric))}</tr>\n" for row in shown.rows)
    return (
        f'<article><h3>{escape(shown.title)}</h3>\n<div class="scroll"><table>\n'
        f"<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody></table></div>\n"
        f"{_paragraphs(shown.notes)}</article>\n"
    )


def _plots(by_scheme: Mapping[str, str]) -> str:
    """The first shows until the reader picks a scheme."""
    return "".join(
        f'<figure data-scheme="{escape(scheme)}"{" hidden" * bool(index)}>{svg}</figure>\n'
        for index, (scheme, svg) in enumerate(by_scheme.items())
    )


def page(title: str, sections: Sequence[Section]) -> str:
    links = (f'<a href="#s{i}">{escape(each.title)}</a>' for i, each in enumerate(sections))
    body = (
        f'<section id="s{index}"><h2>{escape(section.title)}</h2>\n{_paragraphs(section.text)}'
        f"{_plots(section.plots)}{''.join(map(table, section.tables))}</section>\n"
        for index, section in enumerate(sections)
    )
    frame = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return frame.substitute(title=escape(title), links="\n".join(links), body="".join(body))
