"""The pieces of FIPS 204 that the checks need, written plainly and apart from the C code.

Rounding has no `if`, so that the proofs can give it unknowns.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache

from mupq.families.dilithium.parameters import N, Parameters, Q

D = 13
ZETA = 1753


def pack(fields: Iterable[int], bits: int) -> bytes:
    values = list(fields)
    whole = sum(value << (bits * n) for n, value in enumerate(values))
    return whole.to_bytes(len(values) * bits // 8, "little")


def centred(r: int, modulus: int) -> int:
    """r mod+- an even modulus: in (-modulus / 2, modulus / 2]."""
    return modulus // 2 - (modulus // 2 - r) % modulus


def power2round(r: int) -> tuple[int, int]:
    low = centred(r, 2**D)
    return (r - low) >> D, low


def decompose(p: Parameters, r: int) -> tuple[int, int]:
    r %= Q
    low = centred(r, 2 * p.gamma2)
    high = (r - low) // (2 * p.gamma2)
    wraps = high >= high_count(p)  # when r - low is q - 1
    return high - wraps * high_count(p), low - wraps


def high_count(p: Parameters) -> int:
    return (Q - 1) // (2 * p.gamma2)


def use_hint(p: Parameters, hint: bool, r: int) -> int:
    high, low = decompose(p, r)
    return (high + hint * (2 * (low > 0) - 1)) % high_count(p)


def pack_w1(p: Parameters, w1: Iterable[int]) -> bytes:
    return pack(w1, (high_count(p) - 1).bit_length())


@cache
def _roots() -> list[int]:
    return [pow(ZETA, int(f"{m:08b}"[::-1], 2), Q) for m in range(N)]


def ntt(a: Sequence[int], block: int = 1) -> list[int]:
    """Splits a modulo x^n - w^2 into its halves modulo x^(n/2) - w and x^(n/2) + w."""
    if len(a) == 1:
        return [a[0] % Q]
    pairs = [(x, _roots()[block] * y % Q) for x, y in zip(a, a[len(a) // 2 :], strict=False)]
    halves = [x + y for x, y in pairs], [x - y for x, y in pairs]
    return ntt(halves[0], 2 * block) + ntt(halves[1], 2 * block + 1)


def intt(a: Sequence[int], block: int = 1) -> list[int]:
    if len(a) == 1:
        return list(a)
    half = len(a) // 2
    pairs = list(zip(intt(a[:half], 2 * block), intt(a[half:], 2 * block + 1), strict=True))
    scales = pow(2, -1, Q), pow(2 * _roots()[block], -1, Q)
    return [(x + y) * scales[0] % Q for x, y in pairs] + [(x - y) * scales[1] % Q for x, y in pairs]


def half_bytes(seed: bytes, index: int) -> str:
    """RejBoundedPoly's candidates, as hexadecimal digits."""
    return hashlib.shake_256(seed + bytes([index, 0])).digest(2 * N)[::-1].hex()[::-1]


def small_fields(p: Parameters, seed: bytes, index: int) -> list[int]:
    """eta minus each coefficient."""
    count, values = 2 * p.eta + 1, (int(digit, 16) for digit in half_bytes(seed, index))
    return [x % count for x in values if x < 16 // count * count][:N]


def challenge(p: Parameters, commitment: bytes) -> tuple[tuple[int, ...], set[int]]:
    """SampleInBall modulo q, and by how much its candidates j passed their limits i."""
    stream = hashlib.shake_256(commitment).digest(2 * N)
    signs, positions = int.from_bytes(stream[:8], "little"), iter(stream[8:])
    c, excesses = [0] * N, set()
    for step, i in enumerate(range(N - p.tau, N)):
        for j in positions:
            excesses.add(j - i)
            if j <= i:
                c[i] = c[j]
                c[j] = Q - 1 if signs >> step & 1 else 1
                break
    return tuple(c), excesses


def candidates(rho: bytes, i: int, j: int) -> list[int]:
    stream = hashlib.shake_128(rho + bytes([j, i])).digest(6 * N)
    return [int.from_bytes(stream[n : n + 3], "little") % 2**23 for n in range(0, 6 * N, 3)]


def matrix_entry(rho: bytes, i: int, j: int) -> list[int]:
    return [x for x in candidates(rho, i, j) if x < Q][:N]


def matrix_times(p: Parameters, rho: bytes, vector: Sequence[Sequence[int]]) -> list[list[int]]:
    transformed = [ntt(entry) for entry in vector]
    rows = []
    for i in range(p.k):
        terms = list(zip((matrix_entry(rho, i, j) for j in range(p.l)), transformed, strict=True))
        rows.append(intt([sum(a[n] * v[n] for a, v in terms) for n in range(N)]))
    return rows
