"""Polynomials with integer coefficients, as dicts from sorted tuples of unknowns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

Term = tuple[Any, ...]
Polynomial = dict[Term, int]


def combine(f: Polynomial, g: Polynomial, factor: int = 1) -> Polynomial:
    """f + factor g."""
    total = dict(f)
    for term, c in g.items():
        if c := total.get(term, 0) + factor * c:
            total[term] = c
        else:
            total.pop(term, None)
    return total


def multiply(f: Polynomial, g: Polynomial) -> Polynomial:
    total: Polynomial = {}
    for s, c in f.items():
        for t, d in g.items():
            term = tuple(sorted(s + t)) if s and t else s or t
            total[term] = total.get(term, 0) + c * d
    return {term: c for term, c in total.items() if c}


def weighted(parts: Iterable[tuple[int, Polynomial]]) -> Polynomial:
    """The sum of each polynomial times its factor."""
    total: Polynomial = {}
    for factor, f in parts:
        for term, c in f.items():
            total[term] = total.get(term, 0) + factor * c
    return {term: c for term, c in total.items() if c}


def modulo(f: Polynomial, q: int) -> Polynomial:
    return {term: rest for term, c in f.items() if (rest := c % q)}


def split(f: Polynomial, unit: int) -> tuple[Polynomial, Polynomial]:
    """f = unit p + rest, with the nearest integers as p's coefficients, and no constant in p."""
    half = (unit - 1) // 2
    p = {term: n for term, c in f.items() if term and (n := (c + half) // unit)}
    return p, combine(f, p, -unit) if p else f


def span(f: Polynomial) -> tuple[int, int]:
    """The least and the greatest value that its terms allow. Each unknown has `low` and `high`.
    c x y + a x + b y is taken as one, so that a product of positive values stays positive."""
    least = most = f.get((), 0)
    linear = {term[0]: c for term, c in f.items() if len(term) == 1}
    if len(linear) + (() in f) < len(f):
        products = [(term, c) for term, c in f.items() if len(term) > 1]
        products.sort(key=lambda each: -abs(each[1]) * prod(x.high for x in each[0]))
        for term, c in products:
            ends = [(x.low, x.high) for x in term]
            if len(term) == 2 and term[0] != term[1]:
                a, b = linear.pop(term[0], 0), linear.pop(term[1], 0)
                corners = [(c * x + b) * y + a * x for x in ends[0] for y in ends[1]]
            else:
                corners = [c * prod(each) for each in product(*ends)]
            least, most = least + min(corners), most + max(corners)
    for x, c in linear.items():
        least += c * (x.low if c > 0 else x.high)
        most += c * (x.high if c > 0 else x.low)
    return least, most


@dataclass(frozen=True)
class Residue:
    """A value modulo q, in terms of a kernel's inputs. Claims add and multiply these."""

    terms: Polynomial
    q: int

    def __add__(self, other: "Residue | int") -> "Residue":
        return Residue(modulo(combine(self.terms, _terms(other)), self.q), self.q)

    def __sub__(self, other: "Residue | int") -> "Residue":
        return self + other * -1

    def __mul__(self, other: "Residue | int") -> "Residue":
        return Residue(modulo(multiply(self.terms, _terms(other)), self.q), self.q)

    __radd__ = __add__
    __rmul__ = __mul__

    @staticmethod
    def sum(factors: Iterable[int], values: "list[Residue]") -> "Residue":
        """Of each value times its factor."""
        q = values[0].q
        return Residue(modulo(weighted(zip(factors, map(_terms, values), strict=True)), q), q)

    def at(self, value: Callable[[Any], int]) -> int:
        return sum(c * prod(map(value, term)) for term, c in self.terms.items()) % self.q


def _terms(x: Residue | int) -> Polynomial:
    return {(): x} if isinstance(x, int) else x.terms
