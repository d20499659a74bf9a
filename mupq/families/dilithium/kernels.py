"""The inputs and results of the kernels in firmware/dilithium/kernel_operations.c."""

from collections.abc import Iterable
from random import Random

from mupq.families.dilithium.parameters import N, Parameters, Q
from mupq.suite.inputs import KECCAK_STATE_BYTES

Y_BOUND = 1 << 19
T0_BYTES = N * 13 // 8


def encode_poly(coefficients: Iterable[int]) -> bytes:
    return b"".join(x.to_bytes(3, "little", signed=True) for x in coefficients)


def decode_poly(data: bytes) -> tuple[int, ...]:
    return tuple(int.from_bytes(data[at : at + 3], "little") for at in range(0, len(data), 3))


def draw_input(name: str, p: Parameters, random: Random) -> tuple[bytes, ...]:
    def masks(count: int) -> bytes:
        return encode_poly(random.randint(1 - Y_BOUND, Y_BOUND) for _ in range(count * N))

    match name.removesuffix("-public"):
        case "keccak":
            return (random.randbytes(KECCAK_STATE_BYTES),)
        case "ntt":
            return (masks(1),)
        case "intt" | "pointwise":
            return masks(1), encode_poly(random.randrange(Q) for _ in range(N))
        case "matvec":
            return masks(p.l), random.randbytes(32)
        case "cs" | "ct0":
            return _secret_key(p, random), random.randbytes(p.challenge_bytes)
    raise ValueError(f"no kernel is called {name}")


def _secret_key(p: Parameters, random: Random) -> bytes:
    """Well-formed, though its parts have nothing to do with each other."""
    count, bits = (p.k + p.l) * N, (2 * p.eta).bit_length()
    small = sum(random.randint(0, 2 * p.eta) << (bits * n) for n in range(count))
    head, t0 = random.randbytes(64 + p.tr_bytes), random.randbytes(p.k * T0_BYTES)
    return head + small.to_bytes(count * bits // 8, "little") + t0


def canonical(name: str, data: bytes) -> tuple[int, ...]:
    if name == "keccak":
        return tuple(data)
    values = decode_poly(data)
    if name.removesuffix("-public") != "ntt":
        return values
    # After the result comes NTT(1), which is all ones but for the ring's constant factor.
    inverse = pow(values[N], Q - 2, Q)
    return tuple(x * inverse % Q for x in values[:N])
