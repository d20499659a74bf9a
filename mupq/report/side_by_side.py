"""The tables of `pqmcu compare`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from mupq.report import csv, figures
from mupq.report.table import Cell, Figure, Table, number, ratio
from mupq.results.comparison import Pair
from mupq.results.record import Record

DIGITS = 3  # one edit seldom moves a whole operation by 1%


@dataclass(frozen=True)
class SideBySide:
    names: Sequence[str]
    """The baseline's comes first."""
    sides: Sequence[Sequence[Pair]]
    """For each further name, what it has in common with the baseline."""

    @property
    def _first(self) -> Record:
        return self.sides[0][0].other

    @property
    def _bases(self) -> dict[str, Record]:
        return {pair.operation: pair.base for side in self.sides for pair in side}

    @property
    def _unit(self) -> str:
        return "instructions" if any(p.other.instructions for p in self.sides[0]) else "cycles"

    def _row(self, label: str, operation: str, figure: Callable[[Record], Cell]) -> list[Cell]:
        base = figure(self._bases[operation])
        row = [label, base]
        for side in self.sides:
            other = next((figure(p.other) for p in side if p.operation == operation), None)
            row += [other, ratio(number(other), number(base), digits=DIGITS)]
        return row

    def _columns(self, first: str) -> list[str]:
        return [first, self.names[0], *(c for name in self.names[1:] for c in (name, "ratio"))]

    def speed(self) -> Table:
        def mean(record: Record) -> Cell:
            count = record.instructions or record.cycles
            return count.mean if count else record.status

        title = f"{self._first.scheme} on {self._first.platform}, in {self._unit}"
        rows = [self._row(operation, operation, mean) for operation in self._bases]
        notes = [f"Ratios are over {self.names[0]}. {figures.SOURCES[self._first.source]}"]
        records = [self.sides[0][0].base, *(side[0].other for side in self.sides)]
        if len({record.build for record in records}) > 1:
            builds = (f"{record.variant} is {record.build}" for record in records)
            notes.append(f"The builds differ: {', '.join(builds)}.")
        return Table(title, self._columns("operation"), rows, notes)

    def memory(self) -> Table:
        rows = [
            self._row(f"{operation} stack", operation, lambda record: record.stack_bytes)
            for operation, base in self._bases.items()
            if not base.is_kernel
        ]
        rows.append(self._row("static", self._first.operation, lambda r: r.static_bytes))
        rows.append(self._row("code", self._first.operation, lambda r: r.code_bytes))
        return Table("Memory, in bytes", self._columns(""), rows)

    def functions(self) -> Iterator[Table]:
        for name, side in zip(self.names[1:], self.sides, strict=True):
            rows: list[list[Cell]] = [
                [pair.operation, function, base, other, Figure(other - base, f"{other - base:+,}")]
                for pair in side
                for function, base, other in pair.changed_functions()
            ]
            columns = ["operation", "function", self.names[0], name, "change"]
            yield Table("Where the difference is, in self cycles", columns, rows)

    def tables(self) -> list[Table]:
        return [table for table in (self.speed(), self.memory(), *self.functions()) if table.rows]

    def csv(self) -> str:
        """Speed and memory under one header, with bare numbers."""
        others = (column for name in self.names[1:] for column in (name, f"{name} ratio"))
        body = (
            [label, unit, *map(number, cells)]
            for table, unit in ((self.speed(), self._unit), (self.memory(), "bytes"))
            for label, *cells in table.rows
        )
        return csv.lines([["measure", "unit", self.names[0], *others], *body])
