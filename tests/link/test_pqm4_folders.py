"""What pqm4 gives its folders besides headers: a C library, time, random bytes, and its common/."""

import hashlib
import json
import random
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from fake_board import as_board

from mupq import catalog, platforms
from mupq.base.errors import FirmwareFault, UsageError
from mupq.build import Options, export
from mupq.catalog import foreign
from mupq.device import hashing, narration
from mupq.device.runner import watchdog_cycles
from mupq.families.falcon import signing
from mupq.families.falcon.parameters import PARAMETERS
from mupq.measure.bench import Bench
from mupq.measure.checking import run_checks
from mupq.measure.target import Target
from mupq.measure.trials import Plan
from mupq.suite import kat, round_trip

TOYS = Path(__file__).with_name("drop_ins")

KEM_API = """
#include <stdint.h>
#define CRYPTO_PUBLICKEYBYTES 32
#define CRYPTO_SECRETKEYBYTES 32
#define CRYPTO_CIPHERTEXTBYTES 32
#define CRYPTO_BYTES 32
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
"""
KEM = """%s
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "api.h"
#include "randombytes.h"
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    randombytes(sk, 32);
    %s
    memcpy(pk, sk, 32);
    return 0;
}
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    randombytes(ct, 20);
    randombytes(ct + 20, 12);
    return crypto_kem_dec(ss, ct, pk);
}
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    for (unsigned i = 0; i < 32; i++) ss[i] = ct[i] ^ sk[i];
    %s
    return 0;
}
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def kem(tree, name="m3", top="", keygen="", decaps="", platform="sim-m3"):
    """A toy with those statements in it."""
    files = {"api.h": KEM_API, "kem.c": KEM % (top, keygen, decaps)}
    return target(write(tree / "crypto_kem/toy" / name, files), platform)


def target(folder, platform="sim-m3"):
    return Target(platforms.load(platform), catalog.at(folder, folder.parent.name, folder.name))


def measure(toy, hashing=False):
    return {r.operation: r for r in Bench(Plan(iterations=1, hashing=hashing)).measure(toy)}


def verdicts(toy, *names):
    return {o.name: o.detail or o.status for o in run_checks(toy, only=names)}


def test_printing_is_shown_and_not_timed_and_an_assertion_names_its_place(tmp_path, capsys):
    toy = kem(
        tmp_path,
        top="extern int randombytes(unsigned char *, unsigned long long);",
        keygen='printf("%d and %.1f", 7, 0.5); putchar(27); fprintf(stderr, "\\n"); puts("end");',
        decaps="assert(ct[0] != 0 || ct[1] != 0);",
    )
    with toy.open() as api:
        _, sk, cost = api.keypair(0)
        assert capsys.readouterr().err == "toy/m3: 7 and 0.5?\ntoy/m3: end\n"
        assert cost.cycles < 1000  # formatting the numbers alone takes several thousand
        with pytest.raises(
            FirmwareFault, match=r"toy/m3/kem\.c:21: assertion failed: ct\[0\] != 0"
        ):
            api.decapsulate(0, sk, bytes(32))
        assert api.decapsulate(0, bytes(32), sk)[0] == sk


@pytest.mark.full
def test_a_folder_with_an_assertion_gets_guards_and_its_own_common(tmp_path):
    write(tmp_path, COMMON | {"mupq/common/only_theirs.h": ""})
    toy = kem(tmp_path, top='#include "only_theirs.h"', keygen="assert(sk != pk);")
    assert verdicts(replace(toy, options=Options(their_common=True)), "guards") == {"guards": "ok"}


@pytest.mark.full
def test_a_folder_that_breaks_the_abi_gets_a_warning_unless_the_check_is_named(tmp_path):
    toy = kem(tmp_path, "m4", keygen='__asm__("vmov s16, %0" : : "r"(sk));', platform="sim-m4")
    (named,), (*others, last) = run_checks(toy, only=["conventions"]), run_checks(toy)
    assert named.status == "failed" and "s16 changed" in named.detail
    assert last.status == "skipped" and "s16 changed" in last.detail
    assert "failed" not in {outcome.status for outcome in others}


def test_a_folder_must_agree_with_its_trees_clean_one_however_much_it_draws(tmp_path):
    draw = """for (unsigned left = 200000; left; left -= N) {
        uint8_t more[N];
        if (randombytes(more, N)) return 1;
        for (unsigned i = 0; i < N; i++) sk[(left - i) % 32] += more[i];
    }"""
    kem(tmp_path / "mupq/pqclean", "clean", "#define N 1000", draw)
    same = kem(tmp_path, "m3", "#define N 40", draw)
    assert set(verdicts(same, "round-trip", "test-vectors", "wrong-key").values()) == {"ok"}
    other = kem(tmp_path, "m3", "#define N 40", draw.replace("200000", "199960"))
    found = verdicts(other, "round-trip", "test-vectors")
    assert found["round-trip"] == "ok"
    assert found["test-vectors"].startswith("pk of seed 0 differs from clean on the host: byte")


def test_vectors_runs_the_rsp_file_of_an_unknown_scheme(pqmcu, tmp_path):
    records = []
    for count, (seed, m) in enumerate(kat.requests(2, messages=True)):
        key = kat.Drbg(seed).read(32)
        sm = hashlib.shake_256(key + m).digest(48) + m
        fields = {"mlen": len(m), "msg": m, "pk": key, "sk": key, "smlen": len(sm), "sm": sm}
        records.append({"count": count, "seed": seed, **fields})
    records[1]["sm"] = bytes(48) + m
    write(tmp_path, {"tagged.rsp": kat.text(records)})
    words = "vectors", "tagged", "--extra", TOYS, "--json", "--file", tmp_path / "tagged.rsp"
    first, second = json.loads(pqmcu(*words, status=1).stdout)
    assert (first["status"], second["detail"][:10]) == ("ok", "sm: byte 0")


@pytest.mark.full
def test_nists_generator_goes_on_from_draw_to_draw_and_call_to_call(pqmcu, tmp_path):
    kem(tmp_path)
    ((seed, _),) = kat.requests(1, messages=False)
    generator = kat.Drbg(seed)
    key, ct = generator.read(32), generator.read(20) + generator.read(12)
    ss = bytes(a ^ b for a, b in zip(key, ct, strict=True))
    record = {"count": 0, "seed": seed, "pk": key, "sk": key, "ct": ct, "ss": ss}
    write(tmp_path, {"a.rsp": kat.text([record]), "b.rsp": kat.text([record | {"sk": ct * 2}])})
    words = "vectors", "--variant", "m3", "--extra", tmp_path, "--file"
    assert "1 passed, 0 failed" in pqmcu(*words, tmp_path / "a.rsp").stdout
    assert "other lengths" in pqmcu(*words, tmp_path / "b.rsp", status=1).stdout


COMMON = {
    "mk/crypto.mk": "SYMCRYPTO_SRC = \\\n\tmupq/common/fips202.c \\\n\tcommon/turn.S\n\nX = y.c\n",
    "mupq/common/fips202.h": "void sha3_256(unsigned char *, const unsigned char *, unsigned);\n",
    "mupq/common/hal.h": "#error the server has the timer and the line\n",
    "mupq/common/fips202.c": """void turn(unsigned);
        void sha3_256(unsigned char *out, const unsigned char *in, unsigned n) { turn(100000); }""",
    "common/turn.S": """.syntax unified\n.global turn\n.thumb_func
        turn: subs r0, #1\n bne turn\n bx lr\n.size turn, . - turn\n""",
    "common/test.c": "#error not in the list\n",
}
HASHES = {"top": '#include "fips202.h"\n#include "hal.h"', "decaps": "sha3_256(ss, ss, 32);"}


