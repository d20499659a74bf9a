"""Alignment, overlap, and what stays on the stack. Every call also checks its guard bytes."""

from mupq.device import In, InOut, Out, View
from mupq.families.ml_kem import model, samples
from mupq.families.ml_kem.api import KEY_SEED_BYTES, MlKem
from mupq.families.ml_kem.parameters import SEED_BYTES, Q
from mupq.suite import Session, expect, expect_equal
from mupq.suite.kem import Calls, expect_same_stacks
from mupq.suite.keys import BAD_KEY


def _exchange(session: Session[MlKem]) -> tuple[bytes, ...]:
    seed, coins = session.random.randbytes(KEY_SEED_BYTES), session.random.randbytes(SEED_BYTES)
    pk, sk = session.reference.keygen(seed).value
    return seed, pk, sk, coins, *session.reference.encaps(pk, coins).value


def check_alignment(session: Session[MlKem]) -> None:
    api, call = session.api, session.api.device.call
    seed, pk, sk, coins, ct, ss = _exchange(session)
    for a, b, c in ((1, 2, 3), (2, 3, 1), (3, 1, 2))[: 3 if session.can_afford_more else 1]:
        reply = call("keypair_derand", Out(len(pk), a), Out(len(sk), b), In(seed, c))
        expect_equal("the keys", reply.outputs, (pk, sk))
        reply = call("enc_derand", Out(len(ct), a), Out(len(ss), b), In(pk, c), In(coins, a))
        expect_equal("the ciphertext and its key", reply.outputs, (ct, ss))
        reply = call("dec", Out(len(ss), b), In(ct, c), In(sk, a))
        expect_equal("the decapsulated key", reply.outputs, (ss,))
        expect(api.check_sk(In(sk, a)).value, "a good secret key is refused")
        status = api.check_pk(In(samples.with_field(pk, 0, Q), a)).status
        expect_equal("the status for a bad public key", status, BAD_KEY)


def check_overlap(session: Session[MlKem]) -> None:
    """The coins lie in an output: where it is written first, and where they might be copied to."""
    call = session.api.device.call
    seed, pk, sk, coins, ct, ss = _exchange(session)

    def holding(data: bytes, at: int, length: int) -> tuple[InOut, View]:
        buffer = InOut((bytes(at) + data).ljust(length, b"\0"))
        return buffer, View(buffer, at, len(data))

    for at in (0, len(sk) - len(seed)):
        buffer, view = holding(seed, at, len(sk))
        reply = call("keypair_derand", Out(len(pk)), buffer, view)
        expect_equal(f"the keys from a seed at byte {at} of sk", reply.outputs, (pk, sk))
    buffer, view = holding(coins, 0, len(ct))
    reply = call("enc_derand", buffer, Out(len(ss)), pk, view)
    expect_equal("encapsulation with the coins in ct", reply.outputs, (ct, ss))
    buffer, view = holding(coins, 0, len(ss))
    reply = call("enc_derand", Out(len(ct)), buffer, pk, view)
    expect_equal("encapsulation with the coins in ss", reply.outputs, (ct, ss))


def check_stack_is_wiped(session: Session[MlKem]) -> None:
    """Two calls that differ only in their secrets must leave the same stack behind. That holds
    even if one ciphertext is rejected and the other is not."""
    api, p, draw = session.api, session.api.parameters, session.random.randbytes
    _, pk, sk, _, ct, _ = _exchange(session)

    def with_other_secrets() -> bytes:
        return model.decapsulation_key(draw(p.vector_bytes), pk, draw(SEED_BYTES))

    def calls(sk: bytes) -> Calls:
        return {
            "keypair": (api.key_buffers(), draw(KEY_SEED_BYTES)),
            "keypair_derand": ((*api.key_buffers(), draw(KEY_SEED_BYTES)), b""),
            "enc": ((*api.encaps_buffers(), pk), draw(SEED_BYTES)),
            "enc_derand": ((*api.encaps_buffers(), pk, draw(SEED_BYTES)), b""),
            "dec": ((Out(SEED_BYTES), ct, sk), b""),
            # Its verdict is public, so both keys must fail.
            "pk_from_sk": ((Out(len(pk)), with_other_secrets()), b""),
        }

    expect_same_stacks(api, calls(sk), calls(with_other_secrets()))
