"""The NTT and strategy tables of Greconici, Kannwischer and Sprenkels' slides."""

from typing import Any

from mupq.paper.lab import Lab
from mupq.report.table import Cell, Table

PAPER = "compact"
NOT_REPRODUCED = [
    "The rows of [GKOS18] and [RGCB19] quote other work.",
    "The slides' Dilithium2, a 4 by 3 matrix, has no counterpart in round 3.1.",
]

OPERATIONS = ("keygen", "sign", "verify")
RINGS = {
    "m3-vartime": ("sim-m3", "montgomery-vartime"),
    "m3-ct": ("sim-m3", "montgomery-ct"),
    "m4-ct": ("sim-m4", "montgomery-ct"),
}
STRATEGIES = {"1": "expanded", "2": "montgomery-ct", "3": "stack"}
NEAREST = {"Dilithium3": "dilithium2", "Dilithium4": "dilithium3"}
"""Round 2's matrices of 5 by 4 and 6 by 5, and round 3.1's of 4 by 4 and 6 by 5."""


def tables(lab: Lab, published: dict[str, Any]) -> list[Table]:
    return [
        transforms(lab, published["ntt"]),
        *(strategies(lab, core, published[core]) for core in ("m4", "m3")),
    ]


def transforms(lab: Lab, published: dict[str, dict[str, int]]) -> Table:
    rows: list[list[Cell]] = []
    notes = {}
    for ring, (platform, variant) in RINGS.items():
        ours = lab.measure(platform, ["dilithium2"], [variant], kernels=True)
        notes[platform] = ours.note
        for kernel in ("ntt", "intt", "pointwise"):
            figures = ours.beside(published[ring].get(kernel), "dilithium2", variant, kernel)
            rows.append([ours.platform.core, variant, kernel, *figures])
    earlier = published["m4-gkos18"]
    missing = (
        "We have no figures from the slides for their M4 NTT and iNTT, only "
        f"a 25% gain on [GKOS18]'s {earlier['ntt']:,} and {earlier['intt']:,} cycles. Our "
        "constant-time pointwise product on the M3 reduces with shifts, and theirs multiplies."
    )
    columns = ["core", "variant", "kernel", "published", "ours", "ratio"]
    return Table("NTT performance, in cycles", columns, rows, [*notes.values(), missing])


def strategies(lab: Lab, core: str, published: dict[str, dict[str, Any]]) -> Table:
    ours = lab.measure(f"sim-{core}", NEAREST.values(), STRATEGIES.values())
    rows: list[list[Cell]] = []
    for strategy, variant in STRATEGIES.items():
        for old, scheme in NEAREST.items():
            theirs = published[strategy][old]
            for index, operation in enumerate(OPERATIONS):
                key = scheme, variant, operation
                cycles = ours.beside(1000 * theirs["kilocycles"][index], *key)
                stack = ours.beside(theirs["stack"][index], *key, ram=True)
                rows.append([strategy, old, *key, *cycles, *stack])
    notes = [
        ours.note,
        "Not like for like. The slides use the parameters of round 2, so each set stands beside "
        "the nearest of round 3.1: their Dilithium3 has a 5 by 4 matrix against our 4 by 4, their "
        "Dilithium4 has the 6 by 5 of ours, and the numbers of attempts differ. Our Keccak is the "
        "faster. In strategy 1, their key generation includes the expansion, which ours leaves to "
        "a step of its own, and our verification reads an expanded key too.",
    ]
    if core == "m3":
        notes.append("Our strategy 3 uses Barrett multiplication on the M3, and theirs Montgomery.")
    columns = ["strategy", "their set", "scheme", "variant", "operation"]
    columns += ["published cycles", "ours", "ratio", "published stack", "ours", "ratio"]
    return Table(f"The three strategies on the Cortex-{core.upper()}", columns, rows, notes)
