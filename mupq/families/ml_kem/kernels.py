"""The kernels of firmware/ml-kem/kernel_operations.c: their inputs, and their right results."""

import struct
from collections.abc import Iterable
from random import Random
from typing import Any

from mupq.families.ml_kem import model
from mupq.families.ml_kem.model import Poly
from mupq.families.ml_kem.parameters import ETA2, POLY_BYTES, SEED_BYTES, N, Parameters, Q
from mupq.suite.inputs import KECCAK_STATE_BYTES

FUNCTIONS = {
    "keccak": ["keccak_permute"],
    "noise": ["sample_noise"],
    "uniform": ["sample_uniform"],
    "decode": ["decode_key"],
    "decompress": ["decompress_u"],
    "ntt": ["ring_ntt"],
    "dot": ["vector_times_key"],
    "row": ["vector_times_matrix"],
    "encode": ["encode_key"],
    "intt": ["ring_intt"],
    "noise-add": ["sample_noise_add"],
    "compress-u": ["compress_u"],
    "compress-v": ["add_message", "compress_v"],
    "message": ["subtract_v", "compress_message"],
    "modulus": ["key_excess"],
    "compare": ["ciphertext_difference"],
}
POLYNOMIAL = ("noise", "uniform", "decode", "decompress", "ntt", "dot", "row", "intt", "noise-add")
"""These give coefficients, and the others bytes."""

Inputs = tuple[Any, ...]


def to_memory(values: Iterable[int]) -> bytes:
    return b"".join(x.to_bytes(2, "little", signed=True) for x in values)


def from_memory(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 2}h", data)


def draw_input(name: str, p: Parameters, random: Random) -> Inputs:
    def small(count: int) -> bytes:
        return to_memory(random.randint(-p.eta1, p.eta1) for _ in range(count * N))

    def reduced() -> list[int]:
        return [random.randrange(Q) for _ in range(N)]

    draw, seed = random.randbytes, random.randbytes(SEED_BYTES)
    product, u = (draw(p.vector_bytes), small(p.k), True), draw(p.du * N // 8)
    i, j = random.randrange(p.k), random.randrange(p.k)
    inputs: dict[str, Inputs] = {
        "keccak": (draw(KECCAK_STATE_BYTES),),
        "noise": (seed, i),
        "uniform": (seed, i, j),
        "decode": (draw(POLY_BYTES),),
        "decompress": (u,),
        "ntt": (random.choice([small(1), to_memory(reduced())]),),
        "dot": product,
        "row": (seed, *product[1:], i, j % 2),
        "encode": (*product, small(1)),
        "intt": product,
        "noise-add": (*product, seed),
        "compress-u": (*product, seed),
        "compress-v": (*product, seed, draw(SEED_BYTES)),
        "message": (*product, draw(p.dv * N // 8)),
        "modulus": (model.encode(reduced(), 12),),
        "compare": (u, u),
    }
    return inputs[name]


def expected(name: str, p: Parameters, inputs: Inputs) -> Poly:
    """By the model, for the kernels whose inputs can be extreme."""
    first = inputs[0]
    match name:
        case "decompress":
            return model.decompress(first, p.du)
        case "ntt":
            return model.ntt(from_memory(first))
    vector, transform, *more = inputs[1:]
    entries = [model.ntt(f) if transform else f for f in model.polys(from_memory(vector))]
    total = model.dot(model.polys(model.decode(first, 12)), entries)
    match name:
        case "encode":
            return model.encode(model.add(total, model.ntt(from_memory(more[0]))), 12)
        case "intt":
            return model.intt(total)
        case "message":
            negated = [-x for x in model.intt(total)]
            return model.compress(model.add(model.decompress(more[0], p.dv), negated), 1)
    noisy = model.add(model.intt(total), model.noise(more[0], p.k, ETA2))
    if name == "compress-u":
        return model.compress(noisy, p.du)
    assert name == "compress-v"
    return model.compress(model.add(noisy, model.decompress(more[1], 1)), p.dv)
