"""What `pqmcu prove` holds this ring to. ring_types.h has the bound of the inverse."""

from collections.abc import Iterator
from functools import partial

from mupq.families.dilithium.roots import Q
from mupq.prove.algebra import RESULT, Proof, below, up_to
from mupq.prove.claims import Claim
from mupq.prove.dilithium_rings import Ring
from mupq.prove.program import Program

RING = Ring(transform=up_to(2**30))


def times(name: str, program: Program) -> None:
    proof = Proof(program, Q)
    x, w, y = map(proof.argument, (RING.transform, below(Q), below(Q)))
    proof.call(name, x, w, y)
    proof.expect(RESULT, below(Q), [x.values[0] * w.values[0] + y.values[0]])


def claims(program: Program) -> Iterator[Claim]:
    yield from RING.claims(program)
    for name in "ring_times", "ring_times_public":
        yield Claim(name, "x w + y, below q", partial(times, name))
