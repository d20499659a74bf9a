"""The Keccak unit inside the core, against FIPS 202, under bus stalls and interrupts."""

import hashlib
import struct
from functools import reduce
from operator import xor
from pathlib import Path
from random import Random

import pytest

STATE = struct.Struct("<25Q")
ONES = 2**64 - 1
PERMUTE, INTERRUPT = 0, 1
SOURCES = [Path(__file__).with_name("keccak_probe.S"), "common/keccak/riscv-unit/keccak_unit.S"]

SERVER = """
#include "keccak.h"
void one_round(keccak_state *state, uint32_t value);
void interrupt_often(void);
extern volatile uint32_t interrupts;

int main(void) {
    struct { uint32_t word; keccak_state state; } message;
    uint8_t *const bytes = (uint8_t *)&message;
    for (;;) {
        for (size_t i = 0; i < sizeof message; i++) bytes[i] = hal_read();
        if (message.word == 0) keccak_permute(&message.state);
        else if (message.word == 1) interrupt_often();
        else one_round(&message.state, message.word);
        message.word = interrupts;
        for (size_t i = 0; i < sizeof message; i++) hal_write(bytes[i]);
    }
}
"""


def rotate(lane, bits):
    return (lane << bits % 64 | lane >> 64 - bits % 64) & ONES


def model_round(state, number):
    a = {(i % 5, i // 5): lane for i, lane in enumerate(STATE.unpack(state))}
    parity = [reduce(xor, (a[x, y] for y in range(5))) for x in range(5)]
    a = {
        (x, y): lane ^ parity[x - 1] ^ rotate(parity[(x + 1) % 5], 1) for (x, y), lane in a.items()
    }
    b, (x, y) = {(0, 0): a[0, 0]}, (1, 0)
    for t in range(24):
        b[y, (2 * x + 3 * y) % 5] = rotate(a[x, y], (t + 1) * (t + 2) // 2)
        x, y = y, (2 * x + 3 * y) % 5
    out = [b[x, y] ^ ~b[(x + 1) % 5, y] & b[(x + 2) % 5, y] for y in range(5) for x in range(5)]
    for j in range(7):
        rc = reduce(lambda r, _: r << 1 ^ 0x171 * (r >> 7), range(j + 7 * number), 1)
        out[0] ^= (rc & 1) << 2**j - 1
    return STATE.pack(*out)


def model_permutation(state):
    return reduce(model_round, range(24), state)


def states(count):
    random = Random(count)
    special = [bytes(200), b"\xff" * 200, bytes(199) + b"\x80"]
    return special + [random.randbytes(200) for _ in range(count - len(special))]


@pytest.fixture(scope="module")
def ask(riscv_program):
    """Sends (word, state) requests. Gives the states that come back, and a count of interrupts."""
    program = riscv_program(SERVER, *SOURCES)

    def ask_(requests, chip="cv32e40p"):
        data = b"".join(struct.pack("<i200s", *request) for request in requests)
        replies = list(struct.iter_unpack("<I200s", program.run(data=data, chip=chip).stdout))
        return [state for _, state in replies], replies[-1][0]

    return ask_


def test_the_model_is_shake():
    block = b"\x1f" + bytes(166) + b"\x80" + bytes(32)
    assert model_permutation(block)[:168] == hashlib.shake_128().digest(168)


def test_each_round_by_itself(ask):
    cases = list(enumerate(states(24)))
    got, _ = ask((-2047 + 2 * number, state) for number, state in cases)
    assert got == [model_round(state, number) for number, state in cases]


def test_other_writes_to_x0_do_nothing(ask):
    state = states(4)[-1]
    near = [-2047 ^ 1 << bit for bit in (0, *range(6, 31))] + [-2047 + 2**31, -1]
    assert ask((value, state) for value in near)[0] == [state] * len(near)


@pytest.mark.parametrize("interrupted", [False, True])
@pytest.mark.parametrize("chip", ["cv32e40p", "cv32e40p-stalling"])
def test_the_permutation(ask, chip, interrupted):
    inputs = states(24)
    start = [(INTERRUPT, b"")] * interrupted
    got, interrupts = ask(start + [(PERMUTE, state) for state in inputs], chip)
    assert got[len(start) :] == [*map(model_permutation, inputs)]
    assert interrupts > 1000 if interrupted else interrupts == 0
