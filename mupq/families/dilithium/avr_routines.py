"""Times and checks the multiplications of firmware/ring-avr/, which `stack` uses on the AVR."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from mupq.base.errors import PqmcuError
from mupq.device import Device, InOut
from mupq.families.dilithium.multiplications import TWIDDLES, VALUES, Timing
from mupq.families.dilithium.parameters import Q

R = 2**32
# The register plan of avr_multiply.h.
LOW, RESULT, SCRATCH, FIRST, SECOND, REGISTERS = 2, 6, 10, 16, 20, 24


def signed(value: int, bits: int) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


@dataclass(frozen=True)
class Routine:
    formula: Callable[[int, int], int]
    modulus: int = R
    result: tuple[int, int] = RESULT, RESULT + 4


ROUTINES = {
    "mulsu_16x16_32": Routine(lambda a, b: signed(a, 16) * (b % 2**16)),
    "muls_16x16_32": Routine(lambda a, b: signed(a, 16) * signed(b, 16)),
    "muls32xQ_lo32": Routine(lambda a, _: a * Q),
    "muls32x32_lo32": Routine(lambda a, b: a * b),
    "muls32xQinv_lo32": Routine(lambda a, _: a * pow(Q, -1, R)),
    "muls32xQ_hi32": Routine(lambda a, _: a * Q // R, result=(FIRST + 3, FIRST + 7)),
    "muls32x32_64": Routine(lambda a, b: a * b, R * R, (LOW, LOW + 8)),
    "montgomery": Routine(lambda a, b: a * b * pow(R, -1, Q), Q),
    "barrett": Routine(lambda a, b: a * b, Q),
}


def multiply(device: Device, name: str, a: int, b: int) -> tuple[int, int]:
    """The result, which is checked, and the cycles."""
    routine = ROUTINES[name]
    second = (b * R + Q // 2) // Q if name == "barrett" else b
    registers = bytearray(REGISTERS)
    for at, word in (FIRST, a), (SCRATCH, a), (LOW, b), (SECOND, second):
        registers[at : at + 4] = word.to_bytes(4, "little", signed=True)
    reply = device.call(name, InOut(bytes(registers)))
    result = int.from_bytes(reply.outputs[0][slice(*routine.result)], "little", signed=True)
    if (result - routine.formula(a, b)) % routine.modulus:
        raise PqmcuError(f"{name} of {a} and {b} gave {result}, which is wrong")
    assert reply.cost.cycles is not None
    return result, reply.cost.cycles


def time(device: Device, name: str) -> Timing:
    device.check_counter()
    counts = [multiply(device, name, a, b)[1] for a, b in product(VALUES, TWIDDLES)]
    return Timing(min(counts), max(counts))
