"""Copy a variant, for one scheme and core, into a flat folder for your own firmware.

It must first give its known answer, on a simulator if the platform is a board.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from mupq import platforms
from mupq.base.errors import DoesNotFit, FirmwareFault, PqmcuError, UsageError
from mupq.build import export, recipe
from mupq.commands import _selection as selection
from mupq.ct.standing import UNCHECKED, UNSAFE, Verdicts
from mupq.measure import jobs
from mupq.measure.target import Target
from mupq.platforms import Platform, cores
from mupq.results.store import Store
from mupq.suite import WrongOutput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", metavar="SCHEME")
    parser.add_argument("variant", metavar="VARIANT")
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    parser.add_argument(
        "--core", help="in place of -p: a core, such as m33, or generic for portable C"
    )
    parser.add_argument(
        "--single", action="store_true", help="write api.h, one .c file and one .S file"
    )
    parser.add_argument(
        "--keccak-from",
        type=Path,
        metavar="EXPORT",
        help="leave out Keccak, and call that of this earlier export, which has the same",
    )
    selection.add_build_arguments(parser)
    parser.set_defaults(platform=None)
    selection.add_store_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    core = choose_platform(arguments)
    target = selection.target(arguments, arguments.scheme, arguments.variant)
    variant = target.implementation.variant
    if variant.is_drop_in:
        raise UsageError(
            f"{target} is a drop-in, and so a folder of its own already: {variant.path}"
        )
    export.check_destination(arguments.folder)
    image = target.image
    require_known_answer(replace(target, platform=simulator_for(target.platform), port=None), core)
    warning = timing_warning(target, core, selection.store(arguments))
    example = target.suite.export_example
    names = export.write(
        image, arguments.folder, example, warning, core, arguments.single, arguments.keccak_from
    )
    if warning:
        jobs.stderr.print(f"Warning: {warning}")
    print(f"Wrote {len(names)} files for {core} to {arguments.folder}. Start with its README.md")
    return 0


def choose_platform(arguments: argparse.Namespace) -> str:
    """With --core, it is the simulator that checks the code. Returns the core to export for."""
    if arguments.core and arguments.platform:
        raise UsageError("give --core or -p, not both: a platform has its core")
    if arguments.core:
        arguments.platform = simulator_of(arguments.core).name
    arguments.platform = arguments.platform or platforms.DEFAULT
    return str(arguments.core or platforms.load(arguments.platform).core)


def timing_warning(target: Target, core: str, store: Store) -> str:
    verdicts = Verdicts.on([core], store)
    word = verdicts.of_variant(target.implementation.variant, target.scheme, core)
    if word == UNSAFE:
        found = f" `pqmcu ct` found: {leak}" if (leak := verdicts.leak(target)) else ""
        return f"{target} is not constant-time on {core}: unsafe for secret keys.{found}"
    if word == UNCHECKED:
        variant = target.implementation.variant
        unsafe = [each for each in cores.names() if variant.constant_time(each) is False]
        known = f" It does not on: {', '.join(unsafe)}." if unsafe else ""
        return f"whether {target} runs in constant time on {core} is unchecked.{known}"
    return ""


def simulator_for(platform: Platform) -> Platform:
    """Itself, unless it is a board."""
    return simulator_of(platform.core) if platform.source == "board" else platform


def simulator_of(core: str) -> Platform:
    """Or else of the nearest core that it is like. The plainest has the shortest name."""
    known = [platforms.load(name) for name in sorted(platforms.names(), key=len)]
    for name in cores.load(core).lineage:
        for each in known:
            if each.core == name and each.source != "board":
                return each
    raise PqmcuError(f"no simulator of {core} can check the code before its export")


def require_known_answer(target: Target, core: str) -> None:
    """A user may need only the operations that fit, so too little RAM is no reason to refuse."""
    implementation, simulated = target.implementation, target.platform.core
    if recipe.of(implementation, core) != recipe.of(implementation, simulated):
        jobs.stderr.print(
            f"Warning: its known answer is unchecked, since no simulator runs its code for {core}"
        )
        return
    try:
        check_where_it_fits(target)
    except DoesNotFit as misfit:
        jobs.stderr.print(f"Warning: its known answer is unchecked, since {misfit}")
    except (WrongOutput, FirmwareFault) as error:
        raise WrongOutput(
            f"{target} fails its known answer on {target.platform.name}, and is not exported: "
            f"{error}"
        ) from error


def check_where_it_fits(target: Target) -> None:
    try:
        with target.open() as api:
            target.suite.check_alone(target.scheme, api)
    except DoesNotFit:
        if target.platform.roomy is None:
            raise
        check_where_it_fits(replace(target, platform=target.platform.roomy))
