"""What Thumb instructions do (Armv7-M Architecture Reference Manual, chapter A7), for every proof.

A value is an int, or anything else that has the operators of one. A register holds an integer that
is only meant modulo 2^32, so sums and products wrap for free. Wherever its upper bits matter it is
read through `field`. An instruction with no `do_` method stops the proof.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, partialmethod
from typing import Any

from mupq.prove.claims import Unproven

Value = Any
Flag = Callable[[], Value]
"""Gives 0 or 1. Few flags are ever read, so they are worked out only then."""

SP, LR, PC = 13, 14, 15
REGISTERS = {f"r{n}": n for n in range(13)} | {"sp": SP, "lr": LR, "pc": PC}
REGISTERS |= {f"s{n}": 16 + n for n in range(32)}
CONDITIONS: dict[str, Callable[[Flag, Flag, Flag, Flag], Value]] = {
    "eq": lambda n, z, c, v: z(),
    "cs": lambda n, z, c, v: c(),
    "mi": lambda n, z, c, v: n(),
    "vs": lambda n, z, c, v: v(),
    "hi": lambda n, z, c, v: c() & (1 - z()),
    "ge": lambda n, z, c, v: 1 - (n() ^ v()),
    "gt": lambda n, z, c, v: (1 - (n() ^ v())) & (1 - z()),
}
OPPOSITES = {"ne": "eq", "cc": "cs", "pl": "mi", "vc": "vs", "ls": "hi", "lt": "ge", "le": "gt"}
_ENDING = re.compile(f"(s?)({'|'.join([*CONDITIONS, *OPPOSITES])})?")
_FAMILIES = {
    "halves": r"sm(?:ul|la)([btw])([bt])",
    "dual": r"sm[ul](a|s)d(x?)",
    "parallel": r"(s|u)(add|sub)(8|16)",
    "extend": r"(s|u)xt(a?)(b16|b|h)",
    "load": r"ldr(s?)(b|h|)",
    "store": r"str(b|h|)",
}
"""Instructions that share a method, which is first given the letters that tell them apart."""
_BYTES = {"b": 1, "h": 2, "": 4}


@cache
def decode(mnemonic: str, text: str) -> tuple[str, bool, str | None, tuple[str, ...]]:
    """The method, whether it sets flags, its condition, and its operands."""
    if mnemonic.startswith("it"):  # objdump puts the condition on each instruction that follows
        return "do_nop", False, None, ()
    operands = re.findall(r"\[.*\]!?|\{.*\}|[^,\s][^,]*", text)
    for end in range(len(mnemonic), 0, -1):
        name, rest = mnemonic[:end], _ENDING.fullmatch(mnemonic[end:])
        if not rest or mnemonic[: end + 1] == "bls":  # that is b, if lower or same
            continue
        if hasattr(Processor, "do_" + name):
            return "do_" + name, bool(rest[1]), rest[2], tuple(operands)
        for family, pattern in _FAMILIES.items():
            if letters := re.fullmatch(pattern, name):
                return "do_" + family, False, rest[2], (*letters.groups(), *operands)
    raise Unproven(f"no rule for {mnemonic}")


@cache
def _listed(names: str) -> list[str]:
    """{r4, r5} or {s16-s19} or {d8-d9}, as registers of one word."""
    listed = []
    for part in names.strip("{}").split(", "):
        if found := re.fullmatch(r"([sd])(\d+)(?:-[sd](\d+))?", part):
            words, last = 1 + (found[1] == "d"), int(found[3] or found[2])
            listed += [f"s{n}" for n in range(words * int(found[2]), words * (last + 1))]
        else:
            listed.append(part)
    return listed


def _unset() -> Value:
    raise Unproven("reads a flag that nothing has set")


class Processor:
    """A subclass brings the memory."""

    def __init__(self, code: Mapping[int, tuple[int, str, str]]) -> None:
        """`code` has the size, mnemonic and operands at each address, as objdump gives them."""
        self.code = code
        self.registers: list[Value] = [0] * len(REGISTERS)
        self.n: Flag = _unset
        self.z: Flag = _unset
        self.c: Flag = _unset
        self.v: Flag = _unset
        self.ge: list[Flag] = [_unset] * 4
        self.sets_flags = False
        self.here = 0

    def load(self, address: Value, size: int) -> Value:
        """Anything whose low `size` bytes are those at `address`."""
        raise NotImplementedError

    def store(self, address: Value, size: int, x: Value) -> None:
        raise NotImplementedError

    def field(self, x: Value, low: int, width: int, signed: bool = False) -> Value:
        half = signed << width - 1
        return ((x >> low) + half & (1 << width) - 1) - half

    def join(self, *parts: tuple[Value, int]) -> Value:
        """A word of the low bits of each value, with their widths, from bit 0 on."""
        word, at = 0, 0
        for x, width in parts:
            if width:
                word += (x if at + width == 32 else self.field(x, 0, width)) * (1 << at)
                at += width
        return word

    def signed(self, x: Value) -> Value:
        return self.field(x, 0, 32, True)

    def unsigned(self, x: Value) -> Value:
        return self.field(x, 0, 32)

    def known(self, x: Value) -> int:
        if not isinstance(x, int):
            raise Unproven("an address, a branch or a shift depends on the data")
        return x & 0xFFFF_FFFF

    def step(self) -> None:
        self.here = self.known(self.registers[PC]) & ~1
        if self.here not in self.code:
            raise Unproven(f"jumps to {self.here:#x}, where there is no instruction")
        size, mnemonic, text = self.code[self.here]
        self.registers[PC] = self.here + size
        method, self.sets_flags, condition, operands = decode(mnemonic, text)
        if condition:
            self.perhaps(self.holds(condition), lambda: getattr(self, method)(*operands))
        else:
            getattr(self, method)(*operands)

    def perhaps(self, holds: Value, action: Callable[[], None]) -> None:
        if self.known(holds):
            action()

    # Operands and flags

    def holds(self, condition: str) -> Value:
        if condition in OPPOSITES:
            return 1 - self.holds(OPPOSITES[condition])
        return CONDITIONS[condition](self.n, self.z, self.c, self.v)

    def is_zero(self, x: Value) -> Value:
        return (2**32 - self.unsigned(x)) >> 32

    def shifted(self, kind: str, x: Value, bits: int) -> Value:
        if kind == "lsl" or bits == 0:
            return x * (1 << bits)
        if kind == "asr":
            return self.field(x, min(bits, 31), 32 - min(bits, 31), True)
        if kind == "lsr":
            return self.field(x, bits, 32 - bits) if bits < 32 else 0
        bits %= 32
        return self.join((self.field(x, bits, 32 - bits), 32 - bits), (x, bits))

    def shift_out(self, kind: str, x: Value, bits: int) -> None:
        """Leaves in the carry the last bit that a shift drops."""
        last = {"lsl": 32 - bits, "lsr": bits - 1, "asr": min(bits - 1, 31), "ror": (bits - 1) % 32}
        if bits:
            self.c = lambda: self.field(x, last[kind], 1) if 0 <= last[kind] < 32 else 0

    def get(self, operand: str, shift: str | None = None) -> Value:
        if operand[0] == "#":
            return self.signed(int(operand[1:]))
        if operand not in REGISTERS or shift == "rrx":
            raise Unproven(f"no rule for the operand {shift or operand}")
        x = (self.here + 4) & ~3 if operand == "pc" else self.registers[REGISTERS[operand]]
        return self.shifted(shift[:3], x, int(shift[5:])) if shift else x

    def get_for_logic(self, operand: str, shift: str | None = None) -> Value:
        """Here a shift may set the carry, and so may the rotation that encodes a constant."""
        x = self.get(operand, shift)
        if self.sets_flags and shift:
            self.shift_out(shift[:3], self.get(operand), int(shift[5:]))
        elif self.sets_flags and operand[0] == "#":
            word = self.known(x)
            repeats = (word & 0xFF) * 0x10001, (word & 0xFF00) * 0x10001, (word & 0xFF) * 0x1010101
            if word > 0xFF and word not in repeats:
                self.c = lambda: word >> 31
        return x

    def put(self, register: str | None, x: Value) -> None:
        if register:
            self.registers[REGISTERS[register]] = self.signed(x) if isinstance(x, int) else x
        if self.sets_flags:
            self.n, self.z = lambda: self.field(x, 31, 1), lambda: self.is_zero(x)

    def pair(self, operands: tuple[str, ...], for_logic: bool = False) -> tuple[Value, Value]:
        """The two sources of `d, m`, `d, n, m` or `d, n, m, shift`."""
        first, *second = operands if len(operands) == 2 else operands[1:]
        return self.get(first), (self.get_for_logic if for_logic else self.get)(*second)

    # Sums

    def add(self, register: str | None, x: Value, y: Value, carry: Value, sign: int = 1) -> None:
        """x + y + carry, or with sign -1, x - y - (1 - carry)."""

        def total(x: Value, y: Value) -> Value:
            return x + y + carry if sign > 0 else x - y + (carry - 1)

        self.put(register, total(x, y))
        if self.sets_flags:
            self.c = lambda: (total(self.unsigned(x), self.unsigned(y)) + 2**32 * (sign < 0)) >> 32
            self.v = lambda: self.field(total(self.signed(x), self.signed(y)) + 2**31, 32, 1)

    def do_add(self, *operands: str) -> None:
        self.add(operands[0], *self.pair(operands), 0)

    def do_adc(self, *operands: str) -> None:
        self.add(operands[0], *self.pair(operands), self.c())

    def do_sub(self, *operands: str) -> None:
        self.add(operands[0], *self.pair(operands), 1, -1)

    def do_sbc(self, *operands: str) -> None:
        self.add(operands[0], *self.pair(operands), self.c(), -1)

    def do_rsb(self, *operands: str) -> None:
        x, y = self.pair(operands)
        self.add(operands[0], y, x, 1, -1)

    def do_neg(self, d: str, m: str) -> None:
        self.do_rsb(d, m, "#0")

    def do_cmp(self, n: str, *source: str) -> None:
        self.sets_flags = True
        self.add(None, self.get(n), self.get(*source), 1, -1)

    def do_cmn(self, n: str, *source: str) -> None:
        self.sets_flags = True
        self.add(None, self.get(n), self.get(*source), 0)

    # Bits

    def do_nop(self) -> None:
        pass

    def do_mov(self, d: str, *source: str) -> None:
        self.put(d, self.get_for_logic(*source))

    do_movw, do_addw, do_subw = do_mov, do_add, do_sub

    def do_mvn(self, d: str, *source: str) -> None:
        self.put(d, -1 - self.get_for_logic(*source))

    def do_movt(self, d: str, half: str) -> None:
        self.put(d, self.join((self.get(d), 16), (self.get(half), 16)))

    def logic(self, operation: Callable[[Value, Value], Value], *operands: str) -> None:
        self.put(operands[0], operation(*self.pair(operands, for_logic=True)))

    do_and = partialmethod(logic, lambda x, y: x & y)
    do_bic = partialmethod(logic, lambda x, y: x & (-1 - y))
    do_orr = partialmethod(logic, lambda x, y: x | y)
    do_orn = partialmethod(logic, lambda x, y: x | (-1 - y))
    do_eor = partialmethod(logic, lambda x, y: x ^ y)

    def do_tst(self, n: str, *source: str) -> None:
        self.sets_flags = True
        self.put(None, self.get(n) & self.get_for_logic(*source))

    def do_teq(self, n: str, *source: str) -> None:
        self.sets_flags = True
        self.put(None, self.get(n) ^ self.get_for_logic(*source))

    def shift(self, kind: str, *operands: str) -> None:
        x, bits = self.pair(operands)
        bits = self.known(bits) & 0xFF
        self.put(operands[0], self.shifted(kind, x, bits))
        if self.sets_flags:
            self.shift_out(kind, x, bits)

    do_lsl, do_lsr = partialmethod(shift, "lsl"), partialmethod(shift, "lsr")
    do_asr, do_ror = partialmethod(shift, "asr"), partialmethod(shift, "ror")

    def do_ubfx(self, d: str, n: str, low: str, width: str, signed: bool = False) -> None:
        self.put(d, self.field(self.get(n), self.get(low), self.get(width), signed))

    do_sbfx = partialmethod(do_ubfx, signed=True)

    def do_bfi(self, d: str, n: str, low: str, width: str) -> None:
        x, start, end = self.get(d), self.get(low), self.get(low) + self.get(width)
        upper = self.shifted("lsr", x, end)
        self.put(d, self.join((x, start), (self.get(n), end - start), (upper, 32 - end)))

    def do_bfc(self, d: str, low: str, width: str) -> None:
        self.do_bfi(d, "#0", low, width)

    def do_extend(self, sign: str, adds: str, size: str, d: str, *sources: str) -> None:
        base, x = self.get(sources[0]) if adds else 0, self.get(*sources[len(adds) :])
        if size != "b16":
            self.put(d, base + self.field(x, 0, 8 * _BYTES[size], sign == "s"))
            return
        halves = (self.field(base, at, 16) + self.field(x, at, 8, sign == "s") for at in (0, 16))
        self.put(d, self.join(*((half, 16) for half in halves)))

    def reorder(self, width: int, order: tuple[int, ...], d: str, m: str) -> None:
        self.put(d, self.join(*((self.field(self.get(m), width * n, width), width) for n in order)))

    do_rev = partialmethod(reorder, 8, (3, 2, 1, 0))
    do_rev16 = partialmethod(reorder, 8, (1, 0, 3, 2))
    do_rbit = partialmethod(reorder, 1, tuple(reversed(range(32))))

    def do_clz(self, d: str, m: str) -> None:
        x = self.unsigned(self.get(m))
        self.put(d, sum((2**32 + 2**n - 1 - x) >> 32 for n in range(32)))

    # Products

    def do_mul(self, *operands: str) -> None:
        x, y = self.pair(operands)
        self.put(operands[0], x * y)

    def do_mla(self, d: str, n: str, m: str, a: str) -> None:
        self.put(d, self.get(a) + self.get(n) * self.get(m))

    def do_mls(self, d: str, n: str, m: str, a: str) -> None:
        self.put(d, self.get(a) - self.get(n) * self.get(m))

    def do_udiv(self, *operands: str) -> None:
        x, y = map(self.known, self.pair(operands))
        self.put(operands[0], x // y if y else 0)

    def long(self, signed: bool, adds: bool, low: str, high: str, n: str, m: str) -> None:
        x = self.field(self.get(n), 0, 32, signed) * self.field(self.get(m), 0, 32, signed)
        if adds:
            x = self.get(high) * (1 << 32) + self.unsigned(self.get(low)) + x
        self.put(low, x)
        self.put(high, x >> 32)

    do_smull, do_smlal = partialmethod(long, True, False), partialmethod(long, True, True)
    do_umull, do_umlal = partialmethod(long, False, False), partialmethod(long, False, True)

    def high(self, sign: int, rounding: int, d: str, n: str, m: str, a: str = "#0") -> None:
        product = self.signed(self.get(n)) * self.signed(self.get(m)) * sign
        self.put(d, self.get(a) + ((product + rounding) >> 32))

    do_smmla = do_smmul = partialmethod(high, 1, 0)
    do_smmlar = do_smmulr = partialmethod(high, 1, 1 << 31)
    do_smmls, do_smmlsr = partialmethod(high, -1, 0), partialmethod(high, -1, 1 << 31)

    # Halves and bytes

    def half(self, register: str, which: str) -> Value:
        return self.field(self.get(register), 16 * (which == "t"), 16, True)

    def do_halves(self, first: str, second: str, d: str, n: str, m: str, a: str = "#0") -> None:
        if first == "w":
            self.put(d, self.get(a) + (self.signed(self.get(n)) * self.half(m, second) >> 16))
        else:
            self.put(d, self.get(a) + self.half(n, first) * self.half(m, second))

    def do_dual(self, sign: str, crossed: str, d: str, n: str, m: str, a: str = "#0") -> None:
        low = self.half(n, "b") * self.half(m, "t" if crossed else "b")
        high = self.half(n, "t") * self.half(m, "b" if crossed else "t")
        self.put(d, self.get(a) + (low + high if sign == "a" else low - high))

    def do_pkhbt(self, d: str, n: str, *source: str) -> None:
        self.put(d, self.join((self.get(n), 16), (self.field(self.get(*source), 16, 16, True), 16)))

    def do_pkhtb(self, d: str, n: str, *source: str) -> None:
        self.put(d, self.join((self.get(*source), 16), (self.half(n, "t"), 16)))

    def do_parallel(self, sign: str, operation: str, size: str, d: str, n: str, m: str) -> None:
        width, x, y = int(size), self.get(n), self.get(m)

        def lane(at: int, signed: bool) -> Value:
            a, b = self.field(x, at, width, signed), self.field(y, at, width, signed)
            return a + b if operation == "add" else a - b

        def flag(at: int) -> Flag:
            least = (sign + operation == "uadd") << width
            return lambda: (lane(at, sign == "s") - least + (2 << width)) >> width + 1

        self.put(d, self.join(*((lane(at, True), width) for at in range(0, 32, width))))
        self.ge = [each for at in range(0, 32, width) for each in [flag(at)] * (width // 8)]

    def do_sel(self, d: str, n: str, m: str) -> None:
        width = 16 if self.ge[0] is self.ge[1] and self.ge[2] is self.ge[3] else 8
        lanes = []
        for at in range(0, 32, width):
            x, y = (self.field(self.get(each), at, width, True) for each in (n, m))
            lanes.append((self.select(self.ge[at // 8](), x, y), width))
        self.put(d, self.join(*lanes))

    def select(self, holds: Value, x: Value, otherwise: Value) -> Value:
        return otherwise + holds * (x - otherwise)

    def do_vmov(self, *operands: str) -> None:
        names = [name for operand in operands for name in _listed(operand)]
        if any(name not in REGISTERS for name in names):
            raise Unproven("no rule for this form of vmov")
        values = [self.get(name) for name in names[len(names) // 2 :]]
        for name, x in zip(names, values, strict=False):
            self.put(name, x)

    # Memory

    def locate(self, brackets: str, step: str | None = None) -> Value:
        base, *offset = brackets.strip("[]!").split(", ")
        address = self.get(base) + self.get(*offset) if offset else self.get(base)
        if step or brackets[-1] == "!":
            self.put(base, address + self.get(step) if step else address)
        return self.unsigned(address)

    def aligned(self, address: Value) -> Value:
        if self.known(address & 3):
            raise Unproven("moves several words at an address that is not aligned")
        return address

    def do_load(self, signed: str, size: str, t: str, *where: str) -> None:
        x = self.load(self.locate(*where), _BYTES[size])
        self.put(t, self.field(x, 0, 8 * _BYTES[size], bool(signed)) if size else x)

    def do_store(self, size: str, t: str, *where: str) -> None:
        x = self.get(t)
        self.store(self.locate(*where), _BYTES[size], x)

    def load_words(self, names: list[str], address: Value) -> None:
        for n, name in enumerate(names):
            self.put(name, self.load(self.aligned(address) + 4 * n, 4))

    def store_words(self, words: list[Value], address: Value) -> None:
        for n, x in enumerate(words):
            self.store(self.aligned(address) + 4 * n, 4, x)

    def do_ldrd(self, t: str, u: str, *where: str) -> None:
        self.load_words([t, u], self.locate(*where))

    def do_strd(self, t: str, u: str, *where: str) -> None:
        self.store_words([self.get(t), self.get(u)], self.locate(*where))

    def do_vldr(self, t: str, where: str) -> None:
        self.load_words(_listed(t), self.locate(where))

    def do_vstr(self, t: str, where: str) -> None:
        self.store_words([self.get(name) for name in _listed(t)], self.locate(where))

    def spread(self, base: str, step: int) -> Value:
        """Where a list of registers starts. Updates the base."""
        start = self.get(base.rstrip("!"))
        if base[-1] == "!":
            self.put(base[:-1], start + step)
        return self.unsigned(start + min(step, 0))

    def load_list(self, step: int, base: str, names: str) -> None:
        self.load_words(_listed(names), self.spread(base, step * len(_listed(names))))

    def store_list(self, step: int, base: str, names: str) -> None:
        words = [self.get(name) for name in _listed(names)]
        self.store_words(words, self.spread(base, step * len(words)))

    do_ldm = do_ldmia = do_vldmia = partialmethod(load_list, 4)
    do_stm = do_stmia = do_vstmia = partialmethod(store_list, 4)
    do_ldmdb = do_vldmdb = partialmethod(load_list, -4)
    do_stmdb = do_vstmdb = partialmethod(store_list, -4)
    do_pop = do_vpop = partialmethod(load_list, 4, "sp!")
    do_push = do_vpush = partialmethod(store_list, -4, "sp!")

    # Branches

    def do_b(self, target: str) -> None:
        self.registers[PC] = int(target, 16)

    def do_bl(self, target: str) -> None:
        self.registers[LR] = self.registers[PC] | 1
        self.do_b(target)

    def do_bx(self, m: str) -> None:
        self.registers[PC] = self.get(m)

    def do_blx(self, m: str) -> None:
        self.registers[LR], self.registers[PC] = self.registers[PC] | 1, self.get(m)

    def do_cbz(self, n: str, target: str) -> None:
        self.perhaps(self.is_zero(self.get(n)), lambda: self.do_b(target))

    def do_cbnz(self, n: str, target: str) -> None:
        self.perhaps(1 - self.is_zero(self.get(n)), lambda: self.do_b(target))

    def table_branch(self, size: int, where: str) -> None:
        address = self.locate(where) + (self.here & 2) * where.startswith("[pc")
        self.registers[PC] = self.here + 4 + 2 * self.field(self.load(address, size), 0, 8 * size)

    do_tbb, do_tbh = partialmethod(table_branch, 1), partialmethod(table_branch, 2)