def test_their_common_takes_the_place_of_ours_and_records_say_so(pqmcu, tmp_path):
    tree = write(tmp_path / "tree", COMMON)
    kem(tree / "mupq", "ref", **HASHES)
    words = "bench", "toy", "-i", "1", "--json", "--extra", tree, "--results", tmp_path
    records = json.loads(pqmcu(*words, "--their-common").stdout)
    assert {r["build"] for r in records} == {"speed-their-common"}
    assert 300_000 < records[2]["hash_cycles"] < records[2]["cycles"]["mean"] < 302_000
    assert records[0]["hash_cycles"] is None


def test_their_common_needs_a_whole_pqm4_tree(pqmcu, tmp_path):
    folder = kem(tmp_path / "mupq/pqclean", "clean").implementation.variant.path
    with pytest.raises(UsageError, match="not in a pqm4 tree"):
        foreign.common_sources(folder)
    write(tmp_path, COMMON)
    assert [path.name for path in foreign.common_sources(folder)] == ["fips202.c", "turn.S"]
    shutil.rmtree(tmp_path / "mupq/common")
    with pytest.raises(UsageError, match=r"fips202\.c is missing.*submodule"):
        foreign.common_sources(folder)
    assert "is for drop-ins" in pqmcu("test", "--their-common", status=2).stderr


