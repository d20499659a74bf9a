"""What follows when a proof fails: a search for an input that shows the claim to be false."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NoReturn

from mupq.base.errors import FirmwareFault
from mupq.prove.algebra import search
from mupq.prove.algebra.forms import Doubt, Form, Solver, step_of
from mupq.prove.algebra.kinds import Integers, Kind
from mupq.prove.algebra.polynomials import Residue
from mupq.prove.algebra.search import Values
from mupq.prove.claims import Call, Refuted, Unproven
from mupq.prove.program import Program
from mupq.prove.replay import replay

MOST_CLIMBS = 5


@dataclass(frozen=True)
class Operand:
    address: int | None
    """None for what is passed in a register."""
    size: int = 0
    values: list[Residue] = field(default_factory=list)
    """What its words stand for before any call, with the factor of their kind taken out."""
    words: dict[int, tuple[Form, int]] = field(default_factory=dict)
    """Each word and its size in bytes, by offset."""

    def __add__(self, offset: int) -> int:
        assert self.address
        return self.address + offset

    def word(self, offset: int, inputs: Values) -> int:
        return search.value(self.words[offset][0].step, inputs)

    def encoded(self, inputs: Values) -> bytes:
        data = bytearray(self.size)
        for at, (_, size) in self.words.items():
            data[at : at + size] = (self.word(at, inputs) % 256**size).to_bytes(size, "little")
        return bytes(data)


RESULT = Operand(None)
"""What the last call returns."""


@dataclass(frozen=True)
class Goal:
    """After the calls, the words at `where` are of a kind and congruent to `wanted`."""

    program: Program
    solver: Solver
    operands: Sequence[Operand]
    calls: Sequence[tuple[str, tuple[Operand | int, ...]]]
    """Empty if they cannot be made on the simulator."""
    where: Operand
    kind: Kind
    wanted: Sequence[Residue]
    is_added: bool

    def try_plain_inputs(self, obstacle: str, pc: int | None) -> None:
        """Code that the prover cannot follow may still be plainly wrong."""
        for inputs in search.starts(self.solver.inputs.values(), Random(1)):
            if failure := self._on_simulator(inputs):
                raise Refuted(f"{failure[0]}. The proof stops earlier: {obstacle}", pc, failure[1])

    def refute(self, n: int, word: Form | int, last: Doubt | None, pc: int) -> NoReturn:
        """Word n, which the instruction at `pc` made, is not proved. `last` is about its range."""
        goal = step_of(word)
        steps = search.cone(goal)
        within = set(steps)
        doubts = [doubt for doubt in self.solver.doubts if doubt.step in within]
        for inputs in self._candidates(doubts, last):
            if flaw := self._flaw(n, search.compute(steps, inputs)[goal], inputs):
                if cause := next((each for each in doubts if _comes_true(each, inputs)), None):
                    pc, flaw = cause.step.pc, f"{_accusation(cause, inputs)}, and {flaw}"
                failure = self._on_simulator(inputs)
                if not failure and self._can_simulate:
                    raise Unproven(f"{flaw} by the prover's rules, but not on the simulator", pc)
                raise Refuted(flaw, pc, failure[1] if failure else None)
        if doubts:
            pc, reason = doubts[0].step.pc, _suspicion(doubts[0])
        elif last and isinstance(self.kind, Integers):
            reason = f"{self._name(n)} may reach {_reach(last)}, and claims {self.kind}"
        else:
            reason = f"{self._name(n)} is not shown to be the right one of {self.kind}"
        raise Unproven(f"{reason}. No input that fails was found", pc)

    def _candidates(self, doubts: list[Doubt], last: Doubt | None) -> Iterator[Values]:
        random = Random(1)
        starts = search.starts(self.solver.inputs.values(), random)
        yield from map(dict, starts)
        first_at = {doubt.step.pc: doubt for doubt in reversed(doubts)}
        chosen = [doubt for doubt in doubts if first_at[doubt.step.pc] is doubt][:MOST_CLIMBS]
        for doubt in [*chosen, last] if last else chosen:
            if doubt.reach[1] > doubt.high:
                yield search.climb(doubt, 1, starts, random)
            if doubt.reach[0] < doubt.low:
                yield search.climb(doubt, -1, starts, random)

    def _name(self, n: int) -> str:
        return "the result" if self.where is RESULT else f"coefficient {n}"

    def _flaw(self, n: int, word: int, inputs: Values) -> str | None:
        got = self.kind.value(word, self.solver.q)
        if got is None:
            return f"{self._name(n)} leaves {self.kind}"
        right = self.wanted[n].at(lambda x: inputs[self.solver.inputs[x]])
        return None if got == right else f"{self._name(n)} is {got:,} modulo q, not {right:,}"

    @property
    def _can_simulate(self) -> bool:
        return bool(self.calls) and self.program.has_simulator

    def _on_simulator(self, inputs: Values) -> tuple[str, Call] | None:
        """What goes wrong there, and in which call."""
        if not self._can_simulate:
            return None
        memory = {operand + 0: operand.encoded(inputs) for operand in self.operands}
        with replay(self.program) as simulator:
            for name, arguments in self.calls:
                words = (
                    x if isinstance(x, int) else x.address or x.word(0, inputs) for x in arguments
                )
                call = Call(name, tuple(words), memory)
                try:
                    outcome = simulator.run(call)
                except FirmwareFault as fault:
                    return f"the simulator stops ({fault})", call
                memory = outcome.memory
        size = self.kind.bits // 8
        for n in range(len(self.wanted)):
            word = outcome.result
            if self.where is not RESULT:
                word = int.from_bytes(memory[self.where + 0][n * size :][:size], "little")
            if flaw := self._flaw(
                n, word - (self.is_added and self.where.word(n * size, inputs)), inputs
            ):
                return flaw, call
        return None


def _comes_true(doubt: Doubt, values: Values) -> bool:
    """An error that is only known modulo something is taken at its word."""
    return bool(doubt.modulus) or not doubt.low <= values[doubt.step] <= doubt.high


def _accusation(doubt: Doubt, values: Values) -> str:
    if doubt.modulus:
        return "an error is too large for exact rounding"
    return f"a value of {values[doubt.step]:,} overflows {doubt.high.bit_length() + 1} bits"


def _suspicion(doubt: Doubt) -> str:
    if doubt.modulus:
        return "an error may grow too large for exact rounding"
    return f"a value may reach {_reach(doubt)}, which overflows {doubt.high.bit_length() + 1} bits"


def _reach(doubt: Doubt) -> str:
    return f"[{doubt.reach[0]:,}, {doubt.reach[1]:,}]"
