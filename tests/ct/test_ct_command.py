"""`pqmcu ct` as its users run it. tests/sim holds each kind of leak to the simulator."""

import json
import re
from itertools import product

import pytest

from mupq.base.paths import ROOT
from mupq.ct import check
from mupq.measure.target import Target
from mupq.results.store import Store
from tests.matrix import covering, levels

SCHEME = "ml-dsa-44"


@pytest.fixture
def ct(pqmcu, tmp_path):
    def run(*words, status=0):
        return pqmcu("ct", *words, "--results", tmp_path / "results", status=status)

    return run


def verdicts(done):
    return {each["variant"]: each for each in json.loads(done.stdout)}


def test_the_tables_show_the_verdict_for_the_measured_image(ct, pqmcu, tmp_path):
    results, selection = tmp_path / "results", [SCHEME, "--variant", "barrett-ct"]
    pqmcu("bench", *selection, "--nohashing", "--results", results)
    row = re.compile(r"^\|.*barrett-ct.*\| (claimed|checked) +\|", re.MULTILINE)
    assert {*row.findall((results / "sim-m3.md").read_text())} == {"claimed"}
    output = ct(*selection).stdout
    assert re.search(r"keygen, sign +0 +clean +9\d\.\d\d%", output)
    assert re.search(r"not all ran in crypto_sign/dilithium/core/sign.c:\d+,", output)
    assert {*row.findall((results / "sim-m3.md").read_text())} == {"checked"}


@pytest.mark.parametrize(
    "variant",
    [
        "barrett-vartime",
        *(pytest.param(each, marks=pytest.mark.full) for each in ("montgomery-vartime", "ref")),
    ],
)
def test_long_multiplies_on_the_m3_are_caught(ct, variant):
    verdict = verdicts(ct(SCHEME, "--variant", variant, "--json", status=1))[variant]
    assert {finding["kind"] for finding in verdict["findings"]} == {"long multiply"}
    for finding in verdict["findings"]:
        place = finding["place"]
        assert place["line"] <= len((ROOT / place["file"]).read_text().splitlines())
        assert finding["callers"][-1]["file"].startswith("crypto_sign/")


QUICK = {("sim-m4", SCHEME, "fast"), ("sim-m3", SCHEME, "tiny")}
SHIPPED = product(("sim-m0plus", "sim-m3", "sim-m4"), (SCHEME, "ml-kem-768"), ("fast", "tiny"))


@pytest.mark.parametrize(
    ("platform", "scheme", "variant"),
    [pytest.param(*each, marks=() if each in QUICK else pytest.mark.full) for each in SHIPPED],
)
def test_the_variants_that_people_ship_are_clean(ct, tmp_path, platform, scheme, variant):
    verdict = verdicts(ct("-p", platform, scheme, "--variant", variant, "--json"))[variant]
    assert verdict["status"] == "ok" and len(verdict["operations"]) >= 2
    assert 0.99 <= verdict["coverage"] < 1 and verdict["not_run"]
    [stored] = Store(tmp_path / "results", tmp_path).load()
    assert stored.coverage == verdict["coverage"]


def test_nothing_checked_is_a_failure(ct, tmp_path):
    done = ct("-p", "sim-avr", "ml-dsa-87", "--variant", "ref", status=1)
    assert "does not fit" in done.stdout and "nothing could be checked" in done.stderr
    assert not any((tmp_path / "results").iterdir())


def test_long_multiplies_are_no_leak_on_the_m4(ct):
    verdict = verdicts(ct("-p", "sim-m4", SCHEME, "--variant", "stack", "--json"))["stack"]
    assert (verdict["status"], verdict["operations"]) == ("ok", ["keygen", "sign"])


LEAKY_WIPE = """#include "wipe.h"
#include <stdint.h>
static volatile uint8_t seen[256];
void wipe(void *memory, size_t length) {
    for (volatile uint8_t *byte = memory; length--; *byte++ = 0) {
        seen[0] = seen[*byte];
        if (*byte == 0x55) { seen[1] = 0; seen[2]; }
    }
}
"""


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """A variant that looks at what it wipes."""
    tree = tmp_path_factory.mktemp("planted")
    folder = tree / "crypto_sign/dilithium/nosy"
    folder.mkdir(parents=True)
    (folder / "variant.mk").write_text(
        "summary = Planted\ncores = all\nconstant_time = yes\nkernels = nosy\n"
    )
    (folder / "nosy.c").write_text(LEAKY_WIPE)
    return tree


@pytest.mark.parametrize("platform", ["host", "sim-m4"])
def test_a_planted_leak_is_named_with_its_line(ct, pqmcu, tmp_path, planted, platform):
    selection = ["-p", platform, "-o", "size", SCHEME, "--extra", planted, "--variant", "nosy"]
    output = ct(*selection, status=1).stdout
    found = re.findall(r"secret (branch|address) in wipe \(\S*nosy\.c:(\d+)\)", output)
    assert sorted(found) == [("address", "6"), ("branch", "7")]
    assert re.search(r"keygen, sign +\d+ +LEAKS", output)
    stored = "-p", platform, "--extra", planted, "--results", tmp_path / "results"
    assert re.search(r"^nosy .* no: unsafe", pqmcu("list", *stored).stdout, re.MULTILINE)
    if platform != "host":
        done = pqmcu("bench", *selection, "--nohashing", *stored)
        assert "no: unsafe" in done.stdout and "claimed" not in done.stdout
        assert re.search(r"nosy is unsafe for secret keys: .*nosy\.c", done.stderr)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["-p", "sim-m3-roomy"], "cannot follow secrets. Choose from: host"),
        (["--variant", "barret-ct"], "Did you mean 'barrett-ct'"),
    ],
)
def test_wrong_usage(ct, words, complaint):
    assert complaint in ct(*words, status=2).stderr


def claims():
    """With -O3 at every level, and with -Os at the lowest."""
    on = "host", "sim-m3", "sim-m4", "sim-m0plus"
    for platform, scheme, variant in covering(*on):
        target = Target.named(platform, scheme, variant)
        if check.has_secrets(target) and check.claims_constant_time(target):
            yield platform, variant, scheme, "speed"
            if scheme == levels(target.implementation.variant)[0]:
                yield platform, variant, scheme, "size"


@pytest.mark.full
@pytest.mark.parametrize(("platform", "variant", "scheme", "opt"), list(claims()))
def test_every_claim_holds(ct, platform, variant, scheme, opt):
    done = ct("-p", platform, "-o", opt, scheme, "--variant", variant, "--json")
    assert verdicts(done)[variant]["operations"]


def test_resume_skips_only_the_image_that_is_stored_as_clean(pqmcu, tmp_path):
    def operations(*more):
        words = "ct", "lightsaber", "--variant", "nussbaumer", "--resume", "--json", *more
        return json.loads(pqmcu(*words, "--results", tmp_path).stdout)[0]["operations"]

    assert "decaps" in operations()
    assert operations() == ["as stored"]
    stored = tmp_path / "sim-m3.json"
    stored.write_text(stored.read_text().replace('"fingerprint": "', '"fingerprint": "older'))
    assert "decaps" in operations()
