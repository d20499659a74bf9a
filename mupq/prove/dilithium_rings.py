"""The contracts of ML-DSA's ring.h and matrix.h, for a ring's claims.py to fill in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from mupq.families.dilithium.roots import ZETA, N, Q, root
from mupq.prove.algebra import Integers, Kind, Proof, Residue, below, up_to
from mupq.prove.algebra.machine import Machine
from mupq.prove.claims import Claim, Unproven
from mupq.prove.program import Program

MONTGOMERY = pow(2**32, -1, Q)
"""The factor that Montgomery's reduction leaves."""
CANONICAL = Integers(0, Q - 1)
CENTRED_ENTRY = Integers(2**22 - Q, 2**22 - 1)
"""Of A, as the quick samplers give it."""

POWERS = [pow(ZETA, e, Q) for e in range(2 * N)]
EXPONENTS = [POWERS.index(sign * root(N // 2 + i) % Q) for i in range(N // 2) for sign in (1, -1)]
"""Output i of the NTT is the polynomial's value at zeta^EXPONENTS[i]."""


@dataclass(frozen=True)
class Ring:
    transform: Kind
    """What ring_ntt leaves, and so what the products must take."""
    factor: int = 1
    """That ring_multiply's results carry."""
    sums: Kind | None = None
    """What ring_dot gives and ring_intt takes, if that is not a sum of up to eight products."""

    def claims(self, program: Program) -> Iterator[Claim]:
        bound, is_canonical, columns = program.constants(
            "ring.h", "RING_INTT_BOUND", "defined RING_INTT_IS_CANONICAL", "L"
        )
        result = Integers(0, min(bound, Q) - 1) if is_canonical else below(min(bound, 2**30))
        sums = self.sums or below(8 * Q, factor=self.factor)
        for name, says, prove in (
            ("ring_ntt", f"the NTT, in {self.transform}", self._ntt),
            ("ring_intt", f"the inverse of {sums}, in {result}", partial(intt, sums, result)),
            ("ring_multiply", "the products, below q", self._multiply),
            ("ring_dot", f"sums of 1 and of {columns} products", self._dot),
        ):
            public = name + "_public"
            if program.only_jumps(public, name):
                yield Claim(name, says, partial(prove, name), covers=(public,))
            else:
                yield from (Claim(each, says, partial(prove, each)) for each in (name, public))
        for name, source in program.functions.items():
            if source.match("core/matrix.c"):
                yield Claim(name, "adds the products to a row", partial(self._accumulate, name))

    def _ntt(self, name: str, program: Program) -> None:
        kind, size = self.transform, program.constant("ring.h", "sizeof(ntt_poly)")
        is_plain = (
            isinstance(kind, Integers) and kind.factor == 1 and max(-kind.low, kind.high) <= 2**30
        )
        if not is_plain and program.constant("challenge.h", "defined CHALLENGE_READS_NTT_VALUES"):
            raise Unproven("the challenge products need the standard's values, up to 2^30")
        for is_in_place in (True, False):
            proof = Proof(program, Q, summarises=True)
            p = proof.operand(up_to(2**19), N, stride=size * is_in_place, changes=is_in_place)
            out = p if is_in_place else proof.room(size)
            proof.call(name, out, p)
            rows = ([POWERS[e * j % (2 * N)] for j in range(N)] for e in EXPONENTS)
            proof.expect(out, kind, [Residue.sum(row, p.values) for row in rows])

    def _multiply(self, name: str, program: Program) -> None:
        for first, count in (0, N), (N - 16, 16):
            proof = Proof(program, Q)
            a, b = proof.operand(CANONICAL, count, changes=True), proof.operand(self.transform, N)
            proof.call(name, a, b, first, count)
            proof.expect(
                a, below(Q, factor=self.factor), products(a.values, b.values[first:], count)
            )

    def _dot(self, name: str, program: Program) -> None:
        columns, size = program.constants("ring.h", "L", "sizeof(ntt_poly)")
        for count in 1, columns:
            proof = Proof(program, Q)
            a = proof.operand(CANONICAL, N, count)
            b, out = proof.operand(self.transform, N, count, size), proof.room(4 * N)
            proof.call(name, out, a, b, count)
            kind = self.sums or below(count * Q, factor=self.factor)
            proof.expect(out, kind, products(a.values, b.values))

    def _accumulate(self, name: str, program: Program) -> None:
        """Of the core's functions, which take an entry of A from sample_uniform or as it is."""
        proof, is_packed = Proof(program, Q), program.constant("row.h", "FLOW_PACKS_ROWS")
        kind = below(Q, 24 if is_packed else 32, self.factor)
        row = proof.operand(kind if is_packed else below(7 * Q), N, changes=True)
        a, v = proof.operand(CANONICAL, N), proof.operand(self.transform, N)
        waiting = [word for word, _ in a.words.values()]

        def sample_uniform(machine: Machine) -> None:
            out, count = machine.registers[:2]
            for n in range(machine.known(count)):
                machine.store(out + 4 * n, 4, waiting.pop(0) if waiting else machine.anything(4))

        if name.endswith("_entry"):
            proof.call(name, row, a, v)
        else:
            proof.stubs = {"sample_uniform_begin": lambda _: None, "sample_uniform": sample_uniform}
            proof.call(name, row, proof.room(32, changes=False), 0, 0, v)
        values = products(a.values, v.values)
        proof.expect(row, kind, added(row.values, values) if is_packed else values, not is_packed)

    def row(
        self,
        name: str,
        terms: int,
        result: Kind,
        a: Kind = CENTRED_ENTRY,
        old: Kind | None = None,
        is_interleaved: bool = False,
    ) -> Claim:
        """Of name(out, a, v), which sums `terms` products, on top of `out` if that has an `old`
        kind. ring_prepare runs first, if the ring has one. A transform that is passed as `a` brings
        its factor into the product."""

        def prove(program: Program) -> None:
            proof, size = Proof(program, Q), program.constant("ring.h", "sizeof(ntt_poly)")
            out = proof.operand(old, N, changes=True) if old else proof.room(4 * N)
            entries = proof.operand(replace(a, factor=1), N, terms)
            v = proof.operand(self.transform, N, terms, size, changes=size > 4 * N)
            for j in range(terms * (size > 4 * N)):
                proof.call("ring_prepare", v + j * size)
            proof.call(name, out, entries, v)
            values = entries.values
            if is_interleaved:
                values = [x for j in range(terms) for x in values[j::terms]]
            sums = products(values, v.values)
            proof.expect(out, result, added(out.values, sums) if old else sums)

        says = f"{'adds' if old else 'sums'} {terms} of the products, in {result}"
        return Claim(name, says, prove, covers=("ring_prepare",))

    def packed_row(self, name: str, low: int, high: int) -> Claim:
        """Of name(row, a, b, count), for a row of three bytes a coefficient."""
        kind = Integers(low, high, 24, self.factor)

        def prove(program: Program) -> None:
            for count in range(4, 40, 4):
                proof = Proof(program, Q)
                row = proof.operand(kind, count, changes=True)
                a, b = proof.operand(CENTRED_ENTRY, count), proof.operand(self.transform, count)
                proof.call(name, row, a, b, count)
                proof.expect(row, kind, added(row.values, products(a.values, b.values, count)))

        return Claim(name, f"adds 4 to 36 products to a row, which stays in {kind}", prove)


def intt(takes: Kind, gives: Kind, name: str, program: Program) -> None:
    proof = Proof(program, Q, summarises=True)
    p, scale = proof.operand(takes, N, changes=True), pow(N, -1, Q)
    proof.call(name, p)
    rows = ([scale * POWERS[-e * i % (2 * N)] for e in EXPONENTS] for i in range(N))
    proof.expect(p, gives, [Residue.sum(row, p.values) for row in rows])


def products(a: Sequence[Residue], b: Sequence[Residue], count: int = N) -> list[Residue]:
    """For each of `count` coefficients, the sum over the polynomials that `a` holds."""
    terms = [x * y for x, y in zip(a, b, strict=False)]
    return [sum(terms[n + count :: count], terms[n]) for n in range(count)]


def added(a: Sequence[Residue], b: Sequence[Residue]) -> list[Residue]:
    return [x + y for x, y in zip(a, b, strict=True)]
