"""A pqm4 or PQClean folder of Falcon, which also generates keys and signs."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

from mupq import catalog, platforms
from mupq.build import build
from mupq.device import Device, connect
from mupq.families.falcon.api import Falcon
from mupq.families.falcon.parameters import (
    ATTACHED_HEADER,
    DETACHED_HEADER,
    NONCE_BYTES,
    PARAMETERS,
)
from mupq.suite import Check, Session, Skipped, Step, Suite, expect, round_trip
from mupq.suite.drop_in import DropInSuite
from mupq.suite.result import Result
from mupq.suite.round_trip import RoundTrips, Trip

VERIFY = 2
"""Its place among the operations."""


class DropIn(Falcon):
    kernels = ()  # type: ignore[assignment]

    def __init__(self, device: Device, n: int) -> None:
        super().__init__(device, n)
        self._scheme = device.image.implementation.scheme
        self._trips = RoundTrips(device, self._vouch)
        self._has_our_keys = (
            self._trips.sizes.public_key == PARAMETERS[self._scheme].public_key_bytes
        )
        self.verifies_as_ours = self._has_our_keys and "verify" in device.operations

    def run(self, number: int, index: int) -> Result[bool]:
        return self._trips.run(number, index)

    @cached_property
    def _ours(self) -> Falcon:
        image = build(platforms.load("host"), catalog.load().find(self._scheme, "ref"))
        return Falcon(self.device.runner.cleanup.enter_context(connect(image)), self._n)

    def _vouch(self, trip: Trip) -> None:
        """The header tells whether the signed message has the layout that our verifier reads."""
        p, message, sm = PARAMETERS[self._scheme], trip.values["msg"], trip.values["sm"]
        at = 0 if p.padded else 2 + NONCE_BYTES + len(message)
        header = (DETACHED_HEADER if p.padded else ATTACHED_HEADER) + p.log_n
        if self._has_our_keys and sm[at : at + 1] == bytes([header]):
            opened = self._ours.open(trip.values["pk"], sm).value
            expect(opened == message, "ref on host refuses its signature")


class DropInFalcon(DropInSuite):
    """Verification has the workload and the checks of our own variants, if the folder allows."""

    def __init__(self, own: Suite[Any]) -> None:
        super().__init__(own)
        self.operations = round_trip.OPERATIONS["crypto_sign"]

    def checked(self, api: DropIn, operation: str) -> str:
        return "ref" if operation == "verify" and api.verifies_as_ours else "round-trip"

    def workload(self, scheme: str, reference: Any, iterations: int | None) -> Iterator[Step[Any]]:
        for number, own in enumerate(super().workload(scheme, reference, iterations)):
            yield from (round_trip.step(self.operations, number, index) for index in range(VERIFY))
            yield Step("verify", partial(_verify, own, number), own.inputs)

    def secret_steps(self, scheme: str, reference: Any) -> Iterator[Step[Any]]:
        return round_trip.secret_steps(self.operations)

    def checks(self) -> dict[str, Check[Any]]:
        verdicts = {name: partial(_if_as_ours, check) for name, check in super().checks().items()}
        return {"round-trip": round_trip.check, **verdicts}


def _verify(own: Step[Falcon], number: int, api: Falcon) -> Result[object]:
    if isinstance(api, DropIn) and not api.verifies_as_ours:
        return api.run(number, VERIFY)
    answer = own.call(api)
    for forgery in own.forgeries:
        forgery.check(api)
    return answer


def _if_as_ours(check: Check[Any], session: Session[DropIn]) -> None:
    if not session.api.verifies_as_ours:
        raise Skipped("it has no crypto_sign_verify for keys of our format")
    check(session)
