"""The NIST functions of a drop-in with no reference. They must agree with each other."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import product
from typing import Any

from mupq.base.errors import DoesNotFit
from mupq.base.spool import Spool
from mupq.build import build
from mupq.device import Argument, Cost, Device, Out, Reply, connect
from mupq.suite import PUBLIC_OPERATIONS, Session, Step, expect, expect_equal, flipped
from mupq.suite.inputs import MESSAGE_BYTES, seeded
from mupq.suite.nist import Sizes
from mupq.suite.result import Result

REPEATS = 3
RANDOM_BYTES = 4096
"""Sent with each call. One that draws more goes on with the stream of firmware/drop-in."""
OPERATIONS = {
    "crypto_sign": ("keygen", "sign", "verify"),
    "crypto_kem": ("keygen", "encaps", "decaps"),
}

Outcome = Cost | DoesNotFit


@dataclass(frozen=True)
class Trip:
    outcomes: list[Outcome]
    """Of each operation."""
    values: dict[str, bytes]
    """Under the names that an .rsp file has for them."""


class RoundTrips:
    """A cost is given out only once the whole round trip that it is part of has come out right.

    A call that does not fit is made on the roomy simulator, so that it can vouch for those that do.
    """

    kernels = ()

    def __init__(self, device: Device, vouch: Callable[[Trip], None] = lambda _: None) -> None:
        """`vouch` may raise WrongOutput about a trip that agrees with itself."""
        self.device = device
        self.sizes = Sizes.of(device)
        self.is_kem = "enc" in device.operations
        self._vouch = vouch
        self._spool = Spool()
        self._trips: dict[int, Callable[[], Trip]] = {}

    def trip(self, number: int) -> Trip:
        if number not in self._trips:
            pk, sk, keygen = self.keypair(number)
            rest = (self._exchange if self.is_kem else self._sign_and_open)(number, pk, sk)
            trip = Trip([keygen, *rest.outcomes], {"pk": pk, "sk": sk, **rest.values})
            self._vouch(trip)
            self._trips[number] = self._spool.keep(trip)
        return self._trips[number]()

    def run(self, number: int, index: int) -> Result[bool]:
        outcome = self.trip(number).outcomes[index]
        if isinstance(outcome, DoesNotFit):
            raise outcome
        return Result(True, 0, outcome)

    def keypair(self, number: int) -> tuple[bytes, bytes, Outcome]:
        room = Out(self.sizes.public_key), Out(self.sizes.secret_key)
        keys, outcome = self._succeed("keypair", number, *room)
        return keys.outputs[0], keys.outputs[1], outcome

    def sign(
        self, number: int, sk: bytes, message: bytes, context: bytes = b""
    ) -> tuple[bytes, Outcome]:
        """Not in place, which PQClean's SPHINCS+ does not allow."""
        name, contexts = ("sign_ctx", [context]) if context else ("sign", [])
        room = Out(len(message) + self.sizes.output)
        signed, outcome = self._succeed(name, number, room, message, *contexts, sk)
        return signed.outputs[0][: signed.length], outcome

    def open(self, pk: bytes, sm: bytes, context: bytes = b"") -> tuple[bytes | None, Outcome]:
        """The message, or None if it is refused."""
        name, contexts = ("open_ctx", [context]) if context else ("open", [])
        opened, outcome = self._call(name, Out(len(sm)), sm, *contexts, pk)
        return opened.outputs[0][: opened.length] if opened.status == 0 else None, outcome

    def decapsulate(self, number: int, sk: bytes, ct: bytes) -> tuple[bytes | None, Outcome]:
        """The shared key, or None if it is refused. A masked one draws random bytes."""
        random = seeded("dec", number, RANDOM_BYTES)
        reply, outcome = self._call("dec", Out(self.sizes.shared_key), ct, sk, random=random)
        return reply.outputs[0] if reply.status == 0 else None, outcome

    @cached_property
    def _roomy(self) -> Device:
        image = self.device.image
        assert image.platform.roomy, "only that simulator can have told that a call does not fit"
        started = connect(build(image.platform.roomy, image.implementation, image.options))
        return self.device.runner.cleanup.enter_context(started)

    def _call(self, name: str, *arguments: Argument, random: bytes = b"") -> tuple[Reply, Outcome]:
        """Random bytes that it leaves undrawn count neither as its RAM nor against its fit."""
        try:
            reply = self.device.call(name, *arguments, random=random)
        except DoesNotFit as misfit:
            reply = self._roomy.call(name, *arguments, random=random)
            if reply.random_used == len(random):
                return reply, misfit
            return self._call(name, *arguments, random=random[: reply.random_used])
        ram, undrawn = reply.cost.ram_bytes, len(random) - reply.random_used
        return reply, replace(reply.cost, ram_bytes=ram and ram - undrawn)

    def _succeed(self, name: str, number: int, *arguments: Argument) -> tuple[Reply, Outcome]:
        reply, outcome = self._call(name, *arguments, random=seeded(name, number, RANDOM_BYTES))
        expect_equal(f"the status of {name}", reply.status, 0)
        return reply, outcome

    def _sign_and_open(self, number: int, pk: bytes, sk: bytes) -> Trip:
        message = seeded("message", number, MESSAGE_BYTES)
        sm, sign = self.sign(number, sk, message)
        opened, verify = self.open(pk, sm)
        expect(opened is not None, "it refuses its own signature")
        expect_equal("the opened message", opened, message)
        for what, forgery in _forgeries(sm, message).items():
            expect(self.open(pk, forgery)[0] is None, f"it accepts a changed {what}")
        return Trip([sign, verify], {"msg": message, "sm": sm})

    def _exchange(self, number: int, pk: bytes, sk: bytes) -> Trip:
        sizes = self.sizes
        sent, encaps = self._succeed("enc", number, Out(sizes.output), Out(sizes.shared_key), pk)
        ct, key = sent.outputs
        received, decaps = self.decapsulate(number, sk, ct)
        expect(received is not None, "it refuses its own ciphertext")
        expect_equal("the shared key", received, key)
        other, _ = self.decapsulate(number, sk, flipped(ct, 0))
        expect(other != key, "it accepts a changed ciphertext")
        return Trip([encaps, decaps], {"ct": ct, "ss": key})


def _forgeries(sm: bytes, message: bytes) -> dict[str, bytes]:
    """The signature is all but the message. It changes in three places, as some may be padding."""
    start = sm.find(message)
    inside = range(start, start + len(message)) if start >= 0 else range(0)
    outside = [at for at in range(len(sm)) if at not in inside]
    expect(outside, "its signed message has no signature")
    places = {outside[len(outside) * quarter // 4] for quarter in (1, 2, 3)}
    return {
        "message": flipped(sm, inside[0] if inside else len(sm) // 2),
        "signature": flipped(sm, *places),
    }


def check(session: Session[Any]) -> None:
    for index, number in product(range(3), range(session.iterations)):
        session.api.run(number, index)


def step(operations: tuple[str, ...], number: int, index: int) -> Step[Any]:
    return Step(operations[index], partial(_run, number, index), f"seed {number}")


def secret_steps(operations: tuple[str, ...]) -> Iterator[Step[Any]]:
    """A seed for each, since only the first step of a round trip calls the device."""
    steps = (step(operations, index, index) for index in range(len(operations)))
    return (each for each in steps if each.operation not in PUBLIC_OPERATIONS)


def _run(number: int, index: int, api: Any) -> Result[bool]:
    """A reference makes no round trips, and expects each to succeed."""
    result: Result[bool] = (
        api.run(number, index) if hasattr(api, "run") else Result(True, 0, Cost())
    )
    return result
