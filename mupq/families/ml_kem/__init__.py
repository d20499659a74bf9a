"""ML-KEM."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from mupq.device import Device
from mupq.families.ml_kem import kernels, samples, secret_steps, vectors
from mupq.families.ml_kem.api import MlKem
from mupq.families.ml_kem.parameters import PARAMETERS
from mupq.suite import Case, Step
from mupq.suite.kem import KemSuite, workload
from mupq.suite.vectorfile import VectorFile

REPEATS = 3


class MlKemSuite(KemSuite[MlKem]):
    arithmetic = ("ring_", "vector_")
    drop_in_checks = (*KemSuite.drop_in_checks, "fourth-block", "sampling-edges", "extreme-keys")
    kernel_functions = kernels.FUNCTIONS

    def attach(self, device: Device) -> MlKem:
        return MlKem(device)

    def representative(self, scheme: str) -> Sequence[int]:
        """Only the sampling of the matrix varies. These are the first keys that, like most, take
        no fourth block. With one among so few, the mean would be further from the true one."""
        p = PARAMETERS[scheme]
        usual = (n for n in count() if samples.is_usual(p, workload.inputs(MlKem.draws, n)[0]))
        return list(islice(usual, REPEATS))

    def secret_steps(self, scheme: str, reference: MlKem) -> Iterator[Step[MlKem]]:
        return secret_steps.steps(scheme, reference)

    def cases(self, file: VectorFile) -> list[Case[MlKem]]:
        return vectors.cases(file)


SUITE = MlKemSuite()
