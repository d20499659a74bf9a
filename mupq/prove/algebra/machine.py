"""A Cortex-M whose registers and memory hold forms. Addresses and branches must be known."""

from collections.abc import Callable, Mapping, Sequence

from mupq.prove.algebra.forms import Form, Solver, field, wrap
from mupq.prove.claims import Unproven
from mupq.prove.program import Program
from mupq.prove.thumb import LR, PC, REGISTERS, SP, Processor, Value

MOST_STEPS = 2_000_000
RETURN = 0x7FFF_FFF0
CALLEE_SAVED = "sp", *(f"r{n}" for n in range(4, 12)), *(f"s{n}" for n in range(16, 32))
Stub = Callable[["Machine"], object]
"""Stands for a function. It finds its arguments in the registers."""


class Machine(Processor):
    def __init__(self, program: Program, solver: Solver) -> None:
        super().__init__(program.code)
        self.program, self.solver = program, solver
        self.readable: list[range] = []
        self.writable: list[range] = []
        self.summarises = False
        """Whether an integer that is stored in an operand forgets how it relates to others."""
        self._writers: dict[int, int] = {}
        self._cells: dict[int, tuple[Value, int]] = {}
        self._stack_top = self._sp_before = program.stack_top
        self._is_conditional = False
        self._compared: tuple[object, Value, Value] = None, 0, 0

    def call(self, name: str, arguments: Sequence[Value], stubs: Mapping[str, Stub]) -> Value:
        """Whatever the caller does not set is unknown."""
        r, program, solver = self.registers, self.program, self.solver
        r[:] = (self.anything(4) for _ in r)
        r[: min(4, len(arguments))] = arguments[:4]
        r[SP], r[LR], r[PC] = self._stack_top - 32, RETURN | 1, program.address(name)
        for n, x in enumerate(arguments[4:]):
            self.write(r[SP] + 4 * n, 4, x)
        kept = {name: r[REGISTERS[name]] for name in CALLEE_SAVED}
        stubs_at = {program.address(k): stub for k, stub in stubs.items() if k in program.symbols}
        try:
            for _ in range(MOST_STEPS):
                if (pc := self.known(r[PC]) & ~1) == RETURN:
                    if lost := [k for k, x in kept.items() if self.get(k) - x != 0]:
                        raise Unproven(f"does not restore {', '.join(lost)}")
                    return r[0]
                if pc in stubs_at:
                    stubs_at[pc](self)
                    r[:4], r[12], r[PC] = (
                        [self.anything(4) for _ in range(4)],
                        self.anything(4),
                        r[LR],
                    )
                else:
                    solver.pc, self._sp_before = pc, self.known(r[SP])
                    self.step()
            raise Unproven(f"has not returned after {MOST_STEPS:,} instructions")
        except Unproven as cause:
            raise Unproven(str(cause), self.here) from None

    def anything(self, size: int) -> Form:
        return self.solver.input(-(1 << 8 * size - 1), (1 << 8 * size - 1) - 1)

    # Words and their parts

    def field(self, x: Value, low: int, width: int, signed: bool = False) -> Value:
        if isinstance(x, int):
            return wrap(x >> low, width, signed)
        if low + width != 32 or (low and self.solver.is_packed(x, low)):
            return self._settled(field(x, low, width, signed))
        if not low and not signed:
            return wrap(x, 32)
        if not signed and not x.fits(32) and width > 1:
            word = wrap(x, 32)
            if word is not x and isinstance(word, Form) and word.is_fraction():
                x.read_as = word
            return word >> low
        if not x.fits(32):
            self.solver.doubt(x, 32)
            x.read_as = x = wrap(x, 32, True)
        if width == 1:  # written so that it cancels against the carry of a sign-extended operand
            return (x >> 32) * (1 if signed else -1)
        return self._settled(x >> low) if signed else wrap(x >> low, width)

    def join(self, *parts: tuple[Value, int]) -> Value:
        for x, width in parts:
            self._doubt_as_part(x, width)
        return super().join(*((self._settled(x), width) for x, width in parts))

    def _doubt_as_part(self, x: Value, width: int) -> None:
        if isinstance(x, Form) and width >= 16 and x.low < 0:
            self.solver.doubt(x, width)

    def _settled(self, x: Value) -> Value:
        return x if isinstance(x, int) else self.solver.settled(x)

    def get(self, operand: str, shift: str | None = None) -> Value:
        """Once a word has been read as signed or unsigned, later sums must see that integer."""
        x = self.registers[REGISTERS[operand]] if operand in REGISTERS else None
        if isinstance(x, Form) and x.read_as is not None:
            self.registers[REGISTERS[operand]] = x.read_as
        return super().get(operand, shift)

    def pair(self, operands: tuple[str, ...], for_logic: bool = False) -> tuple[Value, Value]:
        second = super().pair(operands, for_logic)[1]  # which may change how the first is read
        return self.get(operands[len(operands) > 2]), second

    def put(self, register: str | None, x: Value) -> None:
        super().put(register, self._settled(x))

    def add(self, register: str | None, x: Value, y: Value, carry: Value, sign: int = 1) -> None:
        super().add(register, x, y, carry, sign)
        if self.sets_flags and sign < 0 and carry == 1:
            self._compared = self.z, x, y

    def holds(self, condition: str) -> Value:
        """The flags of a comparison may each depend on the data, when its outcome does not."""
        z, x, y = self._compared
        if z is not self.z or condition not in ("ge", "gt", "hi"):
            return super().holds(condition)
        read = self.unsigned if condition == "hi" else self.signed
        return 1 + ((read(x) - read(y) - (condition != "ge")) >> 33)

    def perhaps(self, holds: Value, action: Callable[[], None]) -> None:
        """An instruction of an IT block may depend on the data, if it only changes registers."""
        if isinstance(holds, int):
            return super().perhaps(holds, action)
        before, flags = list(self.registers), (self.n, self.z, self.c, self.v, self.ge)
        self._is_conditional = True
        action()
        self._is_conditional = False
        if self.registers[PC] is not before[PC] or flags != (
            self.n,
            self.z,
            self.c,
            self.v,
            self.ge,
        ):
            raise Unproven("branches on the data")
        for n, (old, new) in enumerate(zip(before, self.registers, strict=True)):
            if new is not old:
                self.registers[n] = self._settled(self.select(holds, new, old))
        return None

    # Memory

    def load(self, address: Value, size: int) -> Value:
        address = self.known(address)
        if (data := self.program.read(address, size)) is not None:
            return int.from_bytes(data, "little")
        self._check_access(address, size, self.readable, "reads")
        return self.read(address, size)

    def store(self, address: Value, size: int, x: Value) -> None:
        address = self.known(address)
        if self._is_conditional:
            raise Unproven("stores on a condition of the data")
        is_operand = self._check_access(address, size, self.writable, "writes")
        if isinstance(x, Form):
            if size < 4:
                self._doubt_as_part(x, 8 * size)
            elif self.summarises and is_operand and len(x.whole) > 2 and x.fits(32):
                x = self.solver.summary(x)
        self._writers[address] = self.here
        self.write(address, size, x)

    def writer(self, address: int) -> int:
        """The last instruction to store there, or else the last to run."""
        return self._writers.get(address) or self._writers.get(address & ~3) or self.here

    def _check_access(self, address: int, size: int, allowed: list[range], verb: str) -> bool:
        """Whether it is of an operand, and not of the stack."""
        if address % size and self.program.is_baseline:
            raise Unproven(f"{verb} {address:#x}, which is not aligned")
        for each in allowed:
            if each.start <= address <= each.stop - size:
                return True
        sp = min(self._sp_before, self.known(self.registers[SP]))
        if not sp <= address <= self._stack_top - size:
            raise Unproven(f"{verb} {address:#x}, outside its operands and its stack")
        return False

    def read(self, address: int, size: int) -> Value:
        x, held = self._cells.get(address, (0, 0))
        if held >= size:
            return x
        word: Value = 0
        at = 0
        while at < size:
            start = self._start_of_cell(address + at)
            if start is None:
                self._cells[start := address + at] = self.anything(1), 1
            x, held = self._cells[start]
            skipped = address + at - start
            x, count = self._without_low_bytes(x, held, skipped), held - skipped
            word += (x if at + count >= size else wrap(x, 8 * count)) * (1 << 8 * at)
            at += count
        return word

    def write(self, address: int, size: int, x: Value) -> None:
        if self._cells.get(address, (0, 0))[1] != size:
            for at in range(address, address + size):
                if (start := self._start_of_cell(at)) is not None:
                    old, held = self._cells.pop(start)
                    if start < address:
                        self._cells[start] = old, address - start
                    if (skipped := address + size - start) < held:
                        rest = self._without_low_bytes(old, held, skipped)
                        self._cells[address + size] = rest, held - skipped
        self._cells[address] = x, size

    def _start_of_cell(self, address: int) -> int | None:
        for start in range(address, address - 4, -1):
            if start in self._cells:
                return start if start + self._cells[start][1] > address else None
        return None

    def _without_low_bytes(self, x: Value, size: int, count: int) -> Value:
        return self.field(x, 8 * count, 8 * (size - count), True) if count else x
