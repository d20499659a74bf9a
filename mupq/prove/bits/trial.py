"""A claim as a short program: it makes operands, calls the kernel, and says what it expects.

The program is first run with unknowns. If that leaves a doubt, it is run again with numbers, on the
simulator: those that the solver found, then the ends of the ranges, then random ones. Only what
fails there is refuted.
"""

import gc
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import gcd
from operator import or_
from random import Random

from mupq.base.errors import FirmwareFault
from mupq.prove.bits import solver, terms
from mupq.prove.bits.machine import Machine
from mupq.prove.bits.memory import field
from mupq.prove.bits.parities import Bits, as_term
from mupq.prove.claims import Call, Claim, Refuted, Unproven
from mupq.prove.program import Program
from mupq.prove.replay import Replay, replay
from mupq.prove.thumb import Value

STATE_BYTES = 200
GUARD = b"\xa7" * 8
MOST_HINTS = 8
RANDOM_TRIES = 12

Hint = Mapping[terms.Atom, int]
Filler = Callable[[int, int], int]
_ALONE = threading.Lock()
"""Terms and z3 keep tables of their own."""


class Doubt(Unproven):
    def __init__(self, reason: str, pc: int | None, *hints: Hint) -> None:
        super().__init__(reason, pc)
        self.hints = hints


