"""Measure many targets, and tell the user what went wrong."""

from collections.abc import Sequence

from mupq.base.errors import UsageError
from mupq.measure import jobs
from mupq.measure.bench import Bench
from mupq.measure.target import Target
from mupq.measure.trials import Plan
from mupq.results.record import FAILED, OK, Record
from mupq.results.store import Store


def measure(
    targets: Sequence[Target], plan: Plan, store: Store | None = None, resume: bool = False
) -> list[list[Record]]:
    """The records of each target. With `resume`, stored ones that are still current are kept."""
    for target in targets:
        if target.platform.counts == "nothing":
            raise UsageError(
                f"{target.platform.name} measures nothing: it is for `pqmcu test` and "
                "`pqmcu vectors`. Choose another platform with -p"
            )
    # Read even if nothing is resumed: a damaged file should stop the run before the work.
    stored = store.load() if store else []
    bench = Bench(plan, store, stored if resume else [])
    return jobs.run("Measuring", targets, bench.measure)


def explain(records: Sequence[Record]) -> int:
    """Say once why each figure is missing, on standard error. Returns the exit status."""
    problems = {
        f"{'FAILED ' * (r.status == FAILED)}{r.scheme}/{r.variant}: {r.detail}": None
        for r in records
        if r.status != OK
    }
    no_share = {
        f"{r.scheme}/{r.variant}: {r.operation} has no hashing share, since it calls nothing that "
        "is named like Keccak, SHAKE, SHA-2, SHA-3 or AES": None
        for r in records
        if r.functions and r.hash_cycles is None
    }
    for problem in problems | no_share:
        jobs.stderr.print(problem)
    return 1 if any(record.status == FAILED for record in records) else 0
