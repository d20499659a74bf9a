"""`pqmcu paper` on made-up records: single tables, added variants, and the summary."""

import re

import pytest

from mupq import cli
from mupq.paper.claims import Claim
from mupq.results.store import Store

KERNELS = ("ntt", "intt")


@pytest.fixture
def paper(record, tmp_path, capsys):
    store = Store(tmp_path, tmp_path)
    means = {"montgomery-ct": 3000, "barrett-ct": 2000, "fast": 1000}
    means |= {"montgomery-vartime": 2400, "barrett-vartime": 2000}
    store.save(
        record(variant, each, mean, scheme="dilithium2", constant_time="var" not in variant)
        for variant, mean in means.items()
        for each in (*KERNELS, "sign")
    )

    def run(*words, more=(), status=0):
        store.save(more)
        words = "paper", "--stored", "--format", "md", "--results", str(tmp_path), *words
        assert cli.main(words) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


def titles(page):
    return re.findall("^### (.*)", page, re.MULTILINE)


def test_one_table_is_of_the_first_paper_that_has_it(paper, tmp_path):
    assert titles(paper("--table", "7")) == ["Table 7: NTT and iNTT on the Cortex-M3, in cycles"]
    assert titles(paper("riscv", "--table", "7", "--caption", "Mine")) == ["Mine"]
    assert "Table 10" in (tmp_path / "papers.md").read_text()


def test_a_variant_gets_its_rows_and_its_gain(paper, tmp_path):
    page = paper("barrett", "--variant", "fast", "--variant", "barrett-vartime")
    for text in (page, (tmp_path / "papers.md").read_text()):
        assert "| fast | intt |  | 1,000 |  |  | 3.00 |" in text
        assert "| dilithium2 |  | fast | sign |  | 1,000 |  |  | 5,024 |  |  | 3.00 |" in text
        assert "| barrett-vartime (variable time) | ntt |  | 2,000 |  |  | 1.50 |" in text
    assert "| fast |" not in paper("barrett")


@pytest.mark.parametrize(
    ("platform", "name", "table"),
    [
        ("sim-avr", "barrett", "8"),
        ("sim-avr-xmem", "barrett", "10"),
        ("sim-m4", "compact", "ntt"),
        ("sim-m4", "compact", "m4"),
        ("sim-m3", "polymul", "products"),
        ("sim-aarch64", "armv8", "3"),
        ("sim-riscv", "riscv", "4"),
        ("sim-riscv", "riscv", "7"),
    ],
)
def test_a_variant_reaches_each_table_of_its_core(paper, record, platform, name, table):
    operations = ("ntt", "matvec", "verify")
    more = [record("tiny", each, platform=platform, scheme="dilithium2") for each in operations]
    assert re.search(r"\| tiny\b", paper(name, "--table", table, "--variant", "tiny", more=more))


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--table", "11"], "barrett has 5, 6, 7, 8, 9, 10"),
        (["--variant", "fats"], "Did you mean 'fast'?"),
        (["--table", "8", "--variant", "fast"], "no stored figure"),
    ],
)
def test_what_is_not_there_is_refused(paper, tmp_path, words, complaint):
    assert complaint in paper(*words, status=2) and not (tmp_path / "papers.md").exists()


def test_the_page_opens_with_a_line_for_each_table(paper):
    page = paper()
    summary = page.split("\n## ")[1]
    lines = re.findall(r"^\| (\w+) \| (\w+) \| .* \| (.*) \|$", summary, re.MULTILINE)[1:]
    assert len(lines) == len(titles(page)) - 1
    assert ("barrett", "7", "reproduced: 1.20 to 1.50") in lines
    assert ("barrett", "9", "not measured") in lines


@pytest.mark.parametrize(
    ("ours", "better", "verdict"),
    [
        ([95, 105], "larger", "reproduced"),
        ([95, 150], "larger", "reproduced"),
        ([120, 150], "larger", "exceeded"),
        ([80, 500], "larger", "not reproduced in 1 of 2 figures"),
        ([80, 50], "smaller", "exceeded"),
        ([80, 120], "neither", "not reproduced in 2 of 2 figures"),
        ([120, "does not fit"], "larger", "not measured"),
    ],
)
def test_verdicts(ours, better, verdict):
    assert Claim("it holds", [(100, each) for each in ours], better).verdict == verdict
