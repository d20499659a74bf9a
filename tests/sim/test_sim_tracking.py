"""Tracking is sound: secret bits change no public bit, and no timing unless it is reported."""

from random import Random

import pytest
import thumb_patterns as patterns
from probe import DATA_BYTES, GE, NZCVQ, RAM, Refused, State, it_state, random_data, random_state

DATA = random_data(Random("data"))
DATA_MASK = bytes(Random(n // 4).choice([0, 0, 0xFF, 0x10]) for n in range(DATA_BYTES))


def as_number(state):
    return int.from_bytes(state, "little")


def random_masks(random, core, addresses):
    def mask():
        some = random.getrandbits(32)
        return random.choice([0, 0, 2**32 - 1, some, 1 << some % 32, some >> some % 32])

    masks = State()
    masks.r[:13] = [
        mask() & (0x7C * (random.random() < 0.2) if addresses else -1) for _ in range(13)
    ]
    masks.status = mask() & (NZCVQ | GE * (core == "m4"))
    if core == "m4":
        masks.s[:] = [mask() for _ in range(32)]
        masks.fpscr = random.choice([0, 0, 0, 0xF3C0009F])
    memoryview(masks.data).cast("B")[:] = DATA_MASK
    return masks


@pytest.mark.parametrize("count", [100, pytest.param(3000, marks=pytest.mark.full)])
@pytest.mark.parametrize(("core", "group"), patterns.GROUPS)
def test_secret_bits_reach_only_what_is_tracked(ours, core, group, count):
    random, addresses, compared = Random(f"{core} {group}"), group in patterns.WITH_ADDRESSES, 0
    for _ in range(count):
        encoding = patterns.draw(random, patterns.BY_CORE[core][group])
        one = random_state(random, core, addresses, DATA)
        if random.randrange(4) == 0:
            one.status |= it_state(random.randrange(15))
        masks = random_masks(random, core, addresses)
        flips = as_number(masks) & random.getrandbits(8 * len(bytes(one)))
        other = State.from_buffer_copy((as_number(one) ^ flips).to_bytes(len(bytes(one)), "little"))
        try:
            first, first_cycles = ours.step(core, encoding, one, masks), ours.cycles.value
            second, second_cycles = ours.step(core, encoding, other), ours.cycles.value
        except Refused:
            continue
        compared += 1
        if leaks := masks.r[15]:
            assert leaks & 1 or group in (*patterns.WITH_ADDRESSES, *LEAKY[core]), f"{encoding:#x}"
            continue
        if not RAM <= first.r[15] < RAM + DATA_BYTES:  # else the next instruction is secret itself
            assert first_cycles == second_cycles, f"{encoding:#x}"
        untracked = (as_number(first) ^ as_number(second)) & ~as_number(masks)
        assert not untracked, f"{encoding:#x}: byte {(untracked.bit_length() - 1) // 8}"
    assert compared > count / 20


LEAKY = {"m3": ("divide", "long multiply"), "m4": ("divide", "vdiv", "move, abs, neg, sqrt")}


@pytest.mark.parametrize(
    ("encoding", "mask"),
    [
        (0xF001000F, 0x0000000F),  # and r0, r1, #15
        (0xEA4F4011, 0x000000FF),  # lsr r0, r1, #16
        (0xEA810001, 0),  # eor r0, r1, r1
        (0xF3C16007, 0),  # ubfx r0, r1, #24, #8
        (0xF1017080, 0x00FFFFFF),  # add r0, r1, #0x01000000
    ],
)
def test_public_bits_stay_public(ours, encoding, mask):
    masks = State()
    masks.r[1] = 0x00FFFFFF
    ours.step("m3", encoding, State(), masks)
    assert masks.r[0] == mask
