"""NIST's known-answer records: checking those of a file, and making our own."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mupq import kat
from mupq.errors import DoesNotFit
from mupq.families.dilithium.parameters import PARAMETERS
from mupq.remote.dilithium import Dilithium
from mupq.suite import Case, expect_equal
from mupq.vectorfile import Entry, VectorFile

DIGESTS: dict[str, dict[str, str]] = json.loads(
    Path(__file__).with_name("kat_digests.json").read_text()
)
"""As PQClean, liboqs and the Dilithium team publish them: `first_record` and `all_100` by scheme.
Round 3.1 has a second set, `SCHEME-randomized`."""


def records(api: Dilithium, count: int, randomized: bool = False) -> Iterator[kat.Fields]:
    for index, (seed, message) in enumerate(kat.requests(count, messages=True)):
        drbg = kat.Drbg(seed)
        pk, sk = api.keygen(drbg.read(32)).value
        sm = _sign(api, sk, message, drbg, randomized)
        yield {
            "count": index,
            "seed": seed,
            "mlen": len(message),
            "msg": message,
            "pk": pk,
            "sk": sk,
            "smlen": len(sm),
            "sm": sm,
        }


def _sign(api: Dilithium, sk: bytes, message: bytes, drbg: kat.Drbg, randomized: bool) -> bytes:
    """Through crypto_sign where it can be. Round 3.1's is never randomized, and in little RAM only
    the detached form may fit."""
    rnd = drbg.read(32) if api.is_ml_dsa else drbg.read(64) if randomized else None
    if not randomized:
        with suppress(DoesNotFit):
            return api.sign_attached(sk, message, rnd=rnd).value
    return api.sign(sk, message, rnd=rnd).value + message


def cases(file: VectorFile) -> list[Case[Dilithium]]:
    """The lengths of the keys tell the scheme. A title, if there is one, must not deny it."""
    first = file.entries[0]
    if "sm" not in first and file.title.lower() not in PARAMETERS:
        return []
    lengths = len(first.hex("pk")), len(first.hex("sk"))
    for scheme, p in PARAMETERS.items():
        fits = lengths == (p.public_key_bytes, p.secret_key_bytes)
        if fits and "aes" not in file.title.lower():
            return [_case(entry, scheme) for entry in file.entries]
    return []


def _case(entry: Entry, scheme: str) -> Case[Dilithium]:
    p = PARAMETERS[scheme]
    seed, message = entry.hex("seed", kat.SEED_BYTES), entry.hex("msg", entry.number("mlen"))
    pk, sk = entry.hex("pk", p.public_key_bytes), entry.hex("sk", p.secret_key_bytes)
    sm = entry.hex("sm", entry.number("smlen"))

    def run(api: Dilithium) -> None:
        drbg = kat.Drbg(seed)
        expect_equal("the key pair", api.keygen(drbg.read(32)).value, (pk, sk))
        ours = _sign(api, sk, message, drbg, randomized=False)
        # Files of round 3.1 come in both kinds, and do not say which they are.
        if ours == sm or p.is_ml_dsa or _sign(api, sk, message, drbg, randomized=True) != sm:
            expect_equal("the signed message", ours, sm)
        expect_equal("the opened message", api.open(pk, sm).value, message)

    return Case(scheme, entry.name, run)
