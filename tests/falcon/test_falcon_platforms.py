"""Falcon on the AVR, and the files of its vectors. Other tests cover the other platforms."""

import json

import pytest

from mupq.families.falcon.parameters import PARAMETERS


def statuses(done):
    return {outcome["status"] for outcome in json.loads(done.stdout)}


QUICK = "falcon-padded-1024"
SCHEMES = [pytest.param(s, marks=() if s == QUICK else pytest.mark.full) for s in PARAMETERS]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_checks_on_the_avr(pqmcu, scheme):
    assert statuses(pqmcu("test", "-p", "sim-avr", scheme, "--json")) == {"ok"}


@pytest.mark.parametrize("scheme", SCHEMES)
def test_vectors_on_the_avr(pqmcu, vectors, scheme):
    flags = ["--file", vectors / f"kat/{scheme}.rsp", *(["--sample", 3] if scheme == QUICK else [])]
    assert statuses(pqmcu("vectors", "-p", "sim-avr", scheme, "--json", *flags)) == {"ok"}


def test_a_changed_record_fails(pqmcu, vectors, tmp_path):
    text = (vectors / "kat/falcon-512.rsp").read_text()
    at = text.index("\nsm = ") + 20
    changed = tmp_path / "changed.rsp"
    changed.write_text(text[:at] + ("1" if text[at] == "0" else "0") + text[at + 1 :])
    done = pqmcu("vectors", "-p", "host", "--file", changed, "--json", status=1)
    outcomes = [(each["scheme"], each["status"]) for each in json.loads(done.stdout)]
    assert outcomes == [("falcon-512", "failed")] + [("falcon-512", "ok")] * (len(outcomes) - 1)
