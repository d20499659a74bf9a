"""Folders in the shape of pqm4's and PQClean's, run as variants."""

import json
import shutil
from pathlib import Path

import pytest

from mupq import catalog, platforms
from mupq.base.errors import UsageError
from mupq.build import build, export
from mupq.measure.bench import Bench
from mupq.measure.checking import run_checks
from mupq.measure.target import Target
from mupq.measure.trials import Plan

TOYS = Path(__file__).with_name("drop_ins")
TAG, KEM = "crypto_sign/tagged/clean/tag.c", "crypto_kem/masked/m3asm/kem.c"


def target(tree, scheme, variant):
    return Target(platforms.load("sim-m3"), catalog.load([tree]).find(scheme, variant))


def test_unknown_schemes_get_a_round_trip_and_their_records_say_so(pqmcu, tmp_path):
    words = ["tagged", "masked", "--extra", TOYS]
    records = json.loads(pqmcu("bench", *words, "--json", "--results", tmp_path).stdout)
    assert sorted((r["scheme"], r["operation"]) for r in records) == [
        *(("masked", operation) for operation in ("decaps", "encaps", "keygen")),
        *(("tagged", operation) for operation in ("keygen", "sign", "verify")),
    ]
    for record in records:
        assert (record["status"], record["checked"]) == ("ok", "round-trip")
        assert record["ram_bytes"] < 2000
        assert ((record["hash_cycles"] or 0) > 5000) == (record["operation"] != "keygen")
    assert "10 passed, 0 failed" in pqmcu("test", *words).stdout
    kernels = pqmcu("bench", *words, "--kernels", "--results", tmp_path, status=2)
    assert "no kernels to time" in kernels.stderr


def edited(tmp_path, source, right, wrong):
    """The toy with that source, in a copy where a piece of it is replaced."""
    path = shutil.copytree(TOYS, tmp_path / "tree") / source
    assert path.read_text().count(right) == 1
    path.write_text(path.read_text().replace(right, wrong))
    return target(tmp_path / "tree", path.parts[-3], path.parts[-2])


def measure(toy):
    return {r.operation: r for r in Bench(Plan(iterations=1, hashing=False)).measure(toy)}


@pytest.mark.parametrize(
    ("source", "right", "wrong", "what"),
    [
        (TAG, "return -1;", "", "message"),
        (TAG, "memcmp(expected, sm, TAG)", "memcmp(expected, sm, 4)", "signature"),
        (KEM, "mask(ct[i], sk[i])", "sk[i]", "ciphertext"),
    ],
)
def test_a_folder_that_accepts_a_changed_input_gets_no_figure(tmp_path, source, right, wrong, what):
    records = measure(edited(tmp_path, source, right, wrong)).values()
    assert {(r.status, r.detail) for r in records} == {("failed", f"it accepts a changed {what}")}


def test_an_operation_that_does_not_fit_still_vouches_for_the_others(tmp_path):
    big = "volatile char big[200000]; big[0] = 0; sk[big[0]] = 0; randombytes(sk, MASK_BYTES);"
    toy = edited(tmp_path, KEM, "randombytes(sk, MASK_BYTES);", big)
    records = measure(toy)
    assert [r.status for r in records.values()] == ["does-not-fit", "ok", "ok"]
    assert 200_000 < records["keygen"].needed_bytes < 202_000
    assert [o.status for o in run_checks(toy, only=["round-trip"])] == ["does-not-fit"]


def test_random_bytes_that_are_never_drawn_take_no_room(tmp_path):
    ram = platforms.load("sim-m3").ram
    big = f"volatile char big[{ram - 2000}]; big[0] = 0; sk[big[0]] = 0;"
    records = measure(edited(tmp_path, KEM, 'hal_send_str("a line of its own");', big))
    assert {r.status for r in records.values()} == {"ok"}
    assert ram - 2000 < records["keygen"].ram_bytes < ram


