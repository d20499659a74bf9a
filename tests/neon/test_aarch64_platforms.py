"""The counts, traces and models of sim-aarch64, and how aarch64-linux refuses."""

import json
import os
import subprocess
from random import Random

import pytest

from mupq import build, platforms
from mupq.base.errors import PqmcuError
from mupq.base.paths import ROOT
from mupq.device import pricing
from mupq.device.model import mca
from mupq.device.profile import Profile
from tests.neon.linking import PROBES, link

CORES = platforms.load("sim-aarch64").models
NEON = ("-p", "sim-aarch64", "ml-dsa-44", "--variant", "neon")


def program(directory, timer):
    hal = [ROOT / "hal/aarch64" / name for name in ("process.c", timer)]
    flags = ["-D_GNU_SOURCE", f"-I{ROOT}/hal", "-Wl,--wrap=main"]
    return link(directory, "neon", "ml-dsa-44", *flags, *hal, PROBES / "counted.c")


def run(*command, line="n"):
    return subprocess.run(command, input=line, capture_output=True, text=True, timeout=60)


def test_exact_counts_and_faults(tmp_path):
    image = program(tmp_path, "timer_simulated.c")
    simulator = build.simulator(platforms.load("sim-aarch64"))
    assert run(simulator, image).stdout == "3000\n"
    assert run(simulator, image, line="c").stderr == "fault 1\n"
    assert run(simulator, image, line="o").stderr == "fault 2\n"
    assert "endless loop" in run(simulator, image, line="e").stderr
    assert "only in the simulator" in run("qemu-aarch64", image).stderr
    assert "usage: " in run(simulator, "--speed", image).stderr
    assert "not a static program" in run(simulator, simulator).stderr


def test_a_refused_counter_is_explained(tmp_path):
    """qemu-user has no perf_event_open."""
    done = run("qemu-aarch64", program(tmp_path, "timer_perf.c"))
    assert (done.returncode, done.stdout) == (1, "")
    assert "the kernel refuses the cycle counter" in done.stderr


@pytest.mark.skipif(os.uname().machine == "aarch64", reason="this computer can run it")
def test_another_kind_of_computer_is_told_so_before_anything_is_stored(pqmcu, tmp_path):
    done = pqmcu("bench", "-p", "aarch64-linux", *NEON[2:], "--results", tmp_path, status=1)
    assert "needs Linux on aarch64" in done.stderr and not [*tmp_path.rglob("*.json")]


def test_counts_do_not_depend_on_the_environment(open_api, monkeypatch):
    counts = set()
    for length in (0, 16, 40):
        monkeypatch.setenv("PADDING", "x" * length)
        counts.add(open_api("sim-aarch64", "ml-dsa-44", "neon").keygen(bytes(32)).cost.instructions)
    assert len(counts) == 1


def test_the_trace_holds_what_was_counted(open_api):
    api = open_api("sim-aarch64", "ml-dsa-44", "neon", profile=True)
    cost = api.keygen(bytes(32)).cost
    profile = Profile.of([cost], api.device.image.prefix)
    # The count leaves out the call that stops the timer.
    assert profile.total == profile.executions.total() == cost.instructions + 1
    assert profile.calls["ring_ntt"] == profile.calls["ring_intt"] == 4
    assert {path[-2] for path in profile.cycles if path[-1] == "ring_dot"} == {"matrix_row_sampled"}


@pytest.mark.parametrize("operation", ["matvec", pytest.param("keygen", marks=pytest.mark.full)])
def test_cutting_a_trace_changes_little(open_api, operation):
    api = open_api("sim-aarch64", "ml-dsa-44", "neon", profile=True)
    if operation == "keygen":
        cost = api.keygen(bytes(32)).cost
    else:
        cost = api.kernel(operation, api.kernel_input(operation, Random(0))).cost
    windows = [
        b"".join(run.encoding for stay in window["trace"].stays for run in stay.runs)
        for window in cost.profile
    ]
    [priced] = pricing.priced([cost], CORES, api.device.image)
    for core in CORES:
        uncut = sum(map(mca.cycles(core, windows).get, windows))
        assert priced.modelled[core] == pytest.approx(uncut, rel=0.01)
    assert Profile.of([priced], "").total == priced.cycles


def test_the_model_follows_dependencies_and_refuses_what_it_cannot_read(tmp_path, monkeypatch):
    monkeypatch.setenv("PQMCU_BUILD_DIR", str(tmp_path))
    chain, apart, call, sha3 = (
        word.to_bytes(4, "little") * 100
        # mul v0.4s, v0.4s, v1.4s; mul v0.4s, v1.4s, v1.4s; bl; eor3
        for word in (0x4EA19C00, 0x4EA19C20, 0x94000010, 0xCE010800)
    )
    cycles = mca.cycles("cortex-a55", [chain, apart, call])
    assert cycles[chain] > 3 * cycles[apart] >= 300
    assert cycles[call] < 200
    with pytest.raises(PqmcuError, match="beyond Armv8"):
        mca.cycles("cortex-a55", [sha3])


@pytest.mark.parametrize("flags", [[], pytest.param(["--model"], marks=pytest.mark.full)])
def test_whole_operations_get_cycles_only_with_model(pqmcu, tmp_path, flags):
    done = pqmcu("bench", *NEON, "--with-kernels", "--json", "--results", tmp_path, *flags)
    for record in json.loads(done.stdout):
        assert record["source"] == "model" and record["instructions"]["mean"] > 0
        if flags or record["operation"] not in ("keygen", "sign", "verify"):
            assert tuple(record["modelled"]) == CORES
            assert record["cycles"]["mean"] == pytest.approx(record["modelled"][CORES[0]], abs=1)
        else:
            assert record["cycles"] is record["modelled"] is None
    assert "llvm-mca" in (tmp_path / "sim-aarch64.md").read_text()


@pytest.mark.full
def test_the_papers_tables(pqmcu, tmp_path):
    live = pqmcu("paper", "armv8", "--format", "md", "--results", tmp_path).stdout
    assert "not measured" not in live
    assert all(words in live for words in ("Table 1", "Table 3", "+ holding", "llvm-mca"))
    assert (
        pqmcu("paper", "armv8", "--format", "md", "--stored", "--results", tmp_path).stdout == live
    )
