"""Each layout of vector file, written here with the model's values."""

import hashlib
import json

import pytest

from mupq.commands.vectors import read_cases
from mupq.families.ml_kem import model, samples
from mupq.families.ml_kem.parameters import PARAMETERS, Q
from mupq.measure import checking
from mupq.measure.target import Target
from mupq.suite import flipped, kat
from mupq.suite.vectorfile import VectorError

SCHEME = "ml-kem-512"
P = PARAMETERS[SCHEME]
D, Z, M = (bytes([n]) * 32 for n in (1, 2, 3))
EK, DK = model.keygen(P, D + Z)
C, K = model.encaps(P, EK, M)
C_REJECTED = flipped(C, 0)
K_REJECTED = model.rejection_key(DK, C_REJECTED)


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    target, path = Target.named("host", SCHEME, "ref"), tmp_path_factory.mktemp("kem") / "file"

    def of(text):
        path.write_text(text)
        found, _ = read_cases([path])
        return [each.status for each in checking.run_cases(target, found[path][SCHEME])]

    return of


def acvp(function, *tests, **group):
    mode = "keyGen" if function == "keyGen" else "encapDecap"
    group |= {"tgId": 1, "testType": "AFT", "parameterSet": SCHEME.upper()}
    group |= {"tests": [{"tcId": n, **test} for n, test in enumerate(tests)]}
    group |= {"function": function} if mode != function else {}
    whole = {"vsId": 1, "algorithm": "ML-KEM", "mode": mode, "testGroups": [group]}
    return json.dumps(whole, default=bytes.hex)


BAD_EK, BAD_DK = samples.with_field(EK, 511, Q), flipped(DK, -33)
SETS = {
    "keyGen": (
        acvp("keyGen", {"z": Z, "d": D, "ek": EK, "dk": DK}, {"z": D, "d": D, "ek": EK, "dk": DK}),
        "ok failed",
    ),
    "encapsulation": (
        acvp("encapsulation", {"m": M, "k": K}, {"m": M, "k": M}, ek=EK, c=C),
        "ok failed",
    ),
    "dk in the group": (
        acvp(
            "decapsulation",
            {"c": C, "k": K, "reason": "no modification"},
            {"c": C_REJECTED, "k": K_REJECTED},
            {"c": C_REJECTED, "k": K},
            ek=EK,
            dk=DK,
        ),
        "ok ok failed",
    ),
    "seed format": (
        acvp(
            "decapsulation",
            {"d": D, "z": Z, "c": C_REJECTED, "k": K_REJECTED},
            {"d": D, "z": D, "c": C_REJECTED, "k": K_REJECTED},
            keyFormat="seed",
        ),
        "ok failed",
    ),
    "checks of ek": (
        acvp(
            "encapsulationKeyCheck",
            {"ek": EK, "testPassed": True},
            {"ek": BAD_EK, "testPassed": False},
            {"ek": BAD_EK, "testPassed": True},
            {"ek": EK + b"\0", "testPassed": False},
        ),
        "ok ok failed skipped",
    ),
    "checks of dk": (
        acvp(
            "decapsulationKeyCheck",
            {"dk": DK, "testPassed": True},
            {"dk": BAD_DK, "testPassed": False},
            {"dk": DK, "testPassed": False},
            {"testPassed": True},
        ),
        "ok ok failed skipped",
    ),
}


@pytest.mark.parametrize("name", SETS)
def test_acvp(outcomes, name):
    text, expected = SETS[name]
    assert outcomes(text) == expected.split()


def nist_record(count):
    seed = bytes([count]) * kat.SEED_BYTES
    drbg = kat.Drbg(seed)
    pk, sk = model.keygen(P, drbg.read(64))
    ct, ss = model.encaps(P, pk, drbg.read(32))
    return {"count": count, "seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss}


def test_both_layouts_of_rsp(outcomes):
    assert outcomes(kat.text([nist_record(0), nist_record(1) | {"ss": K}])) == ["ok", "failed"]
    given = {"count": 0, "z": Z, "d": D, "msg": M, "seed": bytes(48), "pk": EK, "sk": DK}
    given |= {"ct_n": C_REJECTED, "ss_n": K_REJECTED, "ct": C, "ss": K}
    assert outcomes(kat.text([given, given | {"count": 1, "ss_n": K}])) == ["ok", "failed"]


def older(pk, d):
    return pk[:-32] + hashlib.sha3_512(d).digest()[:32]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (acvp("keyGen", {"z": Z, "d": D, "ek": older(EK, D), "dk": DK}), "Kyber or the 2023 draft"),
        (
            kat.text([nist_record(0) | {"pk": older(EK, kat.Drbg(bytes(48)).read(32))}]),
            "Kyber or the 2023 draft",
        ),
        (acvp("encapsulation", {"ek": EK, "m": M}), "'k' is missing. A prompt needs"),
        (acvp("decapsulation", {"dk": DK, "c": C[:-1], "k": K}), "'c' has 767 bytes"),
        (acvp("decapsulation", {"dk": DK, "c": C, "k": K, "label": ""}), "the field 'label'"),
        (acvp("decapsulation", {"dk": DK, "c": C, "k": K}, keyFormat="both"), "'both'"),
        (acvp("wrapping", {"k": K}), "no function 'wrapping'"),
    ],
    ids=["draft", "kyber", "prompt", "short", "field", "format", "function"],
)
def test_an_unusable_file_is_refused(outcomes, text, complaint):
    with pytest.raises(VectorError, match=complaint):
        outcomes(text)
