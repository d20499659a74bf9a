"""The worked example, by the commands of its README."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mupq.base.paths import ROOT
from mupq.suite import flipped

EXAMPLE = ROOT / "examples/bootloader"
SIGN, BOOT, SIGN_WITH_OPENSSL = re.findall(
    r"```sh\n(.*?)```", (EXAMPLE / "README.md").read_text(), re.S
)
KEY_BYTES, SIGNATURE_BYTES = 1312, 2420


def run(commands, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        ["sh", "-ec", commands], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def boot_with(pqmcu, folder, flash):
    """Changes the external flash inside the image, to save building it again."""
    elf = (folder / "bootloader.elf").read_bytes()
    (folder / "changed.elf").write_bytes(elf.replace((folder / "flash.bin").read_bytes(), flash))
    return pqmcu("run", folder / "changed.elf").stdout.split()[0]


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.mark.full
def test_it_accepts_the_signed_image_and_refuses_one_changed_bit(pqmcu, folder):
    run(SIGN, folder)
    assert run(BOOT, folder)[0] == "accepted"
    flash = (folder / "flash.bin").read_bytes()
    assert len(flash) == KEY_BYTES + SIGNATURE_BYTES + 100 * 1024
    for at in (KEY_BYTES - 1, KEY_BYTES + 100, len(flash) - 1):
        assert boot_with(pqmcu, folder, flipped(flash, at)) == "refused"


@pytest.mark.full
@pytest.mark.usefixtures("openssl")
def test_openssls_commands_sign_for_it(folder):
    run(SIGN + "rm key.pem flash.bin tr.bin\n" + SIGN_WITH_OPENSSL, folder)
    assert run(BOOT, folder)[0] == "accepted"
