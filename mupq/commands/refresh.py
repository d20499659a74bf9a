"""Bring the simulators' stored figures and verdicts up to date, as `make bench-all` does.

What is current is kept. A failure does not stop the rest.
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator

from mupq import platforms
from mupq.base import paths
from mupq.commands import _selection as selection
from mupq.measure import jobs
from mupq.platforms import Platform


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("platforms", nargs="*", metavar="PLATFORM", help="default: all simulators")
    parser.add_argument(
        "-o", "--opt", choices=selection.OPTIMISATIONS, default="speed", help=selection.OPT_HELP
    )
    parser.add_argument("-l", "--lto", action="store_true", help="optimise at link time")
    parser.add_argument("--hot-in-ram", action="store_true", help="run the hot functions from RAM")
    selection.add_store_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    store = ["--results", str(arguments.results)] if arguments.results else []
    build = ["--opt", arguments.opt, *["--lto"] * arguments.lto]
    build += ["--hot-in-ram"] * arguments.hot_in_ram
    chosen = [platforms.load(name) for name in arguments.platforms] or platforms.simulators()
    steps = [[*step, *build, "--resume"] for platform in chosen for step in _steps(platform)]
    if not arguments.platforms:
        steps += [["paper"], ["report"]]
    return max([_run([*step, *store]) for step in steps], default=0)


def _run(words: list[str]) -> int:
    """Its tables are in the pages, so only what it says on standard error is shown."""
    jobs.stderr.print(f"pqmcu {' '.join(words)}")
    # Without -P, the mupq/ of a pqm4 tree that is the working folder would be run in our place.
    command, environment = [sys.executable, "-P", "-m", "mupq", *words], paths.python_environment()
    failed = subprocess.run(command, stdout=subprocess.DEVNULL, env=environment).returncode != 0
    if failed:
        jobs.stderr.print("That failed. Run it by itself to see its tables.")
    return int(failed)


def _steps(platform: Platform) -> Iterator[list[str]]:
    """Each key holds selections, with semicolons between them. `stored` is all if it is unset.

    A proof holds wherever the code runs, so `proved` is not taken from an included fragment.
    """

    def selections(key: str, *flags: str) -> list[list[str]]:
        lines = platform.get(key).split(";")
        return [["-p", platform.name, *line.split(), *flags] for line in lines if line]

    stored = selections("stored") or [["-p", platform.name]]
    for each in stored + selections("stored.hot", "--hot-in-ram"):
        yield ["bench", *each, "--with-kernels"]
        if platform.get("follows_secrets") == "yes":
            yield ["ct", *each]
    proved = platform.manifest.find("proved")
    if proved and proved.path == platform.manifest.path:
        yield from (["prove", *each] for each in selections("proved"))
