"""The flags that name tables for a paper."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from mupq.report.table import Section, Table


def label(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9:._-]+", text):
        raise argparse.ArgumentTypeError(f"'{text}' may hold only letters, digits and : . _ -")
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--caption", metavar="TEXT", help="the table's title; of several, it precedes each title"
    )
    parser.add_argument(
        "--label", type=label, help="for LaTeX's \\ref; further tables get LABEL-2 and so on"
    )


def apply(arguments: argparse.Namespace, sections: Sequence[Section]) -> list[Section]:
    caption, numbers = arguments.caption, count(1)
    is_alone = sum(len(section.tables) for section in sections) == 1

    def named(table: Table) -> Table:
        number = next(numbers)
        if caption:
            title = caption if is_alone else f"{caption.removesuffix('.')}. {table.title}"
            table = replace(table, title=title)
        if arguments.label:
            table = replace(table, label=arguments.label + f"-{number}" * (number > 1))
        return table

    return [replace(section, tables=list(map(named, section.tables))) for section in sections]
