"""Our LaTeX fits a page of Springer's LNCS class, and loses no cell on the way."""

import re
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mupq import cli
from mupq.base import files
from mupq.report import latex
from mupq.report.table import Section, Table
from mupq.results.store import Store

DOCUMENT = r"""\documentclass{llncs}\usepackage{booktabs}
\begin{document}\input{tables}\end{document}"""
ODD_NAME = '=a|b_*c*_<script>x</script>&amp;`d`[e](f)\\%$#{g}^~"'

needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex and llncs")


def complaints(folder, tables):
    (folder / "tables.tex").write_text(tables, encoding="utf-8")
    (folder / "main.tex").write_text(DOCUMENT)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return re.findall(r"^.*(?:Overfull|Float too large).*$", done.stdout, re.MULTILINE)


def numbered(rows, columns):
    cells = [[f"row{r}", *(10**8 + 1000 * r + c for c in range(columns))] for r in range(rows)]
    return Table("title", ["name", *(f"column {c}" for c in range(columns))], cells, ["A note."])


@settings(max_examples=20)
@given(st.integers(1, 130), st.integers(1, 16))
def test_a_table_in_parts_has_each_figure_once_beside_its_name(rows, columns):
    found = [
        (int(name), int(figure.replace(",", "")))
        for name, line in re.findall(r"^row(\d+)(.*)", latex.table(numbered(rows, columns)), re.M)
        for figure in re.findall(r"[\d,]+", line)
    ]
    assert sorted(found) == [(r, 10**8 + 1000 * r + c) for r in range(rows) for c in range(columns)]


@pytest.mark.full
@needs_latex
@pytest.mark.parametrize(
    "command",
    [["report"], ["report", "--baseline", "ref", "--label", "tab:all"], ["paper", "--stored"]],
    ids=" ".join,
)
def test_the_stored_tables_fit(command, tmp_path, capsys, monkeypatch):
    if not Store.default().load():
        pytest.skip("no results are stored")
    monkeypatch.setattr(files, "replace", lambda *_: None)
    assert cli.main([*command, "--format", "latex"]) == 0
    assert complaints(tmp_path, capsys.readouterr().out) == []


@pytest.mark.full
@needs_latex
def test_odd_names_and_large_tables_fit_and_an_overflow_would_be_seen(tmp_path, monkeypatch):
    odd = Table(ODD_NAME, ["name", ODD_NAME], [[ODD_NAME, 1]], [ODD_NAME])
    sections = [Section("", tables=[odd, numbered(130, 12)])]
    assert complaints(tmp_path, latex.page(sections)) == []
    for limit, complaint in (("PAGE_WIDTH", "Overfull"), ("PAGE_HEIGHT", "Float too large")):
        monkeypatch.setattr(latex, limit, 2000)
        assert complaint in " ".join(complaints(tmp_path, latex.page(sections)))
