"""What `pqmcu prove` holds this ring to. ring_types.h has the bound of the inverse."""

from collections.abc import Iterator
from dataclasses import replace

from mupq.prove.algebra import Fractions
from mupq.prove.claims import Claim
from mupq.prove.dilithium_rings import MONTGOMERY, Ring
from mupq.prove.program import Program

# Multiplying by q^-1 makes the fraction of -2^-32 x. The NTT does that, and so do the sums.
RING = Ring(transform=Fractions(2, 510, factor=-MONTGOMERY), factor=-MONTGOMERY)
SUMS = Fractions(-1, 2, factor=MONTGOMERY**2)


def claims(program: Program) -> Iterator[Claim]:
    owns_matrix = program.constant("ring.h", "defined RING_OWNS_MATRIX")
    columns, head = program.constants("fast_rows.h", "L", "ROW_HEAD")
    yield from replace(RING, sums=SUMS if owns_matrix else None).claims(program)
    yield RING.row("ring_row", columns, SUMS)
    yield RING.row("ring_row_head", head, SUMS)
    yield RING.row("ring_row_tail", columns - head, SUMS, old=SUMS)
    yield RING.row("ring_add_product", 1, SUMS, a=RING.transform, old=SUMS)
