"""Keys in their other forms, and the tests that a device runs on itself."""

from mupq.families.ml_kem import model, samples
from mupq.families.ml_kem.api import KEY_SEED_BYTES, MlKem
from mupq.families.ml_kem.parameters import SEED_BYTES, Q
from mupq.suite import Session, der, expect, expect_equal, flipped, keys
from mupq.suite.kem import fresh_exchange


def check_key_encodings(session: Session[MlKem]) -> None:
    seed = session.random.randbytes(KEY_SEED_BYTES)
    pk, sk = session.reference.keygen(seed).value
    keys.expect_encodings(session, seed, pk, sk)
    bad = der.spki(session.scheme, samples.with_field(pk, 1, Q))
    keys.expect_refusal(session.api, "pk_from_spki", "a coefficient of q", bad)


def check_public_from_secret(session: Session[MlKem]) -> None:
    api, sample = session.api, fresh_exchange(session)
    pk, sk, s_bytes = sample["pk"], sample["sk"], api.parameters.vector_bytes
    expect_equal("the public key", api.convert("pk_from_sk", sk).value, pk)

    def holding(other: bytes) -> bytes:
        return model.decapsulation_key(sk[:s_bytes], other, sk[-SEED_BYTES:])

    damaged = {
        "a changed hash": flipped(sk, -SEED_BYTES - 1),
        "a hashed key with a coefficient of q": holding(samples.with_field(pk, 0, Q)),
        "a changed end of s": flipped(sk, s_bytes - 1),
    }
    if session.can_afford_more:
        damaged |= {
            f"a hashed key changed at byte {at}": holding(flipped(pk, at)) for at in (0, -1)
        }
    for what, key in damaged.items():
        keys.expect_refusal(api, "pk_from_sk", what, key, zeroes=True)


def check_pairwise_test(session: Session[MlKem]) -> None:
    api, sample = session.api, fresh_exchange(session)
    pk, sk = sample["pk"], sample["sk"]
    expect(api.pairwise_test(pk, sk).value, "a right pair is refused")
    if session.can_afford_more:
        for what, pair in ("public key", (flipped(pk, -1), sk)), ("s", (pk, flipped(sk, 0))):
            status = api.pairwise_test(*pair).status
            expect_equal(f"the status for a damaged {what}", status, keys.BAD_KEY)


def check_selftest(session: Session[MlKem]) -> None:
    expect(session.api.selftest().value, "crypto_kem_selftest fails")
