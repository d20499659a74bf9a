"""sim/riscv as a program: its faults, its profile and its check of secrets."""

import re
import subprocess
from pathlib import Path

import pytest

PLANTED = Path(__file__).with_name("planted_leaks.c")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ('__asm__ volatile(".word 0x0000000b")', "illegal instruction"),
        ("__builtin_trap()", "breakpoint"),
        ("REGISTER(0x40000000)", "read of unmapped address 0x40000000"),
        ("REGISTER(0x20028000) = 1", "write to unmapped address 0x20028000"),
        ("REGISTER(0x10000) = 1", "write to code at 0x00010000"),
        ("REGISTER(0x10000018) = 1", "the helper's range leaves the RAM"),
        ("volatile char big[170000]; big[169999] = 0", "stack overflow"),
        ("for (;;) {}", "watchdog: no UART traffic for 300000 cycles"),
    ],
)
def test_a_fault_is_one_line_that_names_its_place(riscv_program, statement, cause):
    source = f"int main(void) {{ hal_write('!'); {statement}; for (;;) hal_read(); }}"
    done = riscv_program(source).run(status=1)
    assert re.fullmatch(f"{cause}.* at pc 0x[0-9a-f]{{8}} in main\n", done.stderr.decode())
    assert done.stdout == (b"" if cause == "stack overflow" else b"!")


def test_wrong_usage(riscv_program):
    program = riscv_program("int main(void) { return hal_read(); }")
    assert b"choose from cv32e40p" in program.run(chip="stm32f207", status=2).stderr
    assert b"--cautious does not apply" in program.run("--cautious", status=2).stderr


def test_the_profile_agrees_with_mcycle(riscv_program):
    program = riscv_program("""
        __attribute__((noinline)) void leaf(void) { __asm__ volatile(".rept 50; nop; .endr"); }
        int main(void) {
            for (volatile int calls = 0; calls <= 2; calls++) {
                int left = calls;
                hal_timer_start();
                while (left--) leaf();
                hal_write((uint8_t)hal_timer_stop());
            }
            return hal_read();
        }""")
    counted, windows = program.run().stdout, program.lines_of("--profile")
    assert len({mcycle - w["cycles"] for mcycle, w in zip(counted, windows, strict=True)}) == 1
    (leaf,) = (each for each in windows[2]["functions"] if each["name"] == "leaf")
    assert (leaf["calls"], leaf["self"]) == (2, 2 * (50 + 2))  # a return takes two cycles
    assert program.run(chip="cv32e40p-stalling").stdout[1] > 1.5 * counted[1]


def test_the_planted_leaks_are_found_and_nothing_else(riscv_program):
    program = riscv_program("", PLANTED, "common/keccak/riscv-unit/keccak_unit.S")
    marked, *leaks = program.lines_of("--secrets")
    assert marked == {"kind": "marked", "bytes": 4}
    command = ["riscv64-unknown-elf-addr2line", "-e", program.elf]
    places = subprocess.check_output([*command, *(hex(each["pc"]) for each in leaks)], text=True)
    lines = map(int, re.findall(r"planted_leaks\.c:(\d+)", places))
    assert set(zip(lines, (each["kind"] for each in leaks), strict=True)) == {
        (number, note[1])
        for number, text in enumerate(PLANTED.read_text().splitlines(), 1)
        if (note := re.search(r"/\* leak: (\w+) \*/", text))
    }
