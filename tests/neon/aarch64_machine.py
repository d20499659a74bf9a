"""Runs the AArch64 rings on data that is not known, in place of the prover's Cortex-M.

A register is a list of 32-bit words, each an int or a Form that is only meant modulo 2^32. A 64-bit
value lies whole in the lower of its two words, with UPPER in the other. Addresses and branch
conditions must be ints. An instruction with no `do_` method stops the proof.
"""

import re
import subprocess
from collections import defaultdict

from elftools.elf.elffile import ELFFile

from mupq.prove.algebra.forms import Form, wrap
from mupq.prove.claims import Unproven

UPPER = object()
STACK_TOP = 0x3000_0000
LINE = re.compile(r"^ *(\w+):\t([a-z][\w.]*)\t?([^/<\n]*)", re.MULTILINE)
OPERAND = re.compile(r"\[.*?\]|\{.*?\}|[^,\s][^,]*")
REGISTER = re.compile(r"([xwqdsv])(\d+)(?:\.(\w+)(?:\[(\d)\])?)?")


class Image:
    """As much of a Program as the proofs of rings ask for."""

    ram, has_simulator = 0x2000_0000, False

    def __init__(self, path, constants):
        self._constants, self.functions = constants, {}
        with path.open("rb") as stream:
            elf = ELFFile(stream)
            symbols = elf.get_section_by_name(".symtab").iter_symbols()
            self.symbols = {each.name: each["st_value"] for each in symbols}
            self.words = {
                part["p_vaddr"] + at: int.from_bytes(data[at : at + 4], "little", signed=True)
                for part in elf.iter_segments("PT_LOAD")
                for data in [part.data()]
                for at in range(0, len(data), 4)
            }
        command = ["aarch64-linux-gnu-objdump", "-d", "--no-show-raw-insn", path]
        listing = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        self.code = {
            int(address, 16): (name, OPERAND.findall(operands.strip()))
            for address, name, operands in LINE.findall(listing)
        }

    def constants(self, _, *names):
        return [self._constants[name] for name in names]

    def constant(self, _, name):
        return self._constants[name]

    def only_jumps(self, *_):
        return True


def signed(x):
    return wrap(x, 32, signed=True)


def known(x):
    if not isinstance(x, int):
        raise Unproven("an address, a branch or a shift depends on the data")
    return wrap(x, 32)


def both_of(pair):
    """objdump writes {v0.4s, v1.4s} or, in later versions, {v0.4s-v1.4s}."""
    return re.split(", |-", pair.strip("{}"))


def number(text):
    return int(text.split("#")[1], 0)


def restated(word):
    """As one unknown, which keeps later forms short."""
    value = signed(word)
    return value.solver.summary(value) if isinstance(value, Form) else value


def as_wide(values):
    return [word for value in values for word in (value, UPPER)]


def widening(sign, half):
    """smull (sign 0), smlal or smlsl, on one half of the lanes."""

    def method(self, to, a, b):
        if to.startswith("x"):
            return self.set(to, as_wide([self.product(a, b, 0)]))
        products = [self.product(a, b, 2 * half + n) for n in (0, 1)]
        if sign:
            products = [self.wide(to, n) + p * sign for n, p in enumerate(products)]
        return self.set(to, as_wide(products))

    return method


def permutation(*picks):
    """Of the eight words of two operands; `picks` are for .4s and for .2d."""

    def method(self, to, a, b):
        both = self.words(a) + self.words(b)
        self.set(to, [both[n] for n in picks[to.endswith("2d")]])

    return method


