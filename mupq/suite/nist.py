"""The lengths that a drop-in or a KEM tells. firmware/ is the other end."""

import struct
from dataclasses import dataclass

from mupq.device import Device
from mupq.suite import expect_equal


@dataclass(frozen=True)
class Sizes:
    public_key: int
    secret_key: int
    output: int
    """The longest signature, or the ciphertext."""
    shared_key: int

    @classmethod
    def of(cls, device: Device) -> "Sizes":
        return cls(*struct.unpack("<4I", device.call("sizes").data))


def expect_version(device: Device, told: tuple[int, ...], right: tuple[int, ...]) -> None:
    """The lengths that an image tells must be those of its scheme."""
    scheme = device.image.implementation.scheme
    expect_equal(f"it is another version of {scheme}; its sizes", str(told), str(right))
