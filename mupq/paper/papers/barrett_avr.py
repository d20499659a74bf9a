"""The AVR tables of Hwang, Kim and Seo's paper on Barrett multiplication."""

from dataclasses import astuple

from mupq.families.dilithium import avr_routines
from mupq.paper import additions, routines
from mupq.paper.claims import Claim, Reproduction, span
from mupq.paper.lab import SIGNING, Lab, Measured, Published
from mupq.paper.routines import Routine
from mupq.report.figures import FORMS
from mupq.report.table import Cell, Table, ratio
from mupq.results.record import OK, Record

PAPER = "barrett"
LEFT_OUT: list[str] = []

REAL_CHIP, EXTERNAL_RAM = "sim-avr", "sim-avr-xmem"
REF = "Ref (C)"
VARIANTS = {REF: "stack-ref", "Stack (C)": "stack-barrett", "Stack (ASM)": "stack"}
# The paper's code signs with one fixed seed, which takes this many attempts.
THEIR_ATTEMPTS = {"dilithium2": 1, "dilithium3": 2, "dilithium5": 3}


def table6(lab: Lab, paper: Published) -> Reproduction:
    def routine(name: str) -> Routine:
        return Routine("stack", lambda device: astuple(avr_routines.time(device, name)))

    published = paper["table6"]
    ours = routines.measure(lab, REAL_CHIP, {name: routine(name) for name in published})
    rows = [
        [name, *ours.beside(cycles, routines.SCHEME, "stack", name)]
        for name, cycles in published.items()
    ]
    notes = [ours.note, "Each is the macro that `stack` uses, timed alone and checked."]
    columns = ["multiplication", "published", "ours", "ratio"]
    claim = Claim("the multiplications take {} cycles", [row[1:3] for row in rows], "smaller")
    return Table("Table 6: one multiplication on the AVR, in cycles", columns, rows, notes), claim


def table8(lab: Lab, paper: Published) -> Reproduction:
    published = paper["table8"]
    ours = lab.measure(REAL_CHIP, ["dilithium2"], VARIANTS.values(), kernels=True)
    rows: list[list[Cell]] = []
    for work, kernels in published.items():
        for kernel, cycles in kernels.items():
            key = "dilithium2", VARIANTS[work], kernel
            gains = ratio(published[REF][kernel], cycles), ours.gain(*key, over=VARIANTS[REF])
            rows.append([work, *key[1:], *ours.beside(cycles, *key), *gains])
    notes = [
        ours.note,
        "A gain is the cycles of Ref over those of the row. The gain of Barrett's multiplication "
        "in C depends on the compiler: with avr-gcc, Ref is much faster than with the paper's "
        "compiler, and most of the gain is gone. The paper's iNTT is a "
        "cyclic one and a twist; ours has Gentleman-Sande butterflies and one scaling.",
    ]
    columns = ["row", "variant", "kernel", "published", "ours", "ratio"]
    columns += ["published gain", "our gain"]
    table = Table("Table 8: NTT and iNTT on the AVR, in cycles", columns, rows, notes)
    claim = Claim(
        "Barrett's transforms are {} times as fast as the reference's",
        [row[-2:] for row in rows if row[0] != REF],
    )
    kernels = list(published[REF])
    return additions.with_rows(table, lab, REAL_CHIP, ["dilithium2"], kernels, VARIANTS[REF]), claim


def per_attempt(ours: Measured, published: int, scheme: str, variant: str) -> list[Cell]:
    theirs = published // THEIR_ATTEMPTS[scheme]
    record = ours.get(scheme, variant, "sign")
    if record is None or record.cycles is None or not record.attempts:
        return ours.beside(theirs, scheme, variant, "sign")
    cycles = round(record.cycles.mean / record.attempts)
    return [theirs, cycles, ratio(cycles, theirs)]


def fit(record: Record | None) -> str:
    if record is None:
        return "not measured"
    if record.status != OK:
        return f"no: needs {record.needed_bytes:,} bytes" if record.needed_bytes else record.status
    return f"only if it {FORMS[record.form]}" if record.form else "yes"


def code_size(ours: Measured, published: int) -> str:
    sizes = [round(record.code_bytes / 1024) for record in ours.records if record.code_bytes]
    words = f"take {span(sizes)} KiB" if sizes else "are not measured"
    return f"The paper gives about {published} KiB of code for every row. Ours {words}."


def table10(lab: Lab, paper: Published) -> Reproduction:
    published = paper["table10"]
    ours = lab.measure(EXTERNAL_RAM, published, VARIANTS.values())
    real = lab.measure(REAL_CHIP, published, VARIANTS.values())
    rows: list[list[Cell]] = []
    for scheme, works in published.items():
        for work, theirs in works.items():
            for index, operation in enumerate(SIGNING):
                key = scheme, VARIANTS[work], operation
                count = 1000 * theirs["kilocycles"][index]
                stack = ours.beside(theirs["stack"][index], *key, ram=True)
                published_gain = ratio(1000 * works[REF]["kilocycles"][index], count)
                gains = published_gain, ours.gain(*key, over=VARIANTS[REF])
                names = [scheme, work, key[1]]
                figures = [*ours.beside(count, *key), *stack, *gains, fit(real.get(*key))]
                rows.append([*names, operation, *figures])
                if operation == "sign":
                    cycles = per_attempt(ours, count, *key[:2])
                    rows.append([*names, "sign, per attempt", *cycles, *[None] * 6])
    notes = [
        ours.note,
        "The published signing figures appear to be single runs: they track the authors' code on "
        "its one fixed seed, which takes 1, 2 and 3 attempts, while ours are means at the expected "
        "number. So signing is given as printed, and then with both sides divided by their "
        "attempts, which is the fairer. A gain is the cycles of Ref over those of the row.",
        "Not like for like: our stack is in external RAM, at one more cycle a byte; all "
        "three of our variants have our Keccak in assembly, which is much of the gain; and our "
        f"bytes include static data. Whether it fits is from {real.platform.name}, with the keys "
        "and the signature in its 16 KiB.",
        "Unlike the paper's, our Stack (C) is slower than our Ref. Its transforms gain little "
        "(Table 8), and each of its pointwise products has to work out a Barrett quotient first.",
        code_size(ours, paper["avr_code_kib"]),
    ]
    columns = ["scheme", "row", "variant", "operation", "published cycles", "ours", "ratio"]
    columns += ["published stack", "ours", "ratio", "published gain", "our gain"]
    table = Table("Table 10: Dilithium on the AVR", [*columns, "fits an ATmega1284P"], rows, notes)
    claim = Claim(
        "Barrett's multiplication makes whole operations {} times as fast",
        [row[-3:-1] for row in rows if row[1] != REF and row[-3]],
    )
    baseline = VARIANTS[REF]
    return additions.with_rows(table, lab, EXTERNAL_RAM, published, SIGNING, baseline), claim


TABLES = {"6": table6, "8": table8, "10": table10}
