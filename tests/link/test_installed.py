"""The package as a wheel installs it: with no checkout, from an empty working folder."""

import json
import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from mupq.base.paths import ROOT

BENCH = [
    "bench",
    "ml-dsa-44",
    "--variant",
    "mine",
    "-i",
    "1",
    "--nohashing",
    "-o",
    "size",
    "--json",
]


def contents(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def use(command, tmp_path, **variables):
    """Benchmarks, exports and proves a variant of the user's own."""
    work = tmp_path / "work"
    (work / "crypto_sign/dilithium/mine").mkdir(parents=True)
    (work / "crypto_sign/dilithium/mine/variant.mk").write_text("cores = m3\n")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PQMCU_", "PYTHON"))}
    environment |= {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}

    def run(*words):
        done = subprocess.run(
            [*command, *words],
            cwd=work,
            env=environment | variables,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert [record["status"] for record in json.loads(run(*BENCH))] == ["ok"] * 3
    assert (work / "results/sim-m3.json").exists()
    assert (work / "benchmarks.md").exists()
    run("export", "ml-dsa-44", "mine", "out", "-o", "size")
    assert (work / "out/LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    proof = run("prove", "ml-dsa-44", "--variant", "mine", "-o", "size", "--kernel", "encode_t*")
    assert "proved" in proof
    assert list((tmp_path / "cache/pqmcu").glob("*/sim/cortex-m/cortex-m"))


def test_a_wheel_works_in_an_empty_folder_and_writes_nothing_into_itself(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site packages"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    before = contents(site)
    use([sys.executable, "-m", "mupq"], tmp_path, PYTHONPATH=str(site))
    assert contents(site) == before


@pytest.mark.full
def test_pip_installs_it_from_a_git_url(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", "-q", f"git+{ROOT.as_uri()}"], check=True)
    before = contents(tmp_path / "venv")
    use([tmp_path / "venv/bin/pqmcu"], tmp_path)
    assert contents(tmp_path / "venv") == before
