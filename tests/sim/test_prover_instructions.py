"""The prover's table of instructions, one instruction at a time against the simulator."""

import re
import subprocess
from random import Random

import pytest
import thumb_patterns as patterns
from probe import CODE, CODE_BYTES, RAM, Refused, code_of, random_data, random_state

from mupq.prove import thumb
from mupq.prove.claims import Unproven
from mupq.prove.program import parse_listing

DATA = random_data(Random("data"))
FLAG_BITS = {"n": 31, "z": 30, "c": 29, "v": 28}


class Plain(thumb.Processor):
    def __init__(self, instruction, encoding, state):
        super().__init__({CODE: instruction})
        self.registers = [*state.r[:15], CODE, *state.s]
        self.data = bytearray(state.data).ljust(CODE - RAM, b"\0") + code_of(encoding)
        for name, bit in FLAG_BITS.items():
            setattr(self, name, lambda bit=bit: state.status >> bit & 1)
        self.ge = [lambda n=n: state.status >> 16 + n & 1 for n in range(4)]

    def load(self, address, size):
        if not RAM <= address <= RAM + len(DATA) - size and not 0 <= address - CODE < CODE_BYTES:
            raise Unproven("outside the probe's data")
        return int.from_bytes(self.data[address - RAM :][:size], "little", signed=True)

    def store(self, address, size, x):
        self.load(address, size)
        self.data[address - RAM : address - RAM + size] = (x % 256**size).to_bytes(size, "little")


def disassembled(encodings, folder):
    """Each as if it stood at CODE."""
    (folder / "code").write_bytes(b"".join(map(code_of, encodings)))
    command = ["arm-none-eabi-objdump", "-D", "-bbinary", "-marmv7e-m", f"--adjust-vma={CODE}"]
    command += ["-Mforce-thumb,reg-names-std", folder / "code"]
    listing = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    code = parse_listing(listing)
    for at in range(0, CODE_BYTES * len(encodings), CODE_BYTES):
        size, mnemonic, text = code.get(CODE + at, (2, "undefined", ""))
        yield size, mnemonic, re.sub(r"0x\w+$", lambda m, at=at: f"{int(m[0], 16) - at:x}", text)


@pytest.mark.parametrize("count", [120, pytest.param(500, marks=pytest.mark.full)])
def test_every_rule_does_what_the_simulator_does(ours, tmp_path, count):
    random, seen = Random(25), set()
    groups = [group for group in patterns.BY_CORE["m4"] for _ in range(count)]
    encodings = [patterns.draw(random, patterns.BY_CORE["m4"][group]) for group in groups]
    states = {
        kind: [random_state(random, "m4", kind, DATA) for _ in range(count)] for kind in (0, 1)
    }
    instructions = disassembled(encodings, tmp_path)
    for group, encoding, instruction in zip(groups, encodings, instructions, strict=True):
        before = random.choice(states[group in patterns.WITH_ADDRESSES])
        plain = Plain(instruction, encoding, before)
        try:
            expected = ours.step("m4", encoding, before)
            plain.step()
        except (Refused, Unproven):
            continue
        registers = [x % 2**32 for x in plain.registers]
        registers[thumb.PC] &= ~1
        assert registers == [*expected.r, *expected.s], instruction
        assert plain.data[: len(DATA)] == bytes(expected.data), instruction
        flags = [getattr(plain, name)() for name in FLAG_BITS] + [flag() for flag in plain.ge]
        bits = (*FLAG_BITS.values(), 16, 17, 18, 19)
        assert flags == [expected.status >> bit & 1 for bit in bits], instruction
        seen.add(vars(thumb.Processor)[thumb.decode(*instruction[1:])[0]])
    rules = {name: rule for name, rule in vars(thumb.Processor).items() if name.startswith("do_")}
    assert [name for name, rule in rules.items() if rule not in seen] == []
