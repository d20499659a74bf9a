"""The Cortex-M3 tables of Hwang, Kim and Seo's paper on Barrett multiplication."""

from dataclasses import astuple

from mupq.families.dilithium.multiplications import time_long, time_modular
from mupq.paper import additions, routines
from mupq.paper.claims import Claim, Reproduction
from mupq.paper.lab import SIGNING, Lab, Published
from mupq.paper.routines import Routine
from mupq.report.table import Cell, Table, ratio

PAPER = "barrett"
LEFT_OUT = [
    "Tables 1 to 4 list instructions and parameters, and hold no measurement.",
    "The [BRS22] rows of Table 9 quote other work, whose code is not public.",
]

PLATFORM = "sim-m3"
VARIANTS = {
    "Ref": "ref",
    "[GKS21]": "montgomery-ct",
    "Stack (C)": "stack-barrett",
    "Stack (ASM)": "stack",
    "Speed (ASM)": "barrett-ct",
}
GKS21 = VARIANTS["[GKS21]"]
BASELINES = {"Speed (ASM)": "[GKS21]", "Stack (ASM)": "Stack (C)"}
"""As the paper's section 5.3.1 compares them."""


def routine(name: str) -> Routine:
    """The long products are those of the Montgomery variants."""
    time = time_long if name.startswith("long") else time_modular
    return Routine(name.replace("long", "montgomery"), lambda device: astuple(time(device)))


def table5(lab: Lab, paper: Published) -> Reproduction:
    def span(least: int, most: int) -> str:
        return str(most) if least == most else f"{least} to {most}"

    published = paper["table5"]
    ours = routines.measure(lab, PLATFORM, {name: routine(name) for name in published})
    rows: list[list[Cell]] = []
    for name, (least, most) in published.items():
        record = ours.get(routines.SCHEME, routine(name).variant, name)
        cycles = record.cycles if record else None
        figure = span(cycles.min, cycles.max) if cycles else "not measured"
        rows.append([name, span(least, most), figure, ratio(cycles.max if cycles else None, most)])
    notes = [
        ours.note,
        "Each is the macro that the variants use, timed alone on narrow and wide operands. The "
        "ratio is that of the slowest cases. Section 4.1.1 of the paper gives smlal 3 to 7 "
        "cycles, though its variable-time Montgomery row leaves room only for 3 to 5. Our timing "
        "model has 4 to 7, which accounts for the difference in that row.",
    ]
    columns = ["multiplication", "published", "ours", "ratio"]
    gain = ratio(*(ours.cycles(routines.SCHEME, name, name) for name in (GKS21, "barrett-ct")))
    claim = Claim(
        "in constant time, Barrett's multiplication is {} times as fast as Montgomery's",
        [(ratio(published[GKS21][1], published["barrett-ct"][1]), gain)],
    )
    title = "Table 5: one multiplication on the Cortex-M3, in cycles"
    return Table(title, columns, rows, notes), claim


def table7(lab: Lab, paper: Published) -> Reproduction:
    published = paper["table7"]
    ours = lab.measure(PLATFORM, ["dilithium2"], published, kernels=True)
    rows: list[list[Cell]] = []
    for variant, kernels in published.items():
        base = variant.replace("barrett", "montgomery")
        for kernel, cycles in kernels.items():
            key = "dilithium2", variant, kernel
            gains = ratio(published[base][kernel], cycles), ours.gain(*key, over=base)
            row = [variant, kernel, *ours.beside(cycles, *key)]
            rows.append([*row, *(gains if base != variant else (None, None))])
    notes = [
        ours.note,
        "A gain is the cycles of the Montgomery variant of the same kind over those of the row. "
        "The published Barrett iNTT is the sum of its cyclic iNTT and its twist; ours twists in "
        "its last pass. Not like for like: our barrett-ct merges two layers where the paper takes "
        "one at a time, and our data is in the chip's fast RAM bank (the slow one adds 5 to 8%).",
    ]
    columns = ["variant", "kernel", "published", "ours", "ratio", "published gain", "our gain"]
    table = Table("Table 7: NTT and iNTT on the Cortex-M3, in cycles", columns, rows, notes)
    claim = Claim(
        "Barrett's transforms are {} times as fast as Montgomery's",
        [row[-2:] for row in rows if row[-2]],
    )
    return additions.with_rows(table, lab, PLATFORM, ["dilithium2"], ["ntt", "intt"], GKS21), claim


def table9(lab: Lab, paper: Published) -> Reproduction:
    rows: list[list[Cell]] = []
    for scheme, works in paper["table9"].items():
        ours = lab.measure(PLATFORM, [scheme], [VARIANTS[work] for work in works])
        for work, theirs in works.items():
            for index, operation in enumerate(SIGNING):
                key = scheme, VARIANTS[work], operation
                count = theirs["kilocycles"][index]
                cycles = ours.beside(1000 * count, *key)
                stack = ours.beside(theirs["stack"][index], *key, ram=True)
                gains: list[Cell] = [None, None]
                if base := BASELINES.get(work):
                    published = ratio(works[base]["kilocycles"][index], count)
                    gains = [published, ours.gain(*key, over=VARIANTS[base])]
                rows.append([scheme, work, *key[1:], *cycles, *stack, *gains])
    notes = [
        ours.note,
        "As in the paper, the gain of Speed (ASM) is over [GKS21], and that of Stack (ASM) is over "
        "Stack (C).",
        "Not like for like. Our Keccak is faster than the paper's, which takes about 13,000 cycles "
        "a permutation, and every variant has it, ref included; so much of the gain is not from "
        "arithmetic. Our stack is in the fast RAM bank. The published signing means are over "
        "random inputs and are noisy (level 3 is a lucky sample), while ours are at the expected "
        "number of attempts. Our bytes include static data, and our key generation and "
        "verification never hold all of A.",
    ]
    columns = ["scheme", "row", "variant", "operation", "published cycles", "ours", "ratio"]
    columns += ["published stack", "ours", "ratio", "published gain", "our gain"]
    table = Table("Table 9: Dilithium on the Cortex-M3", columns, rows, notes)
    claim = Claim(
        "Barrett's assembly makes whole operations {} times as fast",
        [row[-2:] for row in rows if row[-2]],
    )
    return additions.with_rows(table, lab, PLATFORM, paper["table9"], SIGNING, GKS21), claim


TABLES = {"5": table5, "7": table7, "9": table9}
