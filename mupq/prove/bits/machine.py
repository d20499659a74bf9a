"""Runs a function on unknown data.

At a condition that can go either way, it takes both ways. It then always advances the path that is
furthest behind, and makes one path of any two that meet, with a choice for whatever differs.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from itertools import count
from operator import and_

from mupq.prove import thumb
from mupq.prove.bits import memory, solver, terms
from mupq.prove.bits.parities import Bits, as_term
from mupq.prove.claims import Unproven
from mupq.prove.program import Program
from mupq.prove.thumb import LR, PC, SP, Flag, Value

MOST_STEPS = 1_000_000
MOST_PATHS = 16
STACK_BYTES = 0x3000
RETURN = 0x7FFF_FFF0
PRESERVED = (*range(4, 12), SP, *range(32, 48))

_PLAIN = {name: n for name, n in thumb.REGISTERS.items() if n != PC}
_RETURNS = re.compile(r"(bx\w* lr|(pop|ldm)\w* .*pc\}|ldr\w* pc, \[sp\].*)")


@dataclass
class _Path:
    registers: list[Value]
    flags: list[Flag]
    changes: memory.Cells
    assumed: tuple[Value, ...]
    depth: int
    """Calls less returns since the paths parted."""


class Machine(thumb.Processor):
    def __init__(self, program: Program) -> None:
        super().__init__(program.code)
        self.program, self._numbers = program, count()
        self.memory = memory.Memory(program, self.anything)
        self.stand_ins: dict[int, Callable[..., bool]] = {}
        """Each is given r0 to r3, and says whether it did the job of the function there."""
        self.hints: list[dict[terms.Atom, int]] = []
        """Inputs that take each way of the conditions that the data decides."""
        self.makers: dict[terms.Atom, int] = {}
        self.result_from = 0
        """The instructions that a refutation can name: what brought in an atom, and what set r0."""
        self._assumed: tuple[Value, ...] = ()
        self._waiting: list[_Path] = []
        self._depth, self._parted_at = 0, 0
        self._ranks: dict[int, dict[int, int]] = {}

    def anything(self, bits: int) -> Value:
        return terms.unknown(("leftover", next(self._numbers)), 0, 2**bits - 1)

    def call(self, name: str, *arguments: Value) -> Value:
        sp = self.program.stack_top - 32
        self.memory.allow(sp - STACK_BYTES, STACK_BYTES + 32, True)
        self.memory.forget(range(sp - STACK_BYTES, sp))
        for n, x in enumerate(arguments[4:]):
            self.memory.store(sp + 4 * n, 4, x)
        before = [
            *arguments[:4],
            *(self.anything(32) for _ in self.registers[len(arguments[:4]) :]),
        ]
        before[SP : PC + 1] = sp, RETURN | 1, self.program.address(name)
        self.registers = before.copy()
        try:
            self._run()
            if any(self.registers[n] != before[n] for n in PRESERVED):
                raise Unproven("returns with a register changed that it must keep")
        except Unproven as error:
            raise Unproven(str(error), self.here) from None
        return self.registers[0]

    def _run(self) -> None:
        for _ in range(MOST_STEPS):
            pc = self.known(self.registers[PC]) & ~1
            if pc == RETURN and not self._waiting:
                return
            if pc in self.stand_ins and self.stand_ins[pc](*self.registers[:4]):
                self._return_from_stand_in()
            else:
                self.step()
                if self._waiting:
                    self._take_turns(pc)
        raise Unproven(f"has not returned after {MOST_STEPS:,} instructions")

    def _return_from_stand_in(self) -> None:
        """With all spoilt that a function may spoil."""
        self.registers[PC] = self.registers[LR]
        for n in set(range(len(self.registers))) - {*PRESERVED, PC}:
            self.registers[n] = self.anything(32)
        flags: list[Flag] = [partial(self.anything, 1)] * 8
        self.n, self.z, self.c, self.v, *self.ge = flags
        self._depth -= 1

    # Values

    field = staticmethod(memory.field)

    def get(self, operand: str, shift: str | None = None) -> Value:
        """What lies above bit 31 must not reach a gate."""
        x = (
            super().get(operand, shift)
            if shift or operand not in _PLAIN
            else self.registers[_PLAIN[operand]]
        )
        return self.signed(x) if type(x) is Bits and len(x.bits) > 32 else x

    def put(self, register: str | None, x: Value) -> None:
        if register == "r0":
            self.result_from = self.here
        if type(x) is terms.Term:
            self.makers.setdefault(next(reversed(x.atoms)), self.here)
        super().put(register, x)

    def select(self, holds: Value, x: Value, otherwise: Value) -> Value:
        return terms.choose(as_term(holds), as_term(x), as_term(otherwise))

    def is_zero(self, x: Value) -> Value:
        x = as_term(x)
        low, high = terms.bounds(x)
        return 1 * terms.equal(x if low > -(2**32) and high < 2**32 else self.unsigned(x), 0)

    def do_orr(self, *operands: str) -> None:
        """Packing rests on each field fitting below the next, which ranges alone may not show."""
        x, y = self.pair(operands, for_logic=True)
        if type(x) is type(y) is terms.Term:
            x, y = (
                self._fitted(x, terms.trailing_zeros(y)),
                self._fitted(y, terms.trailing_zeros(x)),
            )
        self.put(operands[0], x | y)

    def _fitted(self, x: Value, bits: int) -> Value:
        """The same word, as its low bits if it has no others."""
        atom = terms.alone(x)
        if bits >= 32 or (atom and len(atom.operands) > 2):  # that gathers flags, and is no field
            return x
        others = self.field(x, bits, 32 - bits)
        if len(terms.unknowns(others)) == 1 and not self._can(others):
            return self.field(x, 0, bits) if bits else 0
        return x

    def _check_alignment(self, address: Value, size: int) -> None:
        if self.program.is_baseline and address % size != 0:
            raise Unproven("the address is not aligned")

    def load(self, address: Value, size: int) -> Value:
        self._check_alignment(address := as_term(address), size)
        if isinstance(address, int):
            return self.memory.load(address, size)
        return self.memory.look_up(address, size)

    def store(self, address: Value, size: int, x: Value) -> None:
        self._check_alignment(address := self.known(address), size)
        if not self.memory.permits(self.memory.writable, address, size):
            raise Unproven(f"writes {address:#x}, outside its results")
        self.memory.store(address, size, x, self.here)

    # Paths

    def _can(self, fact: Value) -> bool:
        return solver.example(fact, *self._assumed) is not None

    def perhaps(self, holds: Value, action: Callable[[], None]) -> None:
        holds = as_term(holds)
        if not isinstance(holds, int):
            holds = self._decided(holds)
        if not isinstance(holds, int):
            self._part(holds)
        elif not holds:
            return
        action()

    def _decided(self, holds: Value) -> Value:
        ways = 1 - holds, holds
        for truth, way in enumerate(ways):
            if way in self._assumed:
                return truth
        if terms.steers(holds):
            return holds
        examples = []
        for truth, way in enumerate(ways):
            if (example := solver.example(way, *self._assumed)) is None:
                return 1 - truth
            examples.append(example)
        self.hints += examples
        return holds

    def _part(self, holds: Value) -> None:
        """This path goes on with the condition, and another waits without it."""
        if len(self._waiting) >= MOST_PATHS:
            raise Unproven("the data decides too many branches whose ways do not meet")
        if not self._waiting:
            self._depth, self._parted_at = 0, self.here
            self.memory.switch({})
        other = self._path()
        other.registers, other.changes = other.registers.copy(), other.changes.copy()
        other.assumed += (1 - holds,)
        self._waiting.append(other)
        self._assumed += (holds,)

    def _path(self) -> _Path:
        flags = [self.n, self.z, self.c, self.v, *self.ge]
        return _Path(self.registers, flags, self.memory.changes or {}, self._assumed, self._depth)

    def _take_turns(self, last: int) -> None:
        size, mnemonic, text = self.code[last]
        if self.registers[PC] != last + size:
            is_call = thumb.decode(mnemonic, text)[0] in ("do_bl", "do_blx")
            self._depth += is_call - bool(_RETURNS.fullmatch(f"{mnemonic} {text}"))
        path, *self._waiting = sorted([self._path(), *self._waiting], key=self._progress)
        while self._waiting and self._meet(path, self._waiting[0]):
            path = self._both(path, self._waiting.pop(0))
        self.registers, self._assumed, self._depth = path.registers, path.assumed, path.depth
        self.n, self.z, self.c, self.v, *self.ge = path.flags
        self.memory.switch(path.changes if self._waiting else None)
        if not self._waiting:
            self.memory.apply(path.changes)
            self._assumed = ()

    def _progress(self, path: _Path) -> tuple[int, int, int]:
        if self._parted_at not in self._ranks:
            self._ranks[self._parted_at] = self._ranks_from(self._parted_at)
        pc = self.known(path.registers[PC]) & ~1
        return -path.depth, self._ranks[self._parted_at].get(pc, -1), pc

    def _ranks_from(self, start: int) -> dict[int, int]:
        """Numbers what the function can do from there, so that only its loops lead back."""
        finished, seen, stack = [], {start}, [(start, self._successors(start))]
        while stack:
            successors = stack[-1][1]
            if not successors:
                finished.append(stack.pop()[0])
            elif (successor := successors.pop()) in self.code and successor not in seen:
                seen.add(successor)
                stack.append((successor, self._successors(successor)))
        return {pc: rank for rank, pc in enumerate(reversed(finished))}

    def _successors(self, pc: int) -> list[int]:
        size, mnemonic, text = self.code[pc]
        method, _, condition, operands = thumb.decode(mnemonic, text)
        targets = [int(operands[-1], 16)] if method in ("do_b", "do_cbz", "do_cbnz") else []
        leaves = method in ("do_b", "do_bx") or _RETURNS.fullmatch(f"{mnemonic} {text}")
        return targets if leaves and not condition else [*targets, pc + size]

    def _meet(self, first: _Path, second: _Path) -> bool:
        """Not before an instruction with a condition, which each may know the answer to."""
        if self._progress(first) != self._progress(second):
            return False
        instruction = self.code.get(first.registers[PC] & ~1)
        return not instruction or not thumb.decode(*instruction[1:])[2]

    def _both(self, first: _Path, second: _Path) -> _Path:
        shared = tuple(fact for fact in first.assumed if fact in second.assumed)
        holds, other = (
            reduce(and_, (fact for fact in path.assumed if fact not in shared), 1)
            for path in (first, second)
        )

        def flag(x: Flag, y: Flag) -> Flag:
            return x if x is y else lambda: self.select(holds, x(), y())

        first.registers[PC] = second.registers[PC]
        pairs = zip(first.registers, second.registers, strict=True)
        return _Path(
            [x if x is y else self.select(holds, x, y) for x, y in pairs],
            list(map(flag, first.flags, second.flags)),
            self.memory.either(holds, first.changes, second.changes),
            shared if holds + other == 1 else (*shared, holds | other),
            first.depth,
        )
