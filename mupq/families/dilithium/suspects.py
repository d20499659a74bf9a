"""A kernel's result passes through other kernels. These further calls tell which one is wrong."""

from collections.abc import Callable, Sequence
from operator import eq
from typing import Any

from mupq.families.dilithium import model
from mupq.families.dilithium.kernels import decode_poly, encode_poly
from mupq.families.dilithium.parameters import N, Q

ONES = encode_poly([1] * N)


def of(name: str, inputs: tuple[bytes, ...], api: Any, reference: Any) -> list[str]:
    stem = name.removesuffix("-public")
    suffix = name.removeprefix(stem)
    if stem in ("cs", "ct0"):
        ours, right = (
            each.device.call("sample_challenge", inputs[1]).data for each in (api, reference)
        )
        return [name if ours == right else "sample_challenge"]
    if stem == "matvec":
        y, rho = inputs
        is_wrong = _has_wrong_matrix(lambda v: api.kernel(name, (v, rho)).value, y, rho)
        return ["matrix_expand (the sampler of A)" if is_wrong else name]
    if stem not in ("ntt", "intt", "pointwise"):
        return [name]
    y, a = (*inputs, ONES)[:2]
    ours, right = (each.device.call(f"ring_steps{suffix}", y, a).data for each in (api, reference))
    if steps := _wrong_steps(a, ours, right):
        return [step + suffix for step in steps]
    # `pointwise` takes the same steps as `intt`, but for ring_dot.
    twin = f"pointwise{suffix}"
    if stem == "intt" and twin in api.kernels:
        ours, right = (each.device.call(twin, y, a).data for each in (api, reference))
        if ours == right:
            return ["ring_dot" + suffix.replace("-", "_")]
    return [name]


def _wrong_steps(a: bytes, ours: bytes, right: bytes) -> list[str]:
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


def _has_wrong_matrix(multiply: Callable[[bytes], Sequence[int]], y: bytes, rho: bytes) -> bool:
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
