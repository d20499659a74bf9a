"""The tables of speed, memory, hashing and kernels. None mixes platforms, builds or workloads."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from mupq import platforms
from mupq.ct.standing import Verdicts
from mupq.prove.standing import Proofs
from mupq.report.table import Cell, Figure, Table, percent, ratio
from mupq.results.record import (
    CT_CHECK,
    DEFAULT_BUILD,
    DOES_NOT_FIT,
    FAILED,
    OK,
    OPERATIONS,
    REPRESENTATIVE,
    SUMMARIES,
    Record,
)

MODELLED = "modelled cycles of the "
USUAL_SCHEMES = ("ml-dsa-44", "dilithium2", "ml-kem-768")

CORES = {
    "m0plus": "Cortex-M0+",
    "m3": "Cortex-M3",
    "m4": "Cortex-M4",
    "avr": "AVR",
    "aarch64": "AArch64",
    "riscv": "RISC-V",
}
FORMS = {"streamed": "streams its message", "sink": "writes to a sink"}
SOURCES = {
    "simulator": "Simulated: the cycles come from a simulator of the core, not from a board.",
    "rtl": "Simulated: the cycles come from the core's RTL.",
    "model": "Instructions are counted exactly. Cycles come from llvm-mca's models, which are off "
    "by -26% to +36% against published figures, and say nothing certain about silicon.",
    "board": "Measured on a board, with the chip's own timer.",
}


@dataclass(frozen=True)
class Row:
    """One implementation's records, by operation."""

    scheme: str
    variant: str
    records: dict[str, Record]
    constant_time: str
    """In the words of mupq.ct.standing."""
    fails: bool
    """Whether its last run failed. Figures that it still has are of an earlier one."""
    proof: str | None = None
    """In the words of mupq.prove.standing."""

    @cached_property
    def whole(self) -> list[Record]:
        return [self.records[name] for name in OPERATIONS if name in self.records]


@dataclass(frozen=True)
class Group:
    """Records that may stand in one table."""

    platform: str
    build: str
    workload: str
    rows: Sequence[Row]

    @property
    def is_default(self) -> bool:
        return (self.build, self.workload) == (DEFAULT_BUILD, REPRESENTATIVE)

    @property
    def title(self) -> str:
        return self.platform + ("" if self.is_default else f" ({self.build}, {self.workload})")

    @cached_property
    def records(self) -> list[Record]:
        return [record for row in self.rows for record in row.records.values()]

    @property
    def schemes(self) -> list[str]:
        """Those with most variants first: they give the fullest comparison."""
        counts = Counter(dict.fromkeys(USUAL_SCHEMES, 0))
        counts.update(row.scheme for row in self.rows if row.whole)
        return [scheme for scheme, count in counts.most_common() if count]

    @property
    def source(self) -> str:
        sources = sorted({record.source for record in self.records})
        setups = sorted({record.setup for record in self.records if record.setup})
        words = [SOURCES.get(source, f"Source: {source}.") for source in sources]
        if setups:
            words.append(f"Clocks and caches are as {' or '.join(setups)} left them.")
        return " ".join(words)

    def provenance(self) -> list[str]:
        """Which compiler and flags each variant's figures come from."""
        users = defaultdict(set)
        for record in self.records:
            if record.toolchain:
                users[record.toolchain, record.flags].add(record.variant)
        ways = {"{}, with {}".format(*way): names for way, names in users.items()}
        if len(ways) == 1:
            return [f"Built by {next(iter(ways))}."]
        return [f"{', '.join(sorted(names))}: built by {how}." for how, names in ways.items()]


def natural(name: str) -> list[str]:
    """Sorts falcon-512 before falcon-1024."""
    return [part.zfill(8) if part.isdigit() else part for part in name.split("-")]


