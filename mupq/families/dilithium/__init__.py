"""Dilithium and ML-DSA."""

from collections.abc import Iterator

from mupq.device import Device
from mupq.families.dilithium import acvp, expanded, known_answers, secret_steps, workload
from mupq.families.dilithium.api import KERNEL_FUNCTIONS, Dilithium
from mupq.families.dilithium.drop_in import DropIn, DropInDilithium
from mupq.suite import Case, Step, Suite
from mupq.suite.vectorfile import VectorFile


class DilithiumSuite(Suite[Dilithium]):
    operations = ("keygen", "sign", "verify")
    arithmetic = ("ring_", "challenge_", "matrix_", "vector_")
    self_checks = ("known-answer", "verify")
    drop_in_checks = (
        *("keygen", "sign", "verify", "known-answer", "message-lengths", "many-attempts"),
        *("z-bound", "hints", "contexts", "extreme-keys", "large-ct0"),
    )
    drop_in_suite = DropInDilithium
    kernel_functions = KERNEL_FUNCTIONS

    def attach(self, device: Device) -> Dilithium:
        return expanded.attach(device)

    def attach_drop_in(self, device: Device) -> Dilithium:
        return DropIn(device)

    def workload(
        self, scheme: str, reference: Dilithium, iterations: int | None
    ) -> Iterator[Step[Dilithium]]:
        return workload.steps(scheme, reference, iterations)

    def secret_steps(self, scheme: str, reference: Dilithium) -> Iterator[Step[Dilithium]]:
        return secret_steps.steps(scheme, reference)

    def cases(self, file: VectorFile) -> list[Case[Dilithium]]:
        return acvp.cases(file) if file.format == "acvp" else known_answers.cases(file)


SUITE = DilithiumSuite()
