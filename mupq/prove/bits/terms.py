"""Integers that depend on unknown inputs, kept so that fields stay apart.

A `Term` is a constant plus multiples of atoms, and has the operators of an int. An atom is an
unknown, or a result that is no sum: a part of a term, a bit operation, or a choice. Each has a
range. Where the ranges show that a word is a row of fields, shifts and masks give those fields back
as they were. So most results depend on one coefficient alone, and many are plainly the standard's.
Every rule here is an identity on the integers. Nothing wraps unless it is told to.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from math import gcd
from typing import Any

from mupq.prove.claims import Unproven
from mupq.prove.thumb import Value

Operation = Callable[[Any, Any], Any]
FEW = 16


@dataclass(eq=False)
class Atom:
    """There is one object for each, so they compare by identity."""

    low: int
    high: int
    operands: tuple[Value, ...]

    @cached_property
    def term(self) -> Value:
        if self.table:
            self.low, self.high = min(self.table[1]), max(self.table[1])
        return self.low if self.low == self.high else Term({self: 1}, 0)

    @cached_property
    def negative(self) -> Value:
        return -self.term

    @cached_property
    def unknowns(self) -> frozenset["Unknown"]:
        return frozenset().union(*map(unknowns, self.operands))

    @cached_property
    def steers(self) -> bool:
        return all(map(steers, self.operands))

    @cached_property
    def table(self) -> "tuple[Unknown, list[int]] | None":
        """If it depends on one unknown with few values: that, and its own value for each."""
        found = set()
        for atom in (atom for each in self.operands for atom in atoms_of(each)):
            found.add(atom.table and atom.table[0])
            if None in found or len(found) > 1 or type(self) is Choice:
                return None
        only = found.pop() if found else self
        if not isinstance(only, Unknown) or only.high - only.low >= FEW:
            return None
        return only, [
            evaluate(Term({self: 1}, 0), {only: x}) for x in range(only.low, only.high + 1)
        ]


@dataclass(eq=False)
class Unknown(Atom):
    name: object
    is_steering: bool
    """It has few values, and is expected to choose addresses and branches."""

    @cached_property
    def unknowns(self) -> frozenset["Unknown"]:
        return frozenset([self])

    @cached_property
    def steers(self) -> bool:
        return self.is_steering


@dataclass(eq=False)
class Part(Atom):
    """Its operand // divisor % modulus. A modulus of 0 takes nothing off."""

    divisor: int
    modulus: int


@dataclass(eq=False)
class Bitwise(Atom):
    operation: Operation


@dataclass(eq=False)
class Options:
    values: tuple[Value, ...]
    low: int
    high: int


@dataclass(eq=False)
class Choice(Atom):
    """The option that its operand numbers."""

    options: Options

    @cached_property
    def unknowns(self) -> frozenset[Unknown]:
        return frozenset().union(*map(unknowns, (*self.operands, *self.options.values)))

    @cached_property
    def steers(self) -> bool:
        return all(map(steers, (*self.operands, *self.options.values)))


