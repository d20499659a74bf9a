"""How words stand for values modulo q. A claim gives one kind for each operand and result."""

from dataclasses import dataclass

from mupq.prove.algebra.forms import POINT, Doubt, Form, Solver, bounds, step_of, wrap
from mupq.prove.algebra.polynomials import Residue, combine, span, split


@dataclass(frozen=True)
class Integers:
    """Integers in [low, high] that are congruent to `factor` times the value."""

    low: int
    high: int
    bits: int = 32
    factor: int = 1

    def __post_init__(self) -> None:
        signed = self.low < 0
        if (
            not wrap(self.low, self.bits, signed)
            == self.low
            <= self.high
            < 2 ** (self.bits - signed)
        ):
            raise ValueError(f"{self} is no range of {self.bits}-bit integers")

    def __str__(self) -> str:
        return f"[{self.low:,}, {self.high:,}]"

    def any(self, solver: Solver) -> tuple[Form, Residue]:
        """An unknown word of this kind, and what it is congruent to."""
        x = solver.input(self.low, self.high)
        return x, x.residue()

    def read(self, word: Form | int, solver: Solver) -> tuple[Residue, Doubt | None]:
        """What a word is congruent to, and any doubt that it is of this kind."""
        x = wrap(word, self.bits, self.high < 2 ** (self.bits - 1))
        low, high = bounds(x)
        is_within = self.low <= low and high <= self.high
        doubt = None if is_within else Doubt(step_of(x), self.low, self.high, (low, high))
        return _residue(x, solver), doubt

    def value(self, word: int, q: int) -> int | None:
        """The same for a known word. None if it is not of this kind."""
        x = (word - self.low) % 2**self.bits + self.low
        return x % q if x <= self.high else None


@dataclass(frozen=True)
class Fractions:
    """x 2^32 / q + e modulo 2^32, where low <= e <= high and x is `factor` times the value."""

    low: int
    high: int
    factor: int = 1
    bits = 32

    def __str__(self) -> str:
        return f"fractions with errors in [{self.low}, {self.high}]"

    def any(self, solver: Solver) -> tuple[Form, Residue]:
        x = solver.input(0, solver.q - 1)
        return solver.fraction(x, self.low, self.high), x.residue()

    def read(self, word: Form | int, solver: Solver) -> tuple[Residue, Doubt | None]:
        q, step = solver.q, 1 << POINT + 32
        p, rest = split(word.real if isinstance(word, Form) else {(): word * solver.one}, step)
        low, high = span(rest)
        constant = (low + high - (self.low + self.high) * solver.one + step) // (2 * step)
        low, high = ((end - constant * step) >> POINT for end in (low, high))  # of e q
        doubt = None
        if low < self.low * q or high > self.high * q:
            doubt = Doubt(step_of(word * q), self.low * q, self.high * q, (low, high), 2**32)
        return Residue(solver.residue(combine(p, {(): constant})), q), doubt

    def value(self, word: int, q: int) -> int | None:
        x, error = divmod((word - self.low) * q, 2**32)
        return x % q if error <= (self.high - self.low) * q else None


Kind = Integers | Fractions


def up_to(bound: int, bits: int = 32, factor: int = 1) -> Integers:
    """|x| <= bound."""
    return Integers(-bound, bound, bits, factor)


def below(bound: int, bits: int = 32, factor: int = 1) -> Integers:
    """|x| < bound."""
    return up_to(bound - 1, bits, factor)


def _residue(x: Form | int, solver: Solver) -> Residue:
    return Residue({}, solver.q) + x if isinstance(x, int) else x.residue()