@pytest.mark.full
def test_an_edited_include_is_rebuilt(tmp_path):
    tree = shutil.copytree(TOYS, tmp_path / "tree")
    before = target(tree, "masked", "m3asm").image
    (tree / "crypto_kem/masked/m3asm/mix.i").write_text(".macro mix to, from\n.endm\n")
    after = build(before.platform, before.implementation)
    assert after.fingerprint != before.fingerprint
    assert after.identity != before.identity


@pytest.mark.full
def test_a_known_scheme_is_held_to_the_reference_on_the_same_inputs(tmp_path):
    """Our own export, less its Keccak, is such a folder."""
    ours = Target.named("sim-m3", "ml-dsa-44", "barrett-ct")
    folder = tmp_path / "crypto_sign/ml-dsa-44/m3copy"
    export.write(ours.image, folder)
    # Its macros would clash with those of the image around it, as no real drop-in's do.
    for path in folder.glob("*.[chS]"):
        path.write_text(path.read_text().replace("PQMCU_", "COPY_"))
    copy = target(folder, "ml-dsa-44", "m3copy")
    outcomes = {
        o.name: o.status for o in run_checks(copy, only=["kernels", "sign", "known-answer"])
    }
    assert outcomes == {"kernels": "skipped", "sign": "ok", "known-answer": "ok"}

    bench = Bench(Plan(iterations=1, hashing=False))
    for own, theirs in zip(bench.measure(ours), bench.measure(copy), strict=True):
        assert (theirs.status, theirs.checked, theirs.attempts) == ("ok", "ref", own.attempts)
        assert theirs.cycles.mean == pytest.approx(own.cycles.mean, rel=0.01)

    # crypto_sign_verify stays right, but it is crypto_sign_open that is timed.
    source = folder / "verify_api.c"
    start, name, rest = source.read_text().partition("int crypto_sign_open(")
    lax = "*mlen = smlen - CRYPTO_BYTES; memmove(m, sm + CRYPTO_BYTES, *mlen); return 0;"
    source.write_text("#include <string.h>\n" + start + name + rest.replace("{", "{" + lax, 1))
    _, sign, verify = bench.measure(target(folder, "ml-dsa-44", "m3copy"))
    assert (sign.status, verify.detail) == ("ok", "verify accepts a changed message")


def test_a_folder_of_another_scheme_under_a_known_name_is_refused(tmp_path):
    shutil.copytree(TOYS / "crypto_sign/tagged", tmp_path / "crypto_sign/ml-dsa-44")
    (outcome,) = run_checks(target(tmp_path, "ml-dsa-44", "clean"))
    assert outcome.status == "failed"
    assert "another version of ml-dsa-44" in outcome.detail


def folder_at(tree, path):
    (tree / path).mkdir(parents=True)
    (tree / path / "api.h").touch()
    return tree / path


def test_folders_are_found_where_pqm4_looks_and_named_apart(tmp_path):
    tree = tmp_path / "peer"
    for path in (
        "crypto_sign/ml-dsa-44/m4f",
        "crypto_sign/ml-dsa-44/avx2",
        "mupq/crypto_sign/ml-dsa-44/ref",
    ):
        folder_at(tree, path)
    clean = folder_at(tree, "mupq/pqclean/crypto_sign/ml-dsa-44/clean")
    found = {v.name: v for v in catalog.load([tree, clean]).variants if v.is_drop_in}
    assert sorted(found) == ["clean", "m4f", "mupq-ref"]
    assert [found[name].supports("m3") for name in sorted(found)] == [True, False, True]

    twins = [folder_at(tmp_path / name / "x", "crypto_sign/ml-dsa-44/ref") for name in "ab"]
    (refusal,) = catalog.load(twins).unusable.values()
    assert "has that name already" in str(refusal)
    with pytest.raises(UsageError, match="holds no variant"):
        catalog.load([tmp_path / "absent"])
