"""Malformed and extreme secret keys, failing randomness, and what stays on the stack."""

from mupq.device import InOut, Out, View
from mupq.families.dilithium import model, samples
from mupq.families.dilithium.api import Dilithium
from mupq.families.dilithium.parameters import PARAMETERS, N
from mupq.families.dilithium.samples import BAD_KEY, NO_RANDOM
from mupq.suite import Session, Skipped, expect_equal, expect_same_stack


def _expect_refusal(session: Session[Dilithium], sk: bytes, random: bytes, status: int) -> None:
    """Signing in place fails with `status`, and leaves the message where it was."""
    buffer = InOut(b"message" + bytes(session.api.signature_bytes))
    reply = session.api.device.call("sign", buffer, View(buffer, 0, 7), sk, random=random)
    got = (reply.status, reply.length, reply.outputs)
    expect_equal("the status, length and buffer of a refusal", got, (status, 0, (buffer.data,)))


def _expect_same_signature(session: Session[Dilithium], sample: samples.Signed, what: str) -> None:
    ours = session.api.sign(sample.sk, sample.message).value
    expect_equal(f"the signature {what}", ours, sample.signature)


def check_key_range(session: Session[Dilithium]) -> None:
    p = PARAMETERS[session.scheme]
    _, sk = samples.keys(session)
    count, too_large = (p.k + p.l) * N, range(2 * p.eta + 1, 2 ** samples.small_bits(p))
    # Every place in a group of eight, and both ends of s1 and of s2.
    for turn, at in enumerate((*range(8), p.l * N - 1, p.l * N, count - 1)):
        fields = [p.eta] * count
        fields[at] = too_large[turn % len(too_large)]
        malformed = samples.with_small(p, sk, fields)
        status = session.api.sign(malformed, b"message").status
        expect_equal(f"signing with field {at} of s1 and s2 at {fields[at]}", status, BAD_KEY)
    _expect_refusal(session, malformed, bytes(p.rnd_bytes), BAD_KEY)


def check_extreme_keys(session: Session[Dilithium]) -> None:
    p = PARAMETERS[session.scheme]
    fields = [2 * p.eta * (index % 2) for index in range(p.k + p.l) for _ in range(N)]

    def alter(sk: bytes) -> bytes:
        return samples.with_extreme_t0(session.random, samples.with_small(p, sk, fields), 1)

    _expect_same_signature(session, samples.signed(session, alter_key=alter), "of an extreme key")


def check_failing_randomness(session: Session[Dilithium]) -> None:
    api = session.api
    keys = Out(api.public_key_bytes), Out(api.secret_key_bytes)
    reply = api.device.call("keypair", *keys, random=bytes(31))
    untouched = (NO_RANDOM, tuple(key.data for key in keys))
    expect_equal("the status and the key buffers", (reply.status, reply.outputs), untouched)
    if api.is_ml_dsa:
        _expect_refusal(session, samples.keys(session)[1], bytes(31), NO_RANDOM)


def check_many_attempts(session: Session[Dilithium]) -> None:
    p = PARAMETERS[session.scheme]
    # With --thorough, so many that the mask's nonce needs its second byte.
    count = range(256 // p.l + 2, 200) if session.thorough else range(8, 14)
    rows = samples.EXTREME_ROWS[p.k][session.thorough]
    sample = samples.signed(
        session,
        wanted=lambda attempts: len(attempts) in count and {"r0", "z", "hints"} <= set(attempts),
        alter_key=lambda sk: samples.with_extreme_t0(session.random, sk, rows),
    )
    _expect_same_signature(session, sample, f"after {count.start} attempts or more")


def check_large_ct0(session: Session[Dilithium]) -> None:
    p = PARAMETERS[session.scheme]
    if p.tau << (model.D - 1) < p.gamma2:
        raise Skipped("c t0 cannot reach its bound at this level")
    sample = samples.signed(
        session,
        wanted=lambda attempts: "ct0" in attempts and len(attempts) < 6,
        alter_key=lambda sk: samples.with_extreme_t0(session.random, sk, 2),
    )
    _expect_same_signature(session, sample, "after too large a c t0")


def check_stack_is_wiped(session: Session[Dilithium]) -> None:
    """Two calls that differ only in their secrets must leave the same stack behind."""
    api, p = session.api, PARAMETERS[session.scheme]

    def after_keygen() -> bytes:
        keys = Out(api.public_key_bytes), Out(api.secret_key_bytes)
        seed = session.random.randbytes(32)
        return api.device.call("keypair", *keys, random=seed, keep_stack=True).dead_stack

    expect_same_stack("key generation", after_keygen(), after_keygen())

    _, common = samples.keys(session)
    public_end = samples.small_span(p).start
    hedge = p.rnd_bytes if p.is_ml_dsa else 0

    def after_signing() -> bytes:
        while True:
            _, other = samples.keys(session)
            sk = common[:32] + other[32:64] + common[64:public_end] + other[public_end:]
            rnd = session.random.randbytes(hedge)
            if len(session.reference.sign(sk, b"message", rnd=rnd or None).attempts) == 1:
                arguments = Out(api.signature_bytes), b"message", sk
                reply = api.device.call("signature", *arguments, random=rnd, keep_stack=True)
                return reply.dead_stack

    expect_same_stack("signing", after_signing(), after_signing())
