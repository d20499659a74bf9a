"""Measure speed, stack, hashing share and size; store them, and regenerate benchmarks.md."""

import argparse

from mupq import benchmarking, selection
from mupq.errors import UsageError
from mupq.report import figures, pages, terminal
from mupq.trials import Plan


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_arguments(parser)
    selection.add_store_argument(parser)
    parser.add_argument(
        "-i",
        "--iterations",
        type=selection.count,
        metavar="N",
        help="time N seeded random inputs, not the representative workload",
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--kernels", action="store_true", help="time kernels, not whole operations")
    which.add_argument("--with-kernels", action="store_true", help="time kernels as well")
    parser.add_argument(
        "--model", action="store_true", help="on sim-aarch64, model whole operations too (slow)"
    )
    parser.add_argument("--resume", action="store_true", help="keep results that are still current")
    parser.add_argument("--json", action="store_true", help="print the records, not tables")
    parser.add_argument("--nohashing", action="store_true", help="do not measure the hashing share")
    for what in ("speed", "stack", "size"):
        parser.add_argument(f"--no{what}", action="store_true", help=f"do not print the {what}")


def run(arguments: argparse.Namespace) -> int:
    store = selection.store(arguments)
    plan = Plan(
        operations=not arguments.kernels,
        kernels=arguments.kernels or arguments.with_kernels,
        iterations=arguments.iterations,
        hashing=not arguments.nohashing,
        model=arguments.model,
    )
    measured = benchmarking.measure(selection.targets(arguments), plan, store, arguments.resume)
    records = [record for each in measured for record in each]
    if not records:
        raise UsageError("the selection has no kernels to time: a drop-in offers only operations")
    pages.write(store)
    if arguments.json:
        terminal.show_json(record.to_json() for record in records)
    else:
        for group in figures.groups(records):
            if not arguments.nospeed:
                terminal.show(
                    figures.speed(group) + figures.expansions(group) + figures.kernels(group)
                )
            terminal.show(figures.memory(group, not arguments.nostack, not arguments.nosize))
            if not arguments.nohashing:
                terminal.show(figures.shares(group))
    return benchmarking.explain(records)
