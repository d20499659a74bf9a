"""Tables 2, 3, 4 and 7 of Karl, Schupp, Fritzmann and Sigl."""

from collections.abc import Collection
from dataclasses import asdict

from mupq.families.dilithium.parameters import PARAMETERS as DILITHIUM
from mupq.families.dilithium.parameters import N
from mupq.families.falcon.parameters import PARAMETERS as FALCON
from mupq.paper import synthesis
from mupq.paper.claims import Claim, Reproduction
from mupq.paper.lab import SIGNING, Lab, Measured, Published
from mupq.paper.synthesis import Synthesis
from mupq.report.table import Cell, Figure, Table, ratio

PAPER = "riscv"
LEFT_OUT = [
    "Table 4's rows for pqm4, and Tables 5 and 6, quote other work on other cores.",
    "Section 4.2 gives a gain of 8.4 for one NTT with its way to the unit and back. Our "
    "accelerated code leaves transformed polynomials there, so it has no such step to time.",
    "Table 8 is for a whole FPGA system.",
    "The frequency, area and energy at 22 nm (Tables 9 to 11) need a foundry's design kit.",
]

PLATFORM = "sim-riscv"
VARIANTS = {"baseline": "ref", "accelerated": "accel"}
RESOURCES = {"luts": "LUTs", "flip_flops": "flip-flops", "brams": "block RAMs", "dsps": "DSPs"}

Costs = dict[str, float]


def _costs(design: Synthesis | None) -> Costs:
    return asdict(design.fpga) | {"gates": design.gate_equivalents} if design else {}


def _row(name: str, costs: Costs) -> list[Cell]:
    if not costs:
        return [name, "not measured", *[None] * len(RESOURCES)]
    values = (costs.get(key) for key in (*RESOURCES, "gates"))
    return [name, *(None if x is None else Figure(x, f"{x:,g}") for x in values)]


def _resources(
    title: str, rows: dict[str, Costs], designs: dict[str, Synthesis], note: str
) -> Reproduction:
    """The last two rows are the paper's design and ours."""
    tool = next((design.tool for design in designs.values()), "Yosys")
    method = (
        f"Ours are from {tool}, for UltraScale+ but with no placement, so LUTs compare only "
        "roughly with those of the vendor's tools. Gate equivalents are the area in the OSU "
        "0.18 µm library over that of its NAND2, without memories."
    )
    columns = ["design", *RESOURCES.values(), "gate equivalents"]
    cells = [_row(*each) for each in rows.items()]
    pairs = [[row[1] for row in cells[-2:]]]
    claim = Claim("the unit takes {} LUTs", pairs, "smaller")
    return Table(title, columns, cells, [method, note]), claim


def keccak_unit(lab: Lab, paper: Published) -> Reproduction:
    designs, published = synthesis.measure(lab), paper["table2"]["keccak"]
    plain, keccak = (_costs(designs.get(f"{name}-registers")) for name in ("plain", "keccak"))
    added = {key: keccak[key] - plain[key] for key in keccak.keys() & plain.keys()}
    note = (
        "Ours is the register file with the unit, less the one without. Yosys cannot read the "
        "core, so what its decoder needs for the loads and stores of f registers is not counted."
    )
    rows = {"published": published, "ours": added}
    return _resources("Table 2: what the Keccak unit adds", rows, designs, note)


def ntt_unit(lab: Lab, paper: Published) -> Reproduction:
    designs, published = synthesis.measure(lab), paper["table3"]
    rows = {f"published, {name}": costs for name, costs in published.items()}
    rows["ours"] = _costs(designs.get("ntt-unit"))
    note = "Block RAMs are of 36 Kibit, and one of 18 counts as a half."
    return _resources("Table 3: the NTT unit", rows, designs, note)


def _operations(scheme: str) -> tuple[str, ...]:
    return ("verify",) if scheme in FALCON else SIGNING


