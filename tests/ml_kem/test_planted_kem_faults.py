"""Each of these faults, planted in a variant or a drop-in, is found and gets no figure."""

import json
from dataclasses import replace

import pytest

from mupq import catalog
from mupq.build import Options, export
from mupq.ct import check as ct
from mupq.measure.bench import Bench
from mupq.measure.checking import run_checks
from mupq.measure.target import Target
from mupq.measure.trials import Plan

pytestmark = pytest.mark.xdist_group("planted in ML-KEM")

SCHEME = "ml-kem-512"
COMPARISON = """
uint8_t ciphertext_difference(const uint8_t *again, const uint8_t *ct, size_t length) {
    uint8_t difference = 0;
    for (size_t at = 0; at < length%s; at++) {
        difference |= %s ? again[at] ^ ct[at] : 0;
    }
    return difference;
}"""
FAULTS = {
    "skips a byte": COMPARISON % ("", "at != 77"),
    "skips the last byte": COMPARISON % (" - 1", "1"),
    "stops early": COMPARISON % (" && !difference", "1"),
    "never rejects": COMPARISON % ("", "0"),
    "divides": """
        void compress_message(uint8_t out[SEED_BYTES], const poly *in) {
            for (unsigned at = 0; at < SEED_BYTES; at++) {
                unsigned byte = 0;
                for (unsigned n = 0; n < 8; n++) {
                    byte |= ((2u * (in->c[8 * at + n] + 2 * Q) + Q / 2) / Q & 1) << n;
                }
                out[at] = (uint8_t)byte;
            }
        }""",
    "no modulus check": "unsigned key_excess(const uint8_t in[KEY_BYTES]) { return !in; }",
    "accepts q": """
        unsigned key_excess(const uint8_t in[KEY_BYTES]) {
            unsigned found = 0;
            for (unsigned at = 0; at < KEY_BYTES; at += 3) {
                found |= (in[at] | (in[at + 1] & 15) << 8) >= Q;
                found |= (in[at + 1] >> 4 | in[at + 2] << 4) >= Q + (at == 99);
            }
            return found;
        }""",
    "three blocks": """
        unsigned sample_uniform(coeff *out, unsigned wanted, shake *xof) {
            unsigned count = 0;
            out[wanted - 1] = 0;
            for (unsigned at = 0; at < 3 * SHAKE128_RATE && count < wanted; at += 3) {
                uint8_t b[3];
                shake_squeeze(xof, b, 3);
                const coeff low = b[0] | (b[1] & 15) << 8, high = b[1] >> 4 | b[2] << 4;
                if (low < Q) out[count++] = low;
                if (high < Q) out[count++] = high;
            }
            return wanted;
        }""",
}
FULL = pytest.mark.full


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """The variant is `ref` and one more file. GCC divides with udiv only at -Os."""
    tree = tmp_path_factory.mktemp("tree")
    folder = tree / "crypto_kem/ml-kem/spoilt"
    folder.mkdir(parents=True)
    (folder / "variant.mk").write_text("cores = m3\nkernels = spoilt\nconstant_time = yes\n")

    def plant(fault):
        source = f'#include "encode.h"\n#include "sample.h"\n{FAULTS[fault]}\n'
        (folder / "spoilt.c").write_text(source)
        target = Target.named("sim-m3", SCHEME, "ref", Options("size"))
        return replace(target, implementation=catalog.load([tree]).find(SCHEME, "spoilt"))

    return plant


@pytest.mark.parametrize(
    ("fault", "check", "complaint"),
    [
        ("skips a byte", "comparison", "misses a change in byte 77"),
        ("never rejects", "implicit-rejection", "changed at byte 0"),
        ("no modulus check", "modulus", "misses a bad coefficient 0"),
        ("three blocks", "fourth-block", "the keys with a fourth block"),
        pytest.param("three blocks", "sampling-edges", "one candidate of a fourth", marks=FULL),
        pytest.param("skips the last byte", "implicit-rejection", "at byte 319", marks=FULL),
        pytest.param("accepts q", "modulus", "misses a bad coefficient 67", marks=FULL),
    ],
)
def test_a_check_fails(planted, fault, check, complaint):
    right, wrong = sorted(
        run_checks(planted(fault), only=["known-answer", check]),
        key=lambda each: each.name == check,
    )
    assert right.status == "ok", "NIST's record alone would not notice"
    assert wrong.status == "failed" and complaint in wrong.detail


@pytest.mark.parametrize(
    ("fault", "kind", "function"),
    [
        ("stops early", "branch", "ciphertext_difference"),
        ("divides", "division", "compress_message"),
    ],
)
def test_a_leak_is_found(planted, fault, kind, function):
    verdict = ct.check(planted(fault))
    assert verdict.status == "failed"
    assert any(each.kind == kind and function in str(each.place) for each in verdict.findings)


@FULL
@pytest.mark.parametrize(
    ("fault", "failed"),
    [
        ("never rejects", {"decaps"}),
        ("no modulus check", {"encaps"}),
        ("three blocks", {"keygen", "encaps"}),
    ],
)
def test_no_figure_is_given(planted, fault, failed):
    records = Bench(Plan(iterations=1, hashing=False)).measure(planted(fault))
    assert {record.operation for record in records if record.status == "failed"} >= failed


DROP_IN_API = """
#define CRYPTO_PUBLICKEYBYTES 800
#define CRYPTO_SECRETKEYBYTES 1632
#define CRYPTO_CIPHERTEXTBYTES 768
#define CRYPTO_BYTES 32
int crypto_kem_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);
"""
DROP_IN = """
#include "exported/pqmcu_ml_kem_512_ref.c"
#undef crypto_kem_keypair
#undef crypto_kem_enc
#undef crypto_kem_dec
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) { return pqmcu_ml_kem_512_ref_keypair(pk, sk); }
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    int status = pqmcu_ml_kem_512_ref_enc(ct, ss, pk);
    ss[0] ^= %(change)d;
    return status;
}
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    int status = pqmcu_ml_kem_512_ref_dec(ss, ct, sk);
    ss[0] ^= %(change)d;
    return status;
}
"""


@FULL
def test_a_drop_in_that_only_agrees_with_itself_is_not_stored(pqmcu, tmp_path):
    folder = tmp_path / "crypto_kem" / SCHEME / "clean"
    image = Target.named("host", SCHEME, "ref").image
    export.write(image, folder / "exported", core="generic", joined=True)
    (folder / "api.h").write_text(DROP_IN_API)

    def stored(change):
        (folder / "kem.c").write_text(DROP_IN % {"change": change})
        results = tmp_path / f"results-{change}"
        words = (
            SCHEME,
            "--extra",
            tmp_path,
            "--variant",
            "clean",
            "-o",
            "size",
            "--results",
            results,
        )
        pqmcu("bench", *words, status=change)
        records = json.loads((results / "sim-m3.json").read_text())["records"]
        return {each["operation"] for each in records if "cycles" in each}

    assert stored(0) == {"keygen", "encaps", "decaps"}
    assert stored(1) <= {"keygen"}