class Machine:
    def __init__(self, program, solver):
        self.program, self.memory = program, dict(program.words)
        self.registers = defaultdict(lambda: [0] * 4)
        self.zero, self.pc, self.here = False, None, 0
        self.readable, self.writable = [], []

    def write(self, address, size, x):
        self.memory[address] = x

    def read(self, address, size):
        return self.memory[address]

    def writer(self, address):
        return 0

    def load(self, address, count):
        return [self.memory[address + 4 * n] for n in range(count)]

    def call(self, name, arguments, stubs=None):
        for n, value in enumerate(arguments):
            self.set(f"x{n}", [value, 0])
        self.set("sp", [STACK_TOP, 0])
        self.pc = self.program.symbols[name]
        while self.pc is not None:
            mnemonic, operands = self.program.code[self.pc]
            self.pc += 4
            method = getattr(self, "do_" + mnemonic.replace(".", "_"), None)
            if method is None:
                raise Unproven(f"{name}: no rule for {mnemonic}")
            method(*operands)

    @staticmethod
    def key(operand):
        found = REGISTER.fullmatch(operand)
        return (found[1] in "xw", found[2]) if found else operand

    def set(self, operand, words):
        self.registers[self.key(operand)] = [*words, 0, 0, 0][:4]

    def word(self, operand, n=0):
        if operand.startswith("#"):
            return number(operand)
        if operand.endswith("]"):
            n = int(operand[-2])
        words = self.registers[self.key(operand)]
        if words[n] is None:
            raise Unproven(f"the upper word of {operand} is not followed")
        return words[n - 1] >> 32 if words[n] is UPPER else words[n]

    def words(self, operand):
        count = {"w": 1, "x": 2, "d": 2}.get(operand[0], 4)
        return [self.word(operand, n) for n in range(count)]

    def wide(self, operand, n=0):
        low, high = self.registers[self.key(operand)][2 * n : 2 * n + 2]
        if high is not UPPER:
            raise Unproven(f"{operand} is not a 64-bit product")
        return low

    def product(self, a, b, n):
        return signed(self.word(a, n)) * signed(self.word(b, n))

    def each_lane(self, to, function):
        lanes = [function(n) for n in range(4 if to.startswith("v") else 1)]
        lanes = [x.solver.settled(x) if isinstance(x, Form) else x for x in lanes]
        # Sums in x registers are addresses, which fit a word, or use only their lower word.
        self.set(to, [*lanes, None] if to[0] == "x" and isinstance(lanes[0], Form) else lanes)

    def shifted(self, operand, n, shift):
        if shift is None:
            return self.word(operand, n)
        if shift == "asr #32":
            return self.word(operand, 1)
        if not shift.startswith(("lsl", "uxtw")):
            raise Unproven(f"no rule for {shift}")
        return known(self.word(operand)) << number(shift)

    def do_add(self, to, a, b, shift=None):
        self.each_lane(to, lambda n: self.word(a, n) + self.shifted(b, n, shift))

    def do_sub(self, to, a, b, shift=None):
        self.each_lane(to, lambda n: self.word(a, n) - self.shifted(b, n, shift))

    def do_subs(self, to, a, b):
        self.do_sub(to, a, b)
        self.zero = known(self.word(to)) == 0

    def do_mul(self, to, a, b):
        self.each_lane(to, lambda n: self.word(a, n) * self.word(b, n))

    def do_mls(self, to, a, b):
        self.each_lane(to, lambda n: self.word(to, n) - self.word(a, n) * self.word(b, n))

    def do_sqrdmulh(self, to, a, b):
        if any(known(self.word(b, n)) == 2**31 for n in range(4)):
            raise Unproven("sqrdmulh may saturate")
        self.each_lane(to, lambda n: (self.product(a, b, n) + 2**30) >> 31)

    def do_srshr(self, to, a, shift):
        bits = number(shift)
        self.each_lane(to, lambda n: (signed(self.word(a, n)) + 2 ** (bits - 1)) >> bits)

    do_smull, do_smull2 = widening(0, 0), widening(0, 1)
    do_smlal, do_smlal2 = widening(1, 0), widening(1, 1)
    do_smlsl, do_smlsl2 = widening(-1, 0), widening(-1, 1)

    def do_smsubl(self, to, a, b, start):
        self.set(to, as_wide([self.wide(start) - self.product(a, b, 0)]))

    def do_asr(self, to, a, shift):
        assert number(shift) == 32
        self.set(to, [self.word(a, 1), None])

    def do_sshr(self, to, a, shift):
        assert number(shift) == 32 and to.endswith("2d")
        self.set(to, [restated(self.word(a, 1)), None, restated(self.word(a, 3)), None])

    def do_xtn(self, to, a):
        self.set(to, [self.word(a, 0), self.word(a, 2)])

    def do_xtn2(self, to, a):
        self.set(to, [*self.words(to)[:2], self.word(a, 0), self.word(a, 2)])

    def do_uzp1(self, to, a, b):
        self.set(to, [self.word(x, n) for x in (a, b) for n in (0, 2)])

    def do_uzp2(self, to, a, b):
        self.set(to, [self.word(x, n) for x in (a, b) for n in (1, 3)])

    do_trn1 = permutation((0, 4, 2, 6), (0, 1, 4, 5))
    do_trn2 = permutation((1, 5, 3, 7), (2, 3, 6, 7))

    def do_dup(self, to, a):
        self.set(to, [self.word(a)] * 4)

    def do_mov(self, to, a):
        if to.endswith("]"):
            self.registers[self.key(to)][int(to[-2])] = self.word(a)
        else:
            self.set(to, self.words(a) if a.startswith("x") else [self.word(a)])

    do_fmov = do_mov

    def do_movk(self, to, value, shift):
        assert shift == "lsl #16"
        self.set(to, [wrap(self.word(to), 16) + (number(value) << 16)])

    def do_bfi(self, to, a, position, width):
        assert number(position) == number(width) == 32
        self.set(to, [self.word(to), self.word(a)])

    def do_adrp(self, to, page):
        self.set(to, [int(page, 16)])

    def address(self, place, step=None):
        base, *offset = place.strip("[]").split(", ")
        address = known(self.word(base)) + sum(map(number, offset))
        if step:
            self.do_add(base, base, step)
        return address

    def store(self, address, words):
        on_stack = known(self.word("sp")) <= address < STACK_TOP
        for at, x in zip(range(address, address + 4 * len(words), 4), words, strict=True):
            if not on_stack and not any(at in each for each in self.writable):
                raise Unproven(f"writes {at:#x}, outside its operands")
            self.memory[at] = restated(x)

    def do_ldr(self, to, place):
        self.set(to, self.load(self.address(place), {"w": 1, "q": 4}.get(to[0], 2)))

    def do_ldp(self, first, second, place):
        assert first[0] in "xd"
        words = self.load(self.address(place), 4)
        self.set(first, words[:2])
        self.set(second, words[2:])

    def do_ld2(self, pair, place, step):
        words = self.load(self.address(place, step), 8)
        for n, register in enumerate(both_of(pair)):
            self.set(register, words[n::2])

    def do_str(self, a, place):
        self.store(self.address(place), self.words(a))

    def do_stp(self, a, b, place):
        self.store(self.address(place), self.words(a) + self.words(b))

    def do_st2(self, pair, place, step):
        lanes = zip(*map(self.words, both_of(pair)), strict=True)
        self.store(self.address(place, step), [x for both in lanes for x in both])

    def jump_if(self, condition, target):
        if condition:
            self.pc = int(target, 16)

    def do_b_eq(self, target):
        self.jump_if(self.zero, target)

    def do_b_ne(self, target):
        self.jump_if(not self.zero, target)

    def do_cbz(self, a, target):
        self.jump_if(known(self.word(a)) == 0, target)

    def do_ret(self):
        self.pc = None
