"""The ratios in the abstract of Hwang, Kim and Seo's paper on weak multipliers."""

from collections.abc import Iterable

from mupq.families.dilithium.parameters import PARAMETERS
from mupq.paper import additions, routines
from mupq.paper.claims import Claim, Reproduction, span
from mupq.paper.lab import Lab, Measured, Published
from mupq.paper.papers import barrett_m3
from mupq.report.table import Cell, Figure, Table, ratio

PAPER = "polymul"
LEFT_OUT = ["We follow its abstract and the figures quoted here, not its other tables."]

M3, AVR = "sim-m3", "sim-avr"
DILITHIUM = ("dilithium2", "dilithium3", "dilithium5")
SABER = ("lightsaber", "saber", "firesaber")
BARRETT = ("barrett-ct", "montgomery-ct")
AVR_BARRETT = (("stack", "stack-ref"), ("stack-barrett", "stack-ref"))
MODULO_2K = {M3: "nussbaumer", AVR: "toom"}

Ratios = list[Figure | None]


def of_dilithium(lab: Lab) -> Measured:
    return lab.measure(M3, DILITHIUM, [*BARRETT, "nussbaumer"], kernels=True)


def of_saber(lab: Lab, platform: str) -> Measured:
    return lab.measure(platform, SABER, [MODULO_2K[platform], "ntt"], kernels=True)


def gains(ours: Measured, schemes: Iterable[str], kernel: str, new: str, old: str) -> Ratios:
    return [ours.gain(scheme, new, kernel, over=old) for scheme in schemes]


def line(what: str, published: list[float], ours: Ratios) -> list[Cell]:
    values = [round(each.value, 2) for each in ours if each]
    if len(values) < len(ours):
        return [what, span(published), "not measured", None]
    lower, higher = max(values) < min(published), min(values) > max(published)
    verdict = "smaller" if lower else "larger" if higher else "alike"
    return [what, span(published), span(values), verdict]


def nearest(published: list[float], ours: Figure | None) -> Figure | None:
    """The end of the published range that ours is to be judged by."""
    return ratio(min(published, key=lambda end: abs(end - (ours.value if ours else 0))), 1)


def multiplication_gain(lab: Lab) -> Ratios:
    ours = routines.measure(lab, M3, {name: barrett_m3.routine(name) for name in BARRETT})
    new, old = (ours.cycles(routines.SCHEME, name, name) for name in BARRETT)
    return [ratio(old, new)]


def summed_matvec(ours: Measured, scheme: str, variant: str) -> int | None:
    """From the kernels of level 2: they do not depend on the level."""
    p = PARAMETERS[scheme]
    counts = {"ntt": p.l, "pointwise": p.k * p.l, "intt": p.k}
    parts = [n * (ours.cycles(DILITHIUM[0], variant, name) or 0) for name, n in counts.items()]
    return sum(parts) if all(parts) else None


def speedups(lab: Lab, paper: Published) -> Reproduction:
    published, dilithium, saber = paper["speedups"], of_dilithium(lab), of_saber(lab, M3)
    avr = lab.measure(AVR, DILITHIUM[:1], {v for pair in AVR_BARRETT for v in pair}, kernels=True)
    in_assembly, in_c = (
        [ratio(summed_matvec(avr, s, old), summed_matvec(avr, s, new)) for s in DILITHIUM]
        for new, old in AVR_BARRETT
    )
    level2 = DILITHIUM[:1]
    transforms = [gains(dilithium, level2, kernel, *BARRETT)[0] for kernel in ("ntt", "intt")]
    claims = [
        ("M3, one multiplication: Barrett over Montgomery", "m3-multiplication",
         multiplication_gain(lab)),
        ("M3, NTT and iNTT: Barrett over Montgomery", "m3-ntt", transforms),
        ("M3, A y: Barrett over Montgomery", "m3-matvec",
         gains(dilithium, DILITHIUM, "matvec", *BARRETT)),
        ("M3, c t0: Nussbaumer over the NTT", "m3-ct0",
         gains(dilithium, level2, "ct0", "nussbaumer", "barrett-ct")),
        ("M3, Saber's A s: Nussbaumer over the NTT", "m3-saber-matvec",
         gains(saber, SABER, "matvec", "nussbaumer", "ntt")),
        ("AVR, A y: Barrett in assembly over Montgomery in C", "avr-matvec", in_assembly),
        ("AVR, A y: Barrett over Montgomery, both in C", "avr-matvec", in_c),
    ]  # fmt: skip
    notes = [
        dilithium.note,
        avr.note,
        "Both sides of each ratio are our own code, so a faster baseline makes a smaller ratio. "
        "A does not fit the AVR, so A y there is the sum of its l NTTs, k l pointwise products and "
        "k iNTTs, each measured alone. We have no Montgomery assembly for the AVR.",
    ]
    rows = [line(what, published[key], ours) for what, key, ours in claims]
    pairs = [(nearest(published[key], each), each) for _, key, ours in claims for each in ours]
    table = Table("How many times as fast", ["claim", "published", "ours", "ours is"], rows, notes)
    return table, Claim("its methods are {} times as fast as the usual ones", pairs)


def winners(lab: Lab, _: Published) -> Reproduction:
    saber = {platform: of_saber(lab, platform) for platform in MODULO_2K}
    published = {M3: "modulo 2^k", AVR: "NTT"}
    rows: list[list[Cell]] = []
    for platform, ours in saber.items():
        for scheme in SABER:
            other, ntt = (ours.cycles(scheme, v, "matvec") for v in (MODULO_2K[platform], "ntt"))
            winner = ("modulo 2^k" if other < ntt else "NTT") if other and ntt else None
            figures: list[Cell] = [MODULO_2K[platform], other, ntt, ratio(ntt, other)]
            rows.append([ours.platform.name, scheme, *figures, published[platform], winner])
    columns = ["platform", "scheme", "modulo 2^k", "its cycles", "NTT's cycles", "NTT over it"]
    columns += ["published winner", "ours"]
    notes = [each.note for each in saber.values()]
    table = Table("Saber's matrix-vector product: which method wins", columns, rows, notes)
    agrees = [(1, row[-1] and int(row[-1] == row[-2])) for row in rows]
    return table, Claim("products modulo 2^k win on the M3, and the NTT on the AVR", agrees)


def kernels(lab: Lab, paper: Published) -> Reproduction:
    published, dilithium, saber = paper["cycles"], of_dilithium(lab), of_saber(lab, M3)
    rows = [
        [scheme, "nussbaumer", kernel, *ours.beside(cycles, scheme, "nussbaumer", kernel)]
        for scheme, theirs in published.items()
        for ours in [saber if scheme in SABER else dilithium]
        for kernel, cycles in theirs.items()
    ]
    notes = [
        dilithium.note,
        "The published cycles are those of the paper's final version (TCHES 2025), on a board. "
        "Our data is in the chip's fast RAM bank; the slow one adds 5 to 8%.",
    ]
    columns = ["scheme", "variant", "kernel", "published", "ours", "ratio"]
    table = Table("Products on the Cortex-M3, in cycles", columns, rows, notes)
    claim = Claim("its products take {} cycles", [row[3:5] for row in rows], "smaller")
    names = list(published[DILITHIUM[0]])
    return additions.with_rows(table, lab, M3, published, names, "nussbaumer"), claim


TABLES = {"gains": speedups, "saber": winners, "products": kernels}
