"""Compare variants, or one with its stored results, on identical inputs.

Ratios are each variant over the first, or the present over the stored. Nothing is stored.
"""

import argparse
import math

from mupq.base.errors import PqmcuError, UsageError
from mupq.commands import _captions as captions
from mupq.commands import _selection as selection
from mupq.measure import benchmarking, jobs
from mupq.measure.target import Target
from mupq.measure.trials import Plan
from mupq.report import latex, markdown, terminal
from mupq.report.side_by_side import SideBySide
from mupq.report.table import Section
from mupq.results import comparison
from mupq.results.comparison import Pair
from mupq.results.record import CT_CHECK, Record


def percentage(text: str) -> float:
    value = float(text.removesuffix("%"))
    if not math.isfinite(value):
        raise ValueError(text)
    return value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", metavar="SCHEME")
    parser.add_argument(
        "variants", nargs="+", metavar="VARIANT", help="one alone is set against its stored results"
    )
    selection.add_build_arguments(parser)
    selection.add_store_argument(parser)
    parser.add_argument(
        "--fail-above",
        type=percentage,
        metavar="PERCENT",
        help="exit with 1 if an operation or a kernel is slower by more than this",
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the pairs of records")
    output.add_argument("--format", choices=("md", "csv", "latex"), help="not plain tables")
    captions.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    names = arguments.variants
    targets = [selection.target(arguments, arguments.scheme, name) for name in names]
    plan = Plan(kernels=True)
    earlier = []
    if len(names) == 1:
        names, earlier = ["stored", "now"], [stored(arguments, targets[0], plan)]
    base, *others = measured = earlier + benchmarking.measure(targets, plan)
    if benchmarking.explain([record for records in measured for record in records]):
        return 1
    sides = [list(comparison.pairs(base, other)) for other in others]
    if not all(sides):
        raise PqmcuError("the sides have no operation or kernel in common")
    pairs = [pair for side in sides for pair in side]
    warn_if_unlike(pairs)
    if arguments.json:
        terminal.show_json(
            {
                "operation": pair.operation,
                "base": pair.base.to_json(),
                "other": pair.other.to_json(),
            }
            for pair in pairs
        )
    else:
        show(arguments, SideBySide(names, sides))
    limit = arguments.fail_above
    worse = [
        f"{pair.other.variant} " * (len(sides) > 1) + pair.operation
        for pair in pairs
        if limit is not None and pair.is_worse_by(limit)
    ]
    if worse:
        jobs.stderr.print(f"FAILED: slower by more than {limit:g}%: {', '.join(worse)}")
    return 1 if worse else 0


def show(arguments: argparse.Namespace, compared: SideBySide) -> None:
    (section,) = captions.apply(arguments, [Section("Comparison", tables=compared.tables())])
    if arguments.format == "csv":
        terminal.show_page(compared.csv())
    elif arguments.format == "latex":
        terminal.show_page(latex.page([section]))
    elif arguments.format == "md":
        terminal.show_page("\n\n".join(map(markdown.table, section.tables)) + "\n")
    else:
        terminal.show(section.tables)


def stored(arguments: argparse.Namespace, target: Target, plan: Plan) -> list[Record]:
    store = selection.store(arguments)
    wanted = (
        target.platform.name,
        target.options.name,
        plan.workload,
        target.scheme,
        target.variant,
    )
    records = [record for record in store.load(target.platform.name) if record.key[:-1] == wanted]
    records = [record for record in records if record.operation != CT_CHECK]
    if not any(record.count for record in records):
        raise UsageError(
            f"{store.folder} has no results of {target} on {target.platform.name} with these "
            "flags. Run `pqmcu bench --with-kernels` first, or name a second variant"
        )
    return records


def warn_if_unlike(pairs: list[Pair]) -> None:
    causes = {"toolchain": "compiler", "flags": "flags", "method": "simulator or inputs"}
    for field, cause in causes.items():
        values = ((getattr(pair.base, field), getattr(pair.other, field)) for pair in pairs)
        if any(base and other and base != other for base, other in values):
            jobs.stderr.print(f"Note: the sides differ in their {cause}.")
