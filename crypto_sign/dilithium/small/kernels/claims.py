"""What `pqmcu prove` holds these kernels to, besides the core's claims."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from mupq.families.dilithium.roots import N, Q
from mupq.prove.algebra import Integers, Proof, below
from mupq.prove.algebra.machine import Machine
from mupq.prove.bits import dilithium
from mupq.prove.claims import Claim, stated
from mupq.prove.dilithium_rings import CANONICAL, added, products
from mupq.prove.program import Program

CANDIDATES = 168 // 3
REFUSED = (0, 30, 31, CANDIDATES - 1, CANDIDATES, 3 * CANDIDATES + 7)
"""The places in the stream of candidates that are q or more."""


def accumulate(name: str, program: Program) -> None:
    proof, kind = Proof(program, Q), below(Q, 24)
    row = proof.operand(kind, N, changes=True)
    v = proof.operand(stated(program, "RING").transform, N)
    a = [proof.unknown(CANONICAL) for _ in range(N)]
    accepted, places = (word for word, _ in a), count()

    def permute(machine: Machine) -> None:
        for n in range(CANDIDATES):
            refused, _ = proof.unknown(Integers(Q, 2**23 - 1))
            top_bit, _ = proof.unknown(Integers(0, 1))
            candidate = refused if next(places) in REFUSED else next(accepted, refused)
            machine.write(machine.registers[0] + 3 * n, 3, candidate + top_bit * 2**23)

    proof.stubs = {"shake_begin_stream": lambda _: None, "keccak_permute": permute}
    proof.call(name, row, proof.room(32, changes=False), 0, 0, v)
    proof.expect(row, kind, added(row.values, products([x for _, x in a], v.values)))


def claims(program: Program) -> Iterator[Claim]:
    [caller] = (each for each in dilithium.claims(program) if each.kernel == "decode_z")
    yield replace(caller, covers=("unpack",))
    for name in "matrix_accumulate", "matrix_accumulate_public":
        yield Claim(name, "adds the products of the candidates below q", partial(accumulate, name))
