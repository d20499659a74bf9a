"""Times one multiplication alone. firmware/ring-armv7m/ is the other end."""

import struct
from dataclasses import dataclass

from mupq.base.errors import PqmcuError
from mupq.device import Device
from mupq.families.dilithium.parameters import Q

# The M3's long multiplies leave early on narrow operands, so there are narrow and wide ones.
VALUES = (0, 1, -77, 40_000, -524_287, 8_380_416, -201_130_008)
TWIDDLES = (0, 1, -63, 25_847, -3_572_223, Q // 2)


@dataclass(frozen=True)
class Timing:
    """The fewest and the most cycles that any of the operands took."""

    least: int
    most: int


def time_modular(device: Device) -> Timing:
    """The multiplication by a twiddle that the variant's NTT uses on secrets."""
    unit, _ = _multiply(device, "multiply-modular", 1, 1)  # 2^-32 in Montgomery's
    return _time(device, "multiply-modular", unit, Q)


def time_long(device: Device) -> Timing:
    """The product of two words in 64 bits that its pointwise products use on secrets."""
    return _time(device, "multiply-long", 1, 2**64)


def _multiply(device: Device, operation: str, x: int, w: int) -> tuple[int, int | None]:
    reply = device.call(operation, struct.pack("<3i", x, w, ((w << 32) + Q // 2) // Q))
    width = 8 if operation == "multiply-long" else 4
    return int.from_bytes(reply.data[:width], "little", signed=True), reply.cost.cycles


def _time(device: Device, operation: str, unit: int, modulus: int) -> Timing:
    device.check_counter()
    counts = []
    for x in VALUES:
        for w in TWIDDLES:
            result, cycles = _multiply(device, operation, x, w)
            if unit % modulus == 0 or (result - unit * x * w) % modulus:
                raise PqmcuError(f"{operation} of {x} and {w} gave {result}, which is wrong")
            if cycles is None:
                raise PqmcuError(f"{device.image.platform.name} counts no cycles")
            counts.append(cycles)
    return Timing(min(counts), max(counts))
