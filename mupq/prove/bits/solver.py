"""Finds out whether terms can be other than zero, by trying every case or by asking z3.

A question names its atoms by number, in the order in which it meets them. So it reads the same for
every coefficient that the same instructions treat, and is put only once.
"""

import operator
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from math import inf, prod

import numpy as np
import z3

from mupq.prove.bits import ranges, terms
from mupq.prove.bits.terms import Atom, Bitwise, Choice, Part
from mupq.prove.claims import Unproven
from mupq.prove.thumb import Value

FEW_CASES, MOST_CASES, AT_ONCE = 2**18, 2**25, 2**13
"""So few are tried at once, and so many if z3 has no quick answer."""
INTEGER_EFFORT, VECTOR_EFFORT = 1_500_000, 20_000_000
"""For one question, in z3's own steps. Unlike a time, that is the same on every machine."""
MOST_ATOMS = 20_000

Answer = list[int] | None

_NAMES: Mapping[terms.Operation, str] = {
    operator.and_: "and",
    operator.or_: "or",
    operator.xor: "xor",
}
_INTEGERS = """
(define-sort Number () Int)
(define-fun remainder ((x Int) (d Int)) Int (mod x d))
(define-fun quotient ((x Int) (d Int)) Int (div x d))
(define-fun lowest ((x Int) (d Int)) Int (mod x d))
(define-fun down ((x Int) (d Int) (bits Int)) Int (div x d))
"""
_VECTORS = """
(define-sort Number () (_ BitVec {width}))
(define-fun remainder ((x Number) (d Number)) Number (bvsmod x d))
(define-fun quotient ((x Number) (d Number)) Number (bvsdiv (bvsub x (bvsmod x d)) d))
(define-fun lowest ((x Number) (d Number)) Number (bvand x (bvnot (bvneg d))))
(define-fun down ((x Number) (d Number) (bits Number)) Number (bvashr x bits))
"""
_CONSTANT = re.compile(r"<(-?\d+)>")


class _Question:
    """SMT-LIB for either kind of Number, with constants written as <5>."""

    def __init__(self, facts: Sequence[Value], free: Collection[Atom]) -> None:
        self.free, self.names = free, dict[Atom, str]()
        self.variables: list[Atom] = []
        self.lines: list[str] = []
        self.width, self.needs_vectors = 1, False
        for fact in facts:
            self.lines.append(f"(assert (distinct {self.term(fact)} {self.term(0)}))")
        self.facts, self.text = facts, "\n".join(self.lines)

    @property
    def cases(self) -> int:
        return prod(atom.high - atom.low + 1 for atom in self.variables)

    def term(self, x: Value) -> str:
        self.width = max(self.width, terms.width(x))
        multiples = [
            self.atom(atom) if c == 1 else f"(* <{c}> {self.atom(atom)})"
            for atom, c in terms.atoms_of(x).items()
        ]
        constant = f"<{terms.constant_of(x)}>"
        return f"(+ {constant} {' '.join(multiples)})" if multiples else constant

    def atom(self, atom: Atom) -> str:
        if atom in self.names:
            return self.names[atom]
        if len(self.names) > MOST_ATOMS:
            raise Unproven("a result depends on too much at once")
        self.width = max(self.width, terms.width(atom.term))
        if atom in self.free or not atom.operands:
            name = f"x{len(self.variables)}"
            self.variables.append(atom)
            within = f"(and (<= <{atom.low}> {name}) (<= {name} <{atom.high}>))"
            self.lines.append(f"(declare-const {name} Number) (assert {within})")
        else:
            meaning, name = self.meaning(atom), f"a{len(self.names)}"
            self.lines.append(f"(define-fun {name} () Number {meaning})")
        self.names[atom] = name
        return name

    def meaning(self, atom: Atom) -> str:
        operands = [self.term(each) for each in atom.operands]
        if isinstance(atom, Part):
            self.width = max(self.width, atom.divisor.bit_length(), atom.modulus.bit_length())
            whole, divisor = operands[0], atom.divisor
            if divisor.bit_count() > 1:
                whole = f"(quotient {whole} <{divisor}>)"
            elif divisor > 1:
                whole = f"(down {whole} <{divisor}> <{divisor.bit_length() - 1}>)"
            name = "lowest" if atom.modulus.bit_count() == 1 else "remainder"
            return f"({name} {whole} <{atom.modulus}>)" if atom.modulus else whole
        if isinstance(atom, Choice):
            *first, last = map(self.term, atom.options.values)
            cases = (f"(ite (= {operands[0]} <{n}>) {each} " for n, each in enumerate(first))
            return "".join(cases) + last + ")" * len(first)
        assert isinstance(atom, Bitwise)
        if all(terms.bounds(each) == (0, 1) for each in atom.operands):
            tests = " ".join(f"(= {each} <1>)" for each in operands)
            return f"(ite ({_NAMES[atom.operation]} {tests}) <1> <0>)"
        self.needs_vectors = True
        return f"(bv{_NAMES[atom.operation]} {' '.join(operands)})"


