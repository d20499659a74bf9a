"""Runs straight-line AVR machine code on many inputs at once, each register a numpy array."""

import re
import subprocess

import numpy as np

IMMEDIATE = {"subi": "sub", "sbci": "sbc", "andi": "and", "cpi": "cp", "ldi": "mov"}


def routines(elf):
    """Each function's instructions up to its first `ret`, as (mnemonic, operands)."""
    listing = subprocess.run(["avr-objdump", "-d", elf], check=True, capture_output=True, text=True)
    found = {}
    for name, text in re.findall(r"<(\w+)>:\n(.*?)\tret\n", listing.stdout, re.DOTALL):
        lines = re.findall(r"^.*?:\t.*?\t(\w+)\t([^;\t\n]*)", text, re.MULTILINE)
        found[name] = [(op, operands.strip().split(", ")) for op, operands in lines]
    return found


class Lanes:
    """A register that was never set is None, so that reading it fails."""

    def __init__(self, **words):
        """r20_3=x puts x in the three registers from r20."""
        self.r, self.carry, self.t = [None] * 32, None, None
        for place, value in words.items():
            first, count = map(int, place[1:].split("_"))
            for k in range(count):
                self.r[first + k] = (np.asarray(value, np.int64) >> 8 * k & 255).astype(np.int32)

    def word(self, first, count, signed=False):
        value = sum(np.asarray(self.r[first + k], np.int64) << 8 * k for k in range(count))
        return value - (value >> 8 * count - 1 << 8 * count) if signed else value

    def run(self, code):
        for op, operands in code:
            d, *source = (int(each.removeprefix("r"), 0) for each in operands)
            s = source[0] if source else d
            self.step(IMMEDIATE.get(op, op), d, s, s if op in IMMEDIATE else self.r[s])
        return self

    def step(self, op, d, s, y):
        r, x = self.r, self.r[d]
        if op in ("eor", "sub", "sbc") and x is None and d == s:
            x = y = 0
        match op:
            case "mov":
                r[d] = y
            case "movw":
                r[d : d + 2] = r[s : s + 2]
            case "add" | "adc":
                total = x + y + (self.carry if op == "adc" else 0)
                r[d], self.carry = total & 255, total >> 8
            case "sub" | "sbc" | "cp":
                total = x - y - (self.carry if op == "sbc" else 0)
                r[d], self.carry = x if op == "cp" else total & 255, total >> 8 & 1
            case "mul" | "muls" | "mulsu":
                total = (x if op == "mul" else (x ^ 128) - 128) * (
                    (y ^ 128) - 128 if op == "muls" else y
                )
                r[0], r[1], self.carry = total & 255, total >> 8 & 255, total >> 15 & 1
            case "and":
                r[d] = x & y
            case "eor":
                r[d] = x ^ y
            case "inc":
                r[d] = x + 1 & 255
            case "com":
                r[d], self.carry = 255 - x, 1
            case "lsr":
                r[d], self.carry = x >> 1, x & 1
            case "bst":
                self.t = x >> s & 1
            case "bld":
                r[d] = x & ~(1 << s) | self.t << s
            case _:
                raise NotImplementedError(op)
