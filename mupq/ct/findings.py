"""A leak, and where in the source it is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from mupq.build.places import Place


@dataclass(frozen=True)
class Leak:
    """One instruction whose time depends on a secret, or that leaves one behind in memory."""

    kind: str
    """branch, address, division, long multiply or residue."""
    pc: int
    stack: tuple[Place, ...]
    """From the instruction outwards, inlined functions included."""


@dataclass(frozen=True)
class Finding:
    """All leaks of one kind on one source line."""

    kind: str
    place: Place
    instructions: int
    pc: int
    callers: tuple[Place, ...]
    """Like `pc`, those of the first instruction. They end at the scheme's entry."""


def by_line(leaks: Sequence[Leak]) -> list[Finding]:
    """Residue comes last: one missing wipe gives many findings, which would bury the others."""
    lines: defaultdict[tuple[str, Place], list[Leak]] = defaultdict(list)
    for leak in leaks:
        lines[leak.kind, leak.stack[0]].append(leak)
    return sorted(map(_finding, lines.values()), key=lambda finding: finding.kind == "residue")


def _finding(same: Sequence[Leak]) -> Finding:
    first = same[0]
    callers = tuple(takewhile(lambda place: place.in_scheme, first.stack[1:]))
    return Finding(first.kind, first.stack[0], len({each.pc for each in same}), first.pc, callers)