def _in_integers(text: str) -> str:
    return _INTEGERS + _CONSTANT.sub(lambda n: f"(- {n[1][1:]})" if "-" in n[1] else n[1], text)


def _in_vectors(text: str, width: int) -> str:
    """So wide that nothing wraps but the partial sums of a term."""
    for name, vectors in ("+", "bvadd"), ("*", "bvmul"), ("<=", "bvsle"):
        text = text.replace(f"({name} ", f"({vectors} ")
    text = _CONSTANT.sub(lambda n: f"(_ bv{int(n[1]) % 2**width} {width})", text)
    return _VECTORS.format(width=width) + text


def _by_z3(question: _Question, vectors: bool) -> Answer:
    """In a context of its own, so that no earlier question sways it."""
    context = z3.Context()
    solver = z3.SolverFor("QF_BV", context) if vectors else z3.SimpleSolver(context)
    solver.set(rlimit=VECTOR_EFFORT if vectors else INTEGER_EFFORT + 20 * len(question.text))
    text = question.text
    solver.from_string(_in_vectors(text, question.width + 2) if vectors else _in_integers(text))
    if (answer := solver.check()) == z3.unknown:
        raise Unproven("the solver gave up")
    if answer == z3.unsat:
        return None
    model = solver.model()
    found = {name.name(): model[name] for name in model}
    return [
        atom.low if x is None else x.as_signed_long() if vectors else x.as_long()
        for n, atom in enumerate(question.variables)
        for x in [found.get(f"x{n}")]
    ]


def _by_exhaustion(question: _Question) -> Answer:
    for start in range(0, question.cases, AT_ONCE):
        rest = np.arange(start, min(start + AT_ONCE, question.cases))
        values: dict[Atom, Value] = {}
        for atom in question.variables[1:]:
            rest, digit = np.divmod(rest, atom.high - atom.low + 1)
            values[atom] = digit + atom.low
        values[question.variables[0]] = rest + question.variables[0].low
        facts = (terms.evaluate(fact, values) for fact in question.facts)
        if (holds := reduce(np.logical_and, facts)).any():
            return [int(values[atom][np.flatnonzero(holds)[0]]) for atom in question.variables]
    return None


def _answer(question: _Question) -> Answer:
    """The quickest ways first. z3's integers suit divisions, and its vectors the rest."""
    cases = question.cases if question.width < 60 else inf
    if FEW_CASES < cases < inf and len(question.variables) == 1:
        with suppress(Unproven):
            x = ranges.example(question.facts, question.variables[0])
            return None if x is None else [x]
    if cases > FEW_CASES and not question.needs_vectors:
        with suppress(Unproven):
            return _by_z3(question, vectors=False)
    return _by_exhaustion(question) if cases <= MOST_CASES else _by_z3(question, vectors=True)


_answers: dict[str, Answer] = {}


def example(*facts: Value, free: Collection[Atom] = ()) -> dict[Atom, int] | None:
    """Values of unknowns with which no fact is zero, if there are any. An atom in `free` counts as
    an unknown."""
    if any(isinstance(fact, int) and not fact for fact in facts):
        return None
    question = _Question([fact for fact in facts if not isinstance(fact, int)], free)
    if not question.facts:
        return {}
    if question.text not in _answers:
        _answers[question.text] = _answer(question)
    values = _answers[question.text]
    return None if values is None else dict(zip(question.variables, values, strict=True))
