"""The figures and pages in the repository are those of today's code."""

import re
from functools import cache

import pytest

from mupq import cli
from mupq.base import files
from mupq.base.paths import ROOT
from mupq.measure.bench import Bench
from mupq.measure.target import Target
from mupq.measure.trials import Plan
from mupq.report import excerpts, peers
from mupq.results.record import DEFAULT_BUILD, REPRESENTATIVE
from mupq.results.store import Store

STORE = Store.default()
STORED = [
    record
    for record in STORE.load()
    if (record.build, record.workload) == (DEFAULT_BUILD, REPRESENTATIVE)
    and record.source != "board"
    and record.operation != "ct"
]
ADVICE = "Run `make bench-all`, and commit what it writes"

pytestmark = pytest.mark.skipif(not STORED, reason="no results are stored")
as_committed = pytest.mark.skipif(
    not {r.toolchain for r in STORED if r.platform in excerpts.HEADLINE}
    <= {*peers.load().toolchains, None},
    reason="`make bench` has measured some figures again, with another compiler",
)


def images():
    """All that are stored. Those in the README are in the quick run, and must be exact."""
    featured = {standard.featured for standard in excerpts.STANDARDS}
    for platform, scheme, variant in sorted({(r.platform, r.scheme, r.variant) for r in STORED}):
        shown = scheme in featured and variant in excerpts.HEADLINE.get(platform, ())[1:]
        marks = () if shown else pytest.mark.full
        yield pytest.param(platform, scheme, variant, 0 if shown else 0.01, marks=marks)


def figures(record):
    """Those that the record has. An operation that does not fit has no count and no stack."""
    count = record.instructions or record.cycles
    sizes = "stack_bytes", "static_bytes", "code_bytes", "needed_bytes"
    found = {"mean": count and count.mean} | {name: getattr(record, name) for name in sizes}
    return {name: figure for name, figure in found.items() if figure is not None}


@pytest.fixture(scope="module")
def bench():
    """It measures only an image whose fingerprint or method is no longer the stored one."""
    return cache(lambda kernels: Bench(Plan(kernels=kernels, hashing=False), known=STORED))


@pytest.mark.parametrize(("platform", "scheme", "variant", "tolerance"), list(images()))
def test_stored_figures_are_those_of_this_code(bench, platform, scheme, variant, tolerance):
    target = Target.named(platform, scheme, variant)
    stored = [r for r in STORED if (r.platform, r.scheme, r.variant) == (platform, scheme, variant)]
    if target.image.toolchain not in {record.toolchain for record in stored}:
        pytest.skip("they were measured with another compiler")
    stored = [record for record in stored if tolerance or not record.is_kernel]
    now = {r.operation: r for r in bench(any(r.is_kernel for r in stored)).measure(target)}
    for old in stored:
        new = now[old.operation]
        assert new.status == old.status, new.detail
        expected = pytest.approx(figures(old), rel=tolerance)
        assert figures(new) == expected, f"{old.operation}: {ADVICE}"


def paper_command():
    """With the variants that papers.md says were added to it."""
    page = (ROOT / "papers.md").read_text(encoding="utf-8")
    return [*re.search("`pqmcu (paper.*?)`", page)[1].split(), "--stored"]


@pytest.mark.parametrize(
    "command",
    [["report"], pytest.param(paper_command(), marks=as_committed)],
    ids=["report", "paper"],
)
def test_the_pages_match_the_results(monkeypatch, command):
    written = {}
    monkeypatch.setattr(files, "replace", written.__setitem__)
    assert cli.main(command) == 0 and written
    for path, text in written.items():
        assert path.exists() and path.read_text(encoding="utf-8") == text, f"{path.name}: {ADVICE}"


@as_committed
def test_the_readme_is_made_from_the_results_and_lacks_no_row(monkeypatch):
    written = {}
    monkeypatch.setattr(files, "replace", written.__setitem__)
    excerpts.write(STORE)
    assert written.keys() == {ROOT / name for name in excerpts.PLACES}
    for name, *variants in excerpts.HEADLINE.values():
        assert all(f"| {name} | {each} |" in written[ROOT / "README.md"] for each in variants)
