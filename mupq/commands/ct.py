"""Follow secrets through the compiled code, and report where they steer its timing."""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from mupq.base.errors import PqmcuError, UsageError
from mupq.commands import _selection as selection
from mupq.ct import check
from mupq.ct.check import Verdict
from mupq.ct.coverage import Gap
from mupq.ct.standing import Verdicts
from mupq.measure import jobs
from mupq.measure.target import Target
from mupq.report import pages, terminal
from mupq.report.table import Table
from mupq.results.record import FAILED, OK

SHOWN_FINDINGS = 20
SHOWN_FILES = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_arguments(parser)
    selection.add_store_argument(parser)
    parser.add_argument(
        "--all", action="store_true", help="also the variants that do not claim constant time"
    )
    parser.add_argument(
        "--resume", action="store_true", help="skip what is stored as clean already"
    )
    parser.add_argument("--json", action="store_true", help="print each verdict, not a table")


def run(arguments: argparse.Namespace) -> int:
    targets = _targets(arguments)
    store = selection.store(arguments)
    store.prepare()
    stored = Verdicts(store.load())

    def check_and_save(target: Target) -> Verdict:
        if arguments.resume and (verdict := check.recall(target, stored)):
            return verdict
        verdict = check.check(target)
        if record := verdict.record():
            store.save([record])
        return verdict

    verdicts = jobs.run("Checking", targets, check_and_save)
    if checked := any(verdict.covered for verdict in verdicts):
        pages.write(store)
    if arguments.json:
        terminal.show_json(map(_as_json, verdicts))
    else:
        for verdict in verdicts:
            _explain(verdict)
        terminal.show([_summary(verdicts)])
    if not checked:
        raise PqmcuError("nothing could be checked")
    return 1 if any(verdict.status == FAILED for verdict in verdicts) else 0


def _targets(arguments: argparse.Namespace) -> list[Target]:
    selected = selection.targets(arguments)
    check.require_checkable(selected[0].platform)
    secret = [target for target in selected if check.has_secrets(target)]
    if not secret:
        raise UsageError("the chosen schemes only verify, so they have no secrets to follow")
    if arguments.all or arguments.variant:
        return secret
    claiming = [target for target in secret if check.claims_constant_time(target)]
    if not claiming:
        raise UsageError("no chosen variant claims constant time. Check them anyway with --all")
    if others := sorted({target.variant for target in secret if target not in claiming}):
        jobs.stderr.print(f"Left out, as they make no claim (see --all): {', '.join(others)}")
    return claiming


def _as_json(verdict: Verdict) -> dict[str, object]:
    target = verdict.target
    return {
        **target.names,
        "build": target.options.name,
        "status": verdict.status,
        "operations": verdict.covered,
        "findings": [asdict(finding) for finding in verdict.findings],
        "coverage": verdict.coverage,
        "coverage_with_libraries": verdict.coverage_with_libraries,
        "not_run": [asdict(gap) for gap in verdict.gaps],
        "detail": verdict.detail or None,
    }


def _explain(verdict: Verdict) -> None:
    for finding in verdict.findings[:SHOWN_FINDINGS]:
        times = f" and {finding.instructions - 1} more" if finding.instructions > 1 else ""
        where = f"{finding.place}, at {finding.pc:#x}{times}"
        print(f"{verdict.target}: secret {finding.kind} in {where}")
        for caller in finding.callers:
            print(f"    from {caller}")
    if len(verdict.findings) > SHOWN_FINDINGS:
        print(f"{verdict.target}: {len(verdict.findings) - SHOWN_FINDINGS} more; --json has all")
    if verdict.findings:
        print()
    _list_gaps(verdict)
    if verdict.detail:
        jobs.stderr.print(f"{verdict.target}: {verdict.detail}")


def _list_gaps(verdict: Verdict) -> None:
    """The files with the most instructions that did not run come first."""
    files: defaultdict[str, list[Gap]] = defaultdict(list)
    for gap in verdict.gaps:
        if not gap.in_library:
            files[gap.place.file or gap.place.function].append(gap)
    ranked = sorted(files, key=lambda file: -sum(gap.instructions for gap in files[file]))
    for file in ranked[:SHOWN_FILES]:
        lines = sorted({gap.place.line for gap in files[file] if gap.place.line})
        print(
            f"{verdict.target}: not all ran in {file}{':' * bool(lines)}{','.join(map(str, lines))}"
        )
    if len(ranked) > SHOWN_FILES:
        print(f"{verdict.target}: and in {len(ranked) - SHOWN_FILES} more files; --json has all")


def _word(verdict: Verdict) -> str:
    if verdict.covered:
        return "clean" if verdict.status == OK else "LEAKS"
    return "FAILED" if verdict.status == FAILED else "does not fit"


def _summary(verdicts: Sequence[Verdict]) -> Table:
    first = verdicts[0].target
    return Table(
        f"Constant time on {first.platform.name}, {first.options.name} build",
        ["scheme", "variant", "operations", "findings", "verdict", "coverage"],
        [
            [
                each.target.scheme,
                each.target.variant,
                ", ".join(each.covered),
                len(each.findings) if each.covered else None,
                _word(each),
                None if each.coverage is None else f"{each.coverage:.2%}",
            ]
            for each in verdicts
        ],
    )
