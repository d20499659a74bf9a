"""The API of Saber on a device. firmware/saber/ is the other end."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from mupq.device import Device
from mupq.suite.inputs import KECCAK_STATE_BYTES
from mupq.suite.kem.api import Kem
from mupq.suite.nist import Sizes
from mupq.suite.result import Result

N = 256
Q_BITS = 13
Q = 1 << Q_BITS
SEED_BYTES = 32
KERNEL_FUNCTIONS = {
    "keccak": ["keccak_permute"],
    "matvec": ["product_prepare", "product_add", "product_finish"],
}


@dataclass(frozen=True)
class Parameters:
    sizes: Sizes
    l: int
    eta: int


PARAMETERS = {
    "lightsaber": Parameters(Sizes(672, 1568, 736, SEED_BYTES), 2, 5),
    "saber": Parameters(Sizes(992, 2304, 1088, SEED_BYTES), 3, 4),
    "firesaber": Parameters(Sizes(1312, 3040, 1472, SEED_BYTES), 4, 3),
}


def pack(coefficients: Iterable[int]) -> bytes:
    """Modulo q, as a secret key holds them."""
    fields = [x % Q << Q_BITS * n for n, x in enumerate(coefficients)]
    return sum(fields).to_bytes(len(fields) * Q_BITS // 8, "little")


def unpack(data: bytes) -> tuple[int, ...]:
    number = int.from_bytes(data, "little")
    return tuple((number >> at) % Q for at in range(0, 8 * len(data), Q_BITS))


class Saber(Kem):
    draws = (SEED_BYTES,) * 3

    def __init__(self, device: Device) -> None:
        self.parameters = PARAMETERS[device.image.implementation.scheme]
        super().__init__(device, self.parameters.sizes, KERNEL_FUNCTIONS)

    def rejection_key(self, sk: bytes, ct: bytes) -> bytes:
        """z ends the secret key."""
        return hashlib.sha3_256(sk[-SEED_BYTES:] + hashlib.sha3_256(ct).digest()).digest()

    def kernel_input(self, name: str, random: Random) -> tuple[bytes, ...]:
        if name == "keccak":
            return (random.randbytes(KECCAK_STATE_BYTES),)
        count, eta = self.parameters.l * N, self.parameters.eta
        row = random.randbytes(count * Q_BITS // 8)
        return row, pack(random.randint(-eta, eta) for _ in range(count))

    def kernel(self, name: str, inputs: tuple[bytes, ...]) -> Result[tuple[int, ...]]:
        """The value is equal across variants: coefficients in [0, q), or the bytes of a state."""
        reply = self.device.call(name, *inputs)
        value = tuple(reply.data) if name == "keccak" else unpack(reply.data)
        return Result(value, reply.status, reply.cost)