def groups(
    records: Iterable[Record], verdicts: Verdicts, failures: Iterable[Record], proofs: Proofs
) -> list[Group]:
    sorted_in: dict[tuple[str, str, str], dict[tuple[str, str], dict[str, Record]]]
    sorted_in = defaultdict(lambda: defaultdict(dict))
    for r in records:
        if r.operation != CT_CHECK:
            sorted_in[r.platform, r.build, r.workload][r.scheme, r.variant][r.operation] = r
    failing = {failure.verdict_key for failure in failures}

    def row(name: tuple[str, str], by_operation: dict[str, Record]) -> Row:
        measured = list(by_operation.values())
        fails = measured[0].verdict_key in failing
        constant_time, proof = verdicts.of_figures(measured), proofs.of_figures(measured)
        return Row(*name, by_operation, constant_time, fails, proof)

    found = []
    for key, by_name in sorted(sorted_in.items()):
        names = sorted(by_name, key=lambda name: (natural(name[0]), name[1]))
        found.append(Group(*key, [row(name, by_name[name]) for name in names]))
    return found


def _column(operation: str, figure: Callable[[Record], Cell]) -> Callable[[Row], Cell]:
    def cell(row: Row) -> Cell:
        record = row.records.get(operation)
        if record is None or record.has_figures:
            return figure(record) if record else None
        return "does not fit" if record.status == DOES_NOT_FIT else FAILED

    return cell


def _by_operation(
    figure: Callable[[Record], Cell], suffix: str = ""
) -> dict[str, Callable[[Row], Cell]]:
    return {f"{operation}{suffix}": _column(operation, figure) for operation in OPERATIONS}


def _table(
    title: str, rows: Iterable[Row], columns: dict[str, Callable[[Row], Cell]], notes: list[str]
) -> list[Table]:
    cells: list[list[Cell]] = [
        [row.scheme, row.variant, *[column(row) for column in columns.values()]] for row in rows
    ]
    table = Table(title, ["scheme", "variant", *columns], cells, notes).without_empty_columns()
    return [table] if cells else []


def _mean(unit: str) -> Callable[[Record], Cell]:
    if unit.startswith(MODELLED):
        return lambda record: (record.modelled or {}).get(unit.removeprefix(MODELLED))

    def figure(record: Record) -> Cell:
        summary = getattr(record, unit)
        if summary is None or summary.ci95 is None:
            return summary and int(summary.mean)
        return Figure(summary.mean, f"{summary.mean:,} ± {summary.ci95:,}")

    return figure


def clock(platform: str) -> int | None:
    return described.clock if (described := platforms.described(platform)) else None


def milliseconds(record: Record) -> Figure | None:
    cycles = 1000 * record.cycles.mean if record.cycles else None
    return ratio(cycles, clock(record.platform), digits=1)


def _attempts(row: Row) -> Cell:
    attempts = max((record.attempts or 0 for record in row.whole), default=0)
    return Figure(attempts, f"{attempts:.2f}") if attempts else None


def _units(records: Sequence[Record]) -> list[str]:
    units = [u for u in SUMMARIES if any(getattr(r, u) for r in records)]
    if cores := sorted({core for record in records for core in record.modelled or ()}):
        return ["instructions", *(MODELLED + core for core in cores)]
    return units or ["cycles"]


def speed(group: Group) -> list[Table]:
    rows = [row for row in group.rows if row.whole]
    notes = [group.source]
    if group.workload != REPRESENTATIVE:
        notes.append("Means over seeded random inputs, with their 95% confidence intervals.")
    caveats: dict[str, Callable[[Row], bool]] = {
        "Checked only by a round trip, for lack of a reference": lambda row: any(
            record.checked == "round-trip" for record in row.whole
        ),
        "The operations were measured on different versions of the code": lambda row: (
            len({record.fingerprint for record in row.whole}) > 1
        ),
        "Failed when last measured, so do not rely on these figures": lambda row: row.fails,
    }
    for caveat, applies in caveats.items():
        if names := [f"{row.scheme}/{row.variant}" for row in rows if applies(row)]:
            notes.append(f"{caveat}: {', '.join(names)}.")
    tables = []
    for unit in _units([record for row in rows for record in row.whole]):
        columns = _by_operation(_mean(unit))
        columns |= {"attempts": _attempts, "constant time": lambda row: row.constant_time}
        columns["kernels"] = lambda row: row.proof
        tables += _table(f"Speed on {group.title}, in {unit}", rows, columns, notes)
    if hertz := clock(group.platform):
        title = f"Speed on {group.title}, in milliseconds at {hertz / 1e6:g} MHz"
        tables += _table(title, rows, _by_operation(milliseconds), [group.source])
    return tables


