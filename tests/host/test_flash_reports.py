"""The flash of each operation reaches the tables, the advice and the plots."""

from xml.etree import ElementTree

import pytest

from mupq import cli
from mupq.results.store import Store


@pytest.fixture
def report(record, tmp_path, capsys):
    def run(*words, status=0, **flash):
        Store(tmp_path, tmp_path).save(
            record(variant, operation, flash_bytes=size and size * times)
            for variant, size in flash.items()
            for operation, times in (("sign", 2), ("verify", 1))
        )
        assert cli.main(["report", "--results", str(tmp_path), *words]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


def test_the_least_flash_is_recommended_and_an_unknown_one_is_not(report):
    text = report("--format", "md", large=9000, least=3000, older=None)
    assert "| verification in least flash | least | ml-dsa-44 | 1,000 | 5,024 | 3,000 |" in text
    assert "| sign flash | verify flash |" in text and "| 12,000 | 18,000 | 9,000 |" in text


def test_less_flash_is_plotted_further_left(report, tmp_path):
    report(large=9000, least=3000, middle=5000, older=None, impossible=-1)
    svg = (tmp_path / "cycles-against-flash.svg").read_text()
    circles = [each for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("circle")]
    names = [c[0].text.partition(":")[0] for c in sorted(circles, key=lambda c: float(c.get("cx")))]
    assert names == ["least", "middle", "large"] * 2
    assert report("--format", "svg-flash") == svg and svg in report("--format", "html")


def test_results_from_before_flash_was_recorded_show_none(report, tmp_path):
    report(older=None)
    assert "flash" not in (tmp_path / "sim-m3.md").read_text()
    assert not (tmp_path / "cycles-against-flash.svg").exists()
    assert "against flash" in report("--format", "svg-flash", status=2)
