"""Integers whose bits are followed one by one, for Keccak and for what reads its state.

A bit is a set of symbols, and stands for their exclusive or. The symbol 1 is itself. So shifts,
masks and exclusive ors are exact, and two ways to one bit give one set. Sums are left to terms.
"""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from operator import xor

from mupq.prove.bits import terms
from mupq.prove.claims import Unproven
from mupq.prove.thumb import Value

Bit = frozenset[Value]
Gate = Callable[[Bit, Bit], Bit]
"""Gives the and of two bits that are not known."""
ZERO, ONE = Bit(), Bit([1])


def bit_of(x: Value) -> Bit:
    return (ZERO, ONE)[x] if isinstance(x, int) else Bit([x])


def _term_of(bit: Bit) -> Value:
    if any(isinstance(symbol, int) and symbol != 1 for symbol in bit):
        raise Unproven("does arithmetic on the bits of the state")
    return terms.bitwise(xor, *bit)


def _by_terms(x: Bit, y: Bit) -> Bit:
    return bit_of(_term_of(x) & _term_of(y))


def number(bits: list[Bit], gate: Gate = _by_terms) -> Value:
    """An int if all of them are known."""
    if all(bit == ONE for bit in bits if bit):
        return sum(len(bit) << n for n, bit in enumerate(bits)) - (len(bits[-1]) << len(bits))
    return Bits(bits, gate)


def as_term(x: Value) -> Value:
    return x.term() if type(x) is Bits else x


class Bits:
    """From bit 0 on. The last one is the sign, and goes on for ever."""

    __slots__ = ("bits", "gate")

    def __init__(self, bits: list[Bit], gate: Gate) -> None:
        self.bits, self.gate = bits, gate

    @staticmethod
    def of(x: Value, width: int) -> Value:
        """The low bits of a term."""
        return number([*(bit_of((x >> n) % 2) for n in range(width)), ZERO])

    def term(self) -> Value:
        bits = self.bits.copy()
        while bits[1:] and bits[-1] == bits[-2]:
            bits.pop()
        *body, sign = (_term_of(bit) << n for n, bit in enumerate(bits))
        return terms.merged(terms.total(body)) - sign

    def _new(self, bits: list[Bit]) -> Value:
        return number(bits, self.gate)

    def _beside(self, other: Value) -> Sequence[tuple[Bit, Bit]]:
        if isinstance(other, int):
            bits = [ONE if other >> n & 1 else ZERO for n in range(other.bit_length() + 1)]
        else:
            bits = other.bits
        shorter = bits if len(bits) < len(self.bits) else self.bits
        return list(zip_longest(self.bits, bits, fillvalue=shorter[-1]))

    def _and(self, x: Bit, y: Bit) -> Bit:
        if not x or not y:
            return ZERO
        return x if y in (ONE, x) else y if x == ONE else self.gate(x, y)

    def field(self, low: int, width: int, signed: bool) -> Value:
        bits = self.bits[low : low + width]
        bits += self.bits[-1:] * (width - len(bits))
        return self._new(bits if signed else [*bits, ZERO])

    def __rshift__(self, count: int) -> Value:
        return self._new(self.bits[count:] or self.bits[-1:])

    def __xor__(self, other: Value) -> Value:
        if type(other) is terms.Term:
            return self.term() ^ other
        return self._new([x ^ y if x and y else x or y for x, y in self._beside(other)])

    def __and__(self, other: Value) -> Value:
        if type(other) is terms.Term:
            return self.term() & other
        return self._new([self._and(x, y) for x, y in self._beside(other)])

    def __or__(self, other: Value) -> Value:
        if type(other) is terms.Term:
            return self.term() | other
        pairs = self._beside(other)
        return self._new([x ^ y ^ self._and(x, y) if x and y else x or y for x, y in pairs])

    def __mul__(self, other: Value) -> Value:
        if isinstance(other, int) and other > 0 and other.bit_count() == 1:
            return Bits([ZERO] * (other.bit_length() - 1) + self.bits, self.gate)
        return self.term() * as_term(other)

    def __add__(self, other: Value) -> Value:
        if isinstance(other, int) and not other:
            return self
        if type(other) is Bits and other.bits == self.bits:
            return self * 2
        if type(other) is not terms.Term:
            pairs = self._beside(other)
            if len(apart := [x or y for x, y in pairs if not (x and y)]) == len(pairs):
                return self._new(apart)
        return self.term() + as_term(other)

    def __sub__(self, other: Value) -> Value:
        return self.term() - as_term(other)

    def __rsub__(self, other: Value) -> Value:
        return self ^ -1 if other == -1 else other - self.term()

    __radd__, __rmul__, __rand__, __ror__, __rxor__ = __add__, __mul__, __and__, __or__, __xor__