def memory(group: Group, stack: bool = True, size: bool = True) -> list[Table]:
    def most_ram(row: Row) -> Cell:
        needs = [r.ram_bytes if r.status == OK else r.needed_ram for r in row.whole]
        known = [need for need in needs if need]
        if known and len(known) < len(needs):
            return Figure(max(known), f"at least {max(known):,}")
        return max(known, default=None)

    def forms(row: Row) -> Cell:
        used = (f"{r.operation} {FORMS.get(r.form, r.form)}" for r in row.whole if r.form)
        return ", ".join(used) or None

    def flash(operation: str) -> Callable[[Row], Cell]:
        return lambda row: getattr(row.records.get(operation), "flash_bytes", None)

    columns: dict[str, Callable[[Row], Cell]] = {}
    if stack:
        columns |= _by_operation(lambda record: record.stack_bytes, " stack")
        columns["RAM in all"] = most_ram
    if size:
        columns["static"] = lambda row: row.whole[0].static_bytes
        columns["code"] = lambda row: row.whole[0].code_bytes
        columns |= {f"{operation} flash": flash(operation) for operation in OPERATIONS}
    notes = [
        "RAM in all is the most that any operation needs, with its keys and other buffers. "
        "Static data and code include the hash."
    ]
    if size and any(record.flash_bytes for record in group.records):
        notes.append("Code is for all operations together, and flash for one that is linked alone.")
    rows = [row for row in group.rows if row.whole and columns]
    if stack:
        columns["to fit"] = forms
    return _table(f"Memory on {group.title}, in bytes", rows, columns, notes)


def shares(group: Group) -> list[Table]:
    def share(field: str) -> Callable[[Record], Cell]:
        return lambda r: percent(getattr(r, field), r.cycles.mean if r.cycles else None)

    def over_floor(record: Record) -> Cell:
        return ratio(record.cycles.mean if record.cycles else None, record.permutation_cycles)

    rows = [row for row in group.rows if any(r.hash_cycles is not None for r in row.whole)]
    columns = _by_operation(share("hash_cycles"), " hash")
    if any(record.arithmetic_cycles for row in rows for record in row.whole):
        columns |= _by_operation(share("arithmetic_cycles"), " arithmetic")
    notes = [
        "Hash is Keccak and SHAKE, and in a drop-in SHA-2 and AES too. Arithmetic is the "
        "transforms and the products."
    ]
    if any(record.permutation_cycles for row in rows for record in row.whole):
        columns |= _by_operation(over_floor, " x floor")
        notes.append("x floor is all the cycles over those of the variant's Keccak permutations.")
    return _table(f"Shares of the cycles on {group.title}", rows, columns, notes)


def expansions(group: Group) -> list[Table]:
    rows: list[list[Cell]] = [
        [r.scheme, r.variant, r.operation, _mean("cycles")(r), r.stack_bytes, r.output_bytes]
        for r in group.records
        if r.is_expansion
    ]
    columns = ["scheme", "variant", "operation", "cycles", "stack", "bytes of the expanded key"]
    notes = [f"Done once for each key, and left out of signing and verification. {group.source}"]
    return [Table(f"Key expansion on {group.title}", columns, rows, notes)] if rows else []


def kernels(group: Group) -> list[Table]:
    records = [record for record in group.records if record.is_kernel]
    names = sorted({record.operation for record in records}, key=_kernel_order)
    rows = [row for row in group.rows if any(name in row.records for name in names)]

    return [
        table
        for unit in _units(records)
        for table in _table(
            f"Kernels on {group.title}, in {unit}",
            rows,
            {name: _column(name, _mean(unit)) for name in names},
            [group.source],
        )
    ]


def _kernel_order(name: str) -> tuple[bool, int, str]:
    usual = ["keccak", "ntt", "intt", "pointwise", "matvec", "cs", "ct0"]
    stem = name.removesuffix("-public")
    return stem != name, usual.index(stem) if stem in usual else len(usual), name
