"""What `pqmcu prove` holds the packed row to."""

from collections.abc import Iterator

from mupq.prove.claims import Claim, stated
from mupq.prove.program import Program

GLUE = "matrix_accumulate matrix_accumulate_public"


def claims(program: Program) -> Iterator[Claim]:
    """The row stays within what the ring's `shorten` gives."""
    low = -3 * 2**21 if program.core == "m3" else -(2**13)
    yield stated(program, "RING").packed_row("row_add_products", low, 2**23 - 1)
