"""The API of Falcon verification on a device. firmware/falcon/ is the other end."""

import struct
from random import Random

from mupq.device import Device, InOut
from mupq.suite.inputs import KECCAK_STATE_BYTES
from mupq.suite.result import Result

Q = 12289
KERNEL_FUNCTIONS = {"keccak": ["keccak_permute"], "polymul": ["ring_multiply"]}


class Falcon:
    kernels = ("keccak", "polymul")

    def __init__(self, device: Device, n: int) -> None:
        self.device = device
        self._poly = struct.Struct(f"<{n}H")
        self._n = n

    def verify(self, pk: bytes, message: bytes, signature: bytes) -> Result[bool]:
        reply = self.device.call("verify", signature, message, pk)
        return Result(reply.status == 0, reply.status, reply.cost)

    def open(self, pk: bytes, signed: bytes) -> Result[bytes | None]:
        """In place, as pqm4 calls it."""
        sm = InOut(signed)
        reply = self.device.call("open", sm, sm, pk)
        message = reply.outputs[0][: reply.length] if reply.status == 0 else None
        return Result(message, reply.status, reply.cost)

    def kernel_input(self, name: str, random: Random) -> tuple[bytes, ...]:
        if name == "keccak":
            return (random.randbytes(KECCAK_STATE_BYTES),)
        return tuple(self._poly.pack(*random.choices(range(Q), k=self._n)) for _ in range(2))

    def kernel(self, name: str, inputs: tuple[bytes, ...]) -> Result[tuple[int, ...]]:
        """The bytes of a state, or coefficients in [0, q)."""
        if name == "keccak":
            reply = self.device.call(name, *inputs)
            return Result(tuple(reply.data), reply.status, reply.cost)
        reply = self.device.call(name, *map(InOut, inputs))
        return Result(self._poly.unpack(reply.outputs[0]), reply.status, reply.cost)