class Term:
    """Never a constant: that is an int. `==` compares what is written, and `equal` the values."""

    __slots__ = ("_bounds", "_hash", "atoms", "constant")

    def __init__(self, atoms: dict[Atom, int], constant: int) -> None:
        self.atoms, self.constant = atoms, constant
        self._bounds: tuple[int, int] | None = None
        self._hash = 0

    def __hash__(self) -> int:
        if not self._hash:
            self._hash = hash((self.constant, frozenset(self.atoms.items())))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return type(other) is Term and self.constant == other.constant and self.atoms == other.atoms

    def __bool__(self) -> bool:
        raise TypeError("this is not known, so use `choose` in place of `if`")

    def __add__(self, other: Value, sign: int = 1) -> Value:
        if isinstance(other, int):
            return Term(self.atoms, self.constant + sign * other) if other else self
        if type(other) is not Term:
            return NotImplemented
        atoms = self.atoms.copy()
        for atom, c in other.atoms.items():
            if c := atoms.get(atom, 0) + sign * c:
                atoms[atom] = c
            else:
                del atoms[atom]
        return _term(atoms, self.constant + sign * other.constant)

    def __sub__(self, other: Value) -> Value:
        return self.__add__(other, -1)

    def __rsub__(self, other: int) -> Value:
        return -self + other

    def __neg__(self) -> Value:
        return self * -1

    def __mul__(self, other: Value) -> Value:
        if isinstance(other, int):
            if other in (0, 1):
                return self if other else 0
            return Term({a: c * other for a, c in self.atoms.items()}, self.constant * other)
        if type(other) is not Term:
            return NotImplemented
        for x, y in (self, other), (other, self):
            low, high = bounds(x)
            if high == low + 1:
                return choose(x - low, y * high, y * low)
        raise Unproven("multiplies two unknowns")

    def __lshift__(self, bits: int) -> Value:
        return self * (1 << bits)

    def __floordiv__(self, divisor: int) -> Value:
        return divide(self, divisor)[0]

    def __rshift__(self, bits: int) -> Value:
        return divide(self, 1 << bits)[0]

    def __mod__(self, modulus: int) -> Value:
        low, high = bounds(self)
        return self if low >= 0 and high < modulus else divide(modulo(self, modulus), modulus)[1]

    def __and__(self, other: Value) -> Value:
        return bitwise(operator.and_, self, other)

    def __or__(self, other: Value) -> Value:
        return bitwise(operator.or_, self, other)

    def __xor__(self, other: Value) -> Value:
        return bitwise(operator.xor, self, other)

    __radd__, __rmul__, __rand__, __ror__, __rxor__ = __add__, __mul__, __and__, __or__, __xor__

    def __lt__(self, other: Value) -> Value:
        """1 or 0."""
        difference = self - other
        return -(difference >> width(difference))

    def __gt__(self, other: Value) -> Value:
        return -self < -other

    def __le__(self, other: Value) -> Value:
        return self < other + 1

    def __ge__(self, other: Value) -> Value:
        return self > other - 1


def _term(atoms: dict[Atom, int], constant: int) -> Value:
    return Term(atoms, constant) if atoms else constant


def atoms_of(x: Value) -> Mapping[Atom, int]:
    return x.atoms if type(x) is Term else {}


def constant_of(x: Value) -> int:
    constant: int = x.constant if type(x) is Term else x
    return constant


def alone(x: Value) -> Atom | None:
    """The atom that x is, if it is one."""
    if type(x) is Term and not x.constant and len(x.atoms) == 1:
        [(atom, c)] = x.atoms.items()
        return atom if c == 1 else None
    return None


def bounds(x: Value) -> tuple[int, int]:
    if type(x) is not Term:
        return x, x
    if not x._bounds:
        low = high = x.constant
        for atom, c in x.atoms.items():
            low += c * (atom.low if c > 0 else atom.high)
            high += c * (atom.high if c > 0 else atom.low)
        x._bounds = low, high
    return x._bounds


def _tight_bounds(x: Value) -> tuple[int, int]:
    """Atoms of one small unknown cannot all be at their ends at once."""
    rest, sums = {}, dict[Unknown, list[int]]()
    for atom, c in atoms_of(x).items():
        if atom.table:
            only, values = atom.table
            before = sums.get(only) or [0] * len(values)
            sums[only] = [a + c * b for a, b in zip(before, values, strict=True)]
        else:
            rest[atom] = c
    low, high = bounds(_term(rest, constant_of(x)))
    return low + sum(map(min, sums.values())), high + sum(map(max, sums.values()))


def width(x: Value) -> int:
    """Its bits below the sign."""
    low, high = bounds(x)
    return max(high, -1 - low, 0).bit_length()


def trailing_zeros(x: Value) -> int:
    factor = gcd(constant_of(x), *atoms_of(x).values())
    return (factor & -factor).bit_length() - 1


def unknowns(x: Value) -> frozenset[Unknown]:
    return frozenset().union(*(atom.unknowns for atom in atoms_of(x)))


def steers(x: Value) -> bool:
    """Whether it depends on steering unknowns alone."""
    return all(atom.steers for atom in atoms_of(x))


