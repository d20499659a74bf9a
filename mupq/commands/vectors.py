"""Run ACVP JSON or NIST .rsp files, plain or gzipped, on a platform."""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from mupq import checking, discover, families, jobs, selection, vectorfile
from mupq.errors import UsageError
from mupq.report import outcomes
from mupq.suite import Case


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_arguments(parser)
    parser.add_argument(
        "--file",
        action="append",
        required=True,
        type=Path,
        help="repeatable; an ACVP prompt is joined with the expected results beside it",
    )
    parser.add_argument(
        "--sample",
        type=selection.count,
        metavar="N",
        help="run only N evenly spaced cases of each file and scheme",
    )
    parser.add_argument("--json", action="store_true", help="print each outcome, not a table")


def run(arguments: argparse.Namespace) -> int:
    selected = selection.targets(arguments)
    schemes = {target.scheme for target in selected}
    cases: dict[str, list[Case[Any]]] = defaultdict(list)
    left_out: Counter[str] = Counter()
    for path in arguments.file:
        found = read_cases(path)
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


def read_cases(path: Path) -> dict[str, list[Case[Any]]]:
    """By scheme."""
    file = vectorfile.read(path)
    found = defaultdict(list)
    for name in discover.module_names(families.__name__):
        for case in families.load(name).cases(file):
            found[case.scheme].append(case)
    if not found:
        title = f" ('{file.title[:60]}')" if file.title else ""
        raise vectorfile.VectorError(f"{path}{title} is for no scheme that pqmcu has")
    return found


def sample(cases: list[Case[Any]], count: int | None) -> list[Case[Any]]:
    if count is None or count >= len(cases):
        return cases
    return [cases[index * len(cases) // count] for index in range(count)]
