"""Memory whose contents, and for loads whose addresses, need not be known."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import repeat
from math import gcd
from typing import NamedTuple

from mupq.prove.bits import terms
from mupq.prove.bits.parities import Bits, as_term
from mupq.prove.claims import Unproven
from mupq.prove.program import Program
from mupq.prove.thumb import Value

LONGEST_TABLE = 1024


def field(x: Value, low: int, width: int, signed: bool = False) -> Value:
    half = signed << width - 1
    if isinstance(x, int):
        return ((x >> low) + half & (1 << width) - 1) - half
    if type(x) is Bits:
        return x.field(low, width, signed)
    least, greatest = terms.bounds(x)
    if least >> low >= -half and greatest >> low < (1 << width) - half:
        return x >> low if low else x
    return ((terms.modulo(x, 1 << low + width) >> low) + half) % (1 << width) - half


class Cell(NamedTuple):
    """What one store left. Each of its bytes refers to it."""

    value: Value
    start: int
    pc: int | None


Cells = dict[int, Cell]


class Memory:
    def __init__(self, program: Program, anything: Callable[[int], Value]) -> None:
        """`anything` gives a new unknown of so many bits, for bytes that nothing has written."""
        self.program, self.anything = program, anything
        self.cells: Cells = {}
        self.changes: Cells | None = None
        """What this path has stored, while there are several."""
        self.readable = bytearray(program.stack_top - program.ram)
        self.writable = self.readable.copy()
        self._new_tables()

    def allow(self, address: int, size: int, writable: bool) -> None:
        at = address - self.program.ram
        self.readable[at : at + size] = b"\1" * size
        self.writable[at : at + size] = bytes([writable]) * size

    def permits(self, marks: bytearray, address: int, size: int) -> bool:
        at = address - self.program.ram
        return at >= 0 and marks.count(1, at, at + size) == size

    def cell(self, address: int) -> Cell:
        if self.changes and address in self.changes:
            return self.changes[address]
        if address not in self.cells:
            if constant := self.program.read(address, 1):
                self.cells[address] = Cell(constant[0], address, None)
            elif self.permits(self.readable, address, 1):
                self.cells[address] = Cell(self.anything(8), address, None)
            else:
                raise Unproven(f"reads {address:#x}, outside its operands")
        return self.cells[address]

    def load(self, address: int, size: int) -> Value:
        """Its higher bits may be anything."""
        x, at, end = 0, address, address + size
        while at < end:
            first, cell = at, self.cell(at)
            at += 1
            while at < end and self.cell(at) is cell:
                at += 1
            if first == address == cell.start and at == end:
                return cell.value
            x += field(cell.value, 8 * (first - cell.start), 8 * (at - first)) * 256 ** (
                first - address
            )
        return x

    def store(self, address: int, size: int, x: Value, pc: int | None = None) -> None:
        self.apply(dict.fromkeys(range(address, address + size), Cell(x, address, pc)))

    def apply(self, cells: Cells) -> None:
        self._touch(cells)
        (self.cells if self.changes is None else self.changes).update(cells)

    def forget(self, addresses: range) -> None:
        for at in addresses:
            self.cells.pop(at, None)
        self._touch(addresses)

    def switch(self, changes: Cells | None) -> None:
        self._touch(self.changes or {})
        self._touch(changes or {})
        self.changes = changes

    def _touch(self, addresses: Iterable[int]) -> None:
        if not self._in_tables.isdisjoint(addresses):
            self._new_tables()

    def _new_tables(self) -> None:
        """What has been looked up is kept until one of its bytes changes."""
        self._in_tables: set[int] = set()

        @cache
        def word(address: int, size: int) -> Value:
            self._in_tables.update(range(address, address + size))
            return terms.modulo(as_term(self.load(address, size)), 256**size)

        @cache
        def table(places: range, size: int) -> Callable[[Value], Value]:
            if len(places) > LONGEST_TABLE:
                raise Unproven("an address depends on the data")
            return terms.by_lanes(tuple(map(word, places, repeat(size))))

        def look_up(address: terms.Term, size: int) -> Value:
            """A choice among all that the address can reach."""
            (low, high), step = terms.bounds(address), gcd(*address.atoms.values())
            return table(range(low, high + 1, step), size)((address - low) // step)

        self.look_up = look_up

    def either(self, holds: Value, first: Cells, second: Cells) -> Cells:
        """The changes of two paths as one."""
        self.switch({})
        both: Cells = {}
        chosen: dict[tuple[int, int], Cell] = {}
        for at in first | second:
            x, y = first.get(at) or self.cell(at), second.get(at) or self.cell(at)
            if x is y:
                both[at] = x
            elif x.start == y.start:
                if (pair := (id(x), id(y))) not in chosen:
                    value = terms.choose(holds, as_term(x.value), as_term(y.value))
                    chosen[pair] = Cell(value, x.start, x.pc or y.pc)
                both[at] = chosen[pair]
            else:
                a, b = (as_term(field(each.value, 8 * (at - each.start), 8)) for each in (x, y))
                both[at] = Cell(terms.choose(holds, a, b), at, x.pc or y.pc)
        return both
