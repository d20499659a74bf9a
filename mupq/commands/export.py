"""Copy a variant, for one scheme and core, into a flat folder for your own firmware."""

import argparse
from pathlib import Path

from mupq import export, jobs, selection
from mupq.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", metavar="SCHEME")
    parser.add_argument("variant", metavar="VARIANT")
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    selection.add_build_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    target = selection.target(arguments, arguments.scheme, arguments.variant)
    variant, core = target.implementation.variant, target.platform.core
    if variant.is_drop_in:
        raise UsageError(
            f"{target} is a drop-in, and so a folder of its own already: {variant.path}"
        )
    export.check_destination(arguments.folder)
    names = export.write(target.image, arguments.folder)
    if not variant.constant_time(core):
        jobs.stderr.print(
            f"Warning: {target} is not constant-time on {core}: unsafe for secret keys"
        )
    print(f"Wrote {len(names)} files for {core} to {arguments.folder}. Start with its README.md")
    return 0
