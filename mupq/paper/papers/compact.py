"""The NTT and strategy tables of Greconici, Kannwischer and Sprenkels' slides."""

from functools import partial

from mupq.paper import additions
from mupq.paper.claims import Claim, Reproduction
from mupq.paper.lab import SIGNING, Lab, Published
from mupq.report.table import Cell, Table, ratio

PAPER = "compact"
LEFT_OUT = [
    "The rows of [GKOS18] and [RGCB19] quote other work.",
    "The slides' Dilithium2, a 4 by 3 matrix, has no counterpart in round 3.1.",
    "We did not write their multiplication by the Chinese remainder theorem, over four small "
    "primes. The slides give no figure for it, and find it slower than schoolbook.",
]

KERNELS = ("ntt", "intt", "pointwise")
RINGS = {
    "m3-vartime": ("sim-m3", "montgomery-vartime"),
    "m3-ct": ("sim-m3", "montgomery-ct"),
    "m4-ct": ("sim-m4", "montgomery-ct"),
}
STRATEGIES = {"1": "expanded", "2": "montgomery-ct", "3": "stack"}
BASELINE = STRATEGIES["2"]
NEAREST = {"Dilithium3": "dilithium2", "Dilithium4": "dilithium3"}
"""Round 2's matrices of 5 by 4 and 6 by 5, and round 3.1's of 4 by 4 and 6 by 5."""


def transforms(lab: Lab, paper: Published) -> Reproduction:
    published = paper["ntt"]
    rows: list[list[Cell]] = []
    notes = {}
    for ring, (platform, variant) in RINGS.items():
        ours = lab.measure(platform, ["dilithium2"], [variant], kernels=True)
        notes[platform] = ours.note
        for kernel in KERNELS:
            figures = ours.beside(published[ring].get(kernel), "dilithium2", variant, kernel)
            rows.append([ours.platform.core, variant, kernel, *figures])
    earlier = published["m4-gkos18"]
    missing = (
        "We have no figures from the slides for their M4 NTT and iNTT, only "
        f"a 25% gain on [GKOS18]'s {earlier['ntt']:,} and {earlier['intt']:,} cycles. Our "
        "constant-time pointwise product on the M3 reduces with shifts, and theirs multiplies."
    )
    columns = ["core", "variant", "kernel", "published", "ours", "ratio"]
    table = Table("NTT performance, in cycles", columns, rows, [*notes.values(), missing])
    for platform in notes:
        table = additions.with_rows(table, lab, platform, ["dilithium2"], KERNELS, BASELINE)
    pairs = [row[3:5] for row in rows if row[3]]
    return table, Claim("the Montgomery kernels take {} cycles", pairs, "smaller")


def strategies(core: str, lab: Lab, paper: Published) -> Reproduction:
    published = paper[core]
    ours = lab.measure(f"sim-{core}", NEAREST.values(), STRATEGIES.values())
    rows: list[list[Cell]] = []
    for strategy, variant in STRATEGIES.items():
        for old, scheme in NEAREST.items():
            theirs = published[strategy][old]
            for index, operation in enumerate(SIGNING):
                key = scheme, variant, operation
                cycles = ours.beside(1000 * theirs["kilocycles"][index], *key)
                stack = ours.beside(theirs["stack"][index], *key, ram=True)
                gain = ratio(published["2"][old]["kilocycles"][index], theirs["kilocycles"][index])
                gains = gain, ours.gain(*key, over=BASELINE)
                rows.append([strategy, old, *key, *cycles, *stack, *gains])
    notes = [
        ours.note,
        "A gain is the cycles of strategy 2 over those of the row.",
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
    columns += ["published gain", "our gain"]
    table = Table(f"The three strategies on the Cortex-{core.upper()}", columns, rows, notes)
    claim = Claim(
        "strategies 3 and 1 sign {} times as fast as strategy 2",
        [row[-2:] for row in rows if row[0] != "2" and row[4] == "sign"],
    )
    schemes = NEAREST.values()
    return additions.with_rows(table, lab, f"sim-{core}", schemes, SIGNING, BASELINE), claim


def flash(lab: Lab, paper: Published) -> Reproduction:
    ours = lab.measure("sim-m3", NEAREST.values(), [STRATEGIES["1"]])
    rows: list[list[Cell]] = []
    for old, scheme in NEAREST.items():
        record = ours.get(scheme, STRATEGIES["1"], "expand-sk")
        theirs, size = paper["m3"]["1"][old]["flash"], record.output_bytes if record else None
        rows.append([old, scheme, theirs, size or "not measured", ratio(size, theirs)])
    note = (
        "Ours is the whole expanded secret key. Not like for like: their Dilithium3 has a 5 by 4 "
        "matrix against our 4 by 4."
    )
    columns = ["their set", "scheme", "published", "ours", "ratio"]
    table = Table("The flash that strategy 1 takes to sign, in bytes", columns, rows, [note])
    pairs = [row[2:4] for row in rows]
    return table, Claim("strategy 1 costs {} bytes of flash", pairs, "smaller")


TABLES = {
    "ntt": transforms,
    "m4": partial(strategies, "m4"),
    "m3": partial(strategies, "m3"),
    "flash": flash,
}
