"""Nothing vouches for a figure or an export until something independent has vouched for it."""

import gc
import shutil
import tracemalloc

import pytest

from mupq import platforms
from mupq.base.paths import ROOT
from mupq.commands import export
from mupq.measure.target import Target
from mupq.measure.trials import Oracle, Plan
from mupq.platforms import cores
from mupq.results.store import Store
from mupq.suite import Suite, WrongOutput

ONE_OF_EACH_FAMILY = ("ml-dsa-44", "lightsaber", "falcon-512", "ml-kem-512")


def first_trial(scheme, operation):
    return Oracle(Plan(iterations=1)).trials(Target.named("host", scheme, "ref"))[operation][0]


@pytest.fixture(scope="module")
def in_spoilt_tree(pqmcu, tmp_path_factory):
    """Runs a command in a tree whose SHAKE is wrong, for every variant and the reference alike."""
    tree = tmp_path_factory.mktemp("spoilt")
    for folder in ("common", "crypto_kem", "crypto_sign", "firmware", "hal", "mk", "mupq", "sim"):
        shutil.copytree(ROOT / folder, tree / folder)

    def run(*words, status=1):
        done = pqmcu(*words, status=status, root=tree, PQMCU_BUILD_DIR="build")
        return " ".join((done.stdout + done.stderr).split())

    # What the right code has earned must not pass to the wrong code.
    run("test", "-p", "host", "ml-dsa-44", "--variant", "ref", "--check", "keygen", status=0)
    header = tree / "common/shake.h"
    header.write_text(header.read_text().replace("SHAKE_DOMAIN 0x1f", "SHAKE_DOMAIN 0x1e"))
    return run


@pytest.mark.xdist_group("spoilt")
@pytest.mark.parametrize(
    "scheme",
    [
        pytest.param(s, marks=() if s == "ml-dsa-44" else pytest.mark.full)
        for s in ONE_OF_EACH_FAMILY
    ],
)
def test_a_reference_that_shares_the_fault_vouches_for_nothing(in_spoilt_tree, scheme):
    for _ in range(2):  # a failure must not be remembered as a pass
        said = in_spoilt_tree(
            "test", "-p", "host", scheme, "--variant", "ref", "--check", "kernels"
        )
        assert "ref on host is wrong itself" in said


@pytest.mark.full
@pytest.mark.xdist_group("spoilt")
def test_no_command_gets_past_a_wrong_reference(in_spoilt_tree, tmp_path):
    ref = "ml-dsa-44", "--variant", "ref"
    for words in (
        ("bench", *ref, "--results", tmp_path),
        ("compare", "ml-dsa-44", "ref", "barrett-ct"),
        ("ct", "ml-dsa-44", "--variant", "barrett-ct", "--results", tmp_path),
        ("profile", *ref),
    ):
        assert "ref on host is wrong itself" in in_spoilt_tree(*words)
    assert Store(tmp_path, tmp_path).load() == []


def test_a_reference_that_has_passed_is_not_asked_again(monkeypatch):
    reference = Target.named("sim-m3", "lightsaber", "toom").reference()
    with reference.open() as api:
        parameters = api.parameters
    monkeypatch.setattr(Suite, "check_alone", lambda *_: pytest.fail("it is asked again"))
    with reference.open() as api:
        assert api.parameters == parameters


@pytest.mark.parametrize("scheme", ["ml-dsa-44", "falcon-512"])
@pytest.mark.parametrize("unread", ["message", "signature"])
def test_a_verifier_must_refuse_each_changed_input(open_api, scheme, unread):
    api, first = open_api("host", scheme, "ref"), {}
    verify = api.verify

    def lax(pk, message, signature):
        given = {"message": message, "signature": signature}
        return verify(pk, **given | {unread: first.setdefault(unread, given[unread])})

    api.verify = lax
    with pytest.raises(WrongOutput, match=f"verify accepts a changed {unread}"):
        first_trial(scheme, "verify").run(api)


def test_a_decapsulation_must_give_the_rejection_key_and_not_just_another(open_api):
    api = open_api("host", "lightsaber", "ref")
    decaps = api.decaps
    api.decaps = lambda sk, ct: decaps(sk[:-1] + bytes([sk[-1] ^ 1]), ct)
    with pytest.raises(WrongOutput, match="wrong key for a ciphertext changed at byte 0"):
        first_trial("lightsaber", "decaps").run(api)


def test_forgeries_are_in_no_cost_and_no_profile(open_api):
    api, trial = (
        open_api("sim-m3", "falcon-512", "ref", profile=True),
        first_trial("falcon-512", "verify"),
    )
    alone = trial.step.call(api).cost
    assert alone.profile and trial.step.forgeries
    assert trial.run(api).cost == trial.run(api).cost == alone


def test_the_oracle_keeps_no_keys_in_memory():
    target = Target.named("host", "ml-dsa-44", "ref")
    first_trial("ml-dsa-44", "verify")

    def held_and_keys(iterations):
        tracemalloc.start()
        try:
            trials = Oracle(Plan(iterations=iterations)).trials(target)
            gc.collect()
            held, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        return held, sum(len(pk) + len(sk) for pk, sk in (t.expected for t in trials["keygen"]))

    # What does not grow with the inputs differs between versions of Python.
    (few, few_keys), (many, many_keys) = held_and_keys(10), held_and_keys(40)
    assert many - few < many_keys - few_keys


def test_export_refuses_a_variant_that_fails_its_known_answer(pqmcu, plant, tmp_path):
    source = "void round_add_small(poly *t, const uint8_t s2[SMALL_BYTES]) { (void)t; (void)s2; }"
    scheme, *extra, _, variant = plant(source)
    done = pqmcu("export", scheme, variant, tmp_path / "out", *extra, status=1)
    assert "fails its known answer on sim-m3" in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", platforms.names())
def test_export_needs_no_board(name):
    platform = platforms.load(name)
    stand_in = export.simulator_for(platform)
    assert stand_in.core in cores.load(platform.core).lineage and stand_in.source != "board"
    assert stand_in is platform or platform.source == "board"


@pytest.mark.full
def test_export_checks_with_more_ram_what_does_not_fit(pqmcu, tmp_path):
    done = pqmcu("export", "-p", "sim-avr", "ml-dsa-44", "ref", tmp_path)
    assert "unchecked" not in done.stderr
