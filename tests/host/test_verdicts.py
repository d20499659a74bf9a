"""Every table, plot, list and recommendation says the same of a variant's constant time."""

import csv
import io
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from mupq import cli
from mupq.ct import standing
from mupq.ct.standing import CHECKED, CLAIMED, METHOD, UNCHECKED, UNSAFE
from mupq.measure.target import Target
from mupq.results.store import Store

RELEASED = Path(__file__).with_name("format-1") / "verdicts/sim-m3.json"
"""Lines as release 0.1 stored them. Never regenerate it."""


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path, tmp_path)


@pytest.fixture
def run(store, capsys):
    def run_(*words):
        assert cli.main([*words, "--results", str(store.folder)]) == 0
        return capsys.readouterr().out

    return run_


@pytest.fixture
def shown(run):
    """What the table says of `fast`, once the other formats are seen to agree."""

    def shown_(platform="sim-m3"):
        chosen = "report", "-p", platform, "--variant", "fast", "--format"
        page, plot = run(*chosen, "md"), run(*chosen, "svg")
        words = re.search(r"^\| ml-dsa-44 \| fast \|.* \| (.*) \|$", page, re.MULTILINE)[1]
        rows = csv.DictReader(io.StringIO(run(*chosen, "csv")))
        assert {row["verdict"] for row in rows if row["operation"] == "sign"} == {words}
        assert ("fastest signing" in page) == (words in (CHECKED, CLAIMED))
        assert ("unsafe" in plot, "unchecked" in plot) == (words == UNSAFE, words == UNCHECKED)
        return words

    return shown_


@pytest.fixture
def figure(record):
    return lambda image, **fields: record("fast", fingerprint=image, manifest=None, **fields)


@pytest.fixture
def verdict(figure):
    def make(status, image, method=METHOD, **fields):
        return figure(image, operation="ct", status=status, method=method, detail="here", **fields)

    return make


@pytest.mark.parametrize(
    ("history", "words"),
    [
        ("bench:a", CLAIMED),
        ("bench:a clean:a", CHECKED),
        ("clean:a bench:b", CLAIMED),
        ("bench:a lax:a", CLAIMED),
        ("bench:a leak:a", UNSAFE),
        ("leak:a bench:a", UNSAFE),
        ("bench:a clean:a leak:b", UNSAFE),
        ("leak:a bench:b", UNCHECKED),
        ("leak:a bench:b bench:a", UNSAFE),
        ("leak:a bench:b leak:a", UNSAFE),
        ("leak:a bench:b clean:b", CHECKED),
        ("old-leak:a bench:b", UNSAFE),
        ("old-leak:a bench:b clean:b", CHECKED),
    ],
)
def test_what_a_history_of_runs_leaves(store, run, shown, figure, verdict, history, words):
    steps = {
        "bench": figure,
        "clean": lambda image: verdict("ok", image),
        "lax": lambda image: verdict("ok", image, method="laxer"),
        "leak": lambda image: verdict("failed", image),
        "old-leak": lambda image: verdict("failed", image, method=None),
    }
    for step, image in (each.split(":") for each in history.split()):
        store.save([steps[step](image)])
    assert shown() == words
    (claim,) = (
        each["constant_time"]
        for each in json.loads(run("list", "-p", "sim-m3", "--json"))
        if (each["scheme"], each["variant"]) == ("ml-dsa-44", "fast")
    )
    assert claim == {UNSAFE: False, UNCHECKED: None}.get(words, True)
    leak = standing.Verdicts.on(["m3"], store).leak(Target.named("sim-m3", "ml-dsa-44", "fast"))
    assert leak == ("here (sim-m3, speed build)" if words == UNSAFE else None)


@pytest.mark.parametrize(
    ("claim", "before", "after"), [(None, UNCHECKED, CHECKED), (False, UNSAFE, UNSAFE)]
)
def test_a_clean_check_overrules_silence_but_no_warning(
    store, shown, figure, verdict, claim, before, after
):
    store.save([figure("a", constant_time=claim)])
    assert shown() == before
    store.save([verdict("ok", "a")])
    assert shown() == after


def test_a_leak_holds_for_the_platforms_of_its_core(store, run, shown, figure, verdict):
    store.save([figure("b", platform=name) for name in ("sim-m3-roomy", "sim-m4")])
    store.save([verdict("failed", "a")])
    assert (shown("sim-m3-roomy"), shown("sim-m4")) == (UNSAFE, CLAIMED)
    assert re.search(r"^fast .* no on m3: unsafe", run("list"), re.MULTILINE)


def test_the_released_results_open_whole_with_their_verdicts(store, shown, figure, monkeypatch):
    shutil.copy(RELEASED, store.folder)
    store.save([replace(figure("a"), variant="zeta")])
    assert RELEASED.read_text().removesuffix("\n]}\n") in (store.folder / RELEASED.name).read_text()
    assert shown() == CLAIMED, "the check has grown stricter since"
    monkeypatch.setattr(standing, "METHOD", "secrets-1")
    assert shown() == CHECKED


def test_a_deleted_variant_keeps_its_figures_and_is_not_recommended(store, run, figure):
    store.save([figure("a"), replace(figure("b", mean=500), variant="deleted")])
    page = run("report", "--format", "md")
    assert "| fastest signing | fast |" in page and "| deleted | 500 |" in page


@pytest.mark.parametrize(
    ("later", "offered"),
    [
        ({"image": "b"}, False),
        ({"image": "b", "operation": "keygen"}, False),
        ({"image": "c", "operation": "ntt"}, False),
        ({"image": "c", "operation": "keygen", "build": "size"}, False),
        ({"image": "c", "operation": "keygen"}, True),
        ({"image": "b", "operation": "keygen", "workload": "random-9"}, True),
    ],
)
def test_a_failure_stands_until_it_is_made_good(store, run, figure, later, offered):
    failure = figure("b", operation="keygen", workload="random-9", status="failed")
    store.save([figure("a"), failure, figure(**later)])
    page = run("report", "--format", "md")
    assert ("fastest signing" in page, "do not rely" in page) == (offered, not offered)
