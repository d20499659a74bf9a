"""ML-KEM in plain Python, for inputs on which `ref` should not be the judge.

It shares no method with the C code: a transform is taken as what it means, the remainders modulo
the 128 factors of X^256 + 1, and rounding is by division.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from operator import mul

from mupq.families.ml_kem.parameters import ETA2, SEED_BYTES, N, Parameters, Q

Poly = Sequence[int]

ROOTS = [pow(17, 2 * int(f"{i:07b}"[::-1], 2) + 1, Q) for i in range(N // 2)]
"""Coefficients 2 i and 2 i + 1 of a transform are the remainder modulo X^2 - ROOTS[i]."""
_EVALUATION = [[pow(root, n, Q) for n in range(N // 2)] for root in ROOTS]
_INTERPOLATION = [[pow(root, N - n, Q) for root in ROOTS] for n in range(N // 2)]
"""Every root has the order 256. This is 128 times the inverse of the matrix above."""

CANDIDATES_PER_BLOCK = 168 * 8 // 12
"""Of SHAKE128."""


def encode(values: Iterable[int], bits: int) -> bytes:
    digits = "".join(f"{x:0{bits}b}" for x in reversed(list(values)))
    return int(digits, 2).to_bytes(len(digits) // 8, "little")


def decode(data: bytes, bits: int) -> list[int]:
    """The fields as they are, even those of 12 bits that exceed q."""
    number, mask = int.from_bytes(data, "little"), 2**bits - 1
    return [number >> at & mask for at in range(0, 8 * len(data), bits)]


def polys(values: Poly) -> list[Poly]:
    return [values[at : at + N] for at in range(0, len(values), N)]


def compress(f: Poly, bits: int) -> bytes:
    return encode((((x % Q << bits + 1) + Q) // (2 * Q) % 2**bits for x in f), bits)


def decompress(data: bytes, bits: int) -> list[int]:
    return [(2 * Q * y + 2**bits) >> bits + 1 for y in decode(data, bits)]


def add(*terms: Poly) -> list[int]:
    return [sum(column) % Q for column in zip(*terms, strict=True)]


def _on_both_halves(matrix: list[list[int]], f: Poly, factor: int) -> list[int]:
    halves = f[0::2], f[1::2]
    return [factor * sum(map(mul, row, half)) % Q for row in matrix for half in halves]


def ntt(f: Poly) -> list[int]:
    return _on_both_halves(_EVALUATION, f, 1)


def intt(f: Poly) -> list[int]:
    return _on_both_halves(_INTERPOLATION, f, pow(N // 2, -1, Q))


def multiply(f: Poly, g: Poly) -> list[int]:
    """Of transforms."""
    pairs = zip(ROOTS, f[0::2], f[1::2], g[0::2], g[1::2], strict=True)
    return [x % Q for root, a, b, c, d in pairs for x in (a * c + root * b * d, a * d + b * c)]


def dot(fs: Iterable[Poly], gs: Iterable[Poly]) -> list[int]:
    return add(*map(multiply, fs, gs))


def candidates(rho: bytes, row: int, column: int) -> list[int]:
    """For an entry of the matrix, up to the last that it takes."""
    stream = decode(hashlib.shake_128(rho + bytes([column, row])).digest(5 * 168), 12)
    last = [at for at, x in enumerate(stream) if x < Q][N - 1]  # five blocks fail at 2^-261
    return stream[: last + 1]


def entry(rho: bytes, row: int, column: int) -> list[int]:
    return [x for x in candidates(rho, row, column) if x < Q]


def binomial(data: bytes, eta: int) -> list[int]:
    weights = [x.bit_count() for x in decode(data, eta)]
    return [(x - y) % Q for x, y in zip(weights[0::2], weights[1::2], strict=True)]


def noise(seed: bytes, nonce: int, eta: int) -> list[int]:
    return binomial(hashlib.shake_256(seed + bytes([nonce])).digest(2 * eta * N // 8), eta)


def _noises(seed: bytes, eta: int, first: int = 0) -> Iterator[list[int]]:
    return (noise(seed, nonce, eta) for nonce in count(first))


def _g(data: bytes) -> tuple[bytes, bytes]:
    digest = hashlib.sha3_512(data).digest()
    return digest[:SEED_BYTES], digest[SEED_BYTES:]


def key_seeds(p: Parameters, seed: bytes) -> tuple[bytes, bytes]:
    """rho and sigma, from d and z."""
    return _g(seed[:SEED_BYTES] + bytes([p.k]))


def decapsulation_key(s: bytes, ek: bytes, z: bytes) -> bytes:
    return s + ek + hashlib.sha3_256(ek).digest() + z


def keygen(p: Parameters, seed: bytes) -> tuple[bytes, bytes]:
    rho, sigma = key_seeds(p, seed)
    small = list(map(ntt, islice(_noises(sigma, p.eta1), 2 * p.k)))
    s, e = small[: p.k], small[p.k :]
    t = [add(dot((entry(rho, i, j) for j in range(p.k)), s), e[i]) for i in range(p.k)]
    ek = b"".join(encode(f, 12) for f in t) + rho
    return ek, decapsulation_key(b"".join(encode(f, 12) for f in s), ek, seed[SEED_BYTES:])


def encrypt(p: Parameters, ek: bytes, message: bytes, seed: bytes) -> bytes:
    t, rho = polys(decode(ek[:-SEED_BYTES], 12)), ek[-SEED_BYTES:]
    y, errors = list(map(ntt, islice(_noises(seed, p.eta1), p.k))), _noises(seed, ETA2, p.k)
    columns = [[entry(rho, i, j) for i in range(p.k)] for j in range(p.k)]
    u = [add(intt(dot(column, y)), next(errors)) for column in columns]
    v = add(intt(dot(t, y)), next(errors), decompress(message, 1))
    return b"".join(compress(f, p.du) for f in u) + compress(v, p.dv)


def decrypt(p: Parameters, dk: bytes, ct: bytes) -> bytes:
    s, u = polys(decode(dk[: p.vector_bytes], 12)), polys(decompress(ct[: p.u_bytes], p.du))
    product = intt(dot(s, map(ntt, u)))
    return compress(add(decompress(ct[p.u_bytes :], p.dv), [-x for x in product]), 1)


def encaps(p: Parameters, ek: bytes, message: bytes) -> tuple[bytes, bytes]:
    key, seed = _g(message + hashlib.sha3_256(ek).digest())
    return encrypt(p, ek, message, seed), key


def rejection_key(dk: bytes, ct: bytes) -> bytes:
    return hashlib.shake_256(dk[-SEED_BYTES:] + ct).digest(SEED_BYTES)


def decaps(p: Parameters, dk: bytes, ct: bytes) -> bytes:
    message = decrypt(p, dk, ct)
    key, seed = _g(message + dk[-2 * SEED_BYTES : -SEED_BYTES])
    again = encrypt(p, dk[p.vector_bytes : -2 * SEED_BYTES], message, seed)
    return key if again == ct else rejection_key(dk, ct)
