"""The flags that commands share, and the targets that they select."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mupq import catalog, platforms
from mupq.base import paths
from mupq.base.errors import UsageError, refuse_unknown
from mupq.build.image import Options, extra_cflags
from mupq.catalog import Catalog, foreign
from mupq.measure import jobs
from mupq.measure.target import Target
from mupq.platforms import cores
from mupq.results.store import Store

OPTIMISATIONS = ("speed", "size", "debug")
MAX_COUNT = 100_000
OPT_HELP = "-O3 (default), -Os or -O0"
PORT_HELP = "the serial port of a board, or the HOST:PORT of its GDB server"


def count(text: str) -> int:
    """The type of flags such as --iterations."""
    if not text.isdecimal() or not 1 <= int(text) <= MAX_COUNT:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 1 to {MAX_COUNT}")
    return int(text)


def add_platform_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-p",
        "--platform",
        default=platforms.DEFAULT,
        help=f"where to run (default: {platforms.DEFAULT})",
    )
    parser.add_argument("-u", "--uart", metavar="PORT", help=PORT_HELP)


def add_build_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags that `target` reads."""
    add_platform_arguments(parser)
    parser.add_argument("-o", "--opt", choices=OPTIMISATIONS, default="speed", help=OPT_HELP)
    parser.add_argument(
        "--compiler", choices=("gcc", "clang"), default="gcc", help="for the scheme (default: gcc)"
    )
    parser.add_argument("-l", "--lto", action="store_true", help="optimise at link time")
    parser.add_argument(
        "--hot-in-ram", action="store_true", help="run the hot functions from RAM, past slow flash"
    )
    parser.add_argument(
        "--their-common",
        action="store_true",
        help="build drop-ins with the Keccak, SHA-2 and AES of their own pqm4 tree",
    )
    parser.add_argument(
        "--no-aio", action="store_true", help="accepted as in pqm4; sources always compile apart"
    )
    add_extra_argument(parser)


def add_extra_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--extra",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="a further variant, or a tree of them, such as pqm4's (repeatable)",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags that `targets` reads."""
    parser.add_argument("schemes", nargs="*", metavar="SCHEME", help="default: all")
    parser.add_argument("--variant", action="append", default=[], help="default: all (repeatable)")
    parser.add_argument("--exclude", action="store_true", help="take all schemes but those named")
    add_build_arguments(parser)


def add_store_argument(parser: argparse.ArgumentParser) -> None:
    """The flag that `store` reads."""
    parser.add_argument(
        "--results",
        type=Path,
        metavar="DIR",
        help="use DIR, and leave results/ and its pages alone",
    )


def store(arguments: argparse.Namespace) -> Store:
    folder = arguments.results
    if folder and folder.exists() and not folder.is_dir():
        raise UsageError(f"--results: {folder} is not a folder")
    return Store(folder, folder) if folder else Store.default()


def targets(arguments: argparse.Namespace) -> list[Target]:
    """Every chosen implementation that the platform's core can run. There is at least one."""
    return _select(arguments, arguments.schemes, arguments.variant, arguments.exclude)


def target(arguments: argparse.Namespace, scheme: str, variant: str) -> Target:
    """One implementation, for commands that take names in fixed positions."""
    return _select(arguments, [scheme], [variant], exclude=False)[0]


def _check_names(known: Catalog, schemes: Sequence[str], variants: Sequence[str]) -> None:
    variant_names = sorted({each.variant.name for each in known.implementations})
    for scheme in schemes:
        if scheme in variant_names and scheme not in known.schemes:
            raise UsageError(f"'{scheme}' is a variant, not a scheme. Say: --variant {scheme}")
        refuse_unknown("scheme", [scheme], known.schemes)
    refuse_unknown("variant", variants, variant_names)


def _select(
    arguments: argparse.Namespace, schemes: Sequence[str], variants: Sequence[str], exclude: bool
) -> list[Target]:
    platform = platforms.load(arguments.platform)
    platform = platform.with_hot_code() if arguments.hot_in_ram else platform
    known = catalog.load(arguments.extra)
    paths.look_for_opencm3_in(arguments.extra)
    for variant in variants:
        known.refuse_unusable(variant, () if exclude else schemes)
    _check_names(known, schemes, variants)
    chosen = [
        each
        for each in known.implementations
        if (not schemes or (each.scheme in schemes) != exclude)
        and (not variants or each.variant.name in variants)
        and each.variant.supports(platform.core)
    ]
    for variant in variants:
        if all(each.variant.name != variant for each in chosen):
            raise UsageError(
                f"variant '{variant}' serves none of the chosen schemes on {platform.name}. "
                f"See `pqmcu list -p {platform.name}`"
            )
    if not chosen:
        raise UsageError(f"nothing is selected. See `pqmcu list -p {platform.name}`")
    for note in known.notes((each.variant for each in chosen), all_wanted=not variants):
        jobs.stderr.print(note)
    options = Options(
        opt=arguments.opt,
        lto=arguments.lto,
        cflags=extra_cflags(),
        compiler=arguments.compiler,
        hot_in_ram=arguments.hot_in_ram,
    )
    selected = [Target(platform, each, options, arguments.uart) for each in chosen]
    return _with_their_common(selected, arguments) if arguments.their_common else selected


def _with_their_common(selected: list[Target], arguments: argparse.Namespace) -> list[Target]:
    """Our own variants stay as they are, and so do their records."""
    if not any(each.is_drop_in for each in catalog.load(arguments.extra).variants):
        raise UsageError("--their-common is for drop-ins. Name a pqm4 tree with --extra")

    def changed(target: Target) -> Target:
        if not {"m3", "m4"} & set(cores.load(target.platform.core).lineage):
            raise UsageError("--their-common needs a Cortex-M3 or M4, for its assembly")
        foreign.common_sources(target.implementation.variant.path)  # raises before any work
        return replace(target, options=replace(target.options, their_common=True))

    return [changed(each) if each.implementation.variant.is_drop_in else each for each in selected]
