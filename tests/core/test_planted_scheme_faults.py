"""Each of these faults, planted in a copy of the tree, makes a check of `pqmcu test` fail.

The reference is built from the same copy, so agreeing with it does not save a faulty core.
"""

import shutil
from typing import NamedTuple

import pytest

from mupq.base.paths import ROOT

CORE = "crypto_sign/dilithium/core/"


class Fault(NamedTuple):
    file: str
    right: str
    wrong: str
    check: str
    complaint: str
    platform: str = "host"


FAULTS = {
    "no norm check": Fault(
        "verify.c", "GAMMA1 - BETA", "GAMMA1 + 1", "z-bound", "z[0][0] = 130994 is accepted"
    ),
    "norm check off by one": Fault(
        "verify.c", "GAMMA1 - BETA", "GAMMA1 - BETA - 1", "z-bound", "just inside its bound"
    ),
    "last z unchecked": Fault(
        "verify.c", "GAMMA1 - BETA", "GAMMA1 - BETA + (j == L - 1)", "z-bound", "z[3][255]"
    ),
    "repeated hints": Fault("hint.c", "<= hints[at - 1]", "< hints[at - 1]", "hints", "itself"),
    "unordered hints": Fault("hint.c", "<= hints[at - 1]", "== hints[at - 1]", "hints", "order"),
    "hint padding": Fault("hint.c", "hints[at] != 0", "false", "hints", "padding"),
    "too many hints": Fault("hint.c", " || end > OMEGA", "", "hints", "over omega"),
    "falling hint counts": Fault("hint.c", "end < start || ", "", "hints", "AddressSanitizer"),
    "no commitment check": Fault(
        "verify.c", "sig, COMMITMENT_BYTES) == 0", "sig, 0) == 0", "verify", "is accepted"
    ),
    "no length check": Fault(
        "verify_api.c", "siglen == CRYPTO", "siglen >= CRYPTO", "signature-lengths", "2421 bytes"
    ),
    "ignored context": Fault(
        "message.c", "shake_absorb(hash, ctx, ctxlen)", "(void)ctx", "contexts", "another context"
    ),
    "long context": Fault(
        "message.c", "> CRYPTO_CONTEXTBYTES", "> CRYPTO_CONTEXTBYTES + 1", "contexts", "signing"
    ),
    "s2 unchecked": Fault("encode.c", "at < SK_T0(0)", "at < SK_S2(0)", "key-range", "field 1024"),
    "ignored randombytes": Fault(
        "sign_api.c", "= CRYPTO_ERROR_RANDOM", "= 0", "failing-randomness", "refusal"
    ),
    "no overlap": Fault("sign_api.c", "memmove(", "memcpy(", "overlap", "AddressSanitizer"),
    "ignored sink": Fault("sign.c", "? CRYPTO_ERROR_SINK :", "? 0 :", "sink", "sink stopped"),
    "r0 bound off by one": Fault(
        "round.c", "GAMMA2 - BETA - 1", "GAMMA2 - BETA", "making-hints", "not rejected"
    ),
    "hint at -gamma2": Fault("round.c", "1 - 2 * GAMMA2", "-2 * GAMMA2", "making-hints", "hints"),
    "no wrap at q - 1": Fault("decompose.h", "ALPHA + wraps", "ALPHA", "rounding", "roundings"),
    "skipped reduction": Fault(
        "poly.c", "(coeff)reduce(p->c[n])", "p->c[n] + Q", "known-answer", "wrong digest"
    ),
    "wrong twiddle": Fault(
        "../core/ring-montgomery/twiddles.c", " 25847,", " 25848,", "known-answer", "wrong digest"
    ),
    "workspace not wiped": Fault(
        "sign.c", "wipe(&s, sizeof s);", "", "stack-is-wiped", "signing leaves", "sim-m3"
    ),
    "stack not wiped": Fault(
        "sign.c", "wipe_stack();", "", "stack-is-wiped", "signing leaves", "sim-m3"
    ),
    "seed not wiped": Fault(
        "keygen.c", "wipe(seed, sizeof seed);", "", "stack-is-wiped", "generation leaves", "sim-m3"
    ),
}
QUICK = ("no norm check", "repeated hints", "no commitment check", "ignored context", "no overlap")


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    copy = tmp_path_factory.mktemp("planted")
    for folder in ("common", "crypto_sign", "firmware", "hal", "mk", "mupq", "sim"):
        shutil.copytree(ROOT / folder, copy / folder)
    return copy


@pytest.mark.xdist_group("planted")
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in QUICK else pytest.mark.full) for name in FAULTS]
)
def test_fault_is_caught(name, tree, pqmcu):
    fault = FAULTS[name]
    path = tree / CORE / fault.file
    original = path.read_text()
    assert original.count(fault.right) == 1
    path.write_text(original.replace(fault.right, fault.wrong))
    try:
        selection = "-p", fault.platform, "ml-dsa-44", "--variant", "ref", "--check", fault.check
        done = pqmcu(
            "test", *selection, "--json", status=1, root=tree, PQMCU_BUILD_DIR="build", WERROR=0
        )
    finally:
        path.write_text(original)
    assert fault.complaint in done.stdout
