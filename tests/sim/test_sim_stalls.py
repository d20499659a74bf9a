"""Each rule of docs/wait-states.md, on a loop or a few loads."""

import pytest

from mupq import platforms
from mupq.device.profile import Profile
from mupq.measure.target import Target

# `turn` gives the cycles of one turn of a warm loop. r1 points to data.
SOURCE = r"""
#include <string.h>
#define LOOP(name, count, text) \
    extern const char name[], name##_end[]; \
    __asm__(".text; .syntax unified; .balign 32; " #name ": 1: .rept " #count "; " text "; .endr;" \
            "subs.w r0, #1; bne.w 1b; bx lr; " #name "_end:")
LOOP(fitting, 240, "add.w r2, r2, r3");
LOOP(wide, 1000, "add.w r2, r2, r3");
LOOP(narrow, 1000, "muls.n r2, r3, r2");
LOOP(wide_loads, 1000, "ldr.w r2, [r1]");
LOOP(narrow_loads, 1000, "ldr.n r2, [r1]");
LOOP(eight_lines, 1, ".irp n, 0, 1, 2, 3, 4, 5, 6, 7; ldr r2, [r1, #32 * \\n]; .endr");
LOOP(nine_lines, 1, ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8; ldr r2, [r1, #32 * \\n]; .endr");

__attribute__((noipa)) static uint32_t run(const void *code, int turns, uintptr_t data) {
    return CYCLES(((void (*)(int, uintptr_t))((uintptr_t)code | 1))(turns, data));
}
static uint32_t turn(const void *code, uintptr_t data) {
    run(code, 2, data);
    return (run(code, 22, data) - run(code, 2, data)) / 20;
}
#define TURN_AT(address, name, data) \
    turn(memcpy((void *)(address), name, name##_end - name), data)

int main(void) {
    enum { DATA = 0x20010000, CODE = 0x20008000, SECOND = 0x10000000, LOW = 0x8000 };
    report("fitting", turn(fitting, 0)), report("wide", turn(wide, 0));
    report("narrow", turn(narrow, 0));
    report("eight lines", turn(eight_lines, 0x08040000));
    report("nine lines", turn(nine_lines, 0x08040000));
    report("system wide", TURN_AT(CODE, wide, DATA));
    report("system narrow", TURN_AT(CODE, narrow, DATA));
    report("system wide loads", TURN_AT(CODE, wide_loads, DATA));
    report("system narrow loads", TURN_AT(CODE, narrow_loads, DATA));
#ifdef L4
    uintptr_t low = SECOND, same_bank = 0x20038000, other_bank = DATA, control = 0x40022000;
    report("aliased", (REGISTER(SECOND) = 7, REGISTER(0x20030000)));
#else
    uintptr_t low = LOW, same_bank = DATA, other_bank = SECOND, control = 0x40023c00;
    REGISTER(0x40013800) = 3;
    report("remapped without a clock", REGISTER(LOW) != REGISTER(0x08000000 + LOW));
    REGISTER(0x40023844) = 1 << 14;
    REGISTER(0x40013800) = 3;
    report("aliased", (REGISTER(LOW) = 7, REGISTER(0x20000000 + LOW)));
#endif
    report("low wide", TURN_AT(low, wide, DATA));
    report("low loads, same bank", TURN_AT(low, wide_loads, same_bank));
    report("low loads, other bank", TURN_AT(low, wide_loads, other_bank));
    REGISTER(control) = 0x605;
    report("no prefetch", turn(wide, 0));
    REGISTER(control) = 0x105;
    report("no cache", turn(fitting, 0));
    REGISTER(control) = 0x700;
    report("no wait states", turn(wide, 0));
    return 0;
}
"""
# Cycles of a turn at 5 wait states, on the F407 (rows of 16 bytes) and the L4R5 (of 8).
TURNS = {
    "fitting": (243, 243),
    "wide": (1500, 3000),
    "narrow": (1000, 1500),
    "no prefetch": (2250, 3500),
    "no cache": (370, 740),
    "no wait states": (1000, 1000),
    "eight lines": (12, 12),
    "nine lines": (13 + 9 * 5, 13 + 9 * 5),  # each read drops the line that is needed next
    "low wide": (1000, 1000),
    "low loads, same bank": (2000, 2000),
    "low loads, other bank": (1000, 1000),
}
# As CMEmu measured them on an STM32F100.
ON_THE_SYSTEM_BUS = {
    "system wide": 2000,
    "system narrow": 1000,
    "system wide loads": 2000,
    "system narrow loads": 1500,
}
CHIPS = ("stm32f407", "stm32l4r5")


@pytest.fixture(scope="module")
def loops(program):
    flags = (["-DUSART=0x40004400"], ["-DL4"])
    return {chip: program(SOURCE, "m4", each) for chip, each in zip(CHIPS, flags, strict=True)}


@pytest.mark.parametrize("chip", CHIPS)
def test_each_rule(loops, chip):
    seen = loops[chip].reports("--chip", chip, "--wait-states", "5")
    expected = {name: cycles[CHIPS.index(chip)] for name, cycles in TURNS.items()}
    expected |= ON_THE_SYSTEM_BUS
    assert {name: seen[name] for name in expected} == pytest.approx(expected, rel=0.02)
    assert seen["aliased"] == 7 and not seen.get("remapped without a clock")


def test_code_in_ram_pays_for_its_bus_at_any_clock(loops):
    seen = loops["stm32l4r5"].reports()
    assert {name: seen[name] for name in ON_THE_SYSTEM_BUS} == pytest.approx(
        ON_THE_SYSTEM_BUS, rel=0.02
    )
    assert (seen["wide"], seen["nine lines"]) == (1003, 13)


def test_the_f407s_ccm_runs_no_code(program):
    source = "int main(void) { return ((int (*)(void))0x10000001)(); }"
    done = program(source, "m4").run("--chip", "stm32f407", status=1)
    assert b"branch to 0x10000000" in done.stderr


def test_a_profile_changes_no_cycle_and_sees_code_in_ram(loops, tmp_path):
    timed, options = loops["stm32l4r5"], ("--wait-states", "5")
    assert timed.reports(*options) == timed.reports(*options, "--profile", tmp_path / "profile")
    windows = timed.lines_of("--profile")
    addresses = {address for window in windows for address, *_ in window["addresses"]}
    assert {0x10000000, 0x10000004, 0x20008000} <= addresses


@pytest.mark.parametrize(
    ("slow", "free", "most"),
    [
        ("sim-f207-120", "sim-m3", 1.02),
        pytest.param("sim-l4r5-120", "sim-m4", 3, marks=pytest.mark.full),
    ],
)
def test_the_stalls_of_a_profile_are_all_that_wait_states_add(slow, free, most):
    def keygen(name):
        target = Target.named(name, "ml-dsa-44", "fast")
        with target.open(profile=True) as api:
            return Profile.of([api.keygen(bytes(32)).cost], target.image.prefix)

    waiting, plain = keygen(slow), keygen(free)
    assert waiting.own() - plain.own() == waiting.stalls and not plain.stalls
    assert plain.total < waiting.total < most * plain.total


def test_a_core_has_its_usual_simulator_first():
    simulated = [name for name in platforms.names() if name.startswith("sim-")]
    first = {platforms.load(name).core: name for name in reversed(simulated)}
    assert (first["m3"], first["m4"]) == ("sim-m3", "sim-m4")
