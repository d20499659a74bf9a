"""All 24 rounds of keccak_permute against Keccak-f[1600] (FIPS 202, section 3), for every state.

Each bit that leaves chi gets a symbol, and all else is linear in those. Where the code takes an
and, both bits must belong to one row of chi, before or after it. They are then truth tables of five
inputs, and their and is found again among the sums of that row's bits.
"""

from collections.abc import Callable
from functools import cache, reduce
from itertools import product
from operator import xor

from mupq.prove.bits.parities import ONE, ZERO, Bit, bit_of, number
from mupq.prove.bits.trial import STATE_BYTES, Trial, claim
from mupq.prove.claims import Unproven

Lane = list[Bit]
TRUE = 2**32 - 1


def permute(lanes: list[Lane], chi: Callable[[tuple[Bit, ...]], list[Bit]]) -> list[Lane]:
    """Lane (x, y) is lanes[x + 5 y]."""

    def plus(*lanes: Lane) -> Lane:
        return [reduce(xor, bits) for bits in zip(*lanes, strict=True)]

    def turned(lane: Lane, count: int) -> Lane:
        return lane[-count % 64 :] + lane[: -count % 64]

    offsets, x, y = [0] * 25, 1, 0
    for t in range(24):
        offsets[x + 5 * y] = (t + 1) * (t + 2) // 2
        x, y = y, (2 * x + 3 * y) % 5
    register = 1
    for _ in range(24):
        columns = [plus(*lanes[x::5]) for x in range(5)]
        effects = [plus(columns[x - 1], turned(columns[(x + 1) % 5], 1)) for x in range(5)]
        moved = [turned(plus(lanes[n], effects[n % 5]), offsets[n]) for n in range(25)]
        lanes = []
        for y in range(5):
            plane = (moved[(x + 3 * y) % 5 + 5 * x] for x in range(5))
            lanes += map(list, zip(*map(chi, zip(*plane, strict=True)), strict=True))
        for j in range(7):
            lanes[0][2**j - 1] ^= bit_of(register & 1)
            register = (register << 1) ^ (register >> 7) * 0x171
    return lanes


def _chi(row: list[int]) -> list[int]:
    return [row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]) for x in range(5)]


_INPUTS = [sum((case >> x & 1) << case for case in range(32)) for x in range(5)]
_TABLES = [*_INPUTS, *_chi(_INPUTS), TRUE]
"""Of a row's bits: five before chi, five after it, and the constant."""


@cache
def _sums() -> dict[int, list[int]]:
    """Which of a row's bits add up to each truth table."""
    subsets = ([n for n, bit in enumerate(bits) if bit] for bits in product((0, 1), repeat=11))
    return {reduce(xor, (_TABLES[n] for n in subset), 0): subset for subset in subsets}


class Rows:
    def __init__(self) -> None:
        self._places: dict[Bit, tuple[list[Bit], int]] = {}
        """The row and the truth table of each bit, without its constant."""

    def chi(self, inputs: tuple[Bit, ...]) -> list[Bit]:
        if all(bit <= ONE for bit in inputs):
            return list(map(bit_of, _chi(list(map(len, inputs)))))
        outputs = [Bit([2 + len(self._places) + x]) for x in range(5)]
        row = [*inputs, *outputs, ONE]
        for bit, table in zip(row[:10], _TABLES, strict=False):
            self._places[bit - ONE if 1 in bit else bit] = row, table ^ TRUE * (1 in bit)
        return outputs

    def gate(self, x: Bit, y: Bit) -> Bit:
        try:
            (row, first), (other, second) = (self._places[b - ONE if 1 in b else b] for b in (x, y))
            if row is other:
                table = (first ^ TRUE * (1 in x)) & (second ^ TRUE * (1 in y))
                return reduce(xor, [row[n] for n in _sums()[table]], ZERO)
        except KeyError:
            pass
        raise Unproven("takes the and of two bits that are not in one row of the standard's chi")


def _script(trial: Trial) -> None:
    """Through the functions that move bytes in and out, so the state may be kept in any way."""
    rows = Rows()
    before = [list(map(bit_of, trial.unknowns(64, 0, 1))) for _ in range(25)]
    after = permute(before, rows.chi)
    source = trial.place([number([*lane, ZERO], rows.gate) for lane in before], 64)
    state, out = trial.place([0] * STATE_BYTES, 8, writable=True), trial.space(STATE_BYTES)
    trial.call("keccak_xor_bytes", state, 0, source, STATE_BYTES)
    trial.call("keccak_permute", state)
    trial.call("keccak_extract_bytes", state, 0, out, STATE_BYTES)
    trial.expect_fields("lane", out, 64, [number([*lane, ZERO]) for lane in after])


PERMUTATION = claim("keccak_permute", "all 24 rounds of Keccak-f[1600]", _script)
