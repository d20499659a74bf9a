"""Falcon, which pqmcu only verifies."""

import random
from collections.abc import Iterator
from functools import partial
from operator import methodcaller

from mupq.device import Device
from mupq.families.falcon import known_answers, signing
from mupq.families.falcon.api import KERNEL_FUNCTIONS, Falcon
from mupq.families.falcon.drop_in import DropIn, DropInFalcon
from mupq.families.falcon.parameters import PARAMETERS
from mupq.suite import Case, Step, Suite, expect, verification
from mupq.suite.vectorfile import VectorFile

REPEATS = 3
"""Verification varies by under 1% with its inputs."""


class FalconSuite(Suite[Falcon]):
    operations = ("verify",)
    arithmetic = ("ring_",)
    self_checks = ("verify", "norm")
    """NIST's digest needs a signer. These sign in Python, which shares no code with the C."""
    drop_in_checks = ("verify", "norm", "coefficients", "encoding", "public-key")
    drop_in_suite = DropInFalcon
    kernel_functions = KERNEL_FUNCTIONS

    def attach(self, device: Device) -> Falcon:
        return Falcon(device, PARAMETERS[device.image.implementation.scheme].n)

    def attach_drop_in(self, device: Device) -> Falcon:
        return DropIn(device, PARAMETERS[device.image.implementation.scheme].n)

    def workload(
        self, scheme: str, reference: Falcon, iterations: int | None
    ) -> Iterator[Step[Falcon]]:
        return (_verify(scheme, reference, number) for number in range(iterations or REPEATS))

    def cases(self, file: VectorFile) -> list[Case[Falcon]]:
        return known_answers.cases(file)


def _verify(scheme: str, reference: Falcon, number: int) -> Step[Falcon]:
    signed = signing.typical(PARAMETERS[scheme], random.Random(f"falcon {number}"))
    verify = partial(methodcaller, "verify", signed.pk)
    step: Step[Falcon] = verification(verify, signed.message, signed.signature, f"message {number}")
    expect(step.call(reference).value, f"ref on host refuses valid signature {number}")
    return step


SUITE = FalconSuite()
