"""The Cortex-M0+ and M23 outside our own builds: exports, and boards behind a debugger."""

import shutil

import pytest
from exporting import cortex_m, exported, objects_of, round_trip, run

from mupq.platforms import cores

pytestmark = pytest.mark.full

SMALL = "ml-dsa-44", "--variant", "small"


def compiler_for(core, compiler):
    return [*cortex_m("sim-m0plus", compiler), *cores.load(core).manifest.get("core_flags").split()]


@pytest.fixture(scope="module")
def right_sum(tmp_path_factory):
    folder = exported("sim-m3", "ml-dsa-44", "ref", tmp_path_factory.mktemp("ref"), joined=True)
    return round_trip("sim-m3", folder, folder.glob("*.[cS]"))["sum"]


@pytest.mark.parametrize("variant", ["stack-barrett", "small"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_an_export_builds_for_both_and_runs_on_the_m0plus(compiler, variant, right_sum, tmp_path):
    on_m23 = exported("sim-m0plus", "ml-dsa-44", variant, tmp_path / "m23", core="m23", joined=True)
    objects_of(on_m23, [*compiler_for("m23", compiler), "-O2"], tmp_path / "for m23")
    too_large = [*cortex_m("sim-m3", compiler), "-c", *on_m23.glob("*.c")]
    assert "wrong core" in run(too_large, tmp_path, fails=True)

    folder = exported("sim-m0plus", "ml-dsa-44", variant, tmp_path / "m0plus")
    objects = objects_of(folder, [*compiler_for("m0plus", compiler), "-Os"], tmp_path / "built")
    assert round_trip("sim-m0plus", folder, objects)["sum"] == right_sum


def board(workspace, text):
    (workspace / "mk/platforms").mkdir(parents=True)
    (workspace / "mk/platforms/mine.mk").write_text(text)


@pytest.mark.skipif(not shutil.which("gdb-multiarch"), reason="GDB is not installed")
@pytest.mark.xdist_group("mine")
def test_behind_gdb_systick_counts_the_simulators_cycles(open_api, monkeypatch, tmp_path):
    """The signature outlasts a turn of SysTick, whose interrupt then counts too."""
    board(tmp_path, "include mk/platforms/sim-m0plus.mk\ninclude mk/simulator-gdb.mk\n")
    monkeypatch.setenv("PQMCU_WORKSPACE", str(tmp_path))
    apis = [open_api(name, "ml-dsa-87", "ref") for name in ("mine", "sim-m0plus")]
    debugged, direct = (api.sign(api.keygen(bytes(32)).value[1], b"message") for api in apis)
    assert debugged.value == direct.value
    assert 2**24 < direct.cost.cycles == pytest.approx(debugged.cost.cycles, rel=0.0001)


@pytest.mark.skipif(not shutil.which("qemu-system-arm"), reason="QEMU is not installed")
@pytest.mark.xdist_group("mine")
def test_code_for_the_m23_passes_on_qemus_m33(pqmcu, tmp_path):
    """QEMU has no M23."""
    board(tmp_path, "include mk/platforms/qemu-m33.mk\ncore = m23\npart_number = 0xd21\n")
    done = pqmcu("test", "-p", "mine", *SMALL, "--check", "known-answer", PQMCU_WORKSPACE=tmp_path)
    assert "1 passed, 0 failed" in done.stdout
