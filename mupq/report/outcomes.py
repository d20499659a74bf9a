"""What `pqmcu test` and `pqmcu vectors` print."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from mupq.measure.checking import SKIPPED, Outcome
from mupq.measure.target import Target
from mupq.report import terminal
from mupq.report.table import Cell, Table
from mupq.results.record import DOES_NOT_FIT, FAILED, OK

FAILURES_SHOWN = 10
STATUSES = {OK: "passed", FAILED: "failed", DOES_NOT_FIT: "do not fit", SKIPPED: "skipped"}


def conclude(
    title: str, targets: Sequence[Target], outcomes: Sequence[Sequence[Outcome]], as_json: bool
) -> int:
    """Print the outcomes of each target. Returns the exit status: a run that passed nothing
    has shown nothing, and fails."""
    pairs = list(zip(targets, outcomes, strict=True))
    total = Counter(outcome.status for each in outcomes for outcome in each)
    if as_json:
        terminal.show_json(t.names | asdict(one) for t, each in pairs for one in each)
    else:
        rows = [_row(target, each) for target, each in pairs]
        terminal.show([Table(title, ["scheme", "variant", *STATUSES.values()], rows)])
        for target, each in pairs:
            _explain(target, each)
        left_out = total[SKIPPED] + total[DOES_NOT_FIT]
        print(f"{total[OK]} passed, {total[FAILED]} failed, {left_out} skipped")
    if not total[OK] and not total[FAILED]:
        print("pqmcu: nothing could be checked", file=sys.stderr)
    return 1 if total[FAILED] or not total[OK] else 0


def _row(target: Target, outcomes: Sequence[Outcome]) -> list[Cell]:
    counts = Counter(outcome.status for outcome in outcomes)
    return [target.scheme, target.variant, *(counts[status] for status in STATUSES)]


def _explain(target: Target, outcomes: Sequence[Outcome]) -> None:
    failures = [outcome for outcome in outcomes if outcome.status == FAILED]
    for failure in failures[:FAILURES_SHOWN]:
        print(f"FAILED {target}: {failure.name}: {failure.detail}")
    if len(failures) > FAILURES_SHOWN:
        print(f"FAILED {target}: and {len(failures) - FAILURES_SHOWN} more; --json lists all")
    for reason, count in Counter(o.detail for o in outcomes if o.status == SKIPPED).items():
        print(f"{target}: {count} skipped: {reason}")
    if too_big := [outcome for outcome in outcomes if outcome.status == DOES_NOT_FIT]:
        print(f"{target}: {len(too_big)} skipped for memory. The first: {too_big[0].detail}")
