"""List the platforms, schemes and variants."""

import argparse

from mupq import catalog, platforms
from mupq.catalog import Variant
from mupq.commands import _selection as selection
from mupq.ct.standing import CLAIMED, UNCHECKED, UNSAFE, Verdicts
from mupq.measure import jobs
from mupq.platforms import Platform
from mupq.report import terminal
from mupq.report.table import Cell, Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-p", "--platform", help="list only what runs there")
    selection.add_extra_argument(parser)
    selection.add_store_argument(parser)
    parser.add_argument("--json", action="store_true", help="print one object for each image")
    parser.add_argument(
        "--simulators", action="store_true", help="print just the simulators' names"
    )


def run(arguments: argparse.Namespace) -> int:
    names = [arguments.platform] if arguments.platform else platforms.names()
    shown = [platforms.load(name) for name in names]
    if arguments.simulators:
        print("\n".join(each.name for each in platforms.simulators() if each in shown))
        return 0
    known = catalog.load(arguments.extra)
    for note in known.notes(known.variants, all_wanted=True):
        jobs.stderr.print(note)
    cores = sorted({platform.core for platform in shown})
    verdicts = Verdicts.on(cores, selection.store(arguments))
    if arguments.json:
        terminal.show_json(
            {
                "platform": platform.name,
                "scheme": each.scheme,
                "variant": each.variant.name,
                "constant_time": {CLAIMED: True, UNSAFE: False}.get(
                    verdicts.of_variant(each.variant, each.scheme, platform.core)
                ),
            }
            for platform in shown
            for each in known.implementations
            if each.variant.supports(platform.core)
        )
        return 0
    tables = [platform_table(shown)]
    for family in known.families:
        variants = [variant for variant in known.variants if variant.family == family]
        rows = [row(v, cores, verdicts) for v in variants if any(map(v.supports, cores))]
        columns = ["variant", "cores", "constant time", "what it is"]
        if rows:
            tables.append(Table(" ".join(family.schemes), columns, rows))
    terminal.show(tables)
    return 0


def platform_table(shown: list[Platform]) -> Table:
    rows = [[each.name, each.core, each.source, each.summary] for each in shown]
    return Table("Platforms", ["name", "core", "source", "what it is"], rows)


def row(variant: Variant, cores: list[str], verdicts: Verdicts) -> list[Cell]:
    supported = [core for core in cores if variant.supports(core)]
    words = {
        core: {verdicts.of_variant(variant, scheme, core) for scheme in variant.schemes}
        for core in supported
    }

    def where(word: str) -> str | None:
        some = [core for core in supported if word in words[core]]
        return None if not some else "" if some == supported else f" on {' '.join(some)}"

    said = []
    if (place := where(UNSAFE)) is not None:
        said.append(UNSAFE.replace(":", f"{place}:"))
    if (place := where(UNCHECKED)) is not None:
        said.append(UNCHECKED + place)
    return [variant.name, " ".join(supported), "; ".join(said) or CLAIMED, variant.summary]
