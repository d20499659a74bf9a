"""CSV: one line for each record, with bare numbers."""

import csv
import dataclasses
import io
import json
from collections.abc import Iterable, Sequence

from mupq.report.figures import Group
from mupq.report.table import number, ratio
from mupq.results.record import SUMMARIES, Record, Summary


def lines(rows: Iterable[Iterable[object]]) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return output.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text such as =1+1 or -O3 as a formula; an apostrophe stops that."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def page(records: Sequence[Record], groups: Sequence[Group], baseline: str | None = None) -> str:
    """The last column is what the tables of `groups` say of constant time. With a baseline, the
    one before it is the mean count over that variant's."""
    rows = (row for group in groups for row in group.rows)
    verdicts = {r.key: row.constant_time for row in rows for r in row.records.values()}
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

    means = {r.key: r.count.mean for r in records if r.count and r.has_figures}

    def line(record: Record) -> list[object]:
        cells = [cell(record, *column) for column in columns]
        if baseline:
            base = dataclasses.replace(record, variant=baseline)
            cells.append(number(ratio(means.get(record.key), means.get(base.key))))
        return [*cells, verdicts.get(record.key)]

    header = [f"{name}_{part}" if part else name for name, part in columns]
    return lines([[*header, *["ratio"] * bool(baseline), "verdict"], *map(line, records)])
