"""The table "Which variant should I use?", worked out from the results."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from mupq import catalog
from mupq.build import Options
from mupq.ct.standing import FIT_FOR_SECRETS
from mupq.report.figures import Group, Row, milliseconds
from mupq.report.table import Cell, Section, Table
from mupq.results.record import Record

TITLE = "Which variant should I use?"
NOTE = (
    "Only constant-time variants are offered for secret keys, and none that is gone or failed "
    "when last measured. Platforms named sim- are simulated or modelled, not boards."
)
HOT = Options(hot_in_ram=True).name


def _cost(record: Record) -> int:
    return record.count.mean if record.count else 0


def _ram(record: Record) -> int:
    return record.working_bytes


def _flash(record: Record) -> int:
    return record.flash_bytes or 0


GOALS: list[tuple[str, str, Callable[[Record], int]]] = [
    ("fastest signing", "sign", _cost),
    ("signing in least RAM", "sign", _ram),
    ("fastest verification", "verify", _cost),
    ("verification in least RAM", "verify", _ram),
    ("verification in least flash", "verify", _flash),
]
KEM_GOALS: list[tuple[str, str, Callable[[Record], int]]] = [
    ("fastest decapsulation", "decaps", _cost),
    ("decapsulation in least RAM", "decaps", _ram),
]
KEMS = ("ml-kem-768", "ml-kem-512", "ml-kem-1024")
"""The advice is for the first that is measured. Saber is here only for comparison."""


def _candidates(rows: Sequence[Row], operation: str) -> list[Record]:
    """Verification handles no secret, so any variant will do for it."""
    return [
        row.records[operation]
        for row in rows
        if operation in row.records
        and row.records[operation].has_figures
        and row.records[operation].count
        and (operation == "verify" or row.constant_time in FIT_FOR_SECRETS)
    ]


def _winner(rows: Sequence[Row], operation: str, measure: Callable[[Record], int]) -> Record | None:
    candidates = _candidates(rows, operation)
    if not all(record.cycles for record in candidates):  # not all were modelled
        candidates = [replace(record, cycles=None) for record in candidates]
    candidates = [record for record in candidates if measure(record)]
    return min(candidates, key=lambda record: (measure(record), _cost(record)), default=None)


def _line(goal: str, best: Record) -> list[Cell]:
    counts: list[Cell] = [n.mean if n else None for n in (best.cycles, best.instructions)]
    costs = [*counts, milliseconds(best), _ram(best), best.flash_bytes]
    return [best.platform, goal, best.variant, best.scheme, *costs]


def _exists(row: Row, known: Collection[tuple[str, str]]) -> bool:
    manifests = (record.manifest for record in row.records.values() if record.manifest)
    return (row.scheme, row.variant) in known or any(map(os.path.isfile, manifests))


def _is_plain(row: Row) -> bool:
    return not any(record.is_expansion for record in row.records.values())


def _offered(group: Group, known: Collection[tuple[str, str]], operation: str) -> list[Row]:
    return [r for r in group.rows if not r.fails and operation in r.records and _exists(r, known)]


def _for_signatures(
    group: Group, groups: Sequence[Group], known: Collection[tuple[str, str]]
) -> Iterator[list[Cell]]:
    offered = _offered(group, known, "sign")
    scheme = next((name for name in group.schemes if any(r.scheme == name for r in offered)), None)
    rows = [row for row in offered if row.scheme == scheme]
    plain = list(filter(_is_plain, rows))
    hot = [
        row
        for other in groups
        if (other.platform, other.build, other.workload) == (group.platform, HOT, group.workload)
        for row in _offered(other, known, "sign")
        if row.scheme == scheme and _is_plain(row)
    ]
    ways = {"a stored expanded key": rows, "--hot-in-ram": plain + hot}
    for goal, operation, measure in GOALS:
        if best := _winner(plain, operation, measure):
            yield _line(goal, best)
        for way, wider in ways.items() if measure is _cost else ():
            better = _winner(wider, operation, measure)
            if better and not (best and best.key == better.key):
                yield _line(f"{goal}, with {way}", better)


def _for_kems(group: Group, known: Collection[tuple[str, str]]) -> Iterator[list[Cell]]:
    offered = _offered(group, known, "decaps")
    scheme = next((name for name in KEMS if any(row.scheme == name for row in offered)), None)
    rows = [row for row in offered if row.scheme == scheme]
    for goal, operation, measure in KEM_GOALS:
        if best := _winner(rows, operation, measure):
            yield _line(goal, best)


def lines(groups: Sequence[Group]) -> dict[str, list[list[Cell]]]:
    """By platform."""
    known = {(each.scheme, each.variant.name) for each in catalog.load().implementations}
    return {
        group.platform: [*_for_signatures(group, groups, known), *_for_kems(group, known)]
        for group in groups
        if group.is_default
    }


def table(title: str, rows: Sequence[list[Cell]]) -> Table:
    columns = ["platform", "for", "take", "scheme", "cycles", "instructions", "ms"]
    return Table(title, [*columns, "stack and static", "flash"], rows).without_empty_columns()


def sections(rows: Sequence[list[Cell]]) -> list[Section]:
    return [Section(TITLE, [NOTE], [table("The best of those measured", rows)])] if rows else []
