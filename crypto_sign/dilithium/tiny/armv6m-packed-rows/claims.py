"""What `pqmcu prove` holds the packed row to."""

from collections.abc import Iterator

from mupq.prove.claims import Claim, stated
from mupq.prove.program import Program

GLUE = "matrix_accumulate matrix_accumulate_public"


def claims(program: Program) -> Iterator[Claim]:
    yield stated(program, "RING").packed_row("row_add_products", -(2**23), 2**23 - 1)
