"""ML-KEM."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mupq.device import Device
from mupq.families.ml_kem import kernels, secret_steps, vectors, workload
from mupq.families.ml_kem.api import MlKem
from mupq.families.ml_kem.parameters import PARAMETERS
from mupq.suite import Case, Step
from mupq.suite.kem import KemSuite
from mupq.suite.vectorfile import VectorFile


class MlKemSuite(KemSuite[MlKem]):
    arithmetic = ("ring_", "vector_")
    self_checks = (*KemSuite.self_checks, "fourth-block", "modulus")
    drop_in_checks = (*KemSuite.drop_in_checks, "fourth-block", "sampling-edges", "extreme-keys")
    kernel_functions = kernels.FUNCTIONS

    def attach(self, device: Device) -> MlKem:
        return MlKem(device)

    def representative(self, scheme: str) -> Sequence[int]:
        return workload.representative(PARAMETERS[scheme])

    def workload(
        self, scheme: str, reference: MlKem, iterations: int | None
    ) -> Iterator[Step[MlKem]]:
        more = workload.forgeries(PARAMETERS[scheme])
        for step in super().workload(scheme, reference, iterations):
            yield replace(step, forgeries=step.forgeries + more.pop(step.operation, ()))

    def secret_steps(self, scheme: str, reference: MlKem) -> Iterator[Step[MlKem]]:
        return secret_steps.steps(scheme, reference)

    def cases(self, file: VectorFile) -> list[Case[MlKem]]:
        return vectors.cases(file)


SUITE = MlKemSuite()
