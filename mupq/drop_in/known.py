"""A drop-in for a scheme that we have, behind the same methods as our own variants."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mupq.device import Device
from mupq.drop_in.nist import Sizes
from mupq.families.dilithium import parameters as dilithium_parameters
from mupq.families.falcon import parameters as falcon_parameters
from mupq.remote import Result, dilithium, falcon, saber
from mupq.suite import Skipped, expect_equal


class Dilithium(dilithium.Dilithium):
    """Signs and verifies through crypto_sign and crypto_sign_open in place, as pqm4 does."""

    def describe(self) -> dilithium.Parameters:
        scheme = self.device.image.implementation.scheme
        p, sizes = dilithium_parameters.PARAMETERS[scheme], Sizes.of(self.device)
        lengths = p.public_key_bytes, p.secret_key_bytes, p.signature_bytes
        theirs = sizes.public_key, sizes.secret_key, sizes.output
        expect_equal(f"it is another version of {scheme}; its sizes", str(theirs), str(lengths))
        tr_bytes = 64 if p.is_ml_dsa else 32
        rest = tr_bytes, p.rnd_bytes, 0, p.challenge_bytes, p.k, p.l, p.eta
        return dilithium.Parameters(*lengths, p.is_ml_dsa, *rest)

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
        return replace(signed, value=signed.value[: self.signature_bytes], attempts=())

    def verify(
        self, pk: bytes, message: bytes, signature: bytes, context: bytes = b""
    ) -> Result[bool]:
        if len(signature) != self.signature_bytes:
            raise Skipped("a signed message cannot carry a signature of another length")
        opened = self.open(pk, signature + message, context)
        if opened.value is not None:
            expect_equal("the opened message", opened.value, message)
        return Result(opened.value is not None, opened.status, opened.cost)


class Saber(saber.Saber):
    kernels = ()  # type: ignore[assignment]

    def __init__(self, device: Device) -> None:
        self.device = device
        sizes = Sizes.of(device)
        l = sizes.public_key // (saber.N * 10 // 8)
        self.parameters = saber.Parameters(
            sizes.public_key, sizes.secret_key, sizes.output, l, 7 - l
        )


class Falcon(falcon.Falcon):
    kernels = ()  # type: ignore[assignment]

    def __init__(self, device: Device) -> None:
        super().__init__(device, falcon_parameters.PARAMETERS[device.image.implementation.scheme].n)


APIS: dict[str, Callable[[Device], Any]] = {
    "dilithium": Dilithium,
    "saber": Saber,
    "falcon": Falcon,
}

CHECKS = {
    "dilithium": (
        *("keygen", "sign", "verify", "known-answer", "message-lengths", "many-attempts"),
        *("z-bound", "hints"),
    ),
    "saber": ("exchange", "known-answer", "implicit-rejection"),
    "falcon": ("verify", "norm", "encoding", "public-key"),
}
"""The others test promises of our own API, such as error codes, wiping and overlap."""
