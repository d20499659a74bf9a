"""The contracts of ML-KEM's ring.h, for a ring's claims.py to fill in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from mupq.families.ml_kem.roots import N, Q, root
from mupq.prove.algebra import Integers, Kind, Proof, Residue, below, up_to
from mupq.prove.claims import Claim
from mupq.prove.program import Program

MONTGOMERY = pow(2**16, -1, Q)
"""The factor that Montgomery's reduction leaves. Plantard's leaves -MONTGOMERY**2."""
NOISE = up_to(3, 16)
CANONICAL = Integers(0, Q - 1, 16)
TWELVE_BITS = Integers(0, 2**12 - 1, 16)
HALFWORDS = Integers(-(2**15), 2**15 - 1, 16)
POSITIVE = Integers(0, 2**15 - 1, 16)

POINTS = [sign * root(N // 4 + i) % Q for i in range(N // 4) for sign in (1, -1)]
"""Pair i of a transform is the polynomial modulo x^2 - POINTS[i]."""


def ntt(p: Sequence[Residue]) -> list[Residue]:
    """Algorithm 9 of FIPS 203."""
    rows = ([pow(point, j, Q) for j in range(N // 2)] for point in POINTS)
    return [Residue.sum(row, list(p[odd::2])) for row in rows for odd in (0, 1)]


def intt(p: Sequence[Residue]) -> list[Residue]:
    """Algorithm 10."""
    scale, inverses = pow(N // 2, -1, Q), [pow(point, -1, Q) for point in POINTS]
    rows = ([scale * pow(x, j, Q) for x in inverses] for j in range(N // 2))
    return [Residue.sum(row, list(p[odd::2])) for row in rows for odd in (0, 1)]


def plus_products(
    old: Sequence[Residue], a: Sequence[Residue], b: Sequence[Residue]
) -> list[Residue]:
    """`old` plus Algorithm 11 of each polynomial in `a` and the same one in `b`."""
    sums = list(old)
    for at in range(0, len(a), 2):
        (a0, a1), (b0, b1), n = a[at : at + 2], b[at : at + 2], at % N
        sums[n] += a0 * b0 + a1 * b1 * POINTS[n // 2]
        sums[n + 1] += a0 * b1 + a1 * b0
    return sums


def transform(name: str, takes: Kind, gives: Kind, is_inverse: bool = False) -> Claim:
    """Of name(p), which works in place."""

    def prove(program: Program) -> None:
        proof = Proof(program, Q)
        p = proof.operand(takes, N, changes=True)
        proof.call(name, p)
        proof.expect(p, gives, (intt if is_inverse else ntt)(p.values))

    return Claim(name, f"the {'inverse' if is_inverse else 'NTT'} of {takes}, in {gives}", prove)


@dataclass(frozen=True)
class Ring:
    sums: Integers
    """What K products add up to, from zero, and so what ring_intt must take."""
    transform: Integers | None = None
    """What ring_ntt leaves, if the products need more than RING_NTT_BOUND says."""
    noise: Integers | None = None
    """What it makes of noise, if the sums need still more."""

    def claims(self, program: Program) -> Iterator[Claim]:
        bounds = program.constants("ring.h", "RING_NTT_BOUND", "RING_INTT_BOUND")
        forward, inverse = (below(bound, 16) for bound in bounds)
        if self.transform:
            low, high = self.transform.low, self.transform.high
            forward = Integers(max(low, forward.low), min(high, forward.high), 16)
        noise = self.noise or forward
        if self.noise:
            yield transform("ring_ntt", NOISE, noise)
        yield transform("ring_ntt", CANONICAL if self.noise else Integers(-3, Q - 1, 16), forward)
        yield transform("ring_intt", self.sums, inverse, is_inverse=True)
        # One range for both origins of a factor: ring_ntt, and the 12 bits of a key.
        b = Integers(forward.low, max(forward.high, TWELVE_BITS.high), 16)
        for name in "ring_multiply_add", "ring_dot":
            for old, new in (Integers(0, 0, 16), self.sums), (noise, HALFWORDS):
                prove = partial(_sums, name, b, old, new)
                yield Claim(name, f"K products on {old}, in {new}", prove, ("ring_prepare",))


def _sums(name: str, b_kind: Kind, old: Kind, new: Kind, program: Program) -> None:
    k, run, size = program.constants("ring.h", "K", "RING_RUN", "sizeof(factor)")
    proof = Proof(program, Q)
    total, a = proof.operand(old, N, changes=True), proof.operand(TWELVE_BITS, N, k)
    b = proof.operand(b_kind, N, k, size, changes=True)
    for j in range(k * ("ring_prepare" in program.functions)):
        proof.call("ring_prepare", b + j * size)
    if name == "ring_dot":
        proof.call(name, total, a, b)
    else:
        for j, first in ((j, first) for j in range(k) for first in range(0, N, run)):
            proof.call(name, total, a + 2 * (j * N + first), b + j * size, first)
    proof.expect(total, new, plus_products(total.values, a.values, b.values))
