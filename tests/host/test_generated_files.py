"""Every generated file is what its generator writes today."""

import os
import subprocess
import sys

import pytest

from mupq.paths import ROOT

FOLDERS = ("common", "crypto_sign", "crypto_kem", "firmware", "hal", "mupq", "rtl", "sim")
GENERATORS = sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("generate*.py"))


def test_there_are_generators():
    assert GENERATORS


@pytest.mark.parametrize("generator", GENERATORS, ids=lambda path: str(path.relative_to(ROOT)))
def test_output_is_current(generator):
    done = subprocess.run(
        [sys.executable, generator, "--check"],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
