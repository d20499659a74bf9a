"""One proof: unknown operands, calls of the kernels, and what must come of them."""

from collections.abc import Sequence

from mupq.prove.algebra.forms import Form, Solver
from mupq.prove.algebra.kinds import Kind
from mupq.prove.algebra.machine import Machine, Stub
from mupq.prove.algebra.polynomials import Residue
from mupq.prove.algebra.refutation import RESULT, Goal, Operand
from mupq.prove.claims import Unproven
from mupq.prove.program import Program

GAP = 64
"""Bytes between operands, so that none is overrun into the next."""


class Proof:
    def __init__(self, program: Program, q: int, summarises: bool = False) -> None:
        """`summarises` makes transforms of 32-bit words quicker to prove: see Machine."""
        self.program, self.solver = program, Solver(q)
        self.stubs: dict[str, Stub] = {}
        """Functions that are not run. A stub gives what they are proved to give elsewhere."""
        self._machine = Machine(program, self.solver)
        self._machine.summarises = summarises
        self._operands: list[Operand] = []
        self._calls: list[tuple[str, tuple[Operand | int, ...]]] = []
        self._done = 0
        self._result: Form | int = 0
        self._free = program.ram + GAP

    def unknown(self, kind: Kind) -> tuple[Form, Residue]:
        """Any word of that kind, and the value that it stands for."""
        word, residue = kind.any(self.solver)
        return word, residue * pow(kind.factor, -1, self.solver.q)

    def operand(
        self, kind: Kind, count: int, blocks: int = 1, stride: int = 0, changes: bool = False
    ) -> Operand:
        """`blocks` arrays of `count` unknown words. Each takes `stride` bytes, if that is more."""
        size = kind.bits // 8
        stride = max(stride, count * size)
        operand = self.room(blocks * stride, changes)
        for offset in (j * stride + n * size for j in range(blocks) for n in range(count)):
            word, value = self.unknown(kind)
            operand.words[offset] = word, size
            operand.values.append(value)
            self._machine.write(operand + offset, size, word)
        return operand

    def room(self, size: int, changes: bool = True) -> Operand:
        """Bytes that may hold anything."""
        operand = Operand(self._free, size)
        self._operands.append(operand)
        self._machine.readable.append(range(self._free, self._free + size))
        self._machine.writable += self._machine.readable[-1:] * changes
        self._free += -(-size // 8) * 8 + GAP
        return operand

    def argument(self, kind: Kind) -> Operand:
        """One unknown word that is passed as it is."""
        word, value = self.unknown(kind)
        return Operand(None, 4, [value], {0: (word, 4)})

    def call(self, name: str, *arguments: Operand | int) -> None:
        """It is made when a result is expected."""
        if name not in self.program.symbols:
            raise Unproven(f"its claim needs {name}, which the image does not hold")
        self._calls.append((name, arguments))

    def expect(
        self, where: Operand, kind: Kind, values: Sequence[Residue], is_added: bool = False
    ) -> None:
        """For every input, the words at `where` are of that kind and stand for those values. With
        `is_added`, that holds of what has been added to them. Raises Refuted or Unproven."""
        wanted, machine = [x * kind.factor for x in values], self._machine
        calls = () if self.stubs else self._calls
        goal = Goal(self.program, self.solver, self._operands, calls, where, kind, wanted, is_added)
        try:
            for name, arguments in self._calls[self._done :]:
                words = [x if isinstance(x, int) else x.address or x.words[0][0] for x in arguments]
                self._result = machine.call(name, words, self.stubs)
            self._done = len(self._calls)
        except Unproven as cause:
            goal.try_plain_inputs(str(cause), cause.pc)
            raise
        for n, value in enumerate(wanted):
            size, word, pc = kind.bits // 8, self._result, machine.here
            if where is not RESULT:
                word, pc = machine.read(where + n * size, size), machine.writer(where + n * size)
            if size == 4 and isinstance(word, Form) and word.step.operation:
                pc = word.step.pc
            if is_added:
                word -= where.words[n * size][0]
            residue, doubt = kind.read(word, self.solver)
            if doubt or residue != value:
                goal.refute(n, word, doubt, pc)
