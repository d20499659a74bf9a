"""The API of Dilithium and ML-DSA on a device. firmware/dilithium/ is the other end."""

import struct
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from random import Random
from typing import TypeVar

from mupq.base.errors import DoesNotFit
from mupq.device import Argument, Cost, Device, In, InOut, Out, Reply, View
from mupq.families.dilithium import kernels, suspects
from mupq.families.dilithium.parameters import PARAMETERS
from mupq.suite.keys import KeyFunctions
from mupq.suite.nist import expect_version
from mupq.suite.result import Result

MU_BYTES = 64
CHUNK_BYTES = 1024
"""Of a streamed message, at a time."""
REJECTIONS = ("r0", "z", "ct0", "hints")
"""The checks of core/trace.h."""
KERNEL_FUNCTIONS = {
    "keccak": ["keccak_permute"],
    "ntt": ["ring_ntt"],
    "ntt-public": ["ring_ntt_public"],
    "intt": ["ring_intt"],
    "intt-public": ["ring_intt_public"],
    "pointwise": ["ring_multiply"],
    "pointwise-public": ["ring_multiply_public"],
    "matvec": ["vector_set", "matrix_row"],
    # Every other verification samples A on the way, and so never takes the branch to this product.
    "matvec-public": [
        "ring_ntt_public",
        "ring_dot_public",
        "ring_intt_public",
        "verify_expanded",
    ],
    "cs": ["flow_cs2"],
    "ct0": ["flow_ct0"],
}

T = TypeVar("T")


