"""Start GDB, stopped at the first line of one operation."""

import argparse
import signal
import subprocess
from dataclasses import replace
from pathlib import Path

from mupq.base import manifest
from mupq.base.errors import FirmwareFault, UsageError, unknown
from mupq.base.paths import ROOT
from mupq.commands import _selection as selection
from mupq.device import mi
from mupq.device.gdb import Debugged
from mupq.measure import jobs
from mupq.measure.target import Target
from mupq.measure.trials import Oracle, Plan, Trial
from mupq.platforms import Platform

HIDE_BUFFERS = "set print frame-arguments presence"
# The server calls hal_timer_start, and then the operation, from one line of its source.
TO_THE_CALL = ("thbreak hal_timer_start", "continue", "finish", "step", "hbreak measure_end")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", metavar="SCHEME")
    parser.add_argument("--variant", required=True)
    parser.add_argument(
        "--operation",
        help="an operation or a kernel (default: the second operation, such as sign)",
    )
    parser.add_argument(
        "--ex",
        action="append",
        default=[],
        metavar="COMMAND",
        help="for GDB to run once it is there (repeatable)",
    )
    selection.add_build_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    target = selection.target(arguments, arguments.scheme, arguments.variant)
    options = replace(target.options, cflags=f"{target.options.cflags} -g3".strip())
    target = replace(target, platform=_through_gdb(target.platform), options=options)
    jobs.require_tools(target)
    trial = _first_trial(target, arguments.operation)
    with target.open() as api:
        # An operation may take several calls, as when it expands its key. The last is its own.
        try:
            trial.step.call(api)
        except FirmwareFault as fault:
            jobs.stderr.print(f"This call is going to fail: {fault}")
        courier, runner = api.device.courier, api.device.runner
        assert isinstance(runner, Debugged)
        attaching = runner.hand_over(courier.stage(courier.latest))
        commands = [*mi.SETTINGS, HIDE_BUFFERS, *attaching, *TO_THE_CALL, *arguments.ex]
        return _interact(runner.program, runner.setup.elf, commands)


def _through_gdb(platform: Platform) -> Platform:
    if platform.device == "gdb":
        return platform
    if platform.get("simulator") != "sim/cortex-m":
        raise UsageError(
            f"{platform.name} has no GDB server. Choose a simulated Cortex-M, such as sim-m3, or "
            "a platform that includes mk/gdb.mk"
        )
    more = manifest.read(ROOT / "mk/simulator-gdb.mk", includes=True).entries
    entries = platform.manifest.entries + more
    return Platform(f"{platform.name}-gdb", replace(platform.manifest, entries=entries))


def _first_trial(target: Target, name: str | None) -> Trial:
    operations = list(target.suite.operations)
    name = name or operations[:2][-1]
    plan = Plan(operations=name in operations, kernels=name not in operations, iterations=1)
    trials = Oracle(plan).trials(target)
    if name not in trials:
        raise UsageError(unknown("operation", name, [*operations, *trials]))
    return trials[name][0]


def _interact(program: str, elf: Path, commands: list[str]) -> int:
    """Ctrl-C is GDB's while it runs."""
    words = [program, "-q", "-d", str(ROOT), *(w for each in commands for w in ("-ex", each))]
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return 1 if subprocess.run([*words, elf]).returncode else 0
    finally:
        signal.signal(signal.SIGINT, before)
