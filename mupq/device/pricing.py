"""Turns the traces of calls into modelled cycles.

llvm-mca would take minutes over one workload. But most of a trace recurs exactly. So it is cut
wherever it moves to another function, and each different piece is modelled once. A piece costs what
it adds to the instructions that led up to it, which keeps the pipeline full across the cut.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean

from mupq.build import Image
from mupq.device import Cost, hashing
from mupq.device.model import mca
from mupq.device.model.code import INSTRUCTION_BYTES
from mupq.device.model.trace import Trace

LEAD_IN_BYTES = 64 * INSTRUCTION_BYTES
BATCH = 10
"""Calls that are priced together: llvm-mca is slow to start, but their traces are large."""
Piece = tuple[bytes, bytes]
"""The code that led up to it, and its own."""


def in_batches(costs: Iterable[Cost], cores: Sequence[str], image: Image) -> Iterator[Cost]:
    """As `priced`, in memory that does not grow with their number."""
    remaining = iter(costs)
    while batch := list(islice(remaining, BATCH)):
        yield from priced(batch, cores, image)


def priced(costs: Sequence[Cost], cores: Sequence[str], image: Image) -> list[Cost]:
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
        hashed = hashing.cycles_of(profile, image)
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
    """For each trace, the cycles of each stay."""
    cut = [list(_pieces(trace)) for trace in traces]
    different = {piece for stays in cut for pieces in stays for piece in pieces}
    wanted = {code for lead_in, own in different for code in (lead_in, lead_in + own) if code}
    cycles = {b"": 0} | mca.cycles(core, wanted)
    added = {(lead_in, own): cycles[lead_in + own] - cycles[lead_in] for lead_in, own in different}
    return [[sum(added[piece] for piece in pieces) for pieces in stays] for stays in cut]


def _pieces(trace: Trace) -> Iterator[list[Piece]]:
    """A long stay is two pieces, so that most of it is the same wherever it is called from."""
    before = b""
    for stay in trace.stays:
        code = b"".join(run.encoding for run in stay.runs)
        head, rest = code[:LEAD_IN_BYTES], code[LEAD_IN_BYTES:]
        yield [(before, head), (head, rest)] if len(rest) > len(head) else [(before, code)]
        before = (before + code[-LEAD_IN_BYTES:])[-LEAD_IN_BYTES:]
