"""Check kernels, operations and edge cases on a platform, against ref on the host."""

import argparse

from mupq.base.errors import refuse_unknown
from mupq.commands import _selection as selection
from mupq.measure import checking, jobs
from mupq.report import outcomes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_arguments(parser)
    parser.add_argument(
        "-i",
        "--iterations",
        type=selection.count,
        default=1,
        metavar="N",
        help="random inputs for each check (default: %(default)s)",
    )
    parser.add_argument("--check", action="append", default=[], help="default: all (repeatable)")
    parser.add_argument("--thorough", action="store_true", help="run the slow checks too")
    parser.add_argument("--json", action="store_true", help="print each outcome, not a table")
    for flag in ("--nospeed", "--nostack", "--nohashing", "--nosize"):
        parser.add_argument(flag, action="store_true", help=argparse.SUPPRESS)  # as pqm4 does


def run(arguments: argparse.Namespace) -> int:
    targets = selection.targets(arguments)
    known = sorted({name for target in targets for name in checking.checks_of(target)})
    refuse_unknown("check", arguments.check, known)
    results = jobs.run(
        "Testing",
        targets,
        lambda target: checking.run_checks(
            target, arguments.iterations, arguments.check, arguments.thorough
        ),
    )
    return outcomes.conclude(f"Checks on {arguments.platform}", targets, results, arguments.json)
