"""The calls that a benchmark of a KEM times."""

from collections.abc import Iterator, Sequence
from operator import methodcaller
from typing import Any

from mupq.suite import Forgery, Step, flipped
from mupq.suite.inputs import seeded
from mupq.suite.kem.api import COINS_BYTES, Kem


def inputs(draws: Sequence[int], number: int) -> tuple[bytes, bytes]:
    """What key generation and encapsulation draw. They are a function of the number alone."""
    drawn = seeded("seed", number, sum(draws) + COINS_BYTES)
    return drawn[:-COINS_BYTES], drawn[-COINS_BYTES:]


def exchange(reference: Kem, number: int) -> Iterator[Step[Any]]:
    name, (seeds, coins) = f"seed {number}", inputs(reference.draws, number)
    pk, sk = reference.keygen(seeds).value
    ct, _ = reference.encaps(pk, coins).value
    yield Step("keygen", methodcaller("keygen", seeds), name)
    yield Step("encaps", methodcaller("encaps", pk, coins), name)
    forgeries = tuple(forgery(reference, sk, ct, at) for at in (0, len(ct) - 1))
    yield Step("decaps", methodcaller("decaps", sk, ct), name, forgeries)


def forgery(api: Kem, sk: bytes, ct: bytes, at: int) -> Forgery[Any]:
    changed = flipped(ct, at)
    complaint = f"decaps gives the wrong key for a ciphertext changed at byte {at}"
    return Forgery(methodcaller("decaps", sk, changed), api.rejection_key(sk, changed), complaint)
