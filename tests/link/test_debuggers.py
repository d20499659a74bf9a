"""Chips that are driven through a GDB server: our simulator's, and QEMU's."""

import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from fake_board import changed

from mupq import catalog, platforms
from mupq.base.errors import DeviceError, DoesNotFit, FirmwareFault, StackOverflow, UsageError
from mupq.build import Options, build
from mupq.device import InOut, connect, runner

pytestmark = pytest.mark.skipif(not shutil.which("gdb-multiarch"), reason="GDB is not installed")
needs_qemu = pytest.mark.skipif(not shutil.which("qemu-system-arm"), reason="QEMU is not installed")
builds_mine = pytest.mark.xdist_group("mine")  # boards of one name share a build folder

USERS_BOARD = """\
summary = Mine
core = m3
include mk/gdb.mk
flash_start = 0x08000000
flash = 1048576
ram_start = 0x20000000
ram = 114688
latency_seconds = 10
"""
FAST = "ml-dsa-44", "--variant", "fast"


@cache
def image(name, **build_keys):
    """Of the misbehaving variant. A platform that is built otherwise gets a folder of its own."""
    platform = changed(platforms.load(name), **build_keys)
    platform = replace(platform, name="-".join([name, *build_keys]))
    variants = catalog.load([Path(__file__).with_name("misbehaving")])
    return build(platform, variants.find("ml-dsa-44", "misbehaving"), Options("size"))


def with_keys(name="sim-m3-gdb", **keys):
    return replace(image(name), platform=changed(image(name).platform, **keys))


def write_board(workspace, text):
    (workspace / "mk/platforms").mkdir(parents=True, exist_ok=True)
    (workspace / "mk/platforms/mine.mk").write_text(text)


def is_gone(group):
    """Whether a process group ends. An orphan's remains may wait a little for their new parent."""
    for _ in range(500):
        try:
            os.killpg(group, 0)
        except ProcessLookupError:
            return True
        time.sleep(0.02)
    return False


def test_calls_cost_what_they_do_on_a_serial_line(gdb_server):
    data = bytes(range(256)) * 40  # many mailboxes, with every byte that a frame escapes
    with connect(image("sim-m3")) as serial, connect(with_keys(), gdb_server.address) as debugged:
        debugged.check_counter()
        for name, *arguments in [("divide", 1000), ("take_stack", 3000), ("poke", InOut(data), 8)]:
            ours, right = debugged.call(name, *arguments), serial.call(name, *arguments)
            assert (ours.outputs, ours.cost.stack_bytes) == (right.outputs, right.cost.stack_bytes)
            assert ours.cost.cycles == pytest.approx(right.cost.cycles, abs=3)
    assert gdb_server.poll() is None
    with connect(with_keys(), gdb_server.address) as again:
        assert again.call("nothing").status == 0


@pytest.mark.full
@pytest.mark.parametrize(
    ("keys", "turns"),
    [
        pytest.param({"board_flags": "-DNO_DWT"}, 90_000, id="SysTick alone"),
        pytest.param({}, 7_500_000, id="DWT"),
    ],
)
def test_a_count_goes_on_where_the_counter_wraps(keys, turns, monkeypatch):
    monkeypatch.setenv("PQMCU_WATCHDOG", str(10**10))
    with connect(image("sim-m3-gdb", **keys)) as device:
        device.check_counter()
        few, more, many = (device.call("divide", n).cost.cycles for n in (1000, 2000, turns))
    assert many > (3 << 24 if keys else 1 << 32)
    assert many == pytest.approx(few + (more - few) * (turns - 1000) / 1000, rel=1e-5)


def test_the_simulators_server_names_a_fault_and_its_callers(monkeypatch):
    monkeypatch.setenv("PQMCU_WATCHDOG", "5000000")
    with connect(image("sim-m3-gdb")) as device:
        words = r"(?s)bus fault: read of 0xf0000000 at pc \w+ in crashes.*run_crash.*main"
        with pytest.raises(FirmwareFault, match=words):
            device.call("crash", 0)
        with pytest.raises(FirmwareFault, match=r"watchdog.* in loops"):
            device.call("loop", 0)
        spare = device.image.platform.ram - device.call("take_stack", 8).cost.ram_bytes
        with pytest.raises(DoesNotFit) as misfit:
            device.call("take_stack", 8 + spare + 64)
        assert misfit.value.needed - misfit.value.available == 64
        assert device.call("nothing").status == 0


