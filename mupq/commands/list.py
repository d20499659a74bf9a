"""List the platforms, schemes and variants."""

import argparse

from mupq import catalog, platforms, selection
from mupq.catalog import Variant
from mupq.platforms import Platform
from mupq.report import terminal
from mupq.report.figures import UNCLAIMED
from mupq.report.table import Cell, Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-p", "--platform", help="list only what runs there")
    selection.add_extra_argument(parser)
    parser.add_argument("--json", action="store_true", help="print one object for each image")
    parser.add_argument(
        "--simulators", action="store_true", help="print just the platforms that need no board"
    )


def run(arguments: argparse.Namespace) -> int:
    names = [arguments.platform] if arguments.platform else platforms.names()
    shown = [platforms.load(name) for name in names]
    if arguments.simulators:
        print("\n".join(p.name for p in shown if p.source not in ("board", "host")))
        return 0
    known = catalog.load(arguments.extra)
    if arguments.json:
        terminal.show_json(
            {
                "platform": platform.name,
                "scheme": each.scheme,
                "variant": each.variant.name,
                "constant_time": each.variant.constant_time(platform.core),
            }
            for platform in shown
            for each in known.implementations
            if each.variant.supports(platform.core)
        )
        return 0
    tables = [platform_table(shown)]
    cores = sorted({platform.core for platform in shown})
    for family in known.families:
        variants = [variant for variant in known.variants if variant.family == family]
        rows = [row(v, cores) for v in variants if any(map(v.supports, cores))]
        columns = ["variant", "cores", "constant time", "what it is"]
        if rows:
            tables.append(Table(" ".join(family.schemes), columns, rows))
    terminal.show(tables)
    return 0


def platform_table(shown: list[Platform]) -> Table:
    rows = [[each.name, each.core, each.source, each.summary] for each in shown]
    return Table("Platforms", ["name", "core", "source", "what it is"], rows)


def row(variant: Variant, cores: list[str]) -> list[Cell]:
    supported = [core for core in cores if variant.supports(core)]
    unsafe = [core for core in supported if variant.constant_time(core) is False]
    where = "" if unsafe == supported else f" on {' '.join(unsafe)}"
    claim = f"no{where}: unsafe for secret keys" if unsafe else "claimed"
    if any(variant.constant_time(core) is None for core in supported):
        claim = UNCLAIMED
    return [variant.name, " ".join(supported), claim, variant.summary]
