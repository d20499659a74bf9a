"""Regenerate benchmarks.md from the stored results, or print them in another format."""

import argparse
from collections.abc import Callable
from pathlib import Path

from mupq import files, jobs, selection
from mupq.errors import UsageError, unknown
from mupq.record import CT_CHECK, Record
from mupq.report import csv, html, latex, markdown, pages, pqm4
from mupq.report.figures import Group


def only_group(records: list[Record]) -> Group:
    """For formats that have no way to say which platform, build or workload a row is from."""
    found = pages.groups(records)
    if len(found) != 1:
        titles = "; ".join(group.title for group in found)
        raise UsageError(f"this format holds one of: {titles}. Use -p, --build and --workload")
    return found[0]


def first_plot(records: list[Record]) -> str:
    if plots := pages.plots(only_group(records)):
        return next(iter(plots.values()))
    raise UsageError("there are no results of whole operations to plot")


FORMATS: dict[str, Callable[[list[Record]], str]] = {
    "md": lambda records: markdown.page(pages.TITLE, pages.sections(records)),
    "csv": csv.page,
    "latex": lambda records: latex.page(pages.sections(records)),
    "html": lambda records: html.page(pages.TITLE, pages.sections(records)),
    "svg": first_plot,
    "pqm4-md": lambda records: pqm4.markdown_page(only_group(records)),
    "pqm4-csv": lambda records: pqm4.csv_page(only_group(records)),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", nargs="*", metavar="SCHEME", help="default: all")
    parser.add_argument("--format", choices=FORMATS, help="print this, and leave the pages alone")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write there, do not print")
    for flags, example in (
        (["-p", "--platform"], "sim-m3"),
        (["--variant"], "ref"),
        (["--build"], "speed or size-lto"),
        (["--workload"], "representative or random-100"),
    ):
        parser.add_argument(
            *flags, action="append", default=[], help=f"only this, such as {example} (repeatable)"
        )
    selection.add_store_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    store = selection.store(arguments)
    stored = store.load()
    if not stored:
        raise UsageError(f"there are no results in {store.folder}. Run `pqmcu bench` first")
    fields = ("platform", "scheme", "variant", "build", "workload")
    wanted = {field: names for field in fields if (names := getattr(arguments, field))}
    if not (arguments.format or arguments.output or wanted):
        pages.write(store)
        jobs.stderr.print(f"Wrote {store.pages / 'benchmarks.md'}")
        return 0
    page = FORMATS[arguments.format or "md"](select(stored, wanted))
    if arguments.output:
        files.write(arguments.output, page)
    else:
        print(page, end="")
    return 0


def select(stored: list[Record], wanted: dict[str, list[str]]) -> list[Record]:
    for field, names in wanted.items():
        known = sorted({getattr(record, field) for record in stored})
        for name in names:
            if name not in known:
                raise UsageError("in the stored results, " + unknown(field, name, known))

    def matches(record: Record, field: str) -> bool:
        holds_for_all = record.operation == CT_CHECK and field == "workload"
        return holds_for_all or getattr(record, field) in wanted[field]

    chosen = [record for record in stored if all(matches(record, field) for field in wanted)]
    if not chosen:
        raise UsageError("no stored result matches all of that")
    return chosen
