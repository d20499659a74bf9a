"""Wrong usage exits with 2 at once, and says what was meant."""

import json
import os
import subprocess
import sys
from functools import partial
from operator import attrgetter
from pathlib import Path

import pytest

from mupq import cli, platforms
from mupq.base import discover
from mupq.base.errors import ManifestError
from mupq.base.paths import ROOT
from mupq.device import flashing, runner
from mupq.results.record import Summary
from mupq.results.store import Store


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "name a command"),
        ("bnech", "Did you mean 'bench'?"),
        ("bench ml-dsa44", "Did you mean 'ml-dsa-44'?"),
        ("bench --kernel", "Did you mean '--kernels'?"),
        ("bench --varient=ref", "Did you mean '--variant'?"),
        ("bench --variant barret-ct", "Did you mean 'barrett-ct'?"),
        ("bench -p sim_m3", "Did you mean 'sim-m3'?"),
        ("bench barrett-ct", "Say: --variant barrett-ct"),
        ("bench -i 0", "not a number from 1"),
        ("bench -o fast", "invalid choice"),
        ("bench -p host", "host measures nothing"),
        ("test -p host --variant barrett-ct", "serves none of the chosen schemes on host"),
        ("test --exclude dilithium2 --variant barrett-ct --check kernel", "mean 'kernels'?"),
        ("compare dilithium2 ref --results /nonexistent", "Run `pqmcu bench --with-kernels`"),
        ("compare dilithium2 ref ref --fail-above nan", "invalid percentage"),
        ("profile -p host", "cannot profile"),
        ("paper barret", "Did you mean 'barrett'?"),
        ("paper -p host", "host measures nothing"),
        ("report --results /nonexistent", "there are no results"),
        ("run /nonexistent.elf", "there is no file"),
        (f"run {ROOT / 'Makefile'}", "not an ELF file"),
        ("vectors", "--file"),
    ],
)
def test_wrong_usage(line, words, capsys):
    assert cli.main(line.split(" ", 1 if line.startswith("run") else -1) if line else []) == 2
    output = capsys.readouterr()
    assert words in output.err and output.out == ""


def test_excluding_every_scheme_is_an_error(capsys):
    assert cli.main(["list", "--json", "-p", "sim-m3"]) == 0
    schemes = {each["scheme"] for each in json.loads(capsys.readouterr().out)}
    assert cli.main(["bench", "--exclude", *schemes]) == 2
    assert "nothing is selected" in capsys.readouterr().err


@pytest.mark.parametrize("command", discover.module_names(cli.COMMANDS))
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: pqmcu {command}")


def test_list_marks_variable_time_as_unsafe(capsys):
    assert cli.main(["list", "-p", "sim-m3"]) == 0
    lines = {line.split()[0]: line for line in capsys.readouterr().out.splitlines() if line.strip()}
    assert "no: unsafe for secret keys" in lines["barrett-vartime"]
    assert "unsafe" not in lines["barrett-ct"]


def test_doctor_says_how_to_get_a_missing_compiler(monkeypatch, capsys):
    assert cli.main(["doctor"]) == 0
    monkeypatch.setenv("CROSS_PREFIX", "absent")
    assert cli.main(["doctor"]) == 1
    assert "gcc-arm-none-eabi" in capsys.readouterr().out


