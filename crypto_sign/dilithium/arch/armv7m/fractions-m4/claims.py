"""What `pqmcu prove` holds this ring to. ring_types.h has the bound of the inverse."""

from collections.abc import Iterator

from mupq.families.dilithium.roots import Q
from mupq.prove.algebra import below
from mupq.prove.claims import Claim
from mupq.prove.dilithium_rings import MONTGOMERY, Ring
from mupq.prove.program import Program

RING = Ring(transform=below(2**26), factor=MONTGOMERY)
SUMS = below(Q, factor=MONTGOMERY)


def claims(program: Program) -> Iterator[Claim]:
    yield from RING.claims(program)
    yield RING.row("ring_row", program.constant("ring.h", "L"), SUMS)
    with_t1 = below(2 * Q, factor=MONTGOMERY)
    yield RING.row("ring_add_product", 1, with_t1, a=RING.transform, old=SUMS)