@needs_qemu
@pytest.mark.parametrize(
    "core", ["m33", *(pytest.param(core, marks=pytest.mark.full) for core in ("m3", "m7", "m55"))]
)
def test_a_chip_reports_its_own_faults_and_qemu_has_no_cycles(core):
    with connect(with_keys(f"qemu-{core}", counts="cycles", roomy="")) as device:
        with pytest.raises(DeviceError, match="an emulator"):
            device.check_counter()
        with pytest.raises(FirmwareFault, match=r"hard fault at pc \w+ in crashes"):
            device.call("crash", 0)
        if core in ("m33", "m55"):  # which have a register for the stack's limit
            with pytest.raises(StackOverflow):
                device.call("recurse", 0)
        assert device.call("nothing").status == 0


def test_a_key_adds_commands_or_replaces_the_reset():
    with connect(with_keys(gdb_commands="echo one; echo two", gdb_reset="echo reset")) as device:
        assert device.call("thousand").cost.cycles == pytest.approx(1000, abs=3)
    wrong = with_keys(gdb_commands="monitor sing")
    with pytest.raises(DeviceError, match="`monitor sing` of gdb_commands failed"), connect(wrong):
        pass


@builds_mine
def test_an_absent_server_is_named_at_once_and_nothing_is_stored(pqmcu, tmp_path):
    write_board(tmp_path, USERS_BOARD)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # and never listens
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        done = pqmcu(
            "bench", "-p", "mine", "-u", address, *FAST, status=1, PQMCU_WORKSPACE=tmp_path
        )
    assert f"mine at {address}: no GDB server answers" in done.stderr
    assert not [*tmp_path.rglob("*.json"), *tmp_path.rglob("*.md")]


@pytest.mark.parametrize(
    ("how", "words"), [(signal.SIGKILL, "no GDB server answers"), (signal.SIGSTOP, "not answer")]
)
def test_a_server_that_dies_or_hangs_is_named(gdb_server, how, words):
    with connect(
        with_keys(latency_seconds=0.2, deadline_clock=10**10), gdb_server.address
    ) as device:
        gdb_server.send_signal(how)
        with pytest.raises(DeviceError, match=f"{gdb_server.address}.*{words}"):
            device.call("nothing")


def test_a_server_that_dies_during_a_call_ends_the_wait(gdb_server):
    with connect(with_keys(), gdb_server.address) as device:  # whose deadline is 40 minutes away
        threading.Timer(0.5, gdb_server.kill).start()
        with pytest.raises(DeviceError, match=f"{gdb_server.address}.*no GDB server answers"):
            device.call("loop", 0)


def test_a_server_that_fails_to_start_is_quoted():
    failing = "sh -c 'echo no probe for {port} >&2; exit 1'"
    for command, words in [(failing, "said:\nno probe for"), ("absent {port}", "not on the PATH")]:
        *_, (_, fine, said) = runner.examine(with_keys(gdb_server=command).platform, None)
        assert not fine and words in said


@pytest.mark.parametrize("port", ["/dev/ttyACM0", "3333", "| echo:1", "a:0", "a:65536", "a:1\nb"])
def test_only_an_address_reaches_gdb(port):
    with pytest.raises(UsageError, match="HOST:PORT"):
        runner.examine(platforms.load("sim-m3-gdb"), port)


