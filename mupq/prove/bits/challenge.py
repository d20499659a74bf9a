"""Products with the challenge by adding rotations, for every challenge and every polynomial.

The positions of the challenge's terms are unknowns that steer, so a load that they direct gives a
choice among coefficients. A coefficient of the product must come out as a sum of one such choice
for each term. Each choice is then tried with every position, and every count of positive terms.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from mupq.families.dilithium.model import D
from mupq.families.dilithium.parameters import PARAMETERS, N
from mupq.prove.bits import terms
from mupq.prove.bits.fields import ODD
from mupq.prove.bits.terms import Atom, Choice, Options, Unknown
from mupq.prove.bits.trial import Doubt, Symbolic, Trial, claim
from mupq.prove.claims import Claim, Unproven
from mupq.prove.program import Program
from mupq.prove.thumb import Value

T0 = 1 - 2 ** (D - 1), 2 ** (D - 1)
POSITIONS = np.arange(N)
_NO_SUM = "a coefficient of the product is not seen to be a sum of one coefficient for each term"


def rotated(p: Value, n: int, position: Value) -> Value:
    """Coefficient n of x^position p, modulo x^256 + 1."""
    return p[(n - position) % N] * (1 - 2 * (n < position))


class Product:
    """Of an unknown challenge and an unknown polynomial."""

    def __init__(self, trial: Trial, low: int, high: int) -> None:
        self.trial, self.tau = trial, PARAMETERS[trial.program.scheme].tau
        self.p, self._ends = trial.unknowns(N, low, high), (low, high)
        self.positions = trial.unknowns(self.tau, 0, N - 1, steers=True)
        self.positive = trial.unknown(0, self.tau, steers=True)
        self._tags = {terms.alone(x): n + 1 for n, x in enumerate(self.p)}
        self._terms = {terms.alone(x): t for t, x in enumerate(self.positions)}
        self._trusted: list[Value] = []
        self._tables: dict[Options, Value] = {}
        self._right: dict[tuple[Atom, int, int], tuple[int, bool]] = {}

    def packed(self) -> int:
        """Where the polynomial lies as a key holds it."""
        low, high = self._ends
        return self.trial.place([high - x for x in self.p], (high - low).bit_length(), ODD)

    def challenge(self, positive: Value) -> int:
        return self.trial.place([*self.positions, positive], 8)

    def prepared(self, function: str, positive: Value) -> int:
        trial = self.trial
        factor = trial.space(trial.program.constant("challenge.h", "sizeof(challenge_factor)"))
        trial.call(function, factor, self.challenge(positive))
        return factor

    def trust_times(self) -> None:
        """challenge_times has a claim of its own. If it is handed just these operands, it is not
        followed again."""
        trial = self.trial
        if not isinstance(trial, Symbolic) or "challenge_times" not in trial.program.functions:
            return
        size = trial.program.constant("challenge.h", "sizeof(challenge_factor)")
        factor = trial.read(self.prepared("challenge_prepare", self.positive), size, 8)

        def times(p: int, c: int, *_: Value) -> bool:
            if trial.read(p, N, 32, True) != self.p or trial.read(c, size, 8) != factor:
                return False
            self._trusted = [trial.machine.anything(31) for _ in range(N)]
            trial.write(p, self._trusted, 32)
            return True

        trial.machine.stand_ins[trial.program.address("challenge_times")] = times

    def expect(self, out: int, positive: Value) -> None:
        trial = self.trial
        if (product := trial.read(out, N, 32, True)) == self._trusted:
            return
        for n, got in enumerate(product):
            if isinstance(trial, Symbolic):
                self._expect_sum(got, n, positive, trial.writer(out + 4 * n))
            else:
                each = [rotated(self.p, n, position) for position in self.positions]
                trial.expect(f"product[{n}]", got, sum(each[:positive]) - sum(each[positive:]))

    def _expect_sum(self, got: Value, n: int, positive: Value, pc: int) -> None:
        count = {terms.alone(self.positive): positive} if isinstance(positive, int) else {}
        got, found = terms.merged(got), []
        for atom, c in terms.atoms_of(got).items():
            t, is_positive = self._right.get((atom, c, n), (0, None))
            if not count or is_positive != (t < positive):
                t = self._term_of(atom.term * c, n, positive, pc)
                self._right[atom, c, n] = t, bool(count) and t < positive
            found.append(t)
        if terms.constant_of(got) or sorted(found) != list(range(self.tau)):
            raise Doubt(_NO_SUM, pc)

    def _term_of(self, x: Value, n: int, positive: Value, pc: int) -> int:
        """Which term of the challenge gives x, as it should."""
        counts = positive if isinstance(positive, int) else np.arange(self.tau + 1)[:, None]
        read: set[int] = set()

        def given(unknown: Unknown) -> Value:
            if unknown in self._terms:
                read.add(self._terms[unknown])
                return POSITIONS
            if unknown.term != positive:
                raise Doubt(_NO_SUM, pc)
            return counts

        got = self._picked(x, partial(terms.evaluate, given=given, seen={}), pc)
        if len(read) != 1:
            raise Doubt(_NO_SUM, pc)
        t = read.pop()
        wanted = rotated(POSITIONS + 1, n, POSITIONS)
        wrong = got != np.where(t < counts, wanted, -wanted)
        if wrong.any():
            *count, position = map(int, np.argwhere(wrong)[0])
            named = map(terms.alone, (self.positions[t], self.positive))
            hint = {atom: x for atom, x in zip(named, (position, *count), strict=False) if atom}
            raise Doubt(f"term {t} is wrong in product[{n}] at position {position}", pc, hint)
        return t

    def _picked(self, x: Value, index_of: Callable[[Value], Value], pc: int) -> Value:
        """n + 1 where x is p[n], and -n - 1 where it is -p[n]."""
        atom, sign = terms.alone(x) or terms.alone(-x), 1 if terms.alone(x) else -1
        if atom in self._tags and atom:
            return sign * self._tags[atom]
        if not isinstance(atom, Choice):
            raise Doubt(_NO_SUM, pc)
        index, options = index_of(atom.operands[0]), atom.options
        if len(options.values) == 2:
            otherwise, chosen = (sign * self._picked(each, index_of, pc) for each in options.values)
            return np.where(index, chosen, otherwise)
        if options not in self._tables:
            self._tables[options] = np.array([self._picked(y, _never, pc) for y in options.values])
        return (sign * self._tables[options])[index]


def _never(index: Value) -> Value:
    raise Unproven(_NO_SUM)


def _in_place(suffix: str, ends: tuple[int, int], trial: Trial) -> None:
    product = Product(trial, *ends)
    out = trial.space(trial.program.constant("challenge.h", "sizeof(ntt_poly)"))
    trial.write(out, product.p, 32)
    factor = product.prepared("challenge_prepare" + suffix, product.positive)
    if suffix:
        product.trust_times()
    trial.call("challenge_times" + suffix, out, factor)
    product.expect(out, product.positive)


def _from_packed(ends: tuple[int, int], trial: Trial) -> None:
    product = Product(trial, *ends)
    out = trial.space(trial.program.constant("challenge.h", "sizeof(ntt_poly)"))
    factor = product.prepared("challenge_prepare", product.positive)
    product.trust_times()
    trial.call("challenge_times_packed_small", out, factor, product.packed())
    product.expect(out, product.positive)


def _from_prepared(kind: str, ends: tuple[int, int], count_by_count: bool, trial: Trial) -> None:
    product = Product(trial, *ends)
    key = trial.space(trial.program.constant("challenge.h", f"sizeof({kind}_factor)"))
    trial.call(f"challenge_prepare_{kind}", key, product.packed())
    out = trial.space(4 * N)
    for positive in range(product.tau + 1) if count_by_count else [product.positive]:
        trial.erase(out, 4 * N)
        trial.call(
            f"challenge_times_{kind}", out, product.prepared("challenge_prepare", positive), key
        )
        product.expect(out, positive)


def claims(program: Program, helpers: str = "", count_by_count: bool = False) -> Iterator[Claim]:
    """`helpers` names the further functions of the part. If its loops run to the number of positive
    terms, it must be proved `count_by_count`, which takes longer."""
    eta = PARAMETERS[program.scheme].eta
    small, says = (-eta, eta), "c times {}, for every c"
    covers = "challenge_prepare", *helpers.split()
    for kind, ends, factor in ("small", small, "s1 or s2"), ("wide", T0, "t0"):
        script = partial(_from_prepared, kind, ends, count_by_count)
        prepares = f"challenge_prepare_{kind}"
        yield claim(
            f"challenge_times_{kind}", says.format(factor), script, covers=(*covers, prepares)
        )
    script = partial(_from_packed, small)
    yield claim("challenge_times_packed_small", says.format("s1 or s2"), script, covers=covers)
    script = partial(_in_place, "", (-T0[1], T0[1]))
    yield claim("challenge_times", says.format("|x| <= 2^12"), script, covers=covers)
    script = partial(_in_place, "_public", (0, 2 ** (23 - D) - 1))
    covers = ("challenge_prepare_public",)
    yield claim("challenge_times_public", says.format("t1"), script, covers=covers)
