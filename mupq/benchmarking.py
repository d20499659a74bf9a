"""Measure many targets into a store, and tell the user what went wrong."""

from collections.abc import Sequence

from mupq import jobs
from mupq.errors import UsageError
from mupq.measure import Bench, Plan
from mupq.record import FAILED, OK, Record
from mupq.results import Store
from mupq.target import Target


def collect(targets: Sequence[Target], plan: Plan, store: Store, resume: bool) -> list[Record]:
    """With `resume`, stored records that are still current are not measured again."""
    for target in targets:
        if target.platform.counts == "nothing":
            raise UsageError(
                f"{target.platform.name} measures nothing: it is for `pqmcu test` and "
                "`pqmcu vectors`. Choose another platform with -p"
            )
    stored = store.load()  # a damaged file should stop the run now, not after the work
    bench = Bench(plan)
    measured = jobs.run(
        "Measuring", targets, lambda each: bench.measure(each, stored if resume else (), store.save)
    )
    return [record for records in measured for record in records]


def explain(records: Sequence[Record]) -> int:
    """Say once why each figure is missing, on standard error. Returns the exit status."""
    problems = {
        f"{'FAILED ' * (r.status == FAILED)}{r.scheme}/{r.variant}: {r.detail}": None
        for r in records
        if r.status != OK
    }
    for problem in problems:
        jobs.stderr.print(problem)
    return 1 if any(record.status == FAILED for record in records) else 0
