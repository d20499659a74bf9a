"""A drop-in for a scheme that we have no reference for. It must at least agree with itself."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from mupq.device import Argument, Cost, Device, Out, Reply
from mupq.drop_in.nist import Sizes
from mupq.remote import Result
from mupq.suite import PUBLIC_OPERATIONS, Case, Check, Session, Step, Suite, expect, expect_equal
from mupq.vectorfile import VectorFile

REPEATS = 3
MESSAGE_BYTES = 59
RANDOM_BYTES = 4096
"""The most that one call can draw."""
OPERATIONS = {
    "crypto_sign": ("keygen", "sign", "verify"),
    "crypto_kem": ("keygen", "encaps", "decaps"),
}


def _seeded(purpose: str, number: int, length: int) -> bytes:
    return hashlib.shake_256(f"pqmcu {purpose} {number}".encode()).digest(length)


def _flipped(data: bytes, at: int) -> bytes:
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


class RoundTrips:
    """A cost is given out only once the whole round trip that it is part of has come out right."""

    kernels = ()

    def __init__(self, device: Device) -> None:
        self.device = device
        self._sizes = Sizes.of(device)
        self._costs: dict[int, list[Cost]] = {}

    def run(self, number: int, index: int) -> Result[bool]:
        if number not in self._costs:
            keys = self._call(
                "keypair", number, Out(self._sizes.public_key), Out(self._sizes.secret_key)
            )
            rest = self._exchange if "enc" in self.device.operations else self._sign_and_open
            self._costs[number] = [keys.cost, *rest(number, *keys.outputs)]
        return Result(True, 0, self._costs[number][index])

    def _call(self, name: str, number: int, *arguments: Argument) -> Reply:
        reply = self.device.call(name, *arguments, random=_seeded(name, number, RANDOM_BYTES))
        expect_equal(f"the status of {name}", reply.status, 0)
        if ram := reply.cost.ram_bytes:
            unused = RANDOM_BYTES - reply.random_used
            return replace(reply, cost=replace(reply.cost, ram_bytes=ram - unused))
        return reply

    def _sign_and_open(self, number: int, pk: bytes, sk: bytes) -> list[Cost]:
        message = _seeded("message", number, MESSAGE_BYTES)
        # Not in place, which PQClean's SPHINCS+ does not allow.
        signed = self._call("sign", number, Out(len(message) + self._sizes.output), message, sk)
        sm = signed.outputs[0][: signed.length]

        def opened(candidate: bytes) -> Reply:
            return self.device.call("open", Out(len(candidate)), candidate, pk)

        reply = opened(sm)
        expect(reply.status == 0, "it refuses its own signature")
        expect_equal("the opened message", reply.outputs[0][: reply.length], message)
        at = sm.find(message) if message in sm else len(sm) // 2
        expect(opened(_flipped(sm, at)).status != 0, "it accepts a changed message")
        return [signed.cost, reply.cost]

    def _exchange(self, number: int, pk: bytes, sk: bytes) -> list[Cost]:
        sizes = self._sizes
        sent = self._call("enc", number, Out(sizes.output), Out(sizes.shared_key), pk)
        ct, key = sent.outputs
        received = self._call("dec", number, Out(sizes.shared_key), ct, sk)
        expect_equal("the shared key", received.outputs[0], key)
        other = self.device.call("dec", Out(sizes.shared_key), _flipped(ct, 0), sk)
        expect(other.status != 0 or other.outputs[0] != key, "it accepts a changed ciphertext")
        return [sent.cost, received.cost]


class NoReference:
    """Stands where `ref` on `host` would, and expects every round trip to succeed."""

    kernels = ()

    @contextmanager
    def open(self) -> Iterator[Any]:
        yield self

    def run(self, number: int, index: int) -> Result[bool]:
        return Result(True, 0, Cost())


def _check_round_trip(session: Session[RoundTrips]) -> None:
    for number in range(session.iterations):
        session.api.run(number, 0)


class RoundTripSuite(Suite[RoundTrips]):
    def __init__(self, kind: str) -> None:
        self.operations = OPERATIONS[kind]

    def attach(self, device: Device) -> RoundTrips:
        return RoundTrips(device)

    def workload(
        self, scheme: str, reference: RoundTrips, iterations: int | None
    ) -> Iterator[Step[RoundTrips]]:
        numbers = range(iterations or REPEATS)
        return (self._step(number, index) for number in numbers for index in range(3))

    def secret_steps(self, scheme: str, reference: RoundTrips) -> Iterator[Step[RoundTrips]]:
        """A seed for each, since only the first step of a round trip calls the device."""
        steps = (self._step(index, index) for index in range(3))
        return (step for step in steps if step.operation not in PUBLIC_OPERATIONS)

    def _step(self, number: int, index: int) -> Step[RoundTrips]:
        return Step(self.operations[index], lambda api: api.run(number, index), f"seed {number}")

    def cases(self, file: VectorFile) -> list[Case[RoundTrips]]:
        return []

    def checks(self) -> dict[str, Check[RoundTrips]]:
        return {"round-trip": _check_round_trip}