@pytest.mark.full
def test_pqm4s_platform_has_all_the_ram_and_its_stack_in_the_slow_bank(tmp_path):
    work = """volatile uint8_t big[SIZE]; static volatile uint8_t low;
        for (unsigned i = 0; i < 1000; i++) big[SIZE - 1] = big[SIZE - 2] ^ low;
        big[0] = 0; printf("%p %p\\n", &low, &big[SIZE - 1]);"""
    toy = kem(tmp_path, "m4", "#define SIZE 600000", work, platform="sim-m4-pqm4")
    theirs = measure(toy)["keygen"]
    assert theirs.stack_bytes > 600_000 and "-ffreestanding" in theirs.flags
    usual = measure(kem(tmp_path, "m4", "#define SIZE 60000", work, platform="sim-m4"))["keygen"]
    assert theirs.cycles.mean > usual.cycles.mean + 900


@pytest.mark.parametrize(
    ("scheme", "name", "counts"),
    [
        ("any", "KeccakF1600_StatePermute", True),
        ("any", "fndsa_sha3_process_block", True),
        ("any", "sha256_inc_blocks", True),
        ("any", "aes128_ctr_publicinputs", True),
        ("any", "cshake128_simple", True),
        ("any", "handshake", False),
        ("any", "shaken_not_stirred", False),
        ("sphincs-shake-128f", "PQCLEAN_SPHINCSSHAKE128F_CLEAN_crypto_sign", False),
        ("sphincs-shake-128f", "spx_shake_128f_wots_sign", False),
        ("sphincs-shake-128f", "shake256", True),
        ("faest-128f", "faest_aes_prove", False),
    ],
)
def test_what_counts_as_hashing_in_a_drop_in(scheme, name, counts):
    stacks = [{"path": ["sign"], "self": 1}, {"path": ["sign", name, "memcpy"], "self": 10}]
    assert hashing.cycles(({"stacks": stacks},), "pqmcu_", scheme) == 10 * counts


@pytest.mark.full
def test_a_board_gives_a_hashing_share_only_if_its_timers_see_all(tmp_path, board):
    def share(toy):
        toy = replace(toy, platform=as_board(toy.platform, latency_seconds=5), port=board.port)
        return measure(toy, hashing=True)["decaps"].hash_cycles

    assert share(kem(tmp_path, **HASHES)) > 5000
    both = HASHES["decaps"] + "uint8_t out[48]; sha384(out, ss, 32);"
    assert share(kem(tmp_path, top='#include "fips202.h"\n#include "sha2.h"', decaps=both)) is None


def test_drop_ins_may_run_for_as_long_as_the_timer_can_count(monkeypatch):
    monkeypatch.delenv("PQMCU_WATCHDOG", raising=False)
    for name in ("sim-m3", "sim-m4-pqm4", "nucleo-l4r5zi", "sim-m3-gdb", "host"):
        assert watchdog_cycles(platforms.load(name), drop_in=True) == 10**11
        assert watchdog_cycles(platforms.load(name)) == 2 * 10**9
    assert watchdog_cycles(platforms.load("sim-m0plus"), drop_in=True) < 2**32


