"""`pqmcu prove` on a user's variant: its verdicts, what it stores, and what the tables say."""

import json
import shutil
from dataclasses import replace

import pytest

from mupq import cli
from mupq.base.paths import build_dir
from mupq.measure.target import Target
from mupq.prove import check
from mupq.prove.standing import METHOD, Proofs
from mupq.report import pages
from mupq.results.record import Record, Summary
from mupq.results.store import Store

MINE = "-p", "sim-m4", "ml-kem-512", "--variant", "claimant"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PQMCU_WORKSPACE", str(folder))
        assert (
            cli.main(["new", "claimant", "--from", "ml-kem/fast", "-p", "sim-m4", "--seam", "ring"])
            == 0
        )
        yield folder
    for built in build_dir().glob("*/*/*/claimant-*"):
        shutil.rmtree(built)


@pytest.fixture
def ring(workspace):
    """The folder with the ring's claims, as `new` left it."""
    [claims] = workspace.rglob("claims.py")
    saved = {path: path.read_bytes() for path in claims.parent.iterdir()}
    yield claims.parent
    for path, content in saved.items():
        if not path.exists() or path.read_bytes() != content:
            path.write_bytes(content)


@pytest.fixture
def prove(capsys):
    def run(*words, status):
        capsys.readouterr()
        assert cli.main(["prove", *map(str, words)]) == status
        return capsys.readouterr()

    return run


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_new_variant_is_proved_with_nothing_to_register(ring, prove):
    [verdict] = json.loads(prove(*MINE, "--kernel", "ring_dot", "--json", status=0).out)
    assert verdict["verdict"] == "proved" and "keypair" in verdict["only_tested"]
    assert {each["kernel"] for each in verdict["kernels"]} == {"ring_dot"}


def test_a_part_with_no_claims_is_not_proved(ring, prove):
    (ring / "claims.py").unlink()
    said = prove(*MINE, "--kernel", "ring_*", status=1).out
    assert f"ring_ntt is not proved: no claims.py names this function of {ring}" in said


@pytest.mark.parametrize("text", ["def claims(:", "def claims(program):\n    return nothing"])
def test_a_slip_in_the_claims_is_named_by_its_line(ring, prove, text):
    (ring / "claims.py").write_text(text)
    assert f"{ring}/claims.py:{len(text.splitlines())}: " in prove(*MINE, status=2).err


def test_an_unknown_kernel_is_wrong_usage(ring, prove):
    assert "has no kernel called ntt" in prove(*MINE, "--kernel", "ntt", status=2).err


@pytest.mark.full
def test_the_bound_is_read_from_the_header(ring, prove):
    edit(ring / "ring_types.h", "((Q + 1) / 2 + 1)", "(Q / 2 - 2)")
    [verdict] = json.loads(prove(*MINE, "--kernel", "ring_intt", "--json", status=1).out)
    [kernel] = verdict["kernels"]
    assert kernel["verdict"] == "refuted" and "leaves [-1,661, 1,661]" in kernel["reason"]
    assert kernel["place"]["file"].startswith(str(ring.parent)) and kernel["place"]["line"]
    assert len(kernel["input"]["memory"][0]["hex"]) == 2 * 512


@pytest.mark.parametrize(
    ("words", "reason"),
    [(["-p", "sim-avr"], "only the machine code of Cortex-M"), (["--lto"], "link-time")],
)
def test_what_the_prover_cannot_read_is_not_proved(prove, tmp_path, words, reason):
    assert (
        reason
        in prove("ml-dsa-44", "--variant", "ref", *words, "--results", tmp_path, status=1).out
    )
    assert Store(tmp_path, tmp_path).proofs() == []


def test_verdicts_are_stored_and_resumed(prove, tmp_path, monkeypatch):
    chosen = "-p", "sim-m4", "ml-kem-768", "--variant", "fast", "--results", tmp_path, "--resume"
    store = Store(tmp_path, tmp_path)
    fingerprint = Target.named("sim-m4", "ml-kem-768", "fast").image.fingerprint
    for word, status in ("refuted", 1), ("not proved", 1), ("proved", 0):
        monkeypatch.setattr(check, "attempt", lambda _, c, w=word: check.Finding(c.kernel, w))
        assert "as stored" not in prove(*chosen, status=status).out
        assert Proofs(store.proofs()).of_image("ml-kem-768", "fast", fingerprint) == word
    assert "as stored" in prove(*chosen, status=0).out
    assert store.load() == store.failures() == []


@pytest.mark.full
def test_a_stored_proof_lapses_with_its_claims(ring, prove, tmp_path, monkeypatch):
    monkeypatch.setattr(check, "attempt", lambda _, claim: check.Finding(claim.kernel, "proved"))

    def is_resumed():
        return "as stored" in prove(*MINE, "--results", tmp_path, "--resume", status=0).out

    assert [is_resumed(), is_resumed()] == [False, True]
    edit(ring / "claims.py", "6 // 10", "5 // 10")
    assert not is_resumed()


@pytest.mark.parametrize(
    ("change", "shown"),
    [({}, True), ({"fingerprint": "other"}, False), ({"method": "proofs-0"}, False)],
)
def test_the_tables_show_a_verdict_only_of_the_very_image(tmp_path, change, shown):
    figure = Record("sim-m4", "ml-dsa-44", "fast", "sign", "ok", "simulator", fingerprint="this")
    proof = replace(figure, **{"operation": "prove", "method": METHOD, **change})
    store = Store(tmp_path, tmp_path)
    store.save([replace(figure, cycles=Summary(9, 9, 9, 1)), proof])
    pages.write(store)
    assert ("| proved |" in (tmp_path / "sim-m4.md").read_text()) == shown