@pytest.mark.parametrize("script", ["benchmarks.py", "test.py", "stack.py"])
def test_the_scripts_take_pqm4s_flags_from_any_folder(script, tmp_path):
    flags = "-p sim-m3 -u port -i 2 -o size -l --no-aio --nostack --nospeed --nohashing --nosize"
    command = [sys.executable, ROOT / script, *flags.split(), "--exclude", "dilithium4"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and "unknown scheme 'dilithium4'" in done.stderr


@pytest.mark.parametrize(("user", "sudo"), [(0, ""), (1000, "sudo ")])
def test_only_missing_packages_are_installed_and_the_command_is_shown(tmp_path, user, sudo):
    stand_ins = {
        "dpkg-query": 'case "$*" in *" present") echo "installed ";; *) exit 1;; esac',
        "apt-get": 'echo "apt-get $*" >>log',
        "apt-cache": "case $2 in absent) echo Candidate: 1;; *) echo Candidate: none;; esac",
        "sudo": 'printf "sudo " >>log; exec "$@"',
        "id": f"echo {user}",
    }
    for name, body in stand_ins.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    done = subprocess.run(
        ["sh", ROOT / "mk/install-packages.sh", "present", "dropped", "absent"],
        cwd=tmp_path,
        env={"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    install = f"{sudo}apt-get install --yes --no-install-recommends absent\n"
    assert (tmp_path / "log").read_text() == f"{sudo}apt-get update\n{install}"
    assert done.returncode == 0 and done.stderr.endswith(f"+ {install}")
    assert "apt has no dropped here" in done.stderr


def test_without_apt_the_packages_are_named(tmp_path):
    command = ["/bin/sh", ROOT / "mk/install-packages.sh", "gcc-avr"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 0 and done.stderr.endswith("packages hold: gcc-avr\n")


def test_results_that_are_a_file_are_refused_before_the_work(capsys):
    assert cli.main(["bench", "dilithium2", "--results", str(ROOT / "Makefile")]) == 2
    assert "Makefile is not a folder" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["bench", "ct", "paper", "report", "list"])
@pytest.mark.parametrize("spoil", [Path.mkdir, os.mkfifo, lambda path: path.write_bytes(b"\xe9")])
def test_an_unusable_results_file_is_refused_before_the_work(command, spoil, tmp_path, capsys):
    spoil(tmp_path / "sim-m3.json")
    assert cli.main([command, "--results", str(tmp_path)]) == 2
    assert "sim-m3.json is " in capsys.readouterr().err


@pytest.mark.parametrize("command", ["bench", "ct", "paper"])
def test_a_folder_that_cannot_be_made_is_refused_before_the_work(command, capsys):
    assert cli.main([command, "--results", str(ROOT / "Makefile/results")]) == 2
    assert "Makefile/results" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("list --simulators >/dev/full", 2, "No space left on device"),
        ("list --simulators >&-", 2, "standard output is closed"),
        ("bnech 2>/dev/full", 2, ""),
        ("report --variant odd --results . --output /dev/full", 2, "device: '/dev/full'"),
        ("report --variant odd --results . | grep -q '9 ± 1'", 0, ""),
    ],
)
def test_any_terminal_will_do(record, tmp_path, line, status, words):
    Store(tmp_path, tmp_path).save([record("odd", cycles=Summary(9, 8, 10, 3, ci95=1))])
    done = subprocess.run(
        ["sh", "-c", f'"$0" -m mupq {line}', sys.executable],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status and words in done.stderr and done.stderr.count("\n") <= 1


@pytest.mark.parametrize("scheme", ["saber", "novel"])
def test_drop_ins_are_found_whatever_families_there_are(scheme, tmp_path, capsys):
    """`saber` is also a family's name, and `novel` becomes one with the first tree."""
    words = ["list", "--json", "-p", "sim-m4"]
    for name in ("clean", "m4f"):
        folder = tmp_path / name / "crypto_kem" / scheme / name
        folder.mkdir(parents=True)
        (folder / "api.h").touch()
        words += ["--extra", str(tmp_path / name)]
    assert cli.main(words) == 0
    listed = json.loads(capsys.readouterr().out)
    found = {each["variant"] for each in listed if each["scheme"] == scheme}
    assert {"clean", "m4f"} <= found and "core" not in found


def test_a_missing_compiler_is_named_once_with_the_cure(pqmcu, tmp_path):
    words = ["bench", "-p", "sim-avr", "--results", tmp_path]
    done = pqmcu(*words, status=1, CROSS_PREFIX="absent")
    assert done.stdout == "" and done.stderr.count("absent-gcc is not on the PATH") == 1
    assert "pqmcu doctor -p sim-avr --install" in done.stderr


@pytest.mark.parametrize(
    ("line", "ask", "words"),
    [
        ("device = simulater", partial(runner.examine, port=None), "Did you mean 'simulator'"),
        ("device = ports", partial(runner.examine, port=None), "unknown device 'ports'"),
        ("ram = 96K", attrgetter("ram"), "'ram' takes a whole number"),
        ("latency_seconds = 2s", attrgetter("latency"), "takes a number of seconds"),
        ("watchdog = 2e9", runner.watchdog_cycles, "'watchdog' takes a whole number"),
        ("flash_tools = opencd", flashing.choose_tool, "Did you mean 'openocd'"),
    ],
)
def test_a_slip_in_a_platforms_fragment_is_named(line, ask, words, tmp_path, monkeypatch):
    fragment = tmp_path / "mk/platforms/mine.mk"
    fragment.parent.mkdir(parents=True)
    fragment.write_text(f"include mk/platforms/sim-m3.mk\n{line}\n")
    monkeypatch.setenv("PQMCU_WORKSPACE", str(tmp_path))
    with pytest.raises(ManifestError, match=f"mine.mk:2: .*{words}"):
        ask(platforms.load("mine"))


def test_refresh_works_in_a_folder_with_pqm4s_mupq(tmp_path, monkeypatch, capfd):
    """It gets as far as `bench`, which refuses the host."""
    (tmp_path / "mupq").mkdir()
    (tmp_path / "mupq/__init__.py").touch()
    monkeypatch.chdir(tmp_path)
    assert cli.main(["refresh", "host", "--results", "results"]) == 1
    assert "host measures nothing" in capfd.readouterr().err
