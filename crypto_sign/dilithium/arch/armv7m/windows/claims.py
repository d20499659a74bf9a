"""What `pqmcu prove` holds these products to."""

from collections.abc import Iterator

from mupq.prove.bits import challenge
from mupq.prove.claims import Claim
from mupq.prove.program import Program


def claims(program: Program) -> Iterator[Claim]:
    sweeps = "windows_add_small windows_subtract_small windows_add_wide windows_subtract_wide"
    return challenge.claims(program, sweeps, count_by_count=True)
