"""The function that erases the stack leaves no argument register there itself."""

import re
import subprocess

import pytest

from mupq.base.paths import ROOT


@pytest.mark.parametrize("depth", range(500, 544, 4))
def test_no_depth_makes_gcc_push_them_on_the_m0plus(tmp_path, depth):
    (tmp_path / "config.h").write_text(f"#define PQMCU_PREFIX\n#define STACK_WIPE_BYTES {depth}\n")
    flags = "-mcpu=cortex-m0plus", "-mthumb", "-Os", f"-I{tmp_path}", "-S", "-o-"
    code = subprocess.check_output(["arm-none-eabi-gcc", *flags, ROOT / "common/wipe.c"], text=True)
    _, wiping = code.split("wipe_stack_area:")
    assert not re.search(r"push\s+{r[0-3]", wiping)
