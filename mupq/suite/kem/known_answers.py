"""NIST's known-answer records of a KEM: checking those of a file, and making our own."""

from collections.abc import Iterator
from typing import Any

from mupq.suite import Case, expect_equal, kat
from mupq.suite.kem.api import COINS_BYTES, Kem
from mupq.suite.nist import Sizes
from mupq.suite.vectorfile import Entry


def exchange(api: Kem, seed: bytes) -> dict[str, bytes]:
    """The fields that a record's seed leads to."""
    drbg = kat.Drbg(seed)
    pk, sk = api.keygen(b"".join(map(drbg.read, api.draws))).value
    ct, ss = api.encaps(pk, drbg.read(COINS_BYTES)).value if pk else (b"", b"")
    return {"pk": pk, "sk": sk, "ct": ct, "ss": ss}


def records(api: Kem, count: int) -> Iterator[kat.Fields]:
    for index, (seed, _) in enumerate(kat.requests(count, messages=False)):
        yield {"count": index, "seed": seed, **exchange(api, seed)}


def expect_exchange(api: Kem, seed: bytes, expected: dict[str, bytes]) -> None:
    for name, ours in exchange(api, seed).items():
        expect_equal(name, ours, expected[name])
    shared = api.decaps(expected["sk"], expected["ct"]).value
    expect_equal("the decapsulated ss", shared, expected["ss"])


def has_keys_of(entry: Entry, sizes: Sizes) -> bool:
    return (len(entry.hex("pk")), len(entry.hex("sk"))) == (sizes.public_key, sizes.secret_key)


def fields(entry: Entry, sizes: Sizes) -> dict[str, bytes]:
    lengths = {
        "pk": sizes.public_key,
        "sk": sizes.secret_key,
        "ct": sizes.output,
        "ss": sizes.shared_key,
    }
    return {name: entry.hex(name, length) for name, length in lengths.items()}


def case(entry: Entry, scheme: str, sizes: Sizes) -> Case[Any]:
    entry.only({"count", "seed", "pk", "sk", "ct", "ss"})
    seed, expected = entry.hex("seed", kat.SEED_BYTES), fields(entry, sizes)
    return Case(scheme, entry.name, lambda api: expect_exchange(api, seed, expected))