def _measure(lab: Lab, schemes: Collection[str]) -> tuple[Measured, list[str]]:
    """With the names of the user's variants that run here."""
    added = list(dict.fromkeys(r.variant for r in lab.measure_added(PLATFORM, schemes).records))
    return lab.measure(PLATFORM, schemes, [*VARIANTS.values(), *added]), added


def cycles(lab: Lab, paper: Published) -> Reproduction:
    published = paper["table4"]
    ours, added = _measure(lab, published)
    rows: list[list[Cell]] = []
    for scheme, theirs in published.items():
        for index, operation in enumerate(_operations(scheme)):
            row: list[Cell] = [scheme, operation]
            for name, variant in VARIANTS.items():
                row += ours.beside(theirs[name][index], scheme, variant, operation)
            gain = ratio(*(ours.cycles(scheme, each, operation) for each in VARIANTS.values()))
            row += [ratio(*(theirs[name][index] for name in VARIANTS)), gain]
            for key in ((scheme, variant, operation) for variant in added):
                row += [ours.cycles(*key), ours.gain(*key, over=VARIANTS["baseline"])]
            rows.append(row)
    columns = ["scheme", "operation", "published baseline", "ref", "ratio"]
    columns += ["published accelerated", "accel", "ratio", "published speed-up", "our speed-up"]
    columns += [column for variant in added for column in (variant, "our gain")]
    note = (
        "Not like for like. The paper calls its units from reference C that is not otherwise "
        "optimised (section 4.2). Ours is restructured around them: it samples straight from the "
        "Keccak registers, and leaves transformed polynomials in the NTT unit. That accounts for "
        "part of our larger speed-up. "
        "Our memories answer in one cycle, and our NTT unit sits on the core's own data bus. "
        "Theirs is behind an AXI interconnect, which may account for some of the difference."
    )
    claim = Claim("the units make operations {} times as fast", [row[8:10] for row in rows])
    return Table("Table 4: cycles", columns, rows, [ours.note, note]), claim


def _unit_words(scheme: str) -> list[Cell]:
    """The coefficients and the twiddles that `accel` keeps in the NTT unit."""
    if scheme in FALCON:
        return [2 * FALCON[scheme].n, FALCON[scheme].n]
    return [(DILITHIUM[scheme].l + 2) * N, N]  # a vector, the challenge, the working polynomial


def memory(lab: Lab, paper: Published) -> Reproduction:
    published = paper["table7"]
    ours, added = _measure(lab, published)
    rows: list[list[Cell]] = []
    for scheme, versions in published.items():
        variants = [(variant, versions[name]) for name, variant in VARIANTS.items()]
        variants += [(variant, {}) for variant in added if ours.get(scheme, variant, "verify")]
        for variant, theirs in variants:
            records = [r for each in _operations(scheme) if (r := ours.get(scheme, variant, each))]
            code = records[0].code_bytes if records else None
            data = max((r.ram_bytes for r in records if r.ram_bytes), default=None)
            words, twiddles = _unit_words(scheme) if "ntt_data" in theirs else (None, None)
            row: list[Cell] = [scheme, variant, theirs.get("code"), code, theirs.get("data"), data]
            rows.append([*row, theirs.get("ntt_data"), words, theirs.get("ntt_twiddles"), twiddles])
    columns = ["scheme", "variant", "published code", "ours", "published data", "ours"]
    columns += ["published NTT data", "ours", "published NTT twiddles", "ours"]
    note = (
        "Code and data are in bytes. Our data is the most that any operation needs, with its keys "
        "and other buffers. The NTT unit's figures are in words: the paper calls them bytes, but "
        "its section 3.2 derives the same numbers as words. Ours follow from the parameters."
    )
    accelerated = [row for row in rows if row[6]]
    pairs = [pair for row in accelerated for pair in (row[2:4], row[4:6])]
    claim = Claim("with the units, code and data take {} bytes each", pairs, "smaller")
    return Table("Table 7: memory", columns, rows, [ours.note, note]), claim


TABLES = {"2": keccak_unit, "3": ntt_unit, "4": cycles, "7": memory}
