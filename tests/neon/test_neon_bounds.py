"""The contracts of ring.h and of each ring_types.h, proved of the machine code for every input,
and tried at the ends of their ranges under QEMU."""

import subprocess

import numpy as np
import pytest

from mupq.base.paths import ROOT
from mupq.families.dilithium.roots import N, Q
from mupq.prove.algebra import Proof, below, proof, up_to
from mupq.prove.claims import Refuted
from mupq.prove.dilithium_rings import MONTGOMERY, Ring, products
from tests.extremes import ZERO, corners, ntt
from tests.neon.aarch64_machine import Image, Machine
from tests.neon.linking import FAMILY, PROBES, VARIANTS, link, ring_source

SCHEME = "ml-dsa-87"  # the longest sums
NTT_BOUND = 5 * Q
INTT_BOUND = {"neon": Q * 6 // 10, "neon-interleaved": Q}


RING = Ring(transform=below(NTT_BOUND), factor=MONTGOMERY)


def linked(directory, variant, text=None):
    source = directory / "ring.S"
    source.write_text(text or ring_source(variant).read_text())
    constants = {"RING_INTT_BOUND": INTT_BOUND[variant], "defined RING_INTT_IS_CANONICAL": 0}
    constants |= {"L": 7, "sizeof(ntt_poly)": 4 * N}
    return Image(link(directory, variant, SCHEME, "-nostdlib", "-Wl,-e,0", source), constants)


def prove(image, kernel):
    next(claim for claim in RING.claims(image) if claim.kernel == kernel).prove(image)


@pytest.fixture(autouse=True)
def on_aarch64(monkeypatch):
    monkeypatch.setattr(proof, "Machine", Machine)


@pytest.fixture(scope="module", params=VARIANTS)
def variant(request):
    return request.param


@pytest.fixture(scope="module")
def image(variant, tmp_path_factory):
    return linked(tmp_path_factory.mktemp("ring"), variant)


@pytest.mark.parametrize("kernel", ["ring_ntt", "ring_intt", "ring_multiply"])
def test_the_contracts(image, kernel):
    prove(image, kernel)


@pytest.mark.parametrize("count", [1, 8])
def test_sums_of_products_of_transforms_are_reduced_once(tmp_path, count):
    sums = Proof(linked(tmp_path, "neon"), Q)
    a, b = (sums.operand(up_to(NTT_BOUND), N, count) for _ in range(2))
    out = sums.room(4 * N)
    sums.call("ring_dot", out, a, b, count)
    sums.expect(out, below(Q, factor=MONTGOMERY), products(a.values, b.values))


def test_a_skipped_reduction_is_found(tmp_path):
    """Random inputs never overflow without it."""
    lines = ring_source("neon").read_text().splitlines(keepends=True)
    at = next(n for n, line in enumerate(lines) if "srshr" in line)
    multiple = lines[at].split()[1].rstrip(",")
    lines[at] = f"dup {multiple}, w8\n"  # nothing writes w8, which is 0 in the prover
    with pytest.raises(Refuted):
        prove(linked(tmp_path, "neon", "".join(lines)), "ring_intt")


@pytest.fixture(scope="module")
def chip(variant, tmp_path_factory):
    """chip(letter, requests), where each request is a list of pairs (a, b): see serve.c."""
    sources = [PROBES / "serve.c", PROBES / "line.c", FAMILY / "core/ring.c"]
    arguments = [f"-I{ROOT}/tests/sim/bare", *sources, ring_source(variant)]
    image = link(tmp_path_factory.mktemp("chip"), variant, SCHEME, *arguments)

    def run(letter, requests):
        stream = b"".join(letter + bytes([len(r)]) + np.array(r, "<i4").tobytes() for r in requests)
        words = subprocess.check_output(["qemu-aarch64", image], input=stream, timeout=60)
        return np.frombuffer(words, "<i4").reshape(len(requests), N).astype(np.int64)

    return run


def test_extreme_transforms(chip, variant):
    inputs = corners(-(2**19), 2**19)
    for x, result in zip(inputs, chip(b"n", [[(x, ZERO)] for x in inputs]), strict=True):
        assert (result % Q == ntt(x)).all() and abs(result).max() < NTT_BOUND
    inputs = corners(1 - 8 * Q, 8 * Q - 1)
    for x, result in zip(inputs, chip(b"i", [[(x, ZERO)] for x in inputs]), strict=True):
        assert (ntt(result) == x % Q * 2**32 % Q).all() and abs(result).max() < INTT_BOUND[variant]


def test_extreme_products(chip, variant):
    a_range = (-NTT_BOUND, NTT_BOUND) if variant == "neon" else (0, Q - 1)
    a, b = corners(*a_range)[-2], corners(1 - NTT_BOUND, NTT_BOUND - 1)[-4]
    for count, result in enumerate(chip(b"d", [[(a, b)] * n for n in range(1, 8)]), 1):
        assert (result % Q * 2**32 % Q == count * a * b % Q).all()


def test_the_prover_runs_code_as_qemu_does(chip, image):
    y, a = corners(-(2**19), 2**19)[-1], corners(0, Q - 1)[-1]
    [b] = chip(b"n", [[(y, ZERO)]])
    [product] = chip(b"m", [[(a, b)]])
    [back] = chip(b"i", [[(product, ZERO)]])
    machine, first, second = Machine(image, None), image.ram, image.ram + 4 * N
    machine.writable = [range(first, first + 8 * N)]
    machine.store(first, [*a.tolist(), *y.tolist()])
    machine.call("ring_ntt", (second, second))
    assert machine.load(second, N) == b.tolist()
    machine.call("ring_multiply", (first, second, 0, N))
    assert machine.load(first, N) == product.tolist()
    machine.call("ring_intt", (first,))
    assert machine.load(first, N) == back.tolist()
