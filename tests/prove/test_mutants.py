"""Single instructions of the kernels, changed at random: `test` or `prove` catches each change,
or else the kernel is proved to give what it gave."""

import subprocess
from collections import Counter
from random import Random

import pytest

from mupq.measure.checking import checks_of, run_checks
from mupq.prove import check
from mupq.prove.program import parse_listing
from tests.prove.patching import instructions, patched, shipped

pytestmark = pytest.mark.full

IMAGES = [
    ("m4", "ml-dsa-44", "fast"),
    ("m3", "ml-dsa-44", "tiny"),
    ("m3", "ml-dsa-44", "barrett-ct"),
    ("m0plus", "ml-dsa-44", "fast"),
    ("m4", "ml-kem-768", "fast"),
    ("m3", "ml-kem-768", "fast"),
    ("m0plus", "ml-kem-768", "fast"),
]
EACH = 36
DOUBLY_CHECKED = 4
"""One in so many of those that the tests catch goes to the prover, which must not pass it."""


def decodes(data, folder):
    (folder / "code").write_bytes(data)
    command = ["arm-none-eabi-objdump", "-D", "-bbinary", "-marmv7e-m", "-Mforce-thumb"]
    listing = subprocess.check_output([*command, folder / "code"], text=True)
    return parse_listing(listing).get(0, [0])[0] == len(data) and "UNDEF" not in listing


def mutant(program, claims, random, folder):
    """A kernel, one of its instructions, and that with one bit changed: in its operation, a
    register or a constant."""
    names = sorted({name for c in claims for name in (c.kernel, *c.covers)} & {*program.functions})
    name = random.choice([name for name in names if len(instructions(program, name)) > 8])
    at, _ = random.choice(instructions(program, name))
    size = program.code[at][0]
    while True:
        word = int.from_bytes(program.read(at, size), "little") ^ 1 << random.randrange(8 * size)
        if decodes(data := word.to_bytes(size, "little"), folder):
            return name, at, data


def failed_checks(target, *only):
    return [each.name for each in run_checks(target, only=only) if each.status == "failed"]


def verdict(program, claims, name):
    for claim in claims:
        is_about_it = name in (claim.kernel, *claim.covers)
        if is_about_it and (word := check.attempt(program, claim).verdict) != "proved":
            return word
    return "proved"


@pytest.mark.parametrize("image", IMAGES, ids="-".join)
def test_no_mutant_is_both_proved_and_wrong(image, tmp_path, monkeypatch):
    monkeypatch.setenv("PQMCU_WATCHDOG", "100000000")
    target, program, claims = shipped(*image)
    of_outputs = checks_of(target).keys() - {"guards", "conventions"}
    random, fates = Random("-".join(image)), Counter()
    for n in range(EACH):
        name, at, data = mutant(program, claims, random, tmp_path)
        with patched(target, program, at, data) as (faulty, its_program):
            what = f"{name}: {program.code[at]} at {at:#x} becomes {data.hex()}"
            if failed_checks(faulty, "kernels") or failed_checks(faulty, "known-answer"):
                fate = "test"
                assert n % DOUBLY_CHECKED or verdict(its_program, claims, name) != "proved", what
            elif (fate := verdict(its_program, claims, name)) == "proved":
                assert not failed_checks(faulty, *of_outputs), what
                fate = "test" if failed_checks(faulty, "conventions") else "equivalent"
            if fate != "test":
                print(fate, what, its_program.code.get(at))
        fates[fate] += 1
    print(image, dict(fates))
