"""Check that a platform's tools are there, and say how to get those that are not."""

import argparse
import shutil
import subprocess

from mupq import platforms
from mupq.base import paths, system
from mupq.base.paths import ROOT
from mupq.commands import _selection as selection
from mupq.device import runner
from mupq.platforms import Platform
from mupq.report import terminal
from mupq.report.table import Cell, Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-p",
        "--platform",
        action="append",
        default=[],
        help=f"default: host and {platforms.DEFAULT} (repeatable)",
    )
    parser.add_argument("-u", "--uart", metavar="PORT", help=selection.PORT_HELP)
    selection.add_extra_argument(parser)
    parser.add_argument(
        "--simulators", "--simulated", action="store_true", help="all simulators, and the host"
    )
    parser.add_argument("--install", action="store_true", help="install missing Debian packages")
    parser.add_argument("--quiet", action="store_true", help="print only what is wrong")


def run(arguments: argparse.Namespace) -> int:
    paths.look_for_opencm3_in(arguments.extra)
    chosen = [platforms.load(name) for name in arguments.platform]
    if arguments.simulators:
        chosen += [p for p in map(platforms.load, platforms.names()) if p.source != "board"]
    chosen = chosen or [platforms.load("host"), platforms.load(platforms.DEFAULT)]
    if arguments.install and not system.is_macos():
        packages = sorted({package for platform in chosen for package in platform.packages})
        if subprocess.run(["sh", ROOT / "mk/install-packages.sh", *packages]).returncode:
            return 1
    findings = [
        (platform.name, *each) for platform in chosen for each in examine(platform, arguments.uart)
    ]
    rows: list[list[Cell]] = [
        [name, what, "ok" if fine else "MISSING", words]
        for name, what, fine, words in findings
        if not (fine and arguments.quiet)
    ]
    if rows:
        terminal.show([Table("Tools", ["platform", "what", "state", "where, or what to do"], rows)])
    return 0 if all(fine for _, _, fine, _ in findings) else 1


def examine(platform: Platform, port: str | None) -> list[tuple[str, bool, str]]:
    """What is needed, whether it is there, and either where or how to get it."""
    advice = system.how_to_install(platform.packages)
    if not system.is_macos():
        advice = f"run `pqmcu doctor --install -p {platform.name}` ({advice})"
    tools = {system.make(): system.how_to_install(["make"])} | dict.fromkeys(platform.tools, advice)
    found = [(tool, bool(path := shutil.which(tool)), path or how) for tool, how in tools.items()]
    return found + runner.examine(platform, port)
