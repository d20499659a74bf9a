"""Regenerate the pages of the stored results, or print those in another format."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from mupq.base import files
from mupq.base.errors import UsageError, unknown
from mupq.commands import _captions as captions
from mupq.commands import _selection as selection
from mupq.measure import jobs
from mupq.report import (
    advice,
    baseline,
    csv,
    excerpts,
    html,
    latex,
    markdown,
    pages,
    pdf,
    plot,
    pqm4,
    terminal,
)
from mupq.report.figures import Group
from mupq.report.table import Section
from mupq.results.record import CT_CHECK, Record


def only_group(found: list[Group]) -> Group:
    """For formats that have no way to say which platform, build or workload a row is from."""
    if not found:
        raise UsageError("there are only verdicts, and no figures. Run `pqmcu bench` first")
    if len(found) != 1:
        titles = "; ".join(group.title for group in found)
        raise UsageError(f"this format holds one of: {titles}. Use -p, --build and --workload")
    return found[0]


def first_plot(found: list[Group], memory: plot.Memory, panel: int = plot.ON_SCREEN) -> str:
    for _, svg in pages.plots(only_group(found), memory, panel):
        return svg
    raise UsageError(f"there are no results of whole operations to plot against {memory.name}")


DOCUMENTS: dict[str, Callable[[Sequence[Section]], str]] = {
    "md": lambda sections: markdown.page(pages.TITLE, sections),
    "latex": latex.page,
    "html": lambda sections: html.page(pages.TITLE, sections),
}
OF_ONE_GROUP: dict[str, Callable[[list[Group]], str]] = {
    "svg": lambda found: first_plot(found, plot.RAM),
    "svg-flash": lambda found: first_plot(found, plot.FLASH),
    "pqm4-md": lambda found: pqm4.markdown_page(only_group(found)),
    "pqm4-csv": lambda found: pqm4.csv_page(only_group(found)),
}
FORMATS = [*DOCUMENTS, "csv", *OF_ONE_GROUP]
"""Those that are text."""
PDFS = {"pdf": plot.RAM, "pdf-flash": plot.FLASH}
SHAPING = ("table", "baseline", "caption", "label")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", nargs="*", metavar="SCHEME", help="default: all")
    parser.add_argument(
        "--format", choices=[*FORMATS, *PDFS], help="print this, and leave the pages alone"
    )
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
    parser.add_argument(
        "--table", action="append", choices=pages.TABLES, help="only this kind (repeatable)"
    )
    parser.add_argument("--baseline", metavar="VARIANT", help="give each figure's ratio to its")
    captions.add_arguments(parser)
    selection.add_store_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    store = selection.store(arguments)
    stored = store.load()
    if not stored:
        raise UsageError(f"there are no results in {store.folder}. Run `pqmcu bench` first")
    fields = ("platform", "scheme", "variant", "build", "workload")
    wanted = {field: names for field in fields if (names := getattr(arguments, field))}
    shaping = [flag for flag in SHAPING if getattr(arguments, flag)]
    if not (arguments.format or arguments.output or wanted or shaping):
        if not pages.write(store):
            return UsageError.exit_status
        excerpts.write(store)
        jobs.stderr.print(f"Wrote {store.pages / 'benchmarks.md'} and the pages that it links to")
        return 0
    layout = arguments.format or "md"
    for flag in shaping:
        if layout not in DOCUMENTS and (layout, flag) != ("csv", "baseline"):
            raise UsageError(f"--{flag} does not apply to the format {layout}")
    if layout in PDFS and not arguments.output:
        raise UsageError("a PDF is not printed. Name its file with --output")
    if arguments.baseline:
        select(stored, wanted | {"variant": [arguments.baseline]})  # refuses one that is not there
        if arguments.variant:
            wanted["variant"] = [arguments.baseline, *arguments.variant]
    chosen = select(stored, wanted)
    found = pages.groups(chosen, store)
    if layout in PDFS:
        files.write(arguments.output, pdf.of(first_plot(found, PDFS[layout], plot.IN_PRINT)))
        return 0
    if layout in DOCUMENTS:
        page = DOCUMENTS[layout](sections(arguments, found, is_shaped=bool(shaping)))
    elif layout == "csv":
        page = csv.page(chosen, found, arguments.baseline)
    else:
        page = OF_ONE_GROUP[layout](found)
    if arguments.output:
        files.write(arguments.output, page)
    else:
        terminal.show_page(page)
    return 0


def sections(arguments: argparse.Namespace, found: list[Group], is_shaped: bool) -> list[Section]:
    """Tables that are shaped for a paper come without the advice."""
    kinds = arguments.table or pages.TABLES
    made = [pages.section(group, kinds, with_plots=arguments.format == "html") for group in found]
    if not is_shaped:
        return [*advice.sections([r for rows in advice.lines(found).values() for r in rows]), *made]
    made = [section for section in made if section.tables]
    if not made:
        raise UsageError("the chosen results have no figures for such a table")
    if variant := arguments.baseline:
        made = [replace(s, tables=[baseline.against(variant, t) for t in s.tables]) for s in made]
    return captions.apply(arguments, made)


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
