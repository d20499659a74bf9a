"""A core, a platform and a family are added by new files alone."""

import json
import shutil
from pathlib import Path

from mupq.base.paths import ROOT

ADDITIONS = Path(__file__).with_name("additions")
TREE = ("common", "crypto_kem", "crypto_sign", "firmware", "hal", "mk", "mupq", "sim")


def test_a_toy_family_is_measured_on_a_new_core(tmp_path, pqmcu):
    for name in TREE:
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "LICENSE", tmp_path)
    added = [path.relative_to(ADDITIONS) for path in ADDITIONS.rglob("*") if path.is_file()]
    assert not any((tmp_path / path).exists() for path in added)
    shutil.copytree(ADDITIONS, tmp_path, dirs_exist_ok=True)

    def run(*words):
        return pqmcu(*words, "-p", "sim-toy", root=tmp_path, PQMCU_BUILD_DIR=tmp_path / "build")

    records = json.loads(run("bench", "toy-32", "--json").stdout)
    assert [(r["operation"], r["status"], r["checked"]) for r in records] == [
        (operation, "ok", "ref") for operation in ("keygen", "sign", "verify")
    ]
    assert "keccak_permute" in records[1]["functions"] and records[1]["constant_time"] is None
    assert "| toy-32 | ref |" in (tmp_path / "results/sim-toy.md").read_text()
    assert "3 passed, 0 failed" in run("test", "toy-32").stdout
    run("export", "toy-32", "ref", "out")
    assert (tmp_path / "out/keccak_armv7m.S").exists(), "it has the kernels of the core it is like"


def test_a_workspace_brings_its_own_core_platform_and_hal(tmp_path, pqmcu):
    shutil.copytree(ADDITIONS / "mk", tmp_path / "mk")
    (tmp_path / "hal").mkdir()
    board = (ROOT / "hal/cortex-m/sim_stm32f207.c").read_text()
    (tmp_path / "hal/mine.c").write_text(board.replace('"board.h"', '"cortex-m/board.h"'))
    with (tmp_path / "mk/platforms/sim-toy.mk").open("a") as fragment:
        fragment.write("board_hal = hal/mine.c\n")
    (tmp_path / "mk/platforms/broken.mk").write_text("core = m33 or so\n")
    words = "test", "-p", "sim-toy", "lightsaber", "--variant", "nussbaumer", "--check", "exchange"
    assert "1 passed, 0 failed" in pqmcu(*words, PQMCU_WORKSPACE=tmp_path).stdout
    assert "sim-toy" in pqmcu("list", PQMCU_WORKSPACE=tmp_path).stdout
    assert "broken.mk" in pqmcu("list", "-p", "broken", status=2, PQMCU_WORKSPACE=tmp_path).stderr
