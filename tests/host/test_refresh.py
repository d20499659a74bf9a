"""`pqmcu refresh`, which is `make bench-all`, runs what the fragments name."""

import pytest

from mupq import cli
from mupq.commands import _selection as selection
from mupq.commands import bench, refresh
from mupq.ct import check


@pytest.fixture
def steps(monkeypatch):
    def of(*words):
        found = []
        monkeypatch.setattr(refresh, "_run", lambda step: found.append(step) or 0)
        assert cli.main(["refresh", *words]) == 0
        return found

    return of


def test_a_chip_takes_its_own_selections_and_not_the_proofs_of_its_core(steps):
    found = [(step[0], "--hot-in-ram" in step) for step in steps("sim-f407-168")]
    assert found == [("bench", False), ("ct", False), ("bench", True), ("ct", True)]
    assert "prove" in [step[0] for step in steps("sim-m4")]
    assert [step[0] for step in steps()[-2:]] == ["paper", "report"]


def test_each_selection_for_ct_has_secrets_and_names_no_variant_that_leaks(steps):
    parser = cli.Parser()
    bench.add_arguments(parser)
    for step in (step for step in steps() if step[0] == "ct"):
        arguments = parser.parse(step[1:])
        secret = list(filter(check.has_secrets, selection.targets(arguments)))
        claims = list(map(check.claims_constant_time, secret))
        assert any(claims) and (all(claims) or not arguments.variant), step
