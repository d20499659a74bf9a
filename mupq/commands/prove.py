"""Prove, on the machine code that is timed, that the kernels are right for every input."""

import argparse
from collections.abc import Sequence
from dataclasses import asdict

from mupq.commands import _selection as selection
from mupq.measure import jobs
from mupq.measure.target import Target
from mupq.prove import check
from mupq.prove.check import Finding, Verdict
from mupq.prove.claims import Call
from mupq.prove.standing import NOT_PROVED, PROVED, REFUTED, Proofs
from mupq.report import pages, terminal
from mupq.report.table import Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_arguments(parser)
    selection.add_store_argument(parser)
    parser.add_argument(
        "--kernel",
        action="append",
        default=[],
        help="only these, as in 'ring_*'; stores nothing",
    )
    parser.add_argument("--resume", action="store_true", help="skip what is stored as proved")
    parser.add_argument("--json", action="store_true", help="print each verdict, not a table")


def run(arguments: argparse.Namespace) -> int:
    targets = selection.targets(arguments)
    store = selection.store(arguments)
    store.prepare()
    stored = Proofs(store.proofs())

    def prove_and_save(target: Target) -> Verdict:
        if arguments.resume and (verdict := check.recall(target, stored)):
            return verdict
        verdict = check.check(target, arguments.kernel)
        if not arguments.kernel and (record := verdict.record()):
            store.save([record])
        return verdict

    verdicts = jobs.run("Proving", targets, prove_and_save)
    if not arguments.kernel and any(verdict.image for verdict in verdicts):
        pages.write(store)
    if arguments.json:
        terminal.show_json(map(_as_json, verdicts))
    else:
        if len(verdicts) == 1 and verdicts[0].findings:
            terminal.show([_kernels(verdicts[0])])
        for verdict in verdicts:
            _explain(verdict)
        terminal.show([_summary(verdicts)])
    return 0 if all(verdict.word == PROVED for verdict in verdicts) else 1


def _as_json(verdict: Verdict) -> dict[str, object]:
    target = verdict.target
    return {
        **target.names,
        "build": target.options.name,
        "fingerprint": verdict.image and verdict.image.fingerprint,
        "verdict": verdict.word,
        "kernels": [_finding_as_json(finding) for finding in verdict.findings],
        "only_tested": verdict.glue,
        "detail": verdict.detail or None,
    }


def _finding_as_json(finding: Finding) -> dict[str, object]:
    return {
        "kernel": finding.kernel,
        "verdict": finding.verdict,
        "claim": finding.claim or None,
        "reason": finding.reason or None,
        "place": finding.place and asdict(finding.place),
        "input": finding.failing and _call_as_json(finding.failing),
    }


def _call_as_json(call: Call) -> dict[str, object]:
    memory = [{"address": address, "hex": data.hex()} for address, data in call.memory.items()]
    return {"function": call.function, "arguments": call.arguments, "memory": memory}


def _explain(verdict: Verdict) -> None:
    for finding in verdict.findings:
        if finding.verdict != PROVED:
            print(f"{verdict.target}: {finding.kernel} is {finding.verdict}: {finding.reason}")
        if finding.place:
            print(f"    {finding.place}")
        if finding.failing:
            print("    --json has the input that fails")
    if verdict.detail:
        print(f"{verdict.target}: {NOT_PROVED}: {verdict.detail}")


def _kernels(verdict: Verdict) -> Table:
    rows = [[each.kernel, each.claim, each.verdict] for each in verdict.findings]
    note = f"{len(verdict.glue)} other functions, such as the flows, are only tested: see --json."
    columns, notes = ["kernel", "claim", "verdict"], [note] * bool(verdict.glue)
    return Table(f"The kernels of {verdict.target}", columns, rows, notes)


def _summary(verdicts: Sequence[Verdict]) -> Table:
    first, words = verdicts[0].target, (PROVED, NOT_PROVED, REFUTED)
    return Table(
        f"Proofs on {first.platform.name}, {first.options.name} build",
        ["scheme", "variant", *words, "verdict"],
        [
            [
                each.target.scheme,
                each.target.variant,
                *(sum(finding.verdict == word for finding in each.findings) for word in words),
                each.word,
            ]
            for each in verdicts
        ],
    )
