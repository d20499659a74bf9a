"""Puts the variants that the user names into a paper's table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mupq.paper.lab import Lab
from mupq.report.table import Cell, Table, ratio
from mupq.results.record import OPERATIONS, Record

GAIN = "our gain"


def with_rows(
    table: Table,
    lab: Lab,
    platform: str,
    schemes: Iterable[str],
    operations: Sequence[str],
    baseline: str,
) -> Table:
    """A row for each of these operations or kernels that a variant of `lab.added` has there."""
    rows: list[list[Cell]] = []
    columns = [*table.columns] if GAIN in table.columns else [*table.columns, GAIN]
    kernels = operations[0] not in OPERATIONS
    for scheme in schemes:
        added = lab.measure_added(platform, [scheme], kernels)
        if not added.records:
            continue
        base = lab.measure(platform, [scheme], [baseline], kernels)
        for key in ((scheme, variant, each) for variant in lab.added for each in operations):
            if record := added.get(*key):
                ours = iter([added.beside(None, *key)[1], added.beside(None, *key, ram=True)[1]])
                named: dict[str, Cell] = {
                    "core": added.platform.core,
                    "scheme": scheme,
                    "variant": name(record),
                    "kernel" if kernels else "operation": record.operation,
                    GAIN: ratio(base.cycles(scheme, baseline, key[2]), added.cycles(*key)),
                }
                rows.append([next(ours) if c == "ours" else named.get(c) for c in columns])
    if not rows:
        return table
    rows[:0] = ([*row, None][: len(columns)] for row in table.rows)
    if columns[0] == "scheme":
        order = [row[0] for row in rows]
        rows.sort(key=lambda row: order.index(row[0]))
    note = (
        f"Rows of {' and '.join(lab.added)} on {lab.platform(platform).name} are not the paper's. "
        f"Their gain is the cycles of our {baseline} over their own."
    )
    return replace(table, columns=columns, rows=rows, notes=[*table.notes, note])


def name(record: Record) -> str:
    """The baselines are constant-time, so a gain bought with a leak must say so."""
    return record.variant + " (variable time)" * (record.constant_time is False)
