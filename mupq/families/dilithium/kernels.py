"""The inputs and results of the kernels in firmware/dilithium/kernel_operations.c."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import eq
from random import Random

from mupq.families.dilithium import model

N = 256
Q = 8380417
Y_BOUND = 1 << 19
KECCAK_STATE_BYTES = 200
T0_BYTES = N * 13 // 8
ONES = b"\1\0\0" * N


@dataclass(frozen=True)
class Shape:
    k: int
    l: int
    eta: int
    tr_bytes: int
    commitment_bytes: int


def encode_poly(coefficients: Iterable[int]) -> bytes:
    return b"".join(x.to_bytes(3, "little", signed=True) for x in coefficients)


def decode_poly(data: bytes) -> tuple[int, ...]:
    return tuple(int.from_bytes(data[at : at + 3], "little") for at in range(0, len(data), 3))


def draw_input(name: str, shape: Shape, random: Random) -> tuple[bytes, ...]:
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
            return masks(shape.l), random.randbytes(32)
        case "cs" | "ct0":
            return _secret_key(shape, random), random.randbytes(shape.commitment_bytes)
    raise ValueError(f"no kernel is called {name}")


def _secret_key(shape: Shape, random: Random) -> bytes:
    """Well-formed, though its parts have nothing to do with each other."""
    count, bits = (shape.k + shape.l) * N, (2 * shape.eta).bit_length()
    small = sum(random.randint(0, 2 * shape.eta) << (bits * n) for n in range(count))
    head, t0 = random.randbytes(64 + shape.tr_bytes), random.randbytes(shape.k * T0_BYTES)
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


def wrong_steps(a: bytes, ours: bytes, right: bytes) -> list[str]:
    """Which of the transform and the product by `a` can be wrong, by results of ring_steps."""
    (transform, product), (right_transform, right_product) = (
        (values[:N], values[N:]) for values in map(decode_poly, (ours, right))
    )
    if _in_proportion(product, right_product):
        return []
    if _in_proportion(transform, right_transform):
        return ["pointwise"]
    if _in_proportion(product, [x * y for x, y in zip(decode_poly(a), transform, strict=True)]):
        return ["ntt"]
    return ["ntt", "pointwise"]  # the ring keeps its transforms in a form of its own


def has_wrong_matrix(multiply: Callable[[bytes], Sequence[int]], y: bytes, rho: bytes) -> bool:
    """Whether `multiply` takes y rightly, but by a matrix that only resembles that of rho."""

    def transforms(values: Sequence[int]) -> list[list[int]]:
        return [model.ntt(values[at : at + N]) for at in range(0, len(values), N)]

    vector = transforms([x - (x >> 23 << 24) for x in decode_poly(y)])
    units = ([n == j * N for n in range(len(vector) * N)] for j in range(len(vector)))
    columns = [transforms(multiply(encode_poly(unit))) for unit in units]
    alike = set()
    for i, row in enumerate(transforms(multiply(y))):
        terms = [(column[i], v) for column, v in zip(columns, vector, strict=True)]
        if row != [sum(a[n] * v[n] for a, v in terms) % Q for n in range(N)]:
            return False
        for j, (a, _) in enumerate(terms):
            alike |= set(map(eq, a, model.matrix_entry(rho, i, j)))
    return alike == {True, False}


def _in_proportion(xs: Sequence[int], ys: Sequence[int]) -> bool:
    """Whether they are equal modulo q but for a constant factor, which any ring may have."""
    pairs = list(zip(xs, ys, strict=True))
    x0, y0 = next(((x, y) for x, y in pairs if x % Q and y % Q), (0, 0))
    return x0 != 0 and all((x * y0 - y * x0) % Q == 0 for x, y in pairs)
