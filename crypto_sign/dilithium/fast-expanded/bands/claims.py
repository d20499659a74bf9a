"""What `pqmcu prove` holds the bands to: from what ring_ntt leaves to what ring_intt takes."""

from collections.abc import Iterator
from functools import partial

from mupq.families.dilithium.roots import N, Q
from mupq.prove.algebra import Proof, up_to
from mupq.prove.claims import Claim, stated
from mupq.prove.dilithium_rings import products
from mupq.prove.program import Program


def band(name: str, columns: int, program: Program) -> None:
    """The last band of a[N][columns][K]. The others differ only in where `a` points."""
    k, rows = program.constants("bands.h", "K", "BAND_ROWS")
    proof = Proof(program, Q)
    a = proof.operand(up_to(Q // 2), N * columns * k)
    v = proof.operand(stated(program, "RING").transform, N, columns)
    out = proof.room(4 * N * rows)
    proof.call(name, out, a + 4 * (k - rows), v)
    sums = []
    for i in range(k - rows, k):
        row = [x for j in range(columns) for x in a.values[j * k + i :: columns * k]]
        sums += products(row, v.values)
    proof.expect(out, stated(program, "SUMS"), sums)


def claims(program: Program) -> Iterator[Claim]:
    columns = program.constant("bands.h", "L")
    for name, terms in ("band_of_a", columns), ("band_of_a_and_t1", columns + 1):
        yield Claim(name, f"sums {terms} products for each row", partial(band, name, terms))