@pytest.mark.parametrize("ending", ["server.stop(); input()", "os.kill(os.getpid(), 9)"])
def test_a_server_of_ours_never_outlives_us(ending):
    script = f"""if True:
        import os
        from mupq import platforms
        from mupq.device.gdb_server import Server
        server = Server(platforms.load("sim-m3-gdb"), None)
        server._start()
        print(server._process.pid, flush=True)
        {ending}"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as host:
        assert is_gone(int(host.stdout.readline()))
        host.kill()


@pytest.mark.parametrize(
    "name", [n for n in platforms.names() if "openocd" in platforms.load(n).get("gdb_server")]
)
def test_openocd_accepts_a_boards_server_command(name):
    """It reads the scripts and stops before `init`, so no probe or port is touched."""
    if not shutil.which("openocd"):
        pytest.skip("openocd is not installed")
    words = shlex.split(platforms.load(name).get("gdb_server").replace("{port}", "3333"))
    subprocess.run([*words, "-c", "shutdown"], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("words", "function"),
    [
        (["ml-dsa-44", "--variant", "ref", "-o", "size"], "signature_ctx"),
        pytest.param(
            [*FAST, "-p", "sim-m4", "--operation", "ntt"], "ring_ntt", marks=pytest.mark.full
        ),
        pytest.param(["ml-dsa-44", "--variant", "expanded"], "expanded", marks=pytest.mark.full),
        pytest.param(["saber", "--variant", "ref"], "enc", marks=pytest.mark.full),
    ],
)
def test_debug_stops_at_the_call_with_its_source(pqmcu, words, function):
    commands = "echo <<", "info source", "frame", "echo >>", "continue", "quit"
    said = pqmcu("debug", *words, *(f"--ex={each}" for each in commands)).stdout
    there, after = said.split("<<")[1].split(">>")
    assert "Located in" in there and function in there.split("#0")[1].split()[0]
    assert "measure_end" in after


def test_debug_needs_a_gdb_server(pqmcu):
    assert "no GDB server" in pqmcu("debug", "-p", "sim-avr", *FAST, status=2).stderr


def test_tables_get_no_milliseconds_from_a_clock_that_nobody_named(tmp_path, monkeypatch):
    write_board(tmp_path, USERS_BOARD)
    monkeypatch.setenv("PQMCU_WORKSPACE", str(tmp_path))
    assert platforms.load("mine").clock is platforms.load("sim-m3-gdb").clock is None


@pytest.mark.full
@builds_mine
def test_a_users_board_gets_the_cycles_of_the_simulator(pqmcu, gdb_server, tmp_path, measured):
    (tmp_path / "clocks.c").write_text('#include "board.h"\nvoid board_setup(void) {}\n')
    right = measured("sim-m3", "ml-dsa-44", "fast")
    for more, setup in [("", "reset"), ("board_hal = clocks.c\n", "clocks.c")]:
        write_board(tmp_path, USERS_BOARD + more)
        words = "bench", "-p", "mine", "-u", gdb_server.address, *FAST, "--json"
        records = json.loads(pqmcu(*words, PQMCU_WORKSPACE=tmp_path).stdout)
        assert [record["operation"] for record in records] == list(right)
        for record in records:
            cycles = right[record["operation"]].cycles.mean
            assert record["cycles"]["mean"] == pytest.approx(cycles, rel=0.001)
            assert record["setup"] == setup and record["hash_cycles"]
        assert f"as {setup} left them" in (tmp_path / "results/mine.md").read_text()


@needs_qemu
@pytest.mark.full
@pytest.mark.parametrize("core", ["m3", "m7", "m33", "m55"])
def test_fast_passes_on_qemu(pqmcu, core):
    assert " 0 failed" in pqmcu("test", "-p", f"qemu-{core}", *FAST).stdout


@needs_qemu
@pytest.mark.full
@pytest.mark.parametrize("core", ["m7", "m33", "m55"])
@builds_mine
def test_a_core_without_an_fpu_computes_and_bench_stores_no_cycles(pqmcu, core, tmp_path):
    keys = f"core = {core}-nofpu\ncounts = cycles\n"
    write_board(tmp_path, f"include mk/platforms/qemu-{core}.mk\n{keys}")
    words = "-p", "mine", *FAST
    done = pqmcu("test", *words, "--check", "known-answer", PQMCU_WORKSPACE=tmp_path)
    assert "1 passed, 0 failed" in done.stdout
    records = json.loads(
        pqmcu("bench", *words, "--json", status=1, PQMCU_WORKSPACE=tmp_path).stdout
    )
    assert all(r["cycles"] is None and "an emulator" in r["detail"] for r in records) and records