@pytest.mark.full
def test_a_long_call_is_counted_whole_shows_progress_and_names_its_limit(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(narration, "PROGRESS_SECONDS", 0.2)
    roots = 'for (unsigned i = 0; i < 310000; i++) __asm__(".rept 1000; vsqrt.f32 s0, s1; .endr");'
    toy = kem(tmp_path, "m4", "", '__asm__("vmov s1, %0" : : "r"(0));' + roots, platform="sim-m4")
    with toy.open() as api:
        assert api.keypair(0)[2].cycles == pytest.approx(310_000 * 14_000, rel=1e-3)
    assert re.search("keypair of toy/m4 on sim-m4 is still running", capsys.readouterr().err)
    monkeypatch.setenv("PQMCU_WATCHDOG", "5000000")
    assert "limit is 5,000,000 cycles: see PQMCU_WATCHDOG" in measure(toy)["keygen"].detail


@pytest.mark.full
def test_the_heap_names_its_limit_and_can_grow(tmp_path):
    toy = kem(tmp_path, keygen="uint8_t *volatile p = malloc(20000); p[19999] = 0; free(p);")
    assert "limit of 8192 bytes" in measure(toy)["keygen"].detail
    larger = replace(toy, options=Options(cflags="-DDROP_IN_HEAP_BYTES=24576"))
    assert measure(larger)["keygen"].status == "ok"
    assert "it called abort" in measure(kem(tmp_path, keygen="abort();"))["keygen"].detail


@pytest.mark.full
@pytest.mark.parametrize("flaw", [0, 1])
def test_a_falcon_folder_is_measured_whole_and_our_verifier_judges_it(tmp_path, flaw):
    """The toy knows one signed message by heart."""
    message = round_trip.seeded("message", 0, round_trip.MESSAGE_BYTES)
    signed = signing.typical(PARAMETERS["falcon-512"], random.Random(0), message)
    sm = bytearray(signed.attached)
    sm[2] ^= flaw
    sign = "int crypto_sign(uint8_t *sm, size_t *n, const uint8_t *m, size_t l, const uint8_t *k)"
    opens = sign.replace("sign(uint8_t *sm", "sign_open(uint8_t *out")
    keypair = "int crypto_sign_keypair(uint8_t *pk, uint8_t *sk)"
    api = f"""#define CRYPTO_PUBLICKEYBYTES 897\n#define CRYPTO_SECRETKEYBYTES 1
        #define CRYPTO_BYTES 752\n{sign}; {opens}; {keypair};"""
    source = f"""#include <stdint.h>\n#include <string.h>
        static const uint8_t PK[] = {{{str(list(signed.pk))[1:-1]}}};
        static const uint8_t SM[] = {{{str(list(sm))[1:-1]}}};
        {keypair} {{ memcpy(pk, PK, sizeof PK); return 0; }}
        {sign} {{ memcpy(sm, SM, *n = sizeof SM); return 0; }}
        {opens} {{ memcpy(out, m + 42, *n = 59); return memcmp(m, SM, l); }}"""
    folder = write(tmp_path / "crypto_sign/falcon-512/m3", {"api.h": api, "toy.c": source})
    records = measure(target(folder))
    assert list(records) == ["keygen", "sign", "verify"]
    expected = (None, "ref on host refuses its signature") if flaw else ("round-trip", None)
    assert {(r.checked, r.detail) for r in records.values()} == {expected}


@pytest.mark.full
def test_an_ml_dsa_folder_that_ignores_the_context_fails(tmp_path):
    """Our own export is such a folder, once it has other macros than the image around it."""
    folder = tmp_path / "crypto_sign/ml-dsa-44/m3copy"
    export.write(Target.named("sim-m3", "ml-dsa-44", "barrett-ct").image, folder)
    for path in folder.glob("*.[chS]"):
        path.write_text(path.read_text().replace("PQMCU_", "COPY_"))
    names = "contexts", "detached", "signature-lengths"
    assert verdicts(target(folder), *names) == dict.fromkeys(names, "ok")
    for path in folder.glob("*.c"):
        takes_context = r"^(int crypto_sign\w*\([^{;]*ctxlen[^{;]*\{)"
        path.write_text(re.sub(takes_context, r"\1 ctxlen = 0;", path.read_text(), flags=re.M))
    found = verdicts(target(folder), *names)
    assert found["contexts"].startswith("the signature with a context of 255 bytes")
    assert found["detached"].startswith("the detached signature")


@pytest.mark.full
def test_an_unknown_scheme_that_ignores_the_context_fails(tmp_path):
    folder = shutil.copytree(TOYS / "crypto_sign", tmp_path / "crypto_sign") / "tagged/clean"
    with (folder / "api.h").open("a") as api:
        for name in ("crypto_sign", "crypto_sign_open"):
            name = f"PQCLEAN_TAGGED_CLEAN_{name}"
            api.write(f"#define {name}_ctx(a, b, c, d, ctx, n, key) {name}(a, b, c, d, key)\n")
    assert verdicts(target(folder), "contexts") == {"contexts": "it accepts another context"}
