"""Gives the papers' modules their measurements, and measures what is missing or stale."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mupq import catalog, platforms
from mupq.measure import benchmarking
from mupq.measure.target import Target
from mupq.measure.trials import Plan
from mupq.platforms import Platform
from mupq.report import figures
from mupq.report.table import Cell, Figure, ratio
from mupq.results.record import (
    CT_CHECK,
    DEFAULT_BUILD,
    DOES_NOT_FIT,
    FAILED,
    OK,
    REPRESENTATIVE,
    Record,
)
from mupq.results.store import Store

Published = dict[str, Any]
"""One paper's part of published.toml."""
SIGNING = ("keygen", "sign", "verify")
"""The operations of a signature scheme."""
ABSENT = {DOES_NOT_FIT: "does not fit", FAILED: "failed"}


@dataclass(frozen=True)
class Measured:
    """Records of one platform."""

    platform: Platform
    records: Sequence[Record]

    @property
    def note(self) -> str:
        """Says where our figures come from."""
        tools = sorted({record.toolchain for record in self.records if record.toolchain})
        built = f", built by {' and '.join(tools)}" if tools else ""
        return f"Ours are from {self.platform.name}{built}. {figures.SOURCES[self.platform.source]}"

    def get(self, scheme: str, variant: str, operation: str) -> Record | None:
        key = scheme, variant, operation
        return next((r for r in self.records if (r.scheme, r.variant, r.operation) == key), None)

    def cycles(self, scheme: str, variant: str, operation: str) -> int | None:
        record = self.get(scheme, variant, operation)
        return record.cycles.mean if record and record.has_figures and record.cycles else None

    def gain(self, scheme: str, variant: str, operation: str, over: str) -> Figure | None:
        return ratio(self.cycles(scheme, over, operation), self.cycles(scheme, variant, operation))

    def beside(self, published: int | None, *key: str, ram: bool = False) -> list[Cell]:
        """The published figure, ours for (scheme, variant, operation), and ours over theirs.

        They are cycles, or with `ram`, bytes of stack and static data.
        """
        record = self.get(*key)
        if record is None or not record.has_figures:
            return [published, ABSENT.get(record.status if record else OK, "not measured"), None]
        ours = record.working_bytes if ram else self.cycles(*key)
        return [published, ours, ratio(ours, published)]


@dataclass
class Lab:
    store: Store
    live: bool = True
    """If not, only stored results are used."""
    board: Platform | None = None
    """Takes the place of the simulator of its core."""
    port: str | None = None
    added: Sequence[str] = ()
    """The user's variants, to be set beside the papers' own."""
    extra: Sequence[Path] = ()
    """Further folders in which to find them."""
    problems: list[Record] = field(default_factory=list)
    placed: set[str] = field(default_factory=set)
    """Those of `added` that some table has taken."""
    _measured: dict[tuple[str, str, str, bool], list[Record]] = field(default_factory=dict)

    def platform(self, name: str) -> Platform:
        simulated = platforms.load(name)
        return self.board if self.board and self.board.core == simulated.core else simulated

    @property
    def routines(self) -> Store:
        """For the parts of operations, which are stored apart from the benchmarks."""
        return Store(self.store.folder / "routines", self.store.pages)

    def port_of(self, platform: Platform) -> str | None:
        return self.port if platform is self.board else None

    def measure(
        self, platform: str, schemes: Iterable[str], variants: Iterable[str], kernels: bool = False
    ) -> Measured:
        """The whole operations, or the kernels, of each variant that serves each scheme there."""
        where, schemes, variants = self.platform(platform), set(schemes), set(variants)
        if self.live:
            targets = {
                (where.name, each.scheme, each.variant.name, kernels): Target(
                    where, each, port=self.port_of(where)
                )
                for each in catalog.load(self.extra).implementations
                if each.scheme in schemes
                and each.variant.name in variants
                and each.variant.supports(where.core)
                and not (kernels and each.variant.is_drop_in)
            }
            if new := {key: each for key, each in targets.items() if key not in self._measured}:
                self._measured |= zip(new, self._run(list(new.values()), kernels), strict=True)
            return Measured(where, [record for key in targets for record in self._measured[key]])
        stored = [
            record
            for record in self.store.load(where.name)
            if (record.build, record.workload) == (DEFAULT_BUILD, REPRESENTATIVE)
            and record.scheme in schemes
            and record.variant in variants
        ]
        return Measured(where, stored)

    def measure_added(
        self, platform: str, schemes: Iterable[str], kernels: bool = False
    ) -> Measured:
        measured = self.measure(platform, schemes, self.added, kernels)
        records = [
            r for r in measured.records if r.is_kernel == kernels and r.operation != CT_CHECK
        ]
        self.placed.update(record.variant for record in records)
        return Measured(measured.platform, records)

    def _run(self, targets: Sequence[Target], kernels: bool) -> list[list[Record]]:
        plan = Plan(operations=not kernels, kernels=kernels, model=True)
        measured = benchmarking.measure(targets, plan, self.store, resume=True)
        records = [record for each in measured for record in each]
        self.store.save(r for r in records if r.status != FAILED)  # resumed ones still hold
        self.problems += (record for record in records if record.status != OK)
        return measured