class Dilithium(KeyFunctions):
    """Signing is deterministic where `rnd` is None. A failed call's bytes are empty."""

    key_seed_bytes = 32

    def __init__(self, device: Device) -> None:
        self.device = device
        self.parameters = p = PARAMETERS[device.image.implementation.scheme]
        self.public_key_bytes = p.public_key_bytes
        self.secret_key_bytes = p.secret_key_bytes
        self.signature_bytes = p.signature_bytes
        self.is_ml_dsa = p.is_ml_dsa
        self.check_version()
        self.kernels = tuple(n for n in device.operations if n in KERNEL_FUNCTIONS)
        self.extra_costs: dict[str, Cost] = {}
        """What it cost to install the last key, by the name of that operation."""

    def check_version(self) -> None:
        p, told = self.parameters, struct.unpack("<11H", self.device.call("describe").data)
        self._mu_state_bytes = told[6]  # which is the compiler's to choose
        lengths = p.public_key_bytes, p.secret_key_bytes, p.signature_bytes
        rest = p.tr_bytes, p.rnd_bytes, self._mu_state_bytes, p.challenge_bytes, p.k, p.l, p.eta
        expect_version(self.device, told, (*lengths, int(p.is_ml_dsa), *rest))

    def install(self, key: bytes) -> None:
        """Announces the key of the next calls, for a variant that keeps it in flash."""

    # The three operations of the benchmarks.

    def keygen(self, seed: bytes) -> Result[tuple[bytes, bytes]]:
        return self._keys("keypair", random=seed)

    def sign(
        self, sk: bytes, message: bytes, context: bytes = b"", rnd: bytes | None = None
    ) -> Result[bytes]:
        """Streams the message, and then the signature too, if there is no room for them."""
        forms = (self.sign_in_ram, self.sign_streamed, self.sign_to_sink)
        return _first_that_fits(forms, sk, message, context, rnd)

    def verify(
        self, pk: bytes, message: bytes, signature: bytes, context: bytes = b""
    ) -> Result[bool]:
        forms = (self.verify_in_ram, self.verify_streamed)
        return _first_that_fits(forms, pk, message, signature, context)

    # Each form of the API by itself.

    def keygen_seeded(self, seed: bytes) -> Result[tuple[bytes, bytes]]:
        return self._keys("keypair_seeded", seed)

    def sign_in_ram(
        self, sk: bytes, message: bytes, context: bytes = b"", rnd: bytes | None = None
    ) -> Result[bytes]:
        if self.is_ml_dsa and rnd is not None:
            return self._signature("signature_ctx", message, context, sk, random=rnd)
        return self._signature("signature_seeded", message, context, rnd, sk)

    def verify_in_ram(
        self, pk: bytes, message: bytes, signature: bytes, context: bytes = b""
    ) -> Result[bool]:
        return self._verdict("verify_ctx", signature, message, context, pk)

    def sign_attached(
        self, sk: bytes, message: bytes, rnd: bytes | None = None, context: bytes = b""
    ) -> Result[bytes]:
        """crypto_sign in place, as pqm4 calls it. Round 3.1 draws no randomness here."""
        sm = InOut(message + bytes(self.signature_bytes))
        name, contexts = ("sign_ctx", [context]) if context else ("sign", [])
        random = bytes(self.parameters.rnd_bytes) if rnd is None else rnd
        reply = self.device.call(name, sm, View(sm, 0, len(message)), *contexts, sk, random=random)
        return self._signed(reply, reply.outputs[0][: reply.length])

    def open(self, pk: bytes, signed: bytes, context: bytes = b"") -> Result[bytes | None]:
        sm = InOut(signed)
        name, contexts = ("open_ctx", [context]) if context else ("open", [])
        reply = self.device.call(name, sm, sm, *contexts, pk)
        message = reply.outputs[0][: reply.length] if reply.status == 0 else None
        return Result(message, reply.status, reply.cost)

    def sign_mu(self, sk: bytes, mu: bytes, rnd: bytes | None = None) -> Result[bytes]:
        return _first_that_fits((self._sign_mu_in_ram, self.sign_mu_to_sink), sk, mu, rnd)

    def _sign_mu_in_ram(self, sk: bytes, mu: bytes, rnd: bytes | None) -> Result[bytes]:
        return self._signature("signature_mu", mu, rnd, sk)

    def sign_mu_to_sink(self, sk: bytes, mu: bytes, rnd: bytes | None = None) -> Result[bytes]:
        reply = self.device.call("signature_sink", 0, mu, rnd, sk)
        return replace(self._signed(reply, reply.data), form="sink")

    def verify_mu(self, pk: bytes, mu: bytes, signature: bytes) -> Result[bool]:
        return self._verdict("verify_mu", signature, mu, pk)

    def sign_prehash(
        self, sk: bytes, digest: bytes, oid: bytes, context: bytes = b"", rnd: bytes | None = None
    ) -> Result[bytes]:
        return self._signature("signature_prehash", oid, digest, context, rnd, sk)

    def verify_prehash(
        self, pk: bytes, digest: bytes, oid: bytes, signature: bytes, context: bytes = b""
    ) -> Result[bool]:
        return self._verdict("verify_prehash", signature, oid, digest, context, pk)

    def sign_internal(self, sk: bytes, formatted: bytes, rnd: bytes | None = None) -> Result[bytes]:
        mu = self._mu("tr_from_sk", sk, formatted, None)
        return _after(mu, b"", lambda: self.sign_mu(sk, mu.value, rnd))

    def verify_internal(self, pk: bytes, formatted: bytes, signature: bytes) -> Result[bool]:
        mu = self._mu("tr_from_pk", pk, formatted, None)
        return _after(mu, False, lambda: self.verify_mu(pk, mu.value, signature))

    def sign_streamed(
        self, sk: bytes, message: bytes, context: bytes = b"", rnd: bytes | None = None
    ) -> Result[bytes]:
        mu = self._mu("tr_from_sk", sk, message, context)
        return _after(mu, b"", lambda: self._sign_mu_in_ram(sk, mu.value, rnd))

    def sign_to_sink(
        self, sk: bytes, message: bytes, context: bytes = b"", rnd: bytes | None = None
    ) -> Result[bytes]:
        mu = self._mu("tr_from_sk", sk, message, context)
        return _after(mu, b"", lambda: self.sign_mu_to_sink(sk, mu.value, rnd))

    def verify_streamed(
        self, pk: bytes, message: bytes, signature: bytes, context: bytes = b""
    ) -> Result[bool]:
        mu = self._mu("tr_from_pk", pk, message, context)
        return _after(mu, False, lambda: self.verify_mu(pk, mu.value, signature))

    def sign_from_seed(
        self, seed: bytes, message: bytes, context: bytes = b"", rnd: bytes | None = None
    ) -> Result[bytes]:
        return self._signature("signature_from_seed", message, context, rnd, seed)

    def verify_source(
        self, pk: bytes, tr: bytes, mu: bytes, signature: bytes, later: bytes | None = None
    ) -> Result[int]:
        """The signature turns into `later` once it has been read, and reading past an end fails.
        The value is the number of bytes read of the signature."""
        first = In(signature)
        reply = self.device.call(
            "verify_source", first, mu, pk, tr, first if later is None else later
        )
        return Result(reply.length or 0, reply.status, reply.cost)

    # Kernels.

    def kernel_input(self, name: str, random: Random) -> tuple[bytes, ...]:
        return kernels.draw_input(name, self.parameters, random)

    def kernel(self, name: str, inputs: tuple[bytes, ...]) -> Result[tuple[int, ...]]:
        """The value is equal across variants: coefficients in [0, q), or the bytes of a state."""
        reply = self.device.call(name, *inputs)
        return Result(kernels.canonical(name, reply.data), reply.status, reply.cost)

    def suspects(self, name: str, inputs: tuple[bytes, ...], reference: "Dilithium") -> list[str]:
        """The kernels that may be to blame for a wrong result of this one on these inputs."""
        return suspects.of(name, inputs, self, reference)

    # What the forms share.

    def _keys(self, name: str, *seed: bytes, random: bytes = b"") -> Result[tuple[bytes, bytes]]:
        keys = Out(self.public_key_bytes), Out(self.secret_key_bytes)
        reply = self.device.call(name, *keys, *seed, random=random)
        pk, sk = reply.outputs if reply.status == 0 else (b"", b"")
        return Result((pk, sk), reply.status, reply.cost)

    def _signature(self, name: str, *arguments: Argument, random: bytes = b"") -> Result[bytes]:
        reply = self.device.call(name, Out(self.signature_bytes), *arguments, random=random)
        return self._signed(reply, reply.outputs[0][: reply.length])

    def _signed(self, reply: Reply, signature: bytes) -> Result[bytes]:
        if reply.status != 0:
            return Result(b"", reply.status, reply.cost)
        if self.device.image.platform.core != "host":
            return Result(signature, 0, reply.cost)
        attempts = (*(REJECTIONS[check] for check in reply.trace), "accepted")
        return Result(signature, 0, reply.cost, attempts)

    def _mu(self, tr_from: str, key: bytes, message: bytes, context: bytes | None) -> Result[bytes]:
        """Streams a message. With no context at all, the message is the formatted M'."""
        replies: list[Reply] = []

        def step(name: str, *arguments: Argument) -> bytes:
            replies.append(self.device.call(name, *arguments))
            return replies[-1].outputs[0]

        tr = step(tr_from, Out(self.parameters.tr_bytes), key)
        fresh = Out(self._mu_state_bytes)
        if context is None:
            state = step("mu_begin_internal", fresh, tr)
        else:
            state = step("mu_begin", fresh, tr, context)
        if replies[-1].status != 0:
            return Result(b"", replies[-1].status, replies[-1].cost)
        for at in range(0, len(message), CHUNK_BYTES):
            state = step("mu_update", InOut(state), message[at : at + CHUNK_BYTES])
        mu = step("mu_finish", Out(MU_BYTES), state)
        return Result(mu, 0, reduce(Cost.then, (reply.cost for reply in replies)))


def _after(mu: Result[bytes], failed: T, finish: Callable[[], Result[T]]) -> Result[T]:
    if mu.status != 0:
        return Result(failed, mu.status, mu.cost)
    result = finish()
    return replace(result, cost=mu.cost.then(result.cost), form=result.form or "streamed")


def _first_that_fits(forms: tuple[Callable[..., Result[T]], ...], *arguments: object) -> Result[T]:
    misfits: list[DoesNotFit] = []
    for form in forms:
        try:
            return form(*arguments)
        except DoesNotFit as misfit:
            misfits.append(misfit)
    raise min(misfits, key=lambda misfit: misfit.needed or 0)
