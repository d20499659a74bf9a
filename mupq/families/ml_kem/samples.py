"""Keys and seeds with chosen properties."""

from itertools import repeat
from random import Random

from mupq.families.ml_kem import model
from mupq.families.ml_kem.api import KEY_SEED_BYTES
from mupq.families.ml_kem.parameters import SEED_BYTES, Parameters, Q

THREE_BLOCKS = 3 * model.CANDIDATES_PER_BLOCK
"""An entry of the matrix needs more candidates with probability 0.83%."""

EDGES_OF_SAMPLING = {
    "ends with its third block": (954).to_bytes(SEED_BYTES, "little"),
    "takes one candidate of a fourth block": (967).to_bytes(SEED_BYTES, "little"),
    "meets both q and q - 1": (67).to_bytes(SEED_BYTES, "little"),
}
"""The least rho whose entry (0, 0) does so."""

LIMITS_OF_SAMPLING = {
    Q: (172, 10, 65, 67, 152, 33, 81, 399, 233, 809, 81, 10, 592, 43, 81, 322),
    Q - 1: (3, 319, 270, 14, 200, 293, 67, 193, 136, 304, 826, 558, 382, 112, 271, 231),
}
"""For each place in a group of 16, the least rho whose entry (0, 0) has that candidate there."""


def with_field(key: bytes, at: int, value: int) -> bytes:
    """With another value for one coefficient of the vector that it starts with."""
    start = at // 2 * 3
    pair = model.decode(key[start : start + 3], 12)
    pair[at % 2] = value
    return key[:start] + model.encode(pair, 12) + key[start + 3 :]


def _takes_fourth_block(p: Parameters, seed: bytes, row: int, column: int) -> bool:
    rho, _ = model.key_seeds(p, seed)
    return len(model.candidates(rho, row, column)) > THREE_BLOCKS


def is_usual(p: Parameters, seed: bytes) -> bool:
    """Whether three blocks suffice for every entry of the key's matrix."""
    return not any(_takes_fourth_block(p, seed, i, j) for i in range(p.k) for j in range(p.k))


def seed_with_fourth_block(random: Random, p: Parameters, row: int, column: int) -> bytes:
    seeds = map(random.randbytes, repeat(KEY_SEED_BYTES))
    return next(seed for seed in seeds if _takes_fourth_block(p, seed, row, column))


def blind_keys(random: Random, p: Parameters) -> tuple[bytes, bytes]:
    """With s and e zero. No change of u changes what they decrypt, so only the comparison of the
    ciphertexts can notice it."""
    zeros = bytes(p.vector_bytes)
    pk = zeros + random.randbytes(SEED_BYTES)
    return pk, model.decapsulation_key(zeros, pk, random.randbytes(SEED_BYTES))
