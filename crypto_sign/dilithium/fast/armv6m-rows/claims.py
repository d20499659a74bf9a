"""What `pqmcu prove` holds these sums to."""

from collections.abc import Iterator

from mupq.prove.algebra import Integers
from mupq.prove.claims import Claim, stated
from mupq.prove.program import Program

SUMS = Integers(-(2**21), 5 * 2**21)


def claims(program: Program) -> Iterator[Claim]:
    ring = stated(program, "RING")
    yield ring.row("ring_row", program.constant("ring.h", "L"), SUMS, is_interleaved=True)
    yield ring.row("ring_add_product", 1, SUMS, a=ring.transform, old=SUMS)
