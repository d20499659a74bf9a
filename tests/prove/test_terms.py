"""The values of mupq/prove/bits behave as ints do, and its solvers agree with trying every case."""

import hashlib
import operator
from itertools import product
from random import Random

import pytest

from mupq.prove.bits import keccak, ranges, solver, terms
from mupq.prove.bits.memory import field
from mupq.prove.bits.parities import Bits, as_term, bit_of

CONSTANTS = [
    0,
    1,
    2,
    3,
    5,
    15,
    16,
    44,
    128,
    255,
    256,
    0x0F0F,
    0x8080,
    3329,
    2**16,
    2**31,
    2**32 - 5,
]
RANGES = [(0, 1), (-2, 2), (0, 14), (0, 255), (-300, 200), (3329, 4095), (-(2**31), 2**31 - 1)]


def step(random):
    """Something that a kernel might do to three values."""
    c, k = random.choice(CONSTANTS) * random.choice((1, 1, -1)), random.choice((1, 3, 4, 7, 8, 16))
    operation = random.choice((operator.and_, operator.or_, operator.xor, operator.sub))
    signed, divisor = random.random() < 0.5, abs(c) or 7
    return random.choice(
        [
            lambda x, y, z: operation(x, y),
            lambda x, y, z: operation(x, c),
            lambda x, y, z: operation(x >> 40, y),
            lambda x, y, z: x * c + y,
            lambda x, y, z: x + (y << k),
            lambda x, y, z: field(x, 0, k) | y << k,
            lambda x, y, z: field(x, 0, k) + (field(x, k, 1 + c % 3, signed) << k),
            lambda x, y, z: field(x, c % 17, k, signed),
            lambda x, y, z: -1 - x >> k,
            lambda x, y, z: x // divisor,
            lambda x, y, z: x % divisor,
            lambda x, y, z: (x >= y) * z,
            lambda x, y, z: 1 * terms.equal(x, y),
            lambda x, y, z: terms.choose(1 * (x < c), y, z),
            lambda x, y, z: terms.merged(x + y),
        ]
    )


def program(random, inputs, length):
    """A function that gives all of its values."""
    steps = [(step(random), random.choices(range(inputs + n)[-5:], k=3)) for n in range(length)]

    def run(values):
        values = list(values)
        for action, sources in steps:
            values.append(action(*(values[n] for n in sources)))
        return values

    return run


@pytest.fixture(autouse=True)
def _fresh():
    yield
    terms.forget()


@pytest.mark.parametrize("count", [500, pytest.param(4000, marks=pytest.mark.full)])
def test_terms_have_the_values_of_ints_and_keep_their_bounds(count):
    for seed in range(count):
        random = Random(seed)
        ends, run = random.choices(RANGES, k=3), program(random, 3, 9)
        inputs = [terms.unknown(n, *each, random.random() < 0.3) for n, each in enumerate(ends)]
        symbolic = run(inputs)
        for _ in range(6):
            values = [random.choice([*each, random.randint(*each)]) for each in ends]
            seen = dict(zip(map(terms.alone, inputs), values, strict=True))
            for x, expected in zip(symbolic, run(values), strict=True):
                if not isinstance(x, int) and terms.width(x) > 62:
                    continue
                low, high = terms.bounds(x)
                assert low <= expected <= high, seed
                assert terms.evaluate(x, seen) == expected, seed


def by_halving(question):
    x = ranges.example(question.facts, question.variables[0])
    return None if x is None else [x]


@pytest.mark.parametrize(
    "way",
    [
        solver._by_exhaustion,
        by_halving,
        lambda question: solver._by_z3(question, vectors=True),
        lambda question: solver._by_z3(question, vectors=question.needs_vectors),
    ],
    ids=["exhaustion", "halving", "vectors", "integers"],
)
def test_each_solver_finds_a_lone_case_and_no_other(way):
    asked = 0
    for seed in range(45):
        random = Random(seed)
        ends = [(-40, 23), (0, 2)][: 1 + (seed % 2 and way is not by_halving)]
        run = program(random, len(ends), 5)
        x = run([terms.unknown(n, *each) for n, each in enumerate(ends)])[-1]
        if isinstance(x, int) or terms.width(x) > 40:
            continue
        results = [run(case)[-1] for case in product(*(range(a, b + 1) for a, b in ends))]
        for target in min(results, key=results.count), max(results) + 1:
            if isinstance(fact := terms.equal(x, target), int):
                continue
            question = solver._Question([fact], ())
            answer = way(question)
            assert (answer is not None) == (target in results), seed
            if answer:
                assert (
                    terms.evaluate(x, dict(zip(question.variables, answer, strict=True))) == target
                )
            asked += 1
    assert asked > 20


def test_bits_have_the_values_of_ints():
    actions = [operator.and_, operator.or_, operator.xor, operator.add, operator.sub]
    actions += [lambda x, y: x * 8 + field(y, 0, 3), lambda x, y: x + x, lambda x, y: -1 - x]
    actions += [lambda x, y: x >> 2, lambda x, y: field(x, 1, 4, True), lambda x, y: x & -6 | 1]
    inputs = [terms.unknown(n, 0, 31) for n in range(2)]
    for seed in range(150):
        random = Random(seed)
        values = [random.randrange(32) for _ in inputs]
        seen, pairs = dict(zip(map(terms.alone, inputs), values, strict=True)), []
        pairs += zip((Bits.of(x, 5) for x in inputs), values, strict=True)
        for action in random.choices(actions, k=5):
            pairs.append(tuple(map(action, *random.choices(pairs, k=2))))
            assert terms.evaluate(as_term(pairs[-1][0]), seen) == pairs[-1][1], seed


def test_the_specification_of_keccak_gives_shake():
    block = int.from_bytes(b"abc\x1f".ljust(167, b"\0") + b"\x80", "little")
    lanes = [[bit_of(block >> 64 * n + z & 1) for z in range(64)] for n in range(25)]
    bits = [bit for lane in keccak.permute(lanes, keccak.Rows().chi) for bit in lane]
    state = sum(len(bit) << n for n, bit in enumerate(bits)).to_bytes(200, "little")
    assert state[:168] == hashlib.shake_128(b"abc").digest(168)
