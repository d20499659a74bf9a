"""The API of ML-KEM on a device. firmware/ml-kem/ is the other end."""

from random import Random

from mupq.device import Argument, Device
from mupq.families.ml_kem import kernels, model
from mupq.families.ml_kem.parameters import PARAMETERS, Q
from mupq.suite import expect
from mupq.suite.kem.api import Kem, pair
from mupq.suite.keys import KeyFunctions
from mupq.suite.result import Result

KEY_SEED_BYTES = 64
"""d, then z."""


class MlKem(Kem, KeyFunctions):
    draws = (KEY_SEED_BYTES,)
    key_seed_bytes = KEY_SEED_BYTES

    def __init__(self, device: Device) -> None:
        self.parameters = PARAMETERS[device.image.implementation.scheme]
        super().__init__(device, self.parameters.sizes, kernels.FUNCTIONS)
        self.public_key_bytes, self.secret_key_bytes = self.sizes.public_key, self.sizes.secret_key

    def rejection_key(self, sk: bytes, ct: bytes) -> bytes:
        return model.rejection_key(sk, ct)

    def keygen_derand(self, seed: Argument) -> Result[tuple[bytes, bytes]]:
        return pair(self.device.call("keypair_derand", *self.key_buffers(), seed))

    def encaps_derand(self, pk: Argument, coins: Argument) -> Result[tuple[bytes, bytes]]:
        return pair(self.device.call("enc_derand", *self.encaps_buffers(), pk, coins))

    def check_pk(self, pk: Argument) -> Result[bool]:
        return self._verdict("check_pk", pk)

    def check_sk(self, sk: Argument) -> Result[bool]:
        return self._verdict("check_sk", sk)

    def kernel_input(self, name: str, random: Random) -> kernels.Inputs:
        return kernels.draw_input(name, self.parameters, random)

    def kernel(self, name: str, inputs: kernels.Inputs) -> Result[tuple[int, ...]]:
        """The value is equal across variants: coefficients in [0, q), or bytes."""
        reply = self.device.call(name, *inputs)
        if name not in kernels.POLYNOMIAL:
            return Result(tuple(reply.data), reply.status, reply.cost)
        values = kernels.from_memory(reply.data)
        worst, bound = max(values, key=abs), reply.length
        complaint = f"kernel {name} gives {worst}, but ring_types.h promises less than {bound}"
        expect(bound is None or abs(worst) < bound, complaint)
        return Result(tuple(x % Q for x in values), reply.status, reply.cost)
