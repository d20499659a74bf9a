"""The tables in README.md and docs/fast.md, which set our stored figures beside the peers'."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import methodcaller

from mupq.base import files
from mupq.ct.standing import FIT_FOR_SECRETS
from mupq.measure import jobs
from mupq.platforms import core_of
from mupq.report import markdown, pages, peers
from mupq.report.figures import CORES, Group
from mupq.report.peers import MOST, Peer
from mupq.report.table import Cell, Figure, Table, ratio, text
from mupq.results.record import Record
from mupq.results.store import Store

BLOCK = re.compile(r"(?<=<!-- pqmcu report: begin -->\n).*?(?=<!-- pqmcu report: end -->)", re.S)

HEADLINE = {
    "sim-m0plus": ("Cortex-M0+", "fast", "tiny"),
    "sim-m3": ("Cortex-M3", "fast", "tiny", "small"),
    "sim-m4": ("Cortex-M4", "fast", "tiny", "small"),
    "sim-f407-168": ("STM32F407 at 168 MHz", "fast-cached"),
    "sim-avr": ("ATmega1284P", "fast", "tiny"),
    "sim-riscv": ("RISC-V with accelerators", "accel"),
}
"""What the README calls each platform, and the variants that it shows."""


@dataclass(frozen=True)
class Standard:
    schemes: Sequence[str]
    featured: str
    cycles: Mapping[str, str]
    """The headline's columns, by operation."""
    ram: Mapping[str, str]


STANDARDS = (
    Standard(
        ("ml-dsa-44", "ml-dsa-65", "ml-dsa-87"),
        "ml-dsa-44",
        {"keygen": "Key generation", "sign": "Signing", "verify": "Verification"},
        {"sign": "RAM to sign", "verify": "RAM to verify"},
    ),
    Standard(
        ("ml-kem-512", "ml-kem-768", "ml-kem-1024"),
        "ml-kem-768",
        {"keygen": "Key generation", "encaps": "Encapsulation", "decaps": "Decapsulation"},
        {MOST: "RAM"},
    ),
)


@dataclass
class Ours:
    groups: Sequence[Group]
    toolchains: set[str | None] = field(default_factory=set)
    """Of all that has been asked for."""

    def get(self, platform: str, scheme: str, variant: str) -> dict[str, Record]:
        """The operations that have cycles, if the code is fit for secrets and last passed."""
        found = {
            record.operation: record
            for group in self.groups
            if group.platform == platform and group.is_default
            for row in group.rows
            if (row.scheme, row.variant) == (scheme, variant)
            and row.constant_time in FIT_FOR_SECRETS
            and not row.fails
            for record in row.whole
            if record.has_figures and record.cycles
        }
        self.toolchains.update(record.toolchain for record in found.values())
        return found


def _cycles(records: Mapping[str, Record], operation: str) -> int | None:
    record = records.get(operation)
    return record.cycles.mean if record and record.cycles else None


def _ram(records: Mapping[str, Record], operation: str) -> int | None:
    wanted = (r for r in records.values() if operation in (r.operation, MOST))
    return max((record.working_bytes for record in wanted), default=None)


def _beside(ours: int | None, best: int | None, unit: int = 1) -> Cell:
    if ours is None:
        return None
    return Figure(ours, f"{round(ours / unit):,}" + (f" ({ours / best:.2f})" if best else ""))


def headline(ours: Ours) -> Iterator[Table]:
    least = peers.load().least
    for standard in STANDARDS:
        scheme, rows = standard.featured, []
        for platform, (name, *variants) in HEADLINE.items():
            for variant in variants:
                if not (records := ours.get(platform, scheme, variant)):
                    continue
                row: list[Cell] = [name, variant]
                for each in standard.cycles:
                    best = least(platform, methodcaller("cycles", scheme, each))
                    row.append(_beside(_cycles(records, each), best, unit=1000))
                for each in standard.ram:
                    best = least(platform, methodcaller("ram_bytes", scheme, each))
                    row.append(_beside(_ram(records, each), best))
                rows.append(row)
        columns = [scheme.upper(), "Variant", *standard.cycles.values(), *standard.ram.values()]
        yield Table("", columns, rows)


def lead(ours: Ours) -> Iterator[Table]:
    def ratios(peer: Peer, variant: str, scheme: str, standard: Standard) -> Cell:
        records = ours.get(peer.platform, scheme, variant)
        found = [
            ratio(_cycles(records, each), peer.cycles(scheme, each)) for each in standard.cycles
        ]
        return " / ".join(text(each) or "-" for each in found) if any(found) else None

    def core(peer: Peer) -> str:
        return CORES[core_of(peer.platform)]

    for standard in STANDARDS:
        own = [p for p in peers.load().all if {*p.kilocycles, *p.ram} & {*standard.schemes}]
        rows: list[list[Cell]] = [
            [f"{core(peer)} {variant}", peer.name, peer.figures, *cells]
            for peer in own
            for variant in peer.ours
            if any(cells := [ratios(peer, variant, each, standard) for each in standard.schemes])
        ]
        if rows:
            yield Table(
                "", ["Ours", "Against", "Which is", *map(str.upper, standard.schemes)], rows
            )
            methods: list[list[Cell]] = [
                [
                    core(p),
                    p.name,
                    p.source + f" at {p.commit}" * bool(p.commit),
                    p.figures,
                    p.method,
                ]
                for p in own
            ]
            yield Table("", ["Core", "Code", "From", "Figures", "Method"], methods)


PLACES = {"README.md": headline, "docs/fast.md": lead}


def write(store: Store) -> None:
    """Fills in the block between a page's markers. A page that has none is someone else's."""
    with files.locked(store.folder):
        groups = pages.groups(store.load(), store)
        for name, make in PLACES.items():
            path = store.pages / name
            page = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
            if not (block := BLOCK.search(page)):
                continue
            ours = Ours(groups)
            grids = "".join(f"\n{markdown.grid(table)}\n" for table in make(ours) if table.rows)
            if grids and ours.toolchains <= set(peers.load().toolchains):
                files.replace(path, f"{page[: block.start()]}{grids}\n{page[block.end() :]}")
            else:
                jobs.stderr.print(
                    f"{path} is left alone: its figures are not all stored from the compilers "
                    "that its peers were measured with"
                )
