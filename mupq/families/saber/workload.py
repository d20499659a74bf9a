"""The calls that a benchmark times."""

import hashlib
from collections.abc import Iterator

from mupq.remote.saber import SEED_BYTES, Saber
from mupq.suite import Step

REPEATS = 2
"""Nothing in Saber is rejected and tried again, so constant-time code takes the same for both."""


def steps(reference: Saber, iterations: int | None) -> Iterator[Step[Saber]]:
    for number in range(iterations or REPEATS):
        yield from _exchange(reference, number)


def _exchange(reference: Saber, number: int) -> Iterator[Step[Saber]]:
    name = f"seed {number}"
    drawn = hashlib.shake_256(f"pqmcu {name}".encode()).digest(4 * SEED_BYTES)
    seeds, seed = drawn[:-SEED_BYTES], drawn[-SEED_BYTES:]
    pk, sk = reference.keygen(seeds).value
    ct, _ = reference.encaps(pk, seed).value
    yield Step("keygen", lambda api: api.keygen(seeds), name)
    yield Step("encaps", lambda api: api.encaps(pk, seed), name)
    yield Step("decaps", lambda api: api.decaps(sk, ct), name)
