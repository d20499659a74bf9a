"""Tables 1 and 3 of Kim, Song, Youn and Seo, and what each of their techniques contributes."""

from collections.abc import Sequence

from mupq.families.dilithium import ablations
from mupq.paper import aarch64_parts as parts
from mupq.paper.claims import Claim, Reproduction
from mupq.paper.lab import SIGNING, Lab, Measured, Published
from mupq.report.table import Cell, Figure, Table, percent, ratio

PAPER = "armv8"
LEFT_OUT = [
    "Table 2 quotes the architecture's manuals, and Table 3's rows for Falcon quote other work.",
    'The paper\'s "cycles" look like timer ticks, since they imply about seven instructions a '
    "cycle, so only its shares and ratios are used. No model of its Carmel core exists.",
]

SCHEMES = ("dilithium2", "dilithium3", "dilithium5")
VARIANTS = ("neon-interleaved", "neon")
TECHNIQUES = {
    "layered": "NEON, a layer at a time",
    "merged": "+ merging",
    "held": "+ holding",
    "interleaved": "+ interleaving",
}


def units(measured: Measured) -> list[str]:
    models = measured.platform.models
    return ["instructions", *models] if models else ["cycles"]


def heading(unit: str) -> str:
    return unit if unit in ("instructions", "cycles") else f"{unit} model"


def cost(measured: Measured, unit: str, scheme: str, variant: str, *operations: str) -> int | None:
    """Of the operations together, if all were measured."""
    total = 0
    for operation in operations:
        record = measured.get(scheme, variant, operation)
        summary = getattr(record, unit, None)
        figure = summary.mean if summary else record and (record.modelled or {}).get(unit)
        if not figure:
            return None
        total += figure
    return total


def table1(lab: Lab, paper: Published) -> Reproduction:
    published = paper["table1"]
    ours = parts.shares(lab)
    cores = ours.platform.models

    def share(core: str, operation: str, part: str) -> Cell:
        found = {p: cost(ours, core, parts.SCHEME, "ref", f"{operation} {p}") for p in parts.PARTS}
        whole = found.pop("all")
        rest = (whole or 0) - sum(cycles or 0 for cycles in found.values())
        return percent(found.get(part, rest), whole) or "not measured"

    names = {"expand_a": "ExpandA", "ntt": "NTT-based multiplication", "other": "other"}
    rows: list[list[Cell]] = [
        [
            operation,
            name,
            percent(published[operation][part], 100),
            *(share(core, operation, part) for core in cores),
        ]
        for operation in SIGNING
        for part, name in names.items()
    ]
    notes = [
        ours.note,
        f"Ours is ref for {parts.SCHEME}; the paper does not name its level. Our ref is not "
        "the submission's code: it stops an attempt at the first polynomial that fails.",
    ]
    columns = ["operation", "part", "published", *map(heading, cores)]
    pairs = [(row[2], ours) for row in rows if row[1] == names["ntt"] for ours in row[3:]]
    claim = Claim("NTT-based multiplication takes {} percent of the time", pairs, "neither")
    return Table("Table 1: where the portable code spends its time", columns, rows, notes), claim


def table3(lab: Lab, paper: Published) -> Reproduction:
    published = paper["table3"]
    added = lab.measure_added(parts.PLATFORM, SCHEMES).records
    shown = dict.fromkeys([*VARIANTS, *(record.variant for record in added)])
    variants = ("ref", *shown)
    kernels = lab.measure(parts.PLATFORM, [parts.SCHEME], variants, kernels=True)
    whole = lab.measure(parts.PLATFORM, SCHEMES, variants)

    def gains(measured: Measured, scheme: str, operations: Sequence[str]) -> list[Cell]:
        return [
            ratio(
                cost(measured, unit, scheme, "ref", *operations),
                cost(measured, unit, scheme, variant, *operations),
            )
            or (None if variant != VARIANTS[0] and "pointwise" in operations else "not measured")
            for variant in shown
            for unit in units(measured)
        ]

    rows: list[list[Cell]] = []
    for name in (*ablations.KERNELS, "multiplication"):
        theirs = ratio(published[name]["reference"], published[name]["paper"])
        steps = ablations.KERNELS if name == "multiplication" else [name]
        rows.append([parts.SCHEME, name, theirs, *gains(kernels, parts.SCHEME, steps)])
    for scheme in SCHEMES:
        for index, operation in enumerate(SIGNING):
            theirs = ratio(published[scheme]["reference"][index], published[scheme]["paper"][index])
            rows.append([scheme, operation, theirs, *gains(whole, scheme, [operation])])
    columns = ["scheme", "operation", "published"]
    columns += [f"{variant}, {heading(unit)}" for variant in shown for unit in units(whole)]
    notes = [
        whole.note,
        "Here each figure is the cost of the portable code over that of the other, so larger is "
        "faster. neon-interleaved follows the paper, and neon goes past it. As in the paper, "
        "multiplication is one transform, one pointwise product and one inverse transform. "
        "neon only ever forms whole sums of products, so it has no pointwise figure.",
        "Not like for like: the paper's compiler vectorised its baseline's pointwise product in "
        "full, and the sums of its transforms (section 5.2). Our baseline's product is scalar, "
        "which is why we gain so much more on it.",
    ]
    timed = [3 + index for index, unit in enumerate(units(whole)) if unit != "instructions"]
    claim = Claim(
        "NEON makes kernels and whole operations {} times as fast",
        [(row[2], row[index]) for row in rows for index in timed],
    )
    title = "Table 3: how many times as fast as the portable code"
    return Table(title, columns, rows, notes), claim


def techniques(lab: Lab, _: Published) -> Reproduction:
    ours = parts.stages(lab)
    rows: list[list[Cell]] = []
    for kernel in ablations.KERNELS:
        before: dict[str, int | None] = {}
        for stage in ("held", "interleaved") if kernel == "pointwise" else ablations.STAGES:
            row: list[Cell] = [kernel, TECHNIQUES[stage] if before or stage != "held" else "NEON"]
            for unit in units(ours):
                now = cost(ours, unit, parts.SCHEME, "neon-interleaved", f"{kernel} {stage}")
                row += [now or "not measured", change(before.get(unit), now)]
                before[unit] = now
            rows.append(row)
    columns = ["kernel", "code", *(c for unit in units(ours) for c in (heading(unit), "change"))]
    notes = [
        ours.note,
        "Each row adds a technique to the one above, and the last is neon-interleaved. The two "
        "layers whose butterflies lie within a vector share a pass from the start. The paper "
        "gives no such table.",
    ]
    table = Table("Table 3 in steps: merging, holding and interleaving", columns, rows, notes)
    return table, Claim("none: the paper does not time its techniques apart", [])


def change(before: int | None, after: int | None) -> Figure | None:
    if not before or not after:
        return None
    relative = 100 * (after - before) / before
    return Figure(round(relative, 2), f"{relative:+.1f}%")


TABLES = {"1": table1, "3": table3, "steps": techniques}