class Trial:
    """What the two kinds of run share."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._free, self._named = program.ram + len(GUARD), 0

    def unknown(self, low: int, high: int, steers: bool = False) -> Value:
        """Any integer from low to high. One that `steers` may choose addresses and branches."""
        self._named += 1
        return self._unknown(self._named, low, high, steers)

    def unknowns(self, count: int, low: int, high: int, steers: bool = False) -> list[Value]:
        return [self.unknown(low, high, steers) for _ in range(count)]

    def space(self, size: int, offset: int = 0, writable: bool = True) -> int:
        """The address of so many bytes, `offset` past a multiple of 8."""
        address = self._free + -self._free % 8 + offset
        self._free = address + size + len(GUARD)
        self._reserve(address, size, writable)
        return address

    def place(
        self, fields: Sequence[Value], bits: int, offset: int = 0, writable: bool = False
    ) -> int:
        address = self.space(len(fields) * bits // 8, offset, writable)
        self.write(address, fields, bits)
        return address

    def write(self, address: int, fields: Sequence[Value], bits: int) -> None:
        """Little-endian fields, in two's complement."""
        group = 8 // gcd(bits, 8)
        for n in range(0, len(fields), group):
            *lower, last = fields[n : n + group]
            parts = [*(field(x, 0, bits) for x in lower), last]
            whole = sum(x * 2 ** (bits * m) for m, x in enumerate(parts))
            self._store(address + n * bits // 8, group * bits // 8, whole)

    def erase(self, address: int, size: int) -> None:
        """So that an earlier result cannot pass for the next."""
        self._reserve(address, size, True)

    def read(self, address: int, count: int, bits: int, signed: bool = False) -> list[Value]:
        places = (divmod(n * bits, 8) for n in range(count))
        return [
            field(self._load(address + at, (low + bits + 7) // 8), low, bits, signed)
            for at, low in places
        ]

    def expect_fields(
        self, what: str, address: int, bits: int, wanted: Sequence[Value], signed: bool = False
    ) -> None:
        for n, x in enumerate(self.read(address, len(wanted), bits, signed)):
            self.expect(f"{what}[{n}]", x, wanted[n], address + n * bits // 8)

    def expect_all(self, what: str, got: Value, tests: Sequence[Value]) -> None:
        """`got` is 1 if every test is, or else 0. Tests share no unknown, and pass with zeros."""
        self.expect(what, got, all(tests))

    def states(self, stream: Sequence[Value], bits: int, rate: int) -> list[int]:
        """Keccak states whose first `rate` bytes, one after another, hold these fields."""
        size = len(stream) * bits // 8
        source = self.place([Bits.of(x, bits) for x in stream], bits)
        states = [self.place([0] * STATE_BYTES, 8, writable=True) for _ in range(0, size, rate)]
        for at, state in zip(range(0, size, rate), states, strict=True):
            self.call("keccak_xor_bytes", state, 0, source + at, min(rate, size - at))
        return states

    def call(self, function: str, *arguments: Value, states: list[int] | None = None) -> Value:
        """With `states`, keccak_permute uses them up, giving each in turn. Returns r0."""
        raise NotImplementedError

    def expect(self, what: str, got: Value, wanted: Value, address: int | None = None) -> None:
        """`address` is where it was stored, if it was not returned."""
        raise NotImplementedError

    def _unknown(self, name: int, low: int, high: int, steers: bool) -> Value:
        raise NotImplementedError

    def _reserve(self, address: int, size: int, writable: bool) -> None:
        raise NotImplementedError

    def _store(self, address: int, size: int, x: Value) -> None:
        raise NotImplementedError

    def _load(self, address: int, size: int) -> Value:
        raise NotImplementedError


class Symbolic(Trial):
    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.machine = Machine(program)

    def _unknown(self, name: int, low: int, high: int, steers: bool) -> Value:
        return terms.unknown(name, low, high, steers)

    def _reserve(self, address: int, size: int, writable: bool) -> None:
        self.machine.memory.allow(address, size, writable)
        self.machine.memory.forget(range(address, address + size))

    def _store(self, address: int, size: int, x: Value) -> None:
        self.machine.memory.store(address, size, x)

    def _load(self, address: int, size: int) -> Value:
        return self.machine.memory.load(address, size)

    def call(self, function: str, *arguments: Value, states: list[int] | None = None) -> Value:
        machine = self.machine

        def permute(state: int, *_: Value) -> bool:
            if states is None:
                return False
            if not states:
                raise Unproven("draws more blocks than the standard needs")
            source = states.pop(0)
            for at in range(0, STATE_BYTES, 4):
                machine.store(state + at, 4, self._load(source + at, 4))
            return True

        machine.stand_ins[self.program.address("keccak_permute")] = permute
        return field(machine.call(function, *arguments), 0, 32)

    def writer(self, address: int | None) -> int:
        """The instruction that last stored there, or else the one that gave the result."""
        return (address and self.machine.memory.cell(address).pc) or self.machine.result_from

    def expect(self, what: str, got: Value, wanted: Value, address: int | None = None) -> None:
        self._same(what, got, wanted, self.writer(address))

    def _same(self, what: str, got: Value, wanted: Value, pc: int) -> None:
        try:
            difference = got ^ wanted if type(wanted) is Bits else as_term(got) - wanted
            example = solver.example(terms.merged(as_term(difference)))
        except Unproven as error:
            raise Unproven(f"{what}: {error}", pc) from None
        if example is not None:
            raise Doubt(f"{what} is not seen to be the standard's", pc, example)

    def expect_all(self, what: str, got: Value, tests: Sequence[Value]) -> None:
        """First for each test, that it passes exactly when all that the code takes from its
        unknowns is as it is with zeros. Then that `got` tells whether all of those are."""
        got, pc = as_term(got), self.writer(None)
        lanes = _lanes(got, [terms.unknowns(test) for test in tests])
        quiet = {atom: terms.evaluate(atom.term, {}) for lane in lanes for atom in lane}
        alarms = {atom: 1 - terms.equal(atom.term, x) for atom, x in quiet.items()}
        for test, lane in zip(tests, lanes, strict=True):
            maker = next(filter(None, map(self.machine.makers.get, lane)), pc)
            self._same(what, terms.total(alarms[atom] for atom in lane) < 1, test, maker)
        any_alarm = terms.bitwise(or_, *alarms.values())
        if (example := solver.example(got - (1 - any_alarm), free=quiet)) is not None:
            raised = (alarms[atom] for atom, x in quiet.items() if example.get(atom, x) != x)
            raise Doubt(
                f"{what} is not seen to be the standard's", pc, solver.example(*raised) or {}
            )


def _lanes(x: Value, groups: Sequence[Iterable[terms.Unknown]]) -> list[list[terms.Atom]]:
    """For each group of unknowns, the outermost atoms of x that depend on no other group."""
    group_of = {each: n for n, group in enumerate(groups) for each in group}
    lanes: list[list[terms.Atom]] = [[] for _ in groups]
    seen, stack = set(), list(terms.atoms_of(x))
    while stack:
        if (atom := stack.pop()) in seen:
            continue
        seen.add(atom)
        if len(found := {group_of[each] for each in atom.unknowns if each in group_of}) == 1:
            lanes[found.pop()].append(atom)
        else:
            options = atom.options.values if isinstance(atom, terms.Choice) else ()
            stack += [a for each in (*atom.operands, *options) for a in terms.atoms_of(each)]
    return lanes


class Concrete(Trial):
    def __init__(
        self, program: Program, kernel: str, simulator: Replay, hint: Hint, fill: Filler
    ) -> None:
        super().__init__(program)
        self._kernel, self._simulator, self._fill = kernel, simulator, fill
        self._hint = {each.name: x for each, x in hint.items() if isinstance(each, terms.Unknown)}
        self._bytes, self._writable = bytearray(GUARD), bytearray(len(GUARD))
        self._call: Call | None = None

    def _unknown(self, name: int, low: int, high: int, steers: bool) -> Value:
        return self._hint[name] if name in self._hint else self._fill(low, high)

    def _reserve(self, address: int, size: int, writable: bool) -> None:
        at, end = address - self.program.ram, self._free - self.program.ram
        self._bytes = self._bytes.ljust(end, GUARD[:1])
        self._writable = self._writable.ljust(end, b"\0")
        self._bytes[at : at + size] = GUARD[:1] * size
        self._writable[at : at + size] = bytes([writable]) * size

    def _store(self, address: int, size: int, x: Value) -> None:
        at = address - self.program.ram
        self._bytes[at : at + size] = (x % 256**size).to_bytes(size, "little")

    def _load(self, address: int, size: int) -> Value:
        at = address - self.program.ram
        return int.from_bytes(self._bytes[at : at + size], "little")

    def call(self, function: str, *arguments: Value, states: list[int] | None = None) -> Value:
        ram, before = self.program.ram, bytes(self._bytes)
        blocks = tuple(before[state - ram :][:STATE_BYTES] for state in states or ())
        call = Call(function, arguments, {ram: before}, blocks)
        if function == self._kernel:
            self._call = call
        try:
            outcome = self._simulator.run(call)
        except FirmwareFault as fault:
            raise Refuted(f"it crashes: {fault}", None, call) from None
        self._bytes[:] = outcome.memory[ram]
        if states:
            del states[: outcome.permutations]
        for at, (old, new) in enumerate(zip(before, self._bytes, strict=True)):
            if old != new and not self._writable[at]:
                raise Refuted(f"it writes {ram + at:#x}, outside its results", None, call)
        return outcome.result

    def expect(self, what: str, got: Value, wanted: Value, address: int | None = None) -> None:
        if got != wanted:
            raise Refuted(f"{what} is {got:d} in place of {wanted:d}", None, self._call)


Script = Callable[[Trial], None]


def _tries(hints: Sequence[Hint]) -> Iterator[tuple[Hint, Filler]]:
    random = Random(0)
    fillers: list[Filler] = [lambda low, high: min(max(0, low), high), min, max, random.randint]
    yield from ((hint, fill) for hint in (*hints, {}) for fill in fillers)
    for fill in random.randint, lambda low, high: random.choice((low, high)):
        yield from [({}, fill)] * RANDOM_TRIES


def _prove(program: Program, kernel: str, script: Script) -> None:
    symbolic = Symbolic(program)
    try:
        script(symbolic)
    except Unproven as doubt:
        hints = *getattr(doubt, "hints", ()), *symbolic.machine.hints[-MOST_HINTS:]
        if program.has_simulator:
            with replay(program) as simulator:
                for hint, fill in _tries(hints):
                    try:
                        script(Concrete(program, kernel, simulator, hint, fill))
                    except Refuted as refuted:
                        raise Refuted(str(refuted), doubt.pc, refuted.failing) from None
        raise


def claim(kernel: str, says: str, *scripts: Script, covers: Iterable[str] = ()) -> Claim:
    """It holds if every script runs to its end."""

    def prove(program: Program) -> None:
        with _ALONE:
            gc.disable()  # it would spend half of the time, on objects that all live to the end
            try:
                for script in scripts:
                    _prove(program, kernel, script)
            finally:
                terms.forget()
                gc.enable()

    return Claim(kernel, says, prove, tuple(covers))