@cache
def unknown(name: object, low: int, high: int, is_steering: bool = False) -> Value:
    return Unknown(low, high, (), name, is_steering).term


def equal(x: Value, y: Value) -> Value:
    """1 or 0."""
    difference = x - y
    return (difference < 1) - (difference < 0)


def total(values: Iterable[Value]) -> Value:
    """As `sum`, in linear time."""
    atoms: dict[Atom, int] = {}
    constant = 0
    for x in values:
        constant += constant_of(x)
        for atom, c in atoms_of(x).items():
            atoms[atom] = atoms.get(atom, 0) + c
    return _term({atom: c for atom, c in atoms.items() if c}, constant)


# Division


@cache
def _part(x: Term, divisor: int, modulus: int) -> Value:
    if divisor == 1 and not modulus:
        return x
    low, high = (end // divisor for end in bounds(x))
    if modulus and low // modulus == high // modulus:
        return _part(x, divisor, 0) - low // modulus * modulus
    low, high = (0, modulus - 1) if modulus else (low, high)
    return Part(low, high, (x,), divisor, modulus).term


def merged(x: Value) -> Value:
    """Puts parts together again that stand side by side, the last perhaps as a sign."""
    while len(parts := [atom for atom in atoms_of(x) if type(atom) is Part]) > 1:
        starts = {(part.operands, part.divisor, x.atoms[part]): part for part in parts}
        changes, used = list[Value](), set[Part]()
        for first in sorted(parts, key=lambda part: part.divisor):
            c, modulus, row = x.atoms[first], first.modulus, [first]
            while modulus and first not in used:
                above = starts.get((first.operands, first.divisor * modulus, c * modulus))
                if not above or above in used:
                    break
                modulus *= above.modulus
                row.append(above)
            sign = starts.get((first.operands, first.divisor * modulus, -c * modulus))
            if sign and sign.modulus == 2 and used.isdisjoint([first, sign]):
                row.append(sign)
                whole = (_part(first.operands[0], first.divisor, 0) + modulus) % (
                    2 * modulus
                ) - modulus
            elif row[1:]:
                whole = _part(first.operands[0], first.divisor, modulus)
            else:
                continue
            used.update(row)
            changes += Term({part: -x.atoms[part] for part in row}, 0), c * whole
        if not changes:
            break
        x = total([x, *changes])
    return x


def _centred(c: int, modulus: int) -> int:
    return modulus // 2 - (modulus // 2 - c) % modulus


@lru_cache(maxsize=1 << 14)
def modulo(x: Value, modulus: int) -> Value:
    """Something simpler that is congruent to x."""
    x = merged(x)
    atoms, wrapped = {}, []
    for atom, c in atoms_of(x).items():
        if not -modulus <= 2 * c <= modulus and not (c := _centred(c, modulus)):
            continue
        if type(atom) is Part and atom.modulus and c * atom.modulus % modulus == 0:
            wrapped.append(c * _part(atom.operands[0], atom.divisor, 0))
        else:
            atoms[atom] = c
    rest = _term(atoms, constant_of(x) % modulus)
    return modulo(total([rest, *wrapped]), modulus) if wrapped else rest


def _cut(x: Term, divisor: int, lower: Callable[[int, int], int]) -> tuple[Value, Value]:
    """x = divisor a + b. `lower` says how much of a coefficient goes to b."""
    above, below = {}, {}
    for atom, c in x.atoms.items():
        if rest := lower(c, divisor):
            below[atom] = rest
        if c != rest:
            above[atom] = (c - rest) // divisor
    return _term(above, x.constant // divisor), _term(below, x.constant % divisor)


def _unless_multiple(c: int, divisor: int) -> int:
    return c if c % divisor else 0


def _without_carry(x: Term, divisor: int) -> tuple[Value, Value] | None:
    """The quotient and remainder, if the ranges show them."""
    has_large = any(2 * abs(c) >= divisor for c in x.atoms.values())
    for lower in (_unless_multiple, _centred)[: 1 + has_large]:
        above, below = _cut(x, divisor, lower)
        low, high = bounds(below)
        if low // divisor != high // divisor and any(atom.table for atom in below.atoms):
            low, high = _tight_bounds(below)
        if (carry := low // divisor) == high // divisor:
            return above + carry, below - carry * divisor
    return None


def divide(x: Value, divisor: int) -> tuple[Value, Value]:
    """As `divmod`."""
    if divisor == 1:
        return x, 0
    return _divide(x, divisor) if type(x) is Term else divmod(x, divisor)


@lru_cache(maxsize=1 << 15)
def _divide(x: Term, divisor: int) -> tuple[Value, Value]:
    if type(x := merged(x)) is not Term:
        return divide(x, divisor)
    if plain := _without_carry(x, divisor):
        return plain
    above, below = _cut(x, divisor, _unless_multiple)
    quotient, remainder = _divide_across(below, divisor)
    return above + quotient, remainder


def _divide_across(x: Term, divisor: int) -> tuple[Value, Value]:
    """The cut runs through a field."""
    [first, *others], (low, high) = x.atoms, bounds(x)
    for step in sorted({gcd(c, divisor) for c in x.atoms.values()} - {1}, reverse=True):
        if plain := _without_carry(x, step):
            quotient, remainder = divide(plain[0], divisor // step)
            return quotient, remainder * step + plain[1]
    if not others and first.high == first.low + 1:
        is_high = first.term - first.low if x.atoms[first] > 0 else first.high - first.term
        quotient = low // divisor + is_high * (high // divisor - low // divisor)
        return quotient, x - quotient * divisor
    atom = alone(x)
    if type(atom) is Part and atom.modulus % divisor == 0:
        whole, start = atom.operands[0], atom.divisor
        return _part(whole, start * divisor, atom.modulus // divisor), _part(whole, start, divisor)
    if type(atom) is Bitwise and divisor.bit_count() == 1:
        quotients, remainders = zip(*(divide(each, divisor) for each in atom.operands), strict=True)
        return bitwise(atom.operation, *quotients), bitwise(atom.operation, *remainders)
    if type(alone(complement := divisor - 1 - x)) is Bitwise:
        quotient, remainder = divide(complement, divisor)
        return -quotient, divisor - 1 - remainder
    return _part(x, divisor, 0), _part(x, 1, divisor)


# Bit operations


@lru_cache(maxsize=1 << 12)
def _with_constant(operation: Operation, x: Value, mask: int) -> Value:
    """One run of the mask's equal bits at a time."""
    if operation is operator.and_ and mask >= 0:
        x %= 1 << mask.bit_length()
    pieces, weight = [], 1
    while weight:
        bit = mask & 1
        change = ~mask if bit else mask
        size = change & -change  # of the run; 0 for the last, which has no end
        x, run = divide(x, size) if size else (0, x)
        of_zero, of_one = operation(0, bit), operation(1, bit)
        pieces.append((of_zero * (size - 1) + (of_one - of_zero) * run) * weight)
        mask, weight = mask // (size or 1), weight * size
    return total(pieces)


def bitwise(operation: Operation, *values: Value) -> Value:
    if not all(isinstance(x, int | Term) for x in values):
        return NotImplemented
    operands: dict[Term, None] = {}
    mask = neutral = -(operation is operator.and_)
    for x in values:
        atom = alone(x)
        for each in atom.operands if type(atom) is Bitwise and atom.operation is operation else [x]:
            if isinstance(each, int):
                mask = operation(mask, each)
            elif operation is operator.xor and each in operands:
                del operands[each]
            else:
                operands[each] = None
    x = _of_unknowns(operation, tuple(operands)) if operands else neutral
    return x if mask == neutral else _with_constant(operation, x, mask)


@cache
def _of_unknowns(operation: Operation, operands: tuple[Term, ...]) -> Value:
    if len(operands) == 1:
        return operands[0]
    lows, highs = zip(*map(bounds, operands), strict=True)
    if (min(lows), max(highs)) == (-1, 0):
        return -bitwise(operation, *(-x for x in operands))
    for x, y in (operands, operands[::-1]) if len(operands) == 2 else ():
        if bounds(x)[0] >= 0 and width(x) <= trailing_zeros(y):
            return 0 if operation is operator.and_ else x + y
        if bounds(x) == (-1, 0):
            return choose(-x, operation(y, -1), operation(y, 0))
    top = 1 << max(map(width, operands))
    low, high = -top * (min(lows) < 0), top - 1
    if operation is operator.and_ and max(lows) >= 0:
        low, high = 0, min(high for low, high in zip(lows, highs, strict=True) if low >= 0)
    return Bitwise(low, high, operands, operation).term


# Choices


@cache
def _options(values: tuple[Value, ...]) -> Options:
    lows, highs = zip(*map(bounds, values), strict=True)
    return Options(values, min(lows), max(highs))


@cache
def _choice(index: Term, options: Options) -> Value:
    values = options.values
    if options.low == options.high:
        return options.low
    if len(values) == 2 and type(step := values[1] - values[0]) is not Term:
        return values[0] + index * step
    return Choice(options.low, options.high, (index,), options).term


@lru_cache(maxsize=1 << 12)
def by_lanes(values: tuple[Value, ...]) -> Callable[[Value], Value]:
    """Chooses among words lane by lane, so that the lanes can still be told apart afterwards.
    What steers is one lane, in lowest terms, so that it cancels against a multiple of itself."""
    layers: dict[int, list[Value]] = {}
    start = constant_of(values[0])
    steering = [constant_of(x) - start for x in values]
    for n, x in enumerate(values):
        for atom, c in atoms_of(x).items():
            if atom.steers:
                steering[n] += c * atom.term
                continue
            if abs(c) not in layers:
                layers[abs(c)] = [0] * len(values)
            layers[abs(c)][n] += atom.term if c > 0 else atom.negative
    lanes = list(layers.items())
    if numbers := [c for x in steering for c in (constant_of(x), *atoms_of(x).values()) if c]:
        factor, sign = gcd(*numbers), 1 if numbers[0] > 0 else -1
        lanes.append((sign * factor, [sign * x // factor for x in steering]))
    choices = [(weight, _options(tuple(lane))) for weight, lane in lanes]
    return cache(lambda index: total(_choice(index, each) * c for c, each in choices) + start)


def choose(holds: Value, x: Value, otherwise: Value) -> Value:
    """`holds` is 1 or 0."""
    if isinstance(holds, int):
        return x if holds else otherwise
    if x is otherwise or x == otherwise:
        return x
    if not steers(holds):
        return _choice(holds, _options((otherwise, x)))
    shared = _term(dict(atoms_of(x).items() & atoms_of(otherwise).items()), 0)
    return shared + by_lanes((otherwise - shared, x - shared))(holds)


def evaluate(
    x: Value, seen: dict[Atom, Value], given: Callable[[Unknown], Value] = lambda _: 0
) -> Value:
    """`seen` has and keeps the values of atoms. They may be arrays of numpy."""
    result = constant_of(x)
    for atom, c in atoms_of(x).items():
        if atom not in seen:
            values = [evaluate(each, seen, given) for each in atom.operands]
            if isinstance(atom, Unknown):
                seen[atom] = given(atom)
            elif isinstance(atom, Part):
                whole, modulus = values[0] // atom.divisor, atom.modulus
                seen[atom] = whole - whole // modulus * modulus if modulus else whole  # % is slower
            elif isinstance(atom, Bitwise):
                seen[atom] = reduce(atom.operation, values)
            elif isinstance(atom, Choice):
                options = (evaluate(each, seen, given) for each in atom.options.values)
                seen[atom] = sum((values[0] == n) * each for n, each in enumerate(options))
        result = result + (seen[atom] if c == 1 else c * seen[atom])
    if not isinstance(result, int) and width(x) > 62:
        raise Unproven("a number is too long for an array")
    return result


def forget() -> None:
    """Frees the atoms. Terms from before must not meet later ones."""
    atoms = unknown, _part, _of_unknowns, _options, _choice
    for cached in *atoms, modulo, _divide, _with_constant, by_lanes:
        cached.cache_clear()
