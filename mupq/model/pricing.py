"""Turns the traces of calls into modelled cycles.

llvm-mca would take minutes over one workload. But the long stretches of a trace, such as a
permutation or a transform, recur exactly. So a trace is cut where it enters and leaves them, and
each different piece is modelled once. Every cut adds the cycles in which the pipeline drains.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from statistics import fmean

from mupq.device import Cost, hashing
from mupq.model import mca
from mupq.model.trace import Stay, Trace

LONG_STAY = 400
"""Instructions from which a stay in one function is a piece of its own."""


def priced(costs: Sequence[Cost], cores: Sequence[str], prefix: str) -> list[Cost]:
    """With cycles for each core. `cycles`, the hashing share and the profile are the first's."""
    traces = [window["trace"] for cost in costs for window in cost.profile]
    by_core = {core: iter(stay_cycles(traces, core)) for core in cores}
    result = []
    for cost in costs:
        own = {core: [next(found) for _ in cost.profile] for core, found in by_core.items()}
        totals = {core: sum(map(sum, windows)) for core, windows in own.items()}
        profile = tuple(
            window["trace"].window(cycles)
            for window, cycles in zip(cost.profile, own[cores[0]], strict=True)
        )
        hashed = hashing.cycles(profile, prefix)
        result.append(
            replace(
                cost, cycles=totals[cores[0]], modelled=totals, hash_cycles=hashed, profile=profile
            )
        )
    return result


def means(costs: Sequence[Cost]) -> dict[str, int] | None:
    """By core, if the costs have been priced."""
    each = [cost.modelled for cost in costs if cost.modelled]
    return {core: round(fmean(one[core] for one in each)) for core in each[0]} if each else None


def stay_cycles(traces: Sequence[Trace], core: str) -> list[list[int]]:
    """For each trace, the cycles of each stay. Those of one piece share by their instructions."""
    cut = [[(piece, _encoding(piece)) for piece in _pieces(trace)] for trace in traces]
    cycles = mca.cycles(core, {code for pieces in cut for _, code in pieces})
    return [
        [share for piece, code in pieces for share in _shares(cycles[code], piece)]
        for pieces in cut
    ]


def _pieces(trace: Trace) -> Iterator[list[Stay]]:
    """A kernel stays in one piece with the few instructions that call it."""
    if sum(stay.instructions >= LONG_STAY for stay in trace.stays) <= 1:
        yield list(trace.stays)
        return
    for long, group in groupby(trace.stays, lambda stay: stay.instructions >= LONG_STAY):
        stays = list(group)
        yield from ([stay] for stay in stays) if long else [stays]


def _encoding(piece: list[Stay]) -> bytes:
    return b"".join(run.encoding for stay in piece for run in stay.runs)


def _shares(cycles: int, piece: list[Stay]) -> Iterator[int]:
    ends = list(accumulate((stay.instructions for stay in piece), initial=0))
    return (b - a for a, b in pairwise(cycles * end // ends[-1] for end in ends))
