"""CSV: one line for each record, with bare numbers."""

import csv
import dataclasses
import io
import json
from collections.abc import Iterable, Sequence

from mupq.record import SUMMARIES, Record, Summary


def lines(rows: Iterable[Iterable[object]]) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return output.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text such as =1+1 or -O3 as a formula; an apostrophe stops that."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def page(records: Sequence[Record]) -> str:
    parts = [field.name for field in dataclasses.fields(Summary)]
    columns = [
        (field.name, part)
        for field in dataclasses.fields(Record)
        if field.name != "functions"
        for part in (parts if field.name in SUMMARIES else [""])
    ]

    def cell(record: Record, name: str, part: str) -> object:
        value = getattr(record, name)
        if isinstance(value, dict):
            return json.dumps(value)
        return getattr(value, part) if part and value else value

    header = [f"{name}_{part}" if part else name for name, part in columns]
    return lines([header, *([cell(r, *column) for column in columns] for r in records)])
