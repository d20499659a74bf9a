"""Every form of the API gives the bytes of the reference, and refuses what it should."""

from mupq.families.dilithium import known_answers, messages
from mupq.families.dilithium.api import Dilithium
from mupq.families.dilithium.inputs import MESSAGE_BYTES
from mupq.suite import Session, Skipped, expect, expect_equal, flipped, kat


def _key_and_message(session: Session[Dilithium]) -> tuple[bytes, bytes, bytes]:
    pk, sk = session.reference.keygen(session.random.randbytes(32)).value
    return pk, sk, session.random.randbytes(MESSAGE_BYTES)


def _flip(session: Session[Dilithium], data: bytes) -> bytes:
    return flipped(data, session.random.randrange(len(data)), mask=1 << session.random.randrange(8))


def check_keygen(session: Session[Dilithium]) -> None:
    for _ in range(session.iterations):
        seed = session.random.randbytes(32)
        keys = session.reference.keygen(seed).value
        expect_equal("the key pair", session.api.keygen(seed).value, keys)
    expect_equal("the seeded key pair", session.api.keygen_seeded(seed).value, keys)


def check_sign(session: Session[Dilithium]) -> None:
    for _ in range(session.iterations):
        _, sk, message = _key_and_message(session)
        hedge = session.random.randbytes(session.api.parameters.rnd_bytes)
        for kind, rnd in (("deterministic", None), ("hedged", hedge)):
            expected = session.reference.sign(sk, message, rnd=rnd).value
            ours = session.api.sign(sk, message, rnd=rnd).value
            expect_equal(f"the {kind} signature", ours, expected)


def check_verify(session: Session[Dilithium]) -> None:
    for _ in range(session.iterations):
        pk, sk, message = _key_and_message(session)
        signature = session.reference.sign(sk, message).value
        expect(session.api.verify(pk, message, signature).value, "a valid signature is refused")
        forgeries = {
            "key": (_flip(session, pk), message, signature),
            "message": (pk, _flip(session, message), signature),
            "signature": (pk, message, _flip(session, signature)),
        }
        for what, forgery in forgeries.items():
            expect(not session.api.verify(*forgery).value, f"a changed {what} is accepted")


def check_known_answer(session: Session[Dilithium]) -> None:
    """The one check that does not rest on the reference."""
    (record,) = known_answers.records(session.api, 1)
    published = known_answers.DIGESTS[session.scheme]["first_record"]
    expect(kat.digest([record]) == published, "the first NIST record has the wrong digest")
    pk, sm = record["pk"], record["sm"]
    assert isinstance(pk, bytes) and isinstance(sm, bytes)
    expect_equal("the opened message", session.api.open(pk, sm).value, record["msg"])


def check_external_mu(session: Session[Dilithium]) -> None:
    pk, sk, _ = _key_and_message(session)
    mu = session.random.randbytes(64)
    signature = session.reference.sign_mu(sk, mu).value
    expect_equal("the signature", session.api.sign_mu(sk, mu).value, signature)
    expect(session.api.verify_mu(pk, mu, signature).value, "a valid signature is refused")


def check_streaming(session: Session[Dilithium]) -> None:
    pk, sk, _ = _key_and_message(session)
    message = session.random.randbytes(1000)
    signature = session.reference.sign(sk, message).value
    expect_equal("the signature", session.api.sign_streamed(sk, message).value, signature)
    expect(session.api.verify_streamed(pk, message, signature).value, "it is refused")


def check_prehash(session: Session[Dilithium]) -> None:
    if not session.api.is_ml_dsa:
        raise Skipped("round 3.1 has no pre-hash form")
    pk, sk, message = _key_and_message(session)
    digest, oid = messages.prehash("SHA2-512", message)
    context = b"context"
    signature = session.reference.sign_prehash(sk, digest, oid, context).value
    ours = session.api.sign_prehash(sk, digest, oid, context).value
    expect_equal("the signature", ours, signature)
    expect(session.api.verify_prehash(pk, digest, oid, signature, context).value, "it is refused")
