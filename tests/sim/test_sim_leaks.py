import re
import subprocess
from pathlib import Path

import pytest

PLANTED = Path(__file__).with_name("planted_leaks.c")


@pytest.mark.parametrize("optimisation", ["-O3", "-Os"])
@pytest.mark.parametrize("core", ["m3", "m4"])
def test_the_planted_leaks_are_found_and_nothing_else(program, core, optimisation):
    flags = [optimisation, "-ffunction-sections", "-Wl,--gc-sections"]
    planted = program(f'#include "{PLANTED}"', core, flags)
    marked, *leaks = planted.lines_of("--secrets")
    assert marked == {"kind": "marked", "bytes": 16}
    command = ["arm-none-eabi-addr2line", "-e", planted.elf, *(hex(leak["pc"]) for leak in leaks)]
    lines = re.findall(r"planted_leaks\.c:(\d+)", subprocess.check_output(command, text=True))
    found = {(int(line), leak["kind"]) for line, leak in zip(lines, leaks, strict=True)}

    expected = set()
    for number, text in enumerate(PLANTED.read_text().splitlines(), 1):
        if (note := re.search(r"/\* ([m34 ]+): (.*) \*/", text)) and core in note[1]:
            expected.add((number, note[2]))
    if optimisation == "-Os":  # GCC then divides by a constant with udiv
        (line,) = (n for n, t in enumerate(PLANTED.read_text().splitlines(), 1) if "% 3329" in t)
        expected = expected - {(line, "long multiply")} | {(line, "division")}
    assert found == expected
    assert "unused" not in subprocess.check_output(["arm-none-eabi-nm", planted.elf], text=True)


def test_a_mark_emits_no_instruction(program):
    source = '#include "secrecy.h"\nint main(void) { uint32_t x = get_byte(); %s; return x; }'
    codes = []
    for statement in ('PUBLIC_VALUE(x, "why")', '__asm__ volatile("" : "+r"(x))'):
        elf = program(source % statement).elf
        subprocess.run(["arm-none-eabi-objcopy", "-Obinary", elf, f"{elf}.bin"], check=True)
        codes.append(Path(f"{elf}.bin").read_bytes())
    assert codes[0] == codes[1]
