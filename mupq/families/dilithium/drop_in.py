"""A pqm4 or PQClean folder of Dilithium or ML-DSA, behind the same methods as our own variants."""

from typing import Any

from mupq.device import In, Out, View
from mupq.families.dilithium import samples
from mupq.families.dilithium.api import Dilithium
from mupq.families.dilithium.messages import MAX_CONTEXT_BYTES
from mupq.families.dilithium.samples import BAD_CONTEXT, BAD_SIGNATURE
from mupq.suite import Check, Session, Skipped, expect, expect_equal, flipped
from mupq.suite.drop_in import DropInSuite
from mupq.suite.nist import Sizes, expect_version
from mupq.suite.result import Result


class DropIn(Dilithium):
    """Signs and verifies through crypto_sign and crypto_sign_open in place, as pqm4 does."""

    def check_version(self) -> None:
        told = Sizes.of(self.device)
        lengths = self.public_key_bytes, self.secret_key_bytes, self.signature_bytes
        expect_version(self.device, (told.public_key, told.secret_key, told.output), lengths)

    def keygen_seeded(self, seed: bytes) -> Result[tuple[bytes, bytes]]:
        return self.keygen(seed)

    def sign(
        self, sk: bytes, message: bytes, context: bytes = b"", rnd: bytes | None = None
    ) -> Result[bytes]:
        if rnd is not None and not self.is_ml_dsa:
            raise Skipped("crypto_sign of round 3.1 is deterministic")
        signed = self.sign_attached(sk, message, rnd, context)
        if signed.status == 0:
            expect_equal("the attached message", signed.value[self.signature_bytes :], message)
        signature = signed.value[: self.signature_bytes]
        return Result(signature, _as_ours(signed.status, context), signed.cost)

    def verify(
        self, pk: bytes, message: bytes, signature: bytes, context: bytes = b""
    ) -> Result[bool]:
        if len(signature) != self.signature_bytes:
            raise Skipped("a signed message cannot carry a signature of another length")
        opened = self.open(pk, signature + message, context)
        if opened.value is not None:
            expect_equal("the opened message", opened.value, message)
        return Result(opened.value is not None, _as_ours(opened.status, context), opened.cost)


def _as_ours(status: int, context: bytes) -> int:
    """A folder may refuse with any status."""
    return status and (BAD_CONTEXT if len(context) > MAX_CONTEXT_BYTES else BAD_SIGNATURE)


def _check_detached(session: Session[Dilithium]) -> None:
    api = session.api
    if "verify_ctx" not in api.device.operations:
        raise Skipped("it has no detached functions that take a context")
    s = samples.signed(session, context=session.random.randbytes(16))
    ours = api.sign_in_ram(s.sk, s.message, s.context, rnd=bytes(api.parameters.rnd_bytes)).value
    expect_equal("the detached signature", ours, s.signature)
    expect(api.verify_in_ram(s.pk, s.message, s.signature, s.context).value, "it is refused")
    wrong = {
        "another context": (s.message, s.signature, flipped(s.context, -1)),
        "a changed message": (flipped(s.message, -1), s.signature, s.context),
        "a byte too few": (s.message, s.signature[:-1], s.context),
        "a byte too many": (s.message, s.signature + b"\0", s.context),
    }
    for what, inputs in wrong.items():
        expect(not api.verify_in_ram(s.pk, *inputs).value, f"{what} is accepted")


def _check_signature_lengths(session: Session[Dilithium]) -> None:
    sample = samples.signed(session)
    signed, size = In(sample.signature + sample.message), len(sample.signature)
    for length in (0, size - 1, size, len(signed.data) - 1):
        room, cut = Out(len(signed.data)), View(signed, 0, length)
        reply = session.api.device.call("open", room, cut, sample.pk)
        expect(reply.status != 0, f"the first {length} bytes of a signed message are accepted")


class DropInDilithium(DropInSuite):
    def checks(self) -> dict[str, Check[Any]]:
        own = {"detached": _check_detached, "signature-lengths": _check_signature_lengths}
        return {**super().checks(), **own}
