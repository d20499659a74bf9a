"""`pqmcu ct` finds a leak on each rare path, and tells what it did not run."""

from dataclasses import replace

import pytest

from mupq import catalog, platforms
from mupq.base.paths import ROOT
from mupq.build import Options, recipe
from mupq.ct import check
from mupq.families.dilithium import inputs, secret_steps
from mupq.families.dilithium.parameters import PARAMETERS
from mupq.measure.target import Target

FULL = pytest.mark.full
LEAK = """#define LEAK(secret, when) if (when) __asm__ volatile( \\
    "ldrb r12, [%0]; ldrb r12, [%1, r12] @ %c2" : : "r"(secret), "r"(0), "i"(__LINE__) : "r12");
"""
NEVER = "0 == *(volatile int *)0x08000004"
"""That word is the reset vector."""
KEY = "sk + SK_KEY"
SINK_STOPS_NEXT = "*(size_t *)request->output == 1"

# A file, some of its text, and the secret and the conditions of the leaks that go after that text.
DILITHIUM = [
    *(
        ("sign.c", f"REJECTED_{cause})) {{", "s->mask_seed", "1")
        for cause in ("R0", "Z", "CT0")
    ),
    ("sign.c", "is the borrow. */", "s->mask_seed", "s->hints > OMEGA", NEVER),
    ("sign.c", "0, s->commitment, COMMITMENT_BYTES);", "s->mask_seed", "status"),
    ("sign.c", "z, Z_BYTES);", "s->mask_seed", "status"),
    ("sign.c", 'signature");\n    }', "s->mask_seed", f"request->sink && {SINK_STOPS_NEXT}"),
    ("sign.c", "request) : CRYPTO_ERROR_ATTEMPTS;", "s.mask_seed", "status", "(uintptr_t)sig % 2"),
    ("sign_api.c", "if (!sink) {", KEY, "1"),
    ("sign_api.c", "SIZE_MAX - CRYPTO_BYTES) {", KEY, "1"),
    ("sign_api.c", "if (!secret_key_is_valid(sk)) {", KEY, "attach", "!attach"),
    ("sign_api.c", "sign_checked(const sign_request *request, const uint8_t *sk) {", KEY,
     "!secret_key_is_valid(sk)", "!request->rnd"),
    ("sign_api.c", "status = CRYPTO_ERROR_RANDOM;", KEY, "1"),
    ("sign_api.c", "*outlen = 0;", KEY, "mlen == 0", "mlen > 272 && mlen < 9999", "ctxlen == 255",
     "ctxlen > 255", "attach && ctx", "attach && !ctx", "!attach && ctx", "!attach && !ctx"),
    ("sign_api.c", "message_prehashed(mu, prehash, ctx, ctxlen);", KEY, "status", "!status"),
    ("sign_api.c", "memcpy(copy, mu, MU_BYTES);", KEY, "1"),
    ("key_seed.c", "sk_from_seed(sk, seed);", "seed", "ctxlen"),
    ("key_check.c", "if (!consistent) {", KEY, "secret_key_is_valid(sk)",
     "!secret_key_is_valid(sk)"),
    ("selftest.c", "mu, pk) == 0;", KEY, "!passed"),
    ("key_pkcs8_define.h", "    } else {", "der", "1"),
    ("key_pkcs8_define.h", "if (!consistent) {", "der", "derlen == CRYPTO_PKCS8_BOTHBYTES",
     "derlen == CRYPTO_PKCS8_EXPANDEDBYTES"),
]  # fmt: skip
ML_KEM = [
    ("encaps.c", "const uint8_t coins[CRYPTO_COINBYTES]) {", "coins", "crypto_kem_check_pk(pk)"),
    ("decaps.c", "hash_key(digest, sk + SK_PK);", "sk", "memcmp(digest, sk + SK_PK_HASH, 32)"),
    ("decaps.c", "pke_decrypt(ct, sk, &w);", "sk", "(uintptr_t)ct % 2", NEVER),
    ("key_check.c", "    } else {", "sk", "crypto_kem_check_sk(sk)", "!crypto_kem_check_sk(sk)"),
    ("key_pkcs8_define.h", "    } else {", "der", "1"),
    ("key_pkcs8_define.h", "if (!consistent) {", "der", "derlen == CRYPTO_PKCS8_BOTHBYTES"),
]


def plant(core, leaks, folder):
    """Writes the changed files, and gives each leak's condition by its file and line."""
    texts = {}
    for name, anchor, secret, *conditions in leaks:
        original = core / name if (core / name).exists() else ROOT / "common" / name
        text = texts.setdefault(name, LEAK + original.read_text())
        assert text.count(anchor) == 1, anchor
        lines = "".join(f"\nLEAK({secret}, {condition})" for condition in conditions)
        texts[name] = text.replace(anchor, f"{anchor}{lines}\n")
    texts["key_pkcs8.c"] = (core / "key_pkcs8.c").read_text()  # to include the changed header
    for name, text in texts.items():
        (folder / name).write_text(text)
    return {
        (name, number): line
        for name, text in texts.items()
        for number, line in enumerate(text.splitlines(), 1)
        if line.startswith("LEAK(")
    }


@pytest.mark.parametrize(
    ("family", "scheme", "leaks"),
    [
        pytest.param("crypto_sign/dilithium", "ml-dsa-44", DILITHIUM, id="ml-dsa"),
        pytest.param("crypto_kem/ml-kem", "ml-kem-768", ML_KEM, id="ml-kem", marks=FULL),
    ],
)
def test_a_leak_on_each_rare_path_is_found(tmp_path, monkeypatch, family, scheme, leaks):
    variant, changed = tmp_path / family / "leaky", tmp_path / "changed"
    variant.mkdir(parents=True)
    changed.mkdir()
    (variant / "variant.mk").write_text("summary = Planted\ncores = all\nconstant_time = yes\n")
    planted, usual = plant(ROOT / family / "core", leaks, changed), recipe.of

    def with_changed_core(implementation, *setting):
        plan = usual(implementation, *setting)
        if implementation.variant.name != "leaky":
            return plan
        sources = [changed / x.name if (changed / x.name).exists() else x for x in plan.sources]
        return replace(plan, sources=sources, folders=[*plan.folders, changed])

    monkeypatch.setattr(recipe, "of", with_changed_core)
    leaky = catalog.load([tmp_path]).find(scheme, "leaky")
    verdict = check.check(Target(platforms.load("sim-m4"), leaky, Options("size")))

    def lines(places):
        return {(place.file.rpartition("/")[2], place.line) for place in places if place.file}

    assert verdict.covered, verdict.detail
    found = lines(finding.place for finding in verdict.findings if finding.kind == "address")
    [missed] = planted.keys() - found
    assert NEVER in planted[missed] and found < planted.keys()
    assert missed in lines(gap.place for gap in verdict.gaps)
    assert 0.95 < verdict.coverage < 1


@pytest.mark.parametrize(
    "scheme", [pytest.param(x, marks=() if "44" in x else FULL) for x in PARAMETERS]
)
def test_one_signature_meets_each_cause_of_rejection_once(open_api, scheme):
    reference = open_api("host", scheme, "ref")
    _, sk = reference.keygen(inputs.seed(0)).value
    call = secret_steps.rejections(scheme, reference, sk, secret_steps.EVERY_REJECTION[scheme])
    causes = ["accepted", *["ct0"] * (PARAMETERS[scheme].k == 4), "hints", "r0", "z"]
    assert sorted(call(reference).attempts) == causes
