"""Scripts for what every lattice scheme does: packing, unpacking, and reading a stream."""

from collections.abc import Callable, Iterator
from random import Random

from mupq.prove.bits.trial import Trial
from mupq.prove.thumb import Value

SHAKE128_RATE, SHAKE256_RATE = 168, 136
ODD = 1
"""Byte strings lie at an odd address, since keys and messages may."""

Pattern = Callable[[int], bool]
"""Whether the candidate at a place in the stream is one to reject."""
PATTERNS: list[Pattern] = [
    lambda n: n % 2 == 0,
    lambda n: n % 2 == 1,
    lambda n: 8 <= n < 40 or Random(n).random() < 0.25,
    lambda n: False,
]
"""Every place has both kinds, next to both kinds, and whole words of rejections come too."""


def candidates(
    trial: Trial, limit: int, bits: int, rejects: Pattern
) -> Iterator[tuple[Value, bool]]:
    """An endless stream: each candidate, and whether it is below the limit."""
    n = 0
    while True:
        low, high = (limit, 2**bits - 1) if rejects(n) else (0, limit - 1)
        yield trial.unknown(low, high), not rejects(n)
        n += 1


def stream(
    trial: Trial, wanted: int, limit: int, bits: int, rejects: Pattern, block: int
) -> tuple[list[Value], list[Value]]:
    """Whole blocks of so many candidates, until `wanted` are below the limit. And those."""
    drawn: list[Value] = []
    accepted: list[Value] = []
    for x, is_accepted in candidates(trial, limit, bits, rejects):
        drawn.append(x)
        accepted += [x] * is_accepted
        if len(accepted) >= wanted and len(drawn) % block == 0:
            break
    return drawn, accepted
