"""Keys in their other forms, the self-tests, and verification through callbacks."""

import hashlib

from mupq.families.dilithium import samples
from mupq.families.dilithium.api import MU_BYTES, Dilithium
from mupq.families.dilithium.parameters import PARAMETERS
from mupq.families.dilithium.samples import BAD_KEY, BAD_SIGNATURE, OK, SOURCE_FAILED
from mupq.suite import Session, Skipped, expect, expect_equal, flipped, keys

SK_TR = 64


def check_public_from_secret(session: Session[Dilithium]) -> None:
    api, p = session.api, PARAMETERS[session.scheme]
    pk, sk = samples.keys(session)
    expect_equal("the public key", api.convert("pk_from_sk", sk).value, pk)

    small = samples.small_span(p)
    damaged = {"s1 out of range": sk[: small.start] + b"\xff" + sk[small.start + 1 :]}
    if session.can_afford_more:
        places = 0, SK_TR, small.start - 1, small.start, small.stop - 1, small.stop, len(sk) - 1
        damaged |= {f"a change in byte {at}": flipped(sk, at) for at in places}
    for what, key in damaged.items():
        keys.expect_refusal(api, "pk_from_sk", what, key, zeroes=True)


def check_key_encodings(session: Session[Dilithium]) -> None:
    seed = session.random.randbytes(32)
    keys.expect_encodings(session, seed, *session.reference.keygen(seed).value)


def check_signing_from_seed(session: Session[Dilithium]) -> None:
    api, draw = session.api, session.random.randbytes
    seed, context = draw(32), b"context" * api.is_ml_dsa
    _, sk = session.reference.keygen(seed).value
    while True:
        rnd = draw(api.parameters.rnd_bytes)
        expected = session.reference.sign(sk, b"message", context, rnd)
        if len(expected.attempts) == 1:
            break
    ours = api.sign_from_seed(seed, b"message", context, rnd).value
    expect_equal("the signature", ours, expected.value)


def check_selftest(session: Session[Dilithium]) -> None:
    if not session.can_afford_more:
        raise Skipped("it runs with --thorough")
    expect(session.api.selftest().value, "crypto_sign_selftest fails")


def check_pairwise_test(session: Session[Dilithium]) -> None:
    pk, sk = samples.quickly_tested_pair(session.reference)
    expect(session.api.pairwise_test(pk, sk).value, "a right pair is refused")
    if session.can_afford_more:
        wrong = {
            "public key": (flipped(pk, -1), sk),
            "tr": (pk, flipped(sk, SK_TR)),
            "t0": (pk, flipped(sk, -samples.T0_BYTES)),
        }
        for what, pair in wrong.items():
            status = session.api.pairwise_test(*pair).status
            expect_equal(f"the status for a damaged {what}", status, BAD_KEY)


def check_sources(session: Session[Dilithium]) -> None:
    api, mu = session.api, session.random.randbytes(MU_BYTES)
    (pk, sk), (other_pk, other_sk) = samples.keys(session), samples.keys(session)
    tr = hashlib.shake_256(pk).digest(api.parameters.tr_bytes)
    signature, others = (session.reference.sign_mu(key, mu).value for key in (sk, other_sk))
    cases = {
        "a valid signature": (pk, signature, OK),
        "a signature that ends early": (pk, signature[:-1], SOURCE_FAILED),
    }
    if session.can_afford_more:
        cases |= {
            "a key that ends early": (pk[:-1], signature, SOURCE_FAILED),
            "another key and its signature": (other_pk, others, BAD_KEY),
            "a changed t1": (flipped(pk, -1), signature, BAD_KEY),
            "a changed commitment": (pk, flipped(signature, 31), BAD_SIGNATURE),
            "a changed z": (pk, flipped(signature, 1000), BAD_SIGNATURE),
        }
    for what, (key, given, status) in cases.items():
        expect_equal(f"the status for {what}", api.verify_source(key, tr, mu, given).status, status)
