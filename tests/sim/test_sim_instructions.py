"""Instruction by instruction against Unicorn."""

import contextlib
from random import Random

import pytest
import thumb_patterns as patterns
from probe import RAM, Oracle, Refused, State, it_state, random_data, random_state

DATA = random_data(Random("data"))
# Unicorn lets these pass, or meets them only at its next instruction.
STRICTER = ("unaligned", "bus fault", "not Thumb code")


@pytest.fixture(scope="module")
def oracles():
    return {core: Oracle(core) for core in patterns.BY_CORE}


def state_for(random, core, encoding, addresses):
    state = random_state(random, core, addresses, DATA)
    if encoding & 0xFFBE0F50 == 0xEEBA0A40:
        # The manual has vcvt from fixed point round to nearest, but Unicorn obeys FPSCR.
        state.fpscr &= ~(3 << 22)
    return state


def assert_same(encoding, got, expected):
    if bytes(got) != bytes(expected):
        ours, theirs = got.describe(), expected.describe()
        wrong = {name: (ours[name], theirs[name]) for name in ours if ours[name] != theirs[name]}
        pytest.fail(f"{encoding:#x} gives (ours, Unicorn's): {wrong}"[:400])


@pytest.mark.parametrize("count", [150, pytest.param(5000, marks=pytest.mark.full)])
@pytest.mark.parametrize(("core", "group"), patterns.GROUPS)
def test_valid_instructions_run_as_in_unicorn(ours, oracles, core, group, count):
    random, compared = Random(f"{core} {group}"), 0
    for _ in range(count):
        encoding = patterns.draw(random, patterns.BY_CORE[core][group])
        before = state_for(random, core, encoding, group in patterns.WITH_ADDRESSES)
        if group not in patterns.BRANCHES and random.randrange(4) == 0:
            before.status |= it_state(random.randrange(15))
        try:
            got = ours.step(core, encoding, before)
        except Refused as refusal:
            assert group in patterns.WITH_ADDRESSES, f"{encoding:#x}: {refusal}"
            assert any(words in str(refusal) for words in STRICTER), f"{encoding:#x}: {refusal}"
        else:
            assert_same(encoding, got, oracles[core].step(encoding, before))
            compared += 1
    assert compared > count / 10


@pytest.mark.parametrize("count", [8000, pytest.param(300_000, marks=pytest.mark.full)])
@pytest.mark.parametrize("core", patterns.BY_CORE)
def test_whatever_random_bits_we_run_unicorn_runs_alike(ours, oracles, core, count):
    random, compared = Random(core), 0
    for _ in range(count):
        encoding = random.choice([random.randrange(0xE800), random.randrange(0xE800 << 16, 2**32)])
        if encoding >> 8 in (0xBE, 0xBF, 0xDF):
            continue  # bkpt, it, hints and svc do not end with the instruction
        before = state_for(random, core, encoding, random.getrandbits(1))
        with contextlib.suppress(Refused):
            got = ours.step(core, encoding, before)
            try:
                expected = oracles[core].step(encoding, before)
            except Refused as refusal:
                pytest.fail(f"Unicorn refuses {encoding:#x}: {refusal}")
            assert_same(encoding, got, expected)
            compared += 1
    assert compared > count / 4


@pytest.mark.parametrize("group", patterns.M4_ONLY)
def test_the_m3_refuses_instructions_of_the_m4(ours, group):
    random, state = Random(group), State()
    state.r[:] = [RAM + 0x1000] * 16
    for _ in range(30):
        encoding = patterns.draw(random, patterns.M4_ONLY[group])
        with pytest.raises(Refused, match="Cortex-M3 lacks"):
            ours.step("m3", encoding, state)
