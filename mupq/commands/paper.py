"""Regenerate the papers' tables in papers.md, each published figure beside ours.

Whatever is missing from the stored results, or stale, is measured first.
"""

import argparse
from collections.abc import Callable

from mupq import catalog, platforms
from mupq.base import files
from mupq.base.errors import UsageError, refuse_unknown, unknown
from mupq.commands import _captions as captions
from mupq.commands import _selection as selection
from mupq.measure import benchmarking, jobs
from mupq.paper import document
from mupq.paper.lab import Lab
from mupq.report import html, latex, markdown, pages, terminal
from mupq.report.table import Section

FORMATS: dict[str, Callable[[list[Section]], str]] = {
    "md": lambda sections: markdown.page(document.TITLE, sections),
    "latex": latex.page,
    "html": lambda sections: html.page(document.TITLE, sections),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "papers", nargs="*", metavar="PAPER", help=f"{', '.join(document.names())} (default: all)"
    )
    parser.add_argument(
        "--table",
        action="append",
        default=[],
        metavar="N",
        help="only this one, of the first paper that has it (repeatable)",
    )
    parser.add_argument(
        "--variant",
        action="append",
        default=[],
        help="add its rows to each table where it applies (repeatable)",
    )
    selection.add_extra_argument(parser)
    parser.add_argument("-p", "--platform", help="a board to use for its core's tables")
    parser.add_argument("-u", "--uart", metavar="PORT", help=selection.PORT_HELP)
    parser.add_argument("--stored", action="store_true", help="measure nothing")
    parser.add_argument("--format", choices=FORMATS, help="print this, not plain tables")
    captions.add_arguments(parser)
    selection.add_store_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    wanted = chosen_tables(arguments.papers, arguments.table)
    added = list(dict.fromkeys(arguments.variant))
    check_variants(added, catalog.load(arguments.extra))
    board = platforms.load(arguments.platform) if arguments.platform else None
    if board and board.counts == "nothing":
        raise UsageError(f"{board.name} measures nothing. Name a board with -p, or leave it out")
    store = selection.store(arguments)
    store.prepare()
    lab = Lab(store, not arguments.stored, board, arguments.uart, added, arguments.extra)
    chosen = {name: document.part(name, lab, only) for name, only in wanted.items()}
    if unplaced := [name for name in added if name not in lab.placed]:
        if benchmarking.explain(lab.problems):
            return 1
        lacks = "has no stored figure for" if arguments.stored else "applies to none of"
        raise UsageError(f"variant '{unplaced[0]}' {lacks} the chosen tables")

    # The page always has every table; the others' figures are taken as they are stored.
    archive = Lab(store, live=False, board=board, added=added)
    whole = {} if arguments.table else chosen
    parts = [whole.get(name) or document.part(name, archive) for name in document.names()]
    with files.locked(store.folder):
        pages.regenerate(store.pages / "papers.md", document.page(parts, added))

    parts = list(chosen.values())
    shown = [each.section for each in parts] if arguments.table else document.with_summary(parts)
    shown = captions.apply(arguments, shown)
    if arguments.format:
        terminal.show_page(FORMATS[arguments.format](shown))
    else:
        terminal.show_sections(shown)
    return benchmarking.explain(lab.problems)


def chosen_tables(papers: list[str], tables: list[str]) -> dict[str, list[str]]:
    """By paper. An empty list stands for all of its tables."""
    known = document.names()
    refuse_unknown("paper", papers, known)
    has = {name: document.tables(name) for name in papers or known}
    wanted: dict[str, list[str]] = {} if tables else {name: [] for name in has}
    for table in tables:
        owners = [name for name in has if table in has[name]]
        if not owners:
            listed = "; ".join(f"{name} has {', '.join(keys)}" for name, keys in has.items())
            raise UsageError(f"there is no table '{table}': {listed}")
        wanted.setdefault(owners[0], []).append(table)
        for other in owners[1:]:
            jobs.stderr.print(f"Table {table} is that of {owners[0]}. Name {other} to get its own")
    return wanted


def check_variants(names: list[str], known: catalog.Catalog) -> None:
    variants = sorted({variant.name for variant in known.variants})
    for name in names:
        if name not in variants:
            known.refuse_unusable(name)
            raise UsageError(unknown("variant", name, variants))
