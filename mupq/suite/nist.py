"""The lengths that a drop-in or a KEM tells. firmware/ is the other end."""

import struct
from dataclasses import dataclass

from mupq.device import Device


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
