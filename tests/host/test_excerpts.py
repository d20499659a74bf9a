"""The tables that `pqmcu report` keeps in README.md and docs/fast.md."""

import pytest

from mupq import catalog, cli, platforms
from mupq.report import excerpts, pages, peers
from mupq.results.store import Store

PAGE = "Before\n<!-- pqmcu report: begin -->\nold\n<!-- pqmcu report: end -->\nAfter\n"
GCC = peers.load().toolchains[0]


@pytest.fixture
def report(record, tmp_path):
    paths = [tmp_path / name for name in excerpts.PLACES]
    (tmp_path / "docs").mkdir()
    for path in paths:
        path.write_text(PAGE)

    def run(scheme, toolchain=GCC, **means):
        fields = {"platform": "sim-m4", "scheme": scheme, "toolchain": toolchain}
        Store(tmp_path, tmp_path).save(record("fast", *each, **fields) for each in means.items())
        assert cli.main(["report", "--results", str(tmp_path)]) == 0
        return [path.read_text() for path in paths]

    return run


def test_each_figure_stands_beside_the_best_of_the_peers(report):
    readme, lead = report("ml-dsa-44", keygen=1_365_000, verify=677_000)
    assert "| Cortex-M4 | fast | 1,365 (1.00) |  | 677 (0.50) |  | 5,024 (1.85) |" in readme
    assert "| Cortex-M4 fast | m4f | measured | 1.00 / - / 0.50 |" in lead and "cc2c1b9" in lead
    for page in (readme, lead):
        assert page.startswith("Before\n") and page.endswith("After\n") and "\nold" not in page
        assert "ML-KEM" not in page


def test_ml_kem_appears_with_its_records(report):
    readme, lead = report("ml-kem-768", keygen=277_000, encaps=572_000, decaps=309_000)
    assert "| fast | 277 (0.50) | 572 (1.00) | 309 (0.50) | 5,024 (1.90) |" in readme
    assert "| m4fspeed on our Keccak | measured |  | 0.50 / 1.00 / 0.50 |  |" in lead


def test_figures_from_another_compiler_change_neither_page(report, capsys):
    before = report("ml-dsa-44", keygen=1_000_000, sign=2_000_000)
    assert report("ml-dsa-44", toolchain="gcc 99", sign=3_000_000) == before
    assert "README.md is left alone" in capsys.readouterr().err


def test_measuring_changes_neither_page(report, record, tmp_path):
    store = Store(tmp_path, tmp_path)
    store.save([record("fast", toolchain=GCC)])
    assert pages.write(store) and (tmp_path / "README.md").read_text() == PAGE


def test_a_readme_without_markers_is_left_alone(report, tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    assert report("ml-dsa-44", sign=1000)[0] == "Mine"


def test_the_peers_name_what_exists():
    variants = {variant.name for variant in catalog.load().variants}
    for peer in peers.load().all:
        assert peer.platform in platforms.names() and {*peer.ours} <= variants
        for scheme, figures in (*peer.kilocycles.items(), *peer.ram.items()):
            (standard,) = (each for each in excerpts.STANDARDS if scheme in each.schemes)
            assert figures.keys() <= {*standard.cycles, *standard.ram}, peer.name
