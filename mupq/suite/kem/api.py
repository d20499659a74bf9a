"""The NIST functions of a KEM on a device. firmware/kem_operations.h is the other end."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import astuple

from mupq.device import Argument, Device, Out, Reply
from mupq.suite.nist import Sizes, expect_version
from mupq.suite.result import Result

COINS_BYTES = 32
"""What encapsulation draws."""


class Kem(ABC):
    """A failed call's bytes are empty."""

    draws: tuple[int, ...]
    """The lengths that key generation asks of randombytes, call by call."""

    def __init__(self, device: Device, sizes: Sizes, kernels: Collection[str]) -> None:
        """It may be one of our variants, or a drop-in, which has no kernels."""
        self.device = device
        self.sizes = sizes
        self.kernels = tuple(name for name in device.operations if name in kernels)
        expect_version(device, astuple(Sizes.of(device)), astuple(sizes))

    @abstractmethod
    def rejection_key(self, sk: bytes, ct: bytes) -> bytes:
        """What an invalid ciphertext must give. The host computes it."""

    def key_buffers(self) -> tuple[Out, Out]:
        return Out(self.sizes.public_key), Out(self.sizes.secret_key)

    def encaps_buffers(self) -> tuple[Out, Out]:
        return Out(self.sizes.output), Out(self.sizes.shared_key)

    def keygen(self, seeds: bytes) -> Result[tuple[bytes, bytes]]:
        """The public and the secret key."""
        return pair(self.device.call("keypair", *self.key_buffers(), random=seeds))

    def encaps(self, pk: bytes, coins: bytes) -> Result[tuple[bytes, bytes]]:
        """The ciphertext and the shared key."""
        return pair(self.device.call("enc", *self.encaps_buffers(), pk, random=coins))

    def decaps(self, sk: Argument, ct: Argument) -> Result[bytes]:
        reply = self.device.call("dec", Out(self.sizes.shared_key), ct, sk)
        return Result(reply.outputs[0] if reply.status == 0 else b"", reply.status, reply.cost)


def pair(reply: Reply) -> Result[tuple[bytes, bytes]]:
    first, second = reply.outputs if reply.status == 0 else (b"", b"")
    return Result((first, second), reply.status, reply.cost)
