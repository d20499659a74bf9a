"""Show exactly where the cycles go, by function or by instruction, and the deepest stack."""

import argparse
from pathlib import Path

from mupq.base import files
from mupq.base.errors import DoesNotFit, PqmcuError, UsageError, refuse_unknown
from mupq.build import disassembly
from mupq.commands import _selection as selection
from mupq.device.profile import Profile
from mupq.measure import jobs
from mupq.measure.target import Target
from mupq.measure.trials import Oracle, Plan
from mupq.report import speedscope, terminal
from mupq.report.table import Cell, Table, percent

Profiled = tuple[Target, str, Profile]
"""With the operation in the middle."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_arguments(parser)
    parser.add_argument(
        "--operation",
        action="append",
        default=[],
        help="an operation or a kernel (repeatable; default: the whole operations)",
    )
    parser.add_argument(
        "--top",
        type=selection.count,
        default=15,
        metavar="N",
        help="list N functions, and the rest as one row (default: %(default)s)",
    )
    parser.add_argument("--function", metavar="NAME", help="show its cycles by instruction")
    parser.add_argument("--speedscope", type=Path, metavar="FILE", help="write a flame graph")
    parser.add_argument("--json", action="store_true", help="print every function, not tables")


def run(arguments: argparse.Namespace) -> int:
    targets = selection.targets(arguments)
    if not targets[0].platform.can_profile:
        raise UsageError(f"{arguments.platform} cannot profile. Use a simulator, such as sim-m3")
    oracle = Oracle(Plan(kernels=bool(arguments.operation)))
    outcomes = jobs.run("Profiling", targets, lambda t: collect(oracle, t, arguments.operation))
    profiled = [each for outcome in outcomes for each in outcome]
    if not profiled:
        raise PqmcuError("nothing could be profiled")
    if arguments.speedscope:
        files.write(arguments.speedscope, speedscope.page({title(p): p[2] for p in profiled}))
    if arguments.json:
        terminal.show_json(map(as_json, profiled))
    elif arguments.function:
        terminal.show(listings(profiled, arguments.function))
    else:
        terminal.show(functions(each, arguments.top) for each in profiled)
    return 0


def collect(oracle: Oracle, target: Target, operations: list[str]) -> list[Profiled]:
    trials = oracle.trials(target)
    profiled = []
    with target.open(profile=True) as api:
        offered = [name for name in trials if name in (*target.suite.operations, *api.kernels)]
        for name in operations or offered:
            refuse_unknown(f"operation of {target}", [name], offered)
            try:
                costs = (trial.run(api).cost for trial in trials[name])
                profiled.append((target, name, Profile.of(costs, target.image.prefix)))
            except DoesNotFit as error:
                jobs.stderr.print(f"{target}: {error}")
    return profiled


def title(profiled: Profiled) -> str:
    target, operation, profile = profiled
    return f"{target} {operation} on {target.platform.name}, {profile.runs} runs added up"


def functions(profiled: Profiled, top: int) -> Table:
    profile = profiled[2]
    total, inclusive, ranked = profile.total, profile.inclusive(), profile.own().most_common()

    def own_cells(functions: list[tuple[str, int]]) -> list[Cell]:
        own = sum(cycles for _, cycles in functions)
        stalls = sum(profile.stalls[name] for name, _ in functions)
        return [own, percent(own, total), stalls if profile.stalls else None]

    rows: list[list[Cell]] = [
        [name, *own_cells([(name, own)]), inclusive[name], profile.calls[name]]
        for name, own in ranked[:top]
    ]
    if rest := ranked[top:]:
        rows.append([f"({len(rest)} more)", *own_cells(rest), None, None])
    rows.append(["(total)", *own_cells(ranked), None, None])
    depth, path = profile.deepest
    notes = [f"Simulated {profiled[0].platform.counts}; {round(total / profile.runs):,} a run."]
    if profile.stalls:
        notes.append("Stalls are the self cycles spent waiting for flash, or for code in RAM.")
    if path:
        notes.append(f"Deepest stack: {depth:,} bytes, in {' > '.join(path)}")
    columns = ["function", "self", "share", "stalls", "inclusive", "calls"]
    return Table(title(profiled), columns, rows, notes).without_empty_columns()


def listings(profiled: list[Profiled], function: str) -> list[Table]:
    called = sorted({name for _, _, profile in profiled for name in profile.own()})
    refuse_unknown("function", [function], called)
    return [listing(each, function) for each in profiled if function in each[2].own()]


def listing(profiled: Profiled, function: str) -> Table:
    target, _, profile = profiled
    rows: list[list[Cell]] = [
        [f"{at:08x}", profile.address_cycles[at] or None, profile.executions[at] or None, text]
        for at, text in disassembly.instructions(target.image, function)
    ]
    unit = target.platform.counts
    notes = [f"{profile.own()[function]:,} simulated {unit} in {profile.calls[function]:,} calls."]
    columns = ["address", unit, "executions", "instruction"]
    return Table(f"{function} in {title(profiled)}", columns, rows, notes)


def as_json(profiled: Profiled) -> dict[str, object]:
    target, operation, profile = profiled
    inclusive = profile.inclusive()
    return {
        **target.names,
        "operation": operation,
        "runs": profile.runs,
        target.platform.counts: profile.total,
        "functions": [
            {
                "name": name,
                "self": own,
                "inclusive": inclusive[name],
                "calls": profile.calls[name],
                "stalls": profile.stalls[name],
            }
            for name, own in profile.own().most_common()
        ],
        "deepest": {"bytes": profile.deepest[0], "path": profile.deepest[1]},
    }
