"""Run ACVP JSON or NIST .rsp files, plain or gzipped, on a platform."""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any

from mupq import families
from mupq.base import discover
from mupq.base.errors import UsageError
from mupq.commands import _selection as selection
from mupq.measure import checking, jobs
from mupq.measure.target import Reference, Target
from mupq.report import outcomes
from mupq.suite import Case, vectorfile

SCHEME = r"[a-z0-9-]+"

ByScheme = dict[str, list[Case[Any]]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_arguments(parser)
    parser.add_argument(
        "--file",
        action="append",
        required=True,
        type=Path,
        help="files, or folders of one ACVP set; a prompt is joined with its expected results",
    )
    parser.add_argument(
        "--sample",
        type=selection.count,
        metavar="N",
        help="run only N evenly spaced cases of each file and scheme",
    )
    parser.add_argument("--json", action="store_true", help="print each outcome, not a table")


def run(arguments: argparse.Namespace) -> int:
    # The shell expands `--file *.rsp` to words that stand where schemes do.
    more = [w for w in arguments.schemes if not re.fullmatch(SCHEME, w) and Path(w).exists()]
    arguments.schemes = [word for word in arguments.schemes if word not in more]
    selected = selection.targets(arguments)
    schemes = {target.scheme for target in selected}
    cases: ByScheme = defaultdict(list)
    by_file, left_out = read_cases([*arguments.file, *map(Path, more)], selected)
    for path, found in by_file.items():
        if not schemes & found.keys():
            raise UsageError(f"{path} has no case for the selection, only for {', '.join(found)}")
        for scheme, all_cases in found.items():
            if scheme in schemes:
                taken = sample(all_cases, arguments.sample)
                cases[scheme] += (replace(case, name=f"{path}: {case.name}") for case in taken)
                left_out["not in the sample"] += len(all_cases) - len(taken)
            else:
                left_out[f"{scheme} is not selected"] += len(all_cases)
    for reason, count in (+left_out).items():
        jobs.stderr.print(f"{count} cases skipped: {reason}")
    targets = [target for target in selected if target.scheme in cases]
    results = jobs.run("Checking", targets, lambda t: checking.run_cases(t, cases[t.scheme]))
    return outcomes.conclude(f"Vectors on {arguments.platform}", targets, results, arguments.json)


def read_cases(
    paths: Sequence[Path], selected: Sequence[Target] = ()
) -> tuple[dict[Path, ByScheme], Counter[str]]:
    """The cases of each file, and how many are left out because they are for other algorithms.

    What no family claims goes to the selected schemes that are known only from drop-ins.
    """
    strangers = {t.scheme: t.suite for t in selected if not t.implementation.family.has_reference}
    suites = [families.load(name) for name in discover.module_names(families.__name__)]
    if strangers and all(target.scheme in strangers for target in selected):
        suites = []  # a family would claim any file with keys of its own lengths
    found: dict[Path, ByScheme] = defaultdict(lambda: defaultdict(list))
    foreign = []
    for file in vectorfile.read(paths, open_reference):
        cases = [case for suite in suites for case in suite.cases(file)]
        cases = cases or [case for suite in strangers.values() for case in suite.cases(file)]
        for case in cases:
            found[file.path][case.scheme].append(case)
        if not cases:
            foreign.append(file)
    left_out: Counter[str] = Counter()
    for file in foreign:
        title = f" ('{vectorfile.brief(file.title)}')" if file.title else ""
        if file.path not in found:
            raise vectorfile.VectorError(f"{file.path}{title} is for no scheme that pqmcu has")
        left_out[f"a set{title} of {file.path} is for no scheme that pqmcu has"] += len(
            file.entries
        )
    return found, left_out


def open_reference(scheme: str) -> AbstractContextManager[Any]:
    return Reference.of(scheme).open()


def sample(cases: list[Case[Any]], count: int | None) -> list[Case[Any]]:
    if count is None or count >= len(cases):
        return cases
    return [cases[index * len(cases) // count] for index in range(count)]
