"""Integers that depend on unknown inputs, with bounds that hold for all of those inputs.

Intervals alone cannot bound a modular multiplication: its result is the small difference of two
large numbers. So a `Form` is an exact polynomial, in which the large parts cancel. The only
operation that is no polynomial is floor(f / 2^s). It brings in a quotient, an unknown that is
defined as (f - r) / 2^s for a free unknown r. That gives each form two views:

    whole   integer coefficients, with the quotients: shows divisibility, and the value modulo q
    real    fractional coefficients, in free unknowns alone: gives the bounds

A word that may overflow leaves a quotient in the value modulo q, and so the proof fails.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import count
from typing import Any

from mupq.prove.algebra.polynomials import (
    Polynomial,
    Residue,
    combine,
    modulo,
    multiply,
    span,
    split,
    weighted,
)
from mupq.prove.claims import Unproven

POINT = 128
"""The coefficients of `real` are in units of 1 / (q 2^POINT)."""
MOST_CASES = 4
MOST_TERMS = 20_000


class Step:
    """How a value was computed, so that it can be computed again for one input. An input has no
    operation, and its range as operands."""

    __slots__ = ("a", "b", "operation", "pc")

    def __init__(self, operation: Callable[[int, int], int] | None, a: Any, b: Any, pc: int):
        self.operation, self.a, self.b, self.pc = operation, a, b, pc


class Unknown(int):
    """A name for an integer. A free one lies in [low, high], which is centred on zero."""

    low: int
    high: int
    meaning: Polynomial | None = None
    """The `real` view of one that is not free."""
    residue: Polynomial | None = None
    congruent: Polynomial | None = None
    """A polynomial in earlier unknowns that it equals modulo q."""
    key: tuple[Polynomial, int] | None = None
    """A quotient is floor(key[0] / 2^key[1])."""
    cases: tuple["Form", int, int] | None = None
    """For a quotient with few values: f, s and an offset, with f >> s = it + offset."""
    is_numerator = False


@dataclass(frozen=True)
class Doubt:
    """A value that should stay in [low, high], and was not shown to."""

    step: Step
    low: int
    high: int
    reach: tuple[int, int]
    modulus: int = 0
    """If it has one, the value is an error that is only known modulo this."""


class Solver:
    def __init__(self, q: int) -> None:
        self.q, self.one = q, q << POINT
        self.pc = 0
        """Of the instruction at work."""
        self.doubts: list[Doubt] = []
        self.inputs: dict[Unknown, Step] = {}
        self._names = count(1)
        self._floors: dict[object, Polynomial] = {}
        self._settled: dict[object, Form] = {}

    # New values

    def free(self, low: int, high: int, congruent: Polynomial | None = None) -> Polynomial:
        """Any integer in [low, high]."""
        x, middle = Unknown(next(self._names)), (low + high) // 2
        x.low, x.high = low - middle, high - middle
        if congruent is None:
            x.residue = {(x,): 1, (): -middle} if low < high else {}
        else:
            x.congruent = combine(congruent, {(): -middle})
        return combine({(x,): 1}, {(): middle})

    def defined(self, real: Polynomial) -> Unknown:
        x = Unknown(next(self._names))
        x.meaning, x.residue = real, {(x,): 1}
        return x

    def input(self, low: int, high: int) -> "Form":
        whole, step = self.free(low, high), Step(None, low, high, self.pc)
        self.inputs[max(whole)[0]] = step
        return Form(self, whole, low, high, step)

    def fraction(self, x: "Form", low: int, high: int) -> "Form":
        """x 2^32 / q + e, for any e in [low, high] that makes it an integer."""
        q, error = self.q, self.input(low + 1, high).step
        max(x.whole)[0].is_numerator = True
        parts = (1 << POINT + 32, x.whole), (1 << POINT, self.free(low * q, high * q))
        whole = {(self.defined(weighted(parts)),): 1}
        step = Step(lambda x, e: (x << 32) // q + e, x.step, error, self.pc)
        return Form(self, whole, (x.low << 32) // q + low, (x.high << 32) // q + high + 1, step)

    def form(self, whole: Polynomial, low: int, high: int, *how: Any) -> "Form | int":
        """`how` is an operation and its two operands."""
        if low == high:
            return low
        if len(whole) <= (() in whole):
            return whole.get((), 0)
        operation, a, b = how
        step = Step(operation, a.step, b if isinstance(b, int) else b.step, self.pc)
        return Form(self, whole, low, high, step)

    # The two views

    def real(self, whole: Polynomial) -> Polynomial:
        one, total = self.one, dict[Any, int]()
        for term, c in whole.items():
            if not is_defined(term):
                total[term] = total.get(term, 0) + c * one
                continue
            real = term[0].meaning
            if len(term) > 1:
                real = reduce(self._product, (x.meaning or {(x,): one} for x in term))
            for inner, d in real.items():
                total[inner] = total.get(inner, 0) + c * d
        return {term: c for term, c in total.items() if c}

    def _product(self, f: Polynomial, g: Polynomial) -> Polynomial:
        return self._divided(multiply(f, g), self.one)

    def _divided(self, f: Polynomial, unit: int) -> Polynomial:
        if any(c % unit for c in f.values()):
            raise Unproven("multiplies or shifts values that are too finely divided to follow")
        return {term: c // unit for term, c in f.items()}

    def bounds(self, real: Polynomial) -> tuple[int, int]:
        low, high = span(real)
        return -(-low // self.one), high // self.one

    def residue(self, whole: Polynomial) -> Polynomial:
        """In the inputs, and in any quotient that has not cancelled."""
        parts = (
            (c, reduce(_limited_product, map(self._residue_of, term)) if term else {(): 1})
            for term, c in modulo(whole, self.q).items()
        )
        return modulo(weighted(parts), self.q)

    def _residue_of(self, x: Unknown) -> Polynomial:
        if x.residue is None:
            x.residue = self.residue(x.congruent or {})
        return x.residue

    # Floors

    def floor(self, f: "Form", bits: int) -> Polynomial:
        """Equal remainders must cancel, however the code comes by them. So each quotient is kept
        under the part of its dividend that matters."""
        known, rest, rest_bits = _normal_form(f.whole, bits)
        if (same := _only_floor(rest, rest_bits)) is not None:
            return combine(known, {(): same})
        key = frozenset(rest.items()), rest_bits
        if key not in self._floors:
            if (exact := self._exact_floor(f, bits)) is None:
                self._floors[key] = {(self._quotient(f, bits, known, (rest, rest_bits)),): 1}
            else:
                self._floors[key] = combine(exact, known, -1)
        return combine(known, self._floors[key])

    def is_packed(self, f: "Form", bits: int) -> bool:
        """Whether the low bits of f are a field of their own, as in a word of two halves."""
        known, rest, rest_bits = _normal_form(f.whole, bits)
        if not any(known):
            return False
        if _only_floor(rest, rest_bits) is not None:
            return True
        below = self._floors.get((frozenset(rest.items()), rest_bits), {})
        return len(below) == 1 and all(known.get(term) == -c for term, c in below.items())

    def _views(self, f: "Form", bits: int) -> list[tuple[Polynomial, Polynomial]]:
        """Ways to write f as 2^bits times a whole polynomial, plus a real one."""
        multiple, rest = split(f.whole, 1 << bits)
        if any(map(is_defined, multiple)):
            return [({}, f.real), (multiple, self.real(rest))]
        return [({}, f.real)]

    def _exact_floor(self, f: "Form", bits: int) -> Polynomial | None:
        """f / 2^bits may be an integer polynomial plus a rest whose floor is always the same.
        That is what ends Plantard's multiplication."""
        low, high = f.bounds()
        if low >> bits == high >> bits:
            return {(): low >> bits}
        doubts = []
        for multiple, real in self._views(f, bits):
            p, rest = split(real, self.one << bits)
            low, high = self.bounds(rest)
            if low >> bits == high >> bits:
                return weighted([(1, multiple), (1, p), (low >> bits, {(): 1})])
            if high - low < 4 << bits and any(x.is_numerator for term in p for x in term):
                start = (low + high) // 2 >> bits << bits
                doubts.append(Doubt(f.step, start, start + 2**bits - 1, (low, high), 1 << bits))
        self.doubts += doubts[:1]
        return None

    def _quotient(
        self, f: "Form", bits: int, known: Polynomial, key: tuple[Polynomial, int]
    ) -> Unknown:
        x, unit = self.defined({}), 1 << bits
        remainder = self._fraction(f, bits) or self.real(
            self.free(0, unit - 1, combine(f.whole, known | {(x,): 1}, -unit))
        )
        parts = (1, f.real), (-1, remainder), (-unit, self.real(known))
        x.key, x.meaning = key, self._divided(weighted(parts), unit)
        if (f.high >> bits) - (f.low >> bits) < MOST_CASES and not any(known):
            x.cases = f, bits, known.get((), 0)
        return x

    def _fraction(self, f: "Form", bits: int) -> Polynomial | None:
        """If f is p 2^bits / q plus a small error, for an integer polynomial p, then its remainder
        is x 2^bits / q plus that error, where x is congruent to p."""
        step = 1 << POINT + bits
        for _, real in self._views(f, bits) if 1 << bits > self.q else ():
            p, rest = split(real, step)
            low, high = span(rest)
            if p and high - low < 4 * step:
                x = self.free(-(high // step), (self.one * (2**bits - 1) - low) // step, p)
                max(x)[0].is_numerator = True
                error = self.free(-(-low >> POINT), high >> POINT)  # times q, it is an integer
                return weighted([(step, x), (1 << POINT, error)])
        return None

    # Shorter forms

    def summary(self, f: "Form") -> "Form":
        """One new unknown with the same bounds and residue."""
        low, high = f.bounds()
        return Form(self, self.free(low, high, f.whole), low, high, f.step)

    def settled(self, f: "Form") -> "Form":
        """A summary, if f is a finished reduction: a word whose quotients are all multiples of q,
        and which is not about to be divided by a power of two."""
        q, others, has_quotient = self.q, 0, False
        for term, c in f.whole.items():
            if is_defined(term):
                if c % q:
                    return f
                has_quotient = True
            elif term and c % q:
                others |= c
        if not has_quotient or not others & 0xFF or not f.fits(32):
            return f
        key = frozenset(f.whole.items())
        if key not in self._settled:
            self._settled[key] = self.summary(f)
        return self._settled[key]

    def doubt(self, f: "Form", bits: int) -> None:
        """Notes a value that is a little too large for a signed integer. What is meant to wrap is
        a fraction, or far larger."""
        if not f.fits(bits) and f.fits(bits + 4):
            word = wrap(f, bits, True)
            if isinstance(word, Form) and not word.is_fraction():
                half = 1 << bits - 1
                self.doubts.append(Doubt(f.step, -half, half - 1, f.bounds()))


def is_defined(term: tuple[Unknown, ...]) -> bool:
    for x in term:  # noqa: SIM110, as any() takes three times as long
        if x.meaning is not None:
            return True
    return False


def _limited_product(f: Polynomial, g: Polynomial) -> Polynomial:
    if len(f) * len(g) > MOST_TERMS:
        raise Unproven("multiplies values that have too many terms to follow")
    return multiply(f, g)


def _only_floor(f: Polynomial, bits: int) -> int | None:
    """floor(f / 2^bits), if that is plainly always the same."""
    if any(map(is_defined, f)):
        return None
    low, high = span(f)
    return low >> bits if low >> bits == high >> bits else None


def _normal_form(f: Polynomial, bits: int) -> tuple[Polynomial, Polynomial, int]:
    """floor(f / 2^bits) = known + floor(rest / 2^s), with `rest` as plain as can be."""
    known, rest = split(f, 1 << bits)
    rest = dict(rest)
    above, constant = divmod(rest.pop((), 0), 1 << bits)
    if above:
        known[()] = above
    if not rest:
        return known, rest, bits
    common = reduce(operator.or_, rest.values())
    if twos := (common & -common).bit_length() - 1:
        rest, bits = {term: c >> twos for term, c in rest.items()}, bits - twos
    if constant >> twos:
        rest[()] = constant >> twos
    # floor((floor(d / 2^a) + g) / 2^b) = floor((d + 2^a g) / 2^(a + b))
    if inner := [t for t, c in rest.items() if c == 1 and len(t) == 1 and t[0].key]:
        del rest[last := max(inner)]
        dividend, inner_bits = last[0].key
        more, rest, bits = _normal_form(combine(dividend, rest, 1 << inner_bits), bits + inner_bits)
        known = combine(known, more)
    return known, rest, bits


class Form:
    """Its operators are those of an int. Where only one value is left, they give an int."""

    __slots__ = ("_real", "high", "is_tight", "low", "read_as", "solver", "step", "whole")

    def __init__(self, solver: Solver, whole: Polynomial, low: int, high: int, step: Step) -> None:
        self.solver, self.whole, self.low, self.high, self.step = solver, whole, low, high, step
        self._real: Polynomial | None = None
        self.is_tight = False
        self.read_as: Form | int | None = None
        """For the machine: the integer that this word turned out to stand for."""

    @property
    def real(self) -> Polynomial:
        if self._real is None:
            self._real = self.solver.real(self.whole)
        return self._real

    def residue(self) -> Residue:
        return Residue(self.solver.residue(self.whole), self.solver.q)

    def bounds(self) -> tuple[int, int]:
        """The least and the greatest value: the best of the interval, the polynomial and cases."""
        if not self.is_tight:
            self.is_tight = True
            self.narrow(*self.solver.bounds(self.real))
            for term, c in self.whole.items():
                if len(term) == 1 and term[0].cases:
                    self._narrow_by_cases(term[0], c)
        return self.low, self.high

    def narrow(self, low: int, high: int) -> None:
        self.low, self.high = max(self.low, low), min(self.high, high)

    def _narrow_by_cases(self, quotient: Unknown, c: int) -> None:
        """Each value of the quotient confines its dividend. So x + (x >> 31 & q) lies in [0, q)."""
        assert quotient.cases
        dividend, bits, offset = quotient.cases
        others = combine(self.whole, {(quotient,): -c})
        for sign in (1, -1):
            if not any(rest := combine(others, dividend.whole, -sign)):
                ends = [
                    sign * end + c * (n - offset) + rest.get((), 0)
                    for n in range(dividend.low >> bits, (dividend.high >> bits) + 1)
                    for end in (
                        max(dividend.low, n << bits),
                        min(dividend.high, (n + 1 << bits) - 1),
                    )
                ]
                self.narrow(min(ends), max(ends))

    def is_fraction(self) -> bool:
        return any(c % self.solver.q for c in self.real.values())

    def fits(self, bits: int) -> bool:
        """Into a signed integer."""
        half = 1 << bits - 1
        if not -half <= self.low <= self.high < half:
            self.bounds()
        return -half <= self.low and self.high < half

    def __add__(self, other: "Form | int") -> "Form | int":
        if isinstance(other, int):
            if not other:
                return self
            whole, low, high = {(): other}, other, other
        else:
            whole, low, high = other.whole, other.low, other.high
        whole = combine(self.whole, whole)
        return self.solver.form(whole, self.low + low, self.high + high, operator.add, self, other)

    def __sub__(self, other: "Form | int") -> "Form | int":
        if isinstance(other, int):
            return self + -other
        low, high = self.low - other.high, self.high - other.low
        whole = combine(self.whole, other.whole, -1)
        return self.solver.form(whole, low, high, operator.sub, self, other)

    def __rsub__(self, other: int) -> "Form | int":
        return self * -1 + other

    def __mul__(self, other: "Form | int") -> "Form | int":
        if isinstance(other, int):
            if other == 1:
                return self
            whole = {term: c * other for term, c in self.whole.items()}
            corners = [self.low * other, self.high * other]
        else:
            whole = _limited_product(self.whole, other.whole)
            corners = [x * y for x in self.bounds() for y in other.bounds()]
        return self.solver.form(whole, min(corners), max(corners), operator.mul, self, other)

    def __rshift__(self, bits: int) -> "Form | int":
        if not bits:
            return self
        if self.low >> bits == self.high >> bits:
            return self.low >> bits
        whole = self.solver.floor(self, bits)
        low, high = self.low >> bits, self.high >> bits
        return self.solver.form(whole, low, high, operator.rshift, self, bits)

    def __and__(self, other: "Form | int") -> "Form | int":
        """With a mask that is known, or that is all ones or zero."""
        for mask, x in (self, other), (other, self):
            if isinstance(mask, Form) and mask.bounds() == (-1, 0):
                return mask * x * -1
        if isinstance(other, Form):
            raise Unproven("has no rule for the `and` of two unknown words")
        if other < 0:
            return self - (self & ~other)
        total: Form | int = 0
        while other:
            low = (other & -other).bit_length() - 1
            width = ((other >> low) + 1 & ~(other >> low)).bit_length() - 1
            total += field(self, low, width) * (1 << low)
            other &= -1 << low + width
        return total

    def __or__(self, other: "Form | int") -> "Form | int":
        """Of words that share no bit."""
        for below, above in (self, other), (other, self):
            common = above if isinstance(above, int) else reduce(operator.or_, above.whole.values())
            low, high = bounds(below)
            if not common or 0 <= low <= high < common & -common:
                return self + other
        raise Unproven("has no rule for the `or` of words that may overlap")

    def __xor__(self, other: "Form | int") -> "Form | int":
        raise Unproven("has no rule for the exclusive `or` of unknown words")

    __radd__, __rmul__, __rand__, __ror__, __rxor__ = __add__, __mul__, __and__, __or__, __xor__


def step_of(x: Form | int) -> Step:
    return x.step if isinstance(x, Form) else Step(None, x, x, 0)


def bounds(x: Form | int) -> tuple[int, int]:
    return (x, x) if isinstance(x, int) else x.bounds()


def wrap(x: Form | int, bits: int, signed: bool = False) -> Form | int:
    """The low bits of x."""
    half = signed << bits - 1
    if isinstance(x, int):
        return (x + half & (1 << bits) - 1) - half
    if -half <= x.low and x.high < (1 << bits) - half:
        return x
    result = x - ((x + half) >> bits) * (1 << bits)
    if isinstance(result, Form):
        result.narrow(-half, (1 << bits) - half - 1)
    return result


def field(x: Form | int, low: int, width: int, signed: bool = False) -> Form | int:
    if width == 1 and not signed:  # as what rounding adds, which then cancels against the shift
        result = ((x + (1 << low)) >> low + 1) - (x >> low + 1)
        if isinstance(result, Form):
            result.narrow(0, 1)
        return result
    return wrap(x >> low, width, signed)
