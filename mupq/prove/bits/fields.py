"""What the families' scripts share: where byte strings lie, and streams of candidates."""

from collections.abc import Callable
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


def stream(
    trial: Trial, wanted: int, limit: int, bits: int, rejects: Pattern, block: int, only: int = -1
) -> tuple[list[Value], list[Value]]:
    """Whole blocks of so many candidates, until `wanted` are below the limit. And those. To save
    time, `only` may number the one block that has unknowns and rejections."""
    drawn: list[Value] = []
    accepted: list[Value] = []
    while len(accepted) < wanted or len(drawn) % block:
        n = len(drawn)
        if only >= 0 and n // block != only:
            accepted.append(Random(n).randrange(limit))
        elif rejects(n):
            drawn.append(trial.unknown(limit, 2**bits - 1))
            continue
        else:
            accepted.append(trial.unknown(0, limit - 1))
        drawn.append(accepted[-1])
    return drawn, accepted
