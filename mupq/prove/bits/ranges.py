"""Settles a question about one large unknown by halving its range.

Rounding is linear between a few hundred steps. Over a piece that starts at s, each term is enclosed
as slope (x - s) + [low, high]. A piece is done with once some fact is zero on all of it. All pieces
of one length are worked on at once, in arrays.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from mupq.prove.bits import terms
from mupq.prove.bits.terms import Atom, Bitwise, Choice, Part
from mupq.prove.claims import Unproven
from mupq.prove.thumb import Value

MOST_PIECES = 1 << 16

Enclosure = tuple[Value, Value, Value]


class _Pieces:
    def __init__(self, variable: Atom, starts: Value, length: int) -> None:
        self.spans = np.minimum(length - 1, variable.high - starts)
        self.seen: dict[Atom, Enclosure] = {variable: (1, starts, starts)}

    def ends(self, slope: Value, low: Value, high: Value) -> tuple[Value, Value]:
        rise = slope * self.spans
        return low + np.minimum(rise, 0), high + np.maximum(rise, 0)

    def term(self, x: Value) -> Enclosure:
        slope, low, high = 0, terms.constant_of(x), terms.constant_of(x)
        for atom, c in terms.atoms_of(x).items():
            if atom not in self.seen:
                self.seen[atom] = self.atom(atom)
            own, *ends = (c * each for each in self.seen[atom])
            slope, low, high = slope + own, low + ends[c < 0], high + ends[c > 0]
        return slope, low, high

    def atom(self, atom: Atom) -> Enclosure:
        operands = [self.term(each) for each in atom.operands]
        lows, highs = zip(*(self.ends(*each) for each in operands), strict=True)
        cases: list[tuple[Value, Enclosure]] = []
        if isinstance(atom, Part):
            slope, low, high = operands[0]
            if atom.divisor > 1:
                slope, low, high = 0, lows[0] // atom.divisor, highs[0] // atom.divisor
            if not atom.modulus:
                return slope, low, high
            first, last = (end - end % atom.modulus for end in self.ends(slope, low, high))
            cases = [(first == last, (slope, low - first, high - first))]
        elif isinstance(atom, Bitwise):
            x = reduce(atom.operation, lows)
            cases = [(np.equal(lows, highs).all(axis=0), (0, x, x))]
        elif isinstance(atom, Choice):
            options = enumerate(map(self.term, atom.options.values))
            cases = [((lows[0] == n) & (highs[0] == n), option) for n, option in options]
        slope, low, high = 0, atom.low, atom.high
        for holds, (own, least, greatest) in cases:
            slope = np.where(holds, own, slope)
            low, high = np.where(holds, least, low), np.where(holds, greatest, high)
        return slope, low, high


def example(facts: Sequence[Value], variable: Atom) -> int | None:
    """A value of the variable with which no fact is zero."""
    starts, length = np.array([variable.low]), 1 << (variable.high - variable.low).bit_length()
    while 0 < len(starts) <= MOST_PIECES:
        pieces, may, must = _Pieces(variable, starts, length), True, True
        for low, high in (pieces.ends(*pieces.term(fact)) for fact in facts):
            may, must = may & ((low != 0) | (high != 0)), must & ((low > 0) | (high < 0))
        if np.any(must):
            return int(starts[must][0])
        length //= 2
        starts = np.concatenate([starts[may], starts[may] + length])
        starts = starts[starts <= variable.high]
    if len(starts):
        raise Unproven("it has too many steps")
    return None
