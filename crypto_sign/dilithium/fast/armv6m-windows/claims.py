"""What `pqmcu prove` holds these products to."""

from collections.abc import Iterator

from mupq.prove.bits import challenge
from mupq.prove.claims import Claim
from mupq.prove.program import Program


def claims(program: Program) -> Iterator[Claim]:
    return challenge.claims(program, "windows_sum")
