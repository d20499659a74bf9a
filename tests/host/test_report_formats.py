"""Every format shows the same figures, and leaves the user's names as text."""

import csv
import io
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from mupq import cli
from mupq.base.errors import DoesNotFit
from mupq.commands.report import FORMATS
from mupq.ct.standing import METHOD
from mupq.report import markdown, pdf
from mupq.report.table import Table
from mupq.results.record import Summary
from mupq.results.store import Store

ODD_NAME = '=a|b_*c*_<script>x</script>&amp;`d`[e](f)\\%$#{g}^~"'
OPERATIONS = ("keygen", "sign", "verify")


class Page(HTMLParser):
    """The rows of all tables, and the tags and addresses that a page uses."""

    def __init__(self, html):
        super().__init__()
        self.rows, self.tags, self.addresses, self.in_cell = [], [], [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("href", "src")]
        if tag == "tr":
            self.rows.append([])
        if tag == "td":
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell = self.in_cell and tag != "td"

    def handle_data(self, data):
        if self.in_cell:
            self.rows[-1][-1] += data


def rendered(text):
    return Page(MarkdownIt().enable(["table", "strikethrough"]).render(text))


@pytest.fixture
def report(record, tmp_path, capsys):
    variants = {
        "leaky": {"mean": 900, "constant_time": False},
        "quick": {"mean": 1_000_000, "stack_bytes": 40_000},
        ODD_NAME: {"mean": 2_000_000, "stack_bytes": 9000},
        "small": {"mean": 30_000_000, "stack_bytes": 2000},
    }
    store = Store(tmp_path, tmp_path)
    store.save(record(v, op, **fields) for v, fields in variants.items() for op in OPERATIONS)

    def run(*words, more=(), status=0):
        store.save(more)
        assert cli.main(["report", "--results", str(tmp_path), *words]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


def test_benchmarks_md_opens_with_advice_that_offers_no_leaky_signer(report, tmp_path):
    report()
    text = (tmp_path / "benchmarks.md").read_text()
    assert re.search("^## .*", text, re.MULTILINE)[0] == "## Which variant should I use?"
    assert [row[1:3] for row in rendered(text).rows[1:5]] == [
        ["fastest signing", "quick"],
        ["signing in least RAM", "small"],
        ["fastest verification", "leaky"],
        ["verification in least RAM", "small"],
    ]
    text = (tmp_path / "sim-m3.md").read_text()
    assert "Simulated:" in text and "Built by gcc 1, with -O3." in text


def test_a_platform_with_a_clock_has_milliseconds(report, record):
    assert "millisec" not in report("--format", "md")
    more = [record("quick", "sign", platform="sim-f407-168", mean=3_360_000)]
    text = report("-p", "sim-f407-168", more=more)
    rows = rendered(text).rows
    assert rows[1][:5] == ["sim-f407-168", "fastest signing", "quick", "ml-dsa-44", "3,360,000"]
    assert rows[1][5] == "20.0" and ["ml-dsa-44", "quick", "20.0"] in rows
    assert "in milliseconds at 168 MHz" in text


@pytest.mark.parametrize(("mean", "offered"), [(800, True), (5_000_000, False)])
def test_hot_code_in_ram_is_offered_where_it_wins(report, record, mean, offered):
    more = [record("quick", "sign", build="speed-hot-in-ram", mean=mean)]
    rows = [row[1:3] for row in rendered(report("--format", "md", more=more)).rows]
    assert rows[1] == ["fastest signing", "quick"]
    assert (["fastest signing, with --hot-in-ram", "quick"] in rows) == offered


def test_a_variant_that_stores_an_expanded_key_competes_apart(report, record):
    more = [record("stored", operation, mean=800) for operation in ("sign", "expand-sk")]
    assert [row[1:3] for row in rendered(report("--format", "md", more=more)).rows[1:3]] == [
        ["fastest signing", "quick"],
        ["fastest signing, with a stored expanded key", "stored"],
    ]


@pytest.mark.parametrize(
    ("status", "fingerprint", "shown"),
    [("ok", "abc", "checked"), ("failed", "abc", "no: unsafe"), ("ok", "older", "claimed")],
)
def test_a_verdict_counts_for_the_measured_image_only(report, record, status, fingerprint, shown):
    verdict = record("quick", "ct", status=status, fingerprint=fingerprint, method=METHOD)
    rows = rendered(report("--variant", "quick", more=[verdict])).rows
    assert next(row for row in rows if row[:1] == ["ml-dsa-44"])[-1].startswith(shown)


def test_a_leak_counts_beside_older_kernels_and_in_every_workload(report, record):
    more = [
        record("quick", "ct", status="failed"),
        record("quick", "ntt", fingerprint="older"),
        record("quick", workload="random-9"),
    ]
    text = report("--variant", "quick", more=more)
    assert text.count("no: unsafe") == 2 and "fastest signing" not in text


def test_advice_never_weighs_cycles_against_instructions(report, record):
    def counted(variant, instructions, **fields):
        count = Summary.of([instructions])
        return record(variant, platform="sim-aarch64", instructions=count, **fields)

    more = [counted("modelled", 500, mean=900), counted("longer", 700, cycles=None)]
    rows = rendered(report("-p", "sim-aarch64", more=more)).rows
    assert rows[1][1:3] == ["fastest signing", "modelled"]


@pytest.mark.parametrize("field", ["needed_memory", "detail"])
@pytest.mark.parametrize(("memory", "shown"), [("RAM", True), ("flash", False)])
def test_only_a_need_for_ram_is_shown_as_ram(report, record, field, memory, shown):
    told = {"needed_memory": memory, "detail": str(DoesNotFit("it", memory, 150_000, 131_072))}
    big = record("big", status="does-not-fit", needed_bytes=150_000, **{field: told[field]})
    assert ("150,000" in report("--variant", "big", more=[big])) == shown


@pytest.mark.parametrize(("need", "shown"), [(30_000, "30,000"), (None, "at least 20,000")])
def test_ram_in_all_is_the_largest_need(report, record, need, shown):
    more = [
        record("big", "keygen", status="does-not-fit", needed_bytes=20_000),
        record("big", "sign", status="does-not-fit", needed_bytes=need),
        record("big", "verify", ram_bytes=9000),
    ]
    assert f"| {shown} |" in report("--variant", "big", more=more)


@pytest.mark.parametrize("layout", FORMATS)
@pytest.mark.parametrize("count", [-1, 0, 1, 2**62 - 1])
def test_no_stored_number_or_name_crashes_a_report(report, record, layout, count):
    odd = {"cycles": Summary(count, count, count, count), "stack_bytes": count, "static_bytes": 0}
    more = [record("odd\ud800", operation, **odd) for operation in OPERATIONS]
    assert "quick" in report("--format", layout, more=more)


def test_a_count_of_zero_is_no_figure(report, record):
    text = report("--format", "md", more=[record("stuck", cycles=Summary(0, 0, 0, 1))])
    assert "| fastest signing | quick |" in text and "| stuck |  | failed |" in text


@pytest.mark.parametrize("name", ["benchmarks.md", "sim-m3.md", "cycles-against-ram.svg"])
def test_a_hand_written_page_is_left_alone(report, tmp_path, name):
    report()
    report()
    (tmp_path / name).write_bytes(mine := b"# My caf\xe9 notes\n")
    assert f"{name} is left alone" in report(status=2)
    assert (tmp_path / name).read_bytes() == mine


def test_paper_leaves_a_hand_written_page_alone(tmp_path, capsys):
    (tmp_path / "papers.md").write_text("To read")
    assert cli.main(["paper", "--stored", "--results", str(tmp_path)]) == 0
    assert "papers.md is left alone" in capsys.readouterr().err
    assert (tmp_path / "papers.md").read_text() == "To read"


def test_output_is_written_into_what_is_named(report, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "link.md").symlink_to("tables.md")
    report("--output", "link.md")
    assert (tmp_path / "tables.md").read_text() == report("--format", "md")
    assert "Is a directory" in report("--output", ".", status=2)


def test_a_mere_round_trip_is_said(report, record):
    text = report("--format", "md", more=[record("clean", scheme="other", checked="round-trip")])
    assert "round trip, for lack of a reference: other/clean." in text


def test_other_compilers_and_flags_are_told_apart(report, record):
    more = [record("new", toolchain="gcc 2"), record("quick", mean=77, build="size")]
    usual, _, size = report("--format", "md", more=more).partition("## sim-m3 (size, repr")
    assert "new: built by gcc 2" in usual and "| 77 |" in size and "| 77 |" not in usual


@given(st.text(st.characters(codec="ascii", min_codepoint=32, max_codepoint=126), min_size=1))
def test_any_name_is_text_in_markdown(name):
    page = rendered(markdown.table(Table("title", ["name", "n"], [[name, 1]])))
    assert page.rows[1] == [" ".join(name.split()), "1"]


def test_html_is_self_contained_and_escaped(report):
    page = Page(report("--format", "html"))
    assert ["ml-dsa-44", ODD_NAME, *["2,000,000"] * 3, "claimed"] in page.rows
    assert page.tags.count("script") == 1 and "svg" in page.tags
    assert all(address.startswith(("#", "data:")) for address in page.addresses)


def test_the_plot_puts_less_ram_left_and_fewer_cycles_down(report):
    svg = ElementTree.fromstring(report("--format", "svg"))
    circles = [each for each in svg.iter() if each.tag.endswith("circle")][:4]
    at = {c[0].text.rpartition(": ")[0]: (float(c.get("cx")), float(c.get("cy"))) for c in circles}
    assert sorted(at, key=lambda name: at[name][0]) == ["small", "leaky", ODD_NAME, "quick"]
    assert sorted(at, key=lambda name: at[name][1]) == ["small", ODD_NAME, "quick", "leaky"]


def test_csv_has_bare_numbers_and_no_formulas(report):
    rows = list(csv.DictReader(io.StringIO(report("--format", "csv"))))
    (row,) = (r for r in rows if (r["variant"], r["operation"]) == (f"'{ODD_NAME}", "sign"))
    assert (row["cycles_mean"], row["stack_bytes"], row["flags"]) == ("2000000", "9000", "'-O3")


def test_pqm4_layouts(report, record):
    lines = report("--format", "pqm4-md", "--variant", "quick").splitlines()
    kinds = ["## Key Encapsulation Schemes", "## Signature Schemes"]
    sections = ("Speed", "Memory", "Hashing", "Size")
    headings = [line for name in sections for line in [f"# {name} Evaluation", *kinds]]
    assert [line for line in lines if line.startswith("#")] == headings
    cell = "AVG: 1,000,000 <br /> MIN: 999,990 <br /> MAX: 1,000,020"
    assert f"| ml-dsa-44 (4 executions) | quick | {cell} | {cell} | {cell} |" in lines
    assert "| ml-dsa-44 | quick | 25.0% | 25.0% | 25.0% |" in lines
    assert lines[-1] == "| ml-dsa-44 | quick | 12,000 | 8 | 16 | 12,024 |"

    rows = list(csv.reader(io.StringIO(report("--format", "pqm4-csv", "--variant", "quick"))))
    assert {len(row) for row in rows} == {11}
    assert rows[4][2:4] == ["Key Generation [cycles] (mean)", "Key Generation [cycles] (min)"]
    assert rows[5] == ["ml-dsa-44 (4 executions)", "quick", *["1000000", "999990", "1000020"] * 3]

    more = [record(platform="sim-m4")]
    assert "sim-m3; sim-m4" in report("--format", "pqm4-csv", more=more, status=2)


def test_latex_escapes(report):
    text = report("--format", "latex")
    assert r"\toprule" in text and r"\textbackslash{}\%\$\#\{g\}" in text and "<" not in text


def test_each_core_is_on_the_front_page_and_each_platform_has_its_own(report, record, tmp_path):
    kems = [record(v, "decaps", scheme=s) for v in "ab" for s in ("saber", "ml-kem-512")]
    kems += [record("k", "decaps", scheme="ml-kem-768", constant_time=False, mean=500)]
    kems += [record("safe", "decaps", scheme="ml-kem-768")]
    report(more=[record(platform="sim-f207-120"), record(platform="sim-avr"), *kems])
    front = (tmp_path / "benchmarks.md").read_text()
    page = rendered(front)
    assert re.findall("^### (.*)", front, re.MULTILINE) == ["Cortex-M3", "AVR"]
    assert ["sim-m3", "fastest decapsulation", "safe", "ml-kem-768"] in [r[:4] for r in page.rows]
    assert {row[0] for row in page.rows if row} == {"sim-m3", "sim-avr"}
    linked = [address for address in page.addresses if not address.startswith("docs/")]
    assert len(linked) == 5 and all((tmp_path / address).is_file() for address in linked)
    assert "| sim-f207-120 | fastest signing | ref |" in (tmp_path / "sim-f207-120.md").read_text()


def test_a_baseline_gives_ratios_within_each_scheme(report, record):
    more = [record("small", scheme="other")]
    words = "--baseline", "quick", "--variant", "small"
    rows = rendered(report(*words, more=more)).rows
    assert ["ml-dsa-44", "small", *["30,000,000 (30.00)"] * 3, "claimed"] in rows
    assert ["other", "small", "", "1,000", "", "claimed"] in rows
    assert ["ml-dsa-44", "small", *["25.0%"] * 3] in rows
    lines = csv.DictReader(io.StringIO(report(*words, "--format", "csv")))
    assert {line["ratio"] for line in lines} == {"1.0", "30.0", ""}


def test_tables_take_a_caption_and_a_label(report):
    words = "--format", "latex", "--caption", "Ours, 5% better", "--label", "tab:ours"
    one = report(*words, "--table", "speed")
    assert re.findall(r"\\(?:caption|label)\{(.*)\}", one) == [r"Ours, 5\% better.", "tab:ours"]
    assert "Simulated" in one and "clearpage" not in one
    assert re.findall(r"label\{(.*)\}", report(*words)) == ["tab:ours", "tab:ours-2", "tab:ours-3"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--baseline", "quik"], "Did you mean 'quick'?"),
        (["--baseline", "quick", "--format", "svg"], "--baseline does not apply"),
        (["--label", "a}b"], "may hold only"),
        (["--table", "kernels"], "no figures for such a table"),
        (["--format", "pdf"], "--output"),
    ],
)
def test_what_cannot_be_shaped_is_refused(report, words, complaint):
    assert complaint in report(*words, status=2)


@pytest.mark.skipif(not shutil.which(pdf.TOOL), reason="needs librsvg")
@pytest.mark.parametrize("layout", ["pdf", "pdf-flash"])
def test_a_plot_is_written_as_pdf_with_its_fonts(report, tmp_path, layout):
    report("--format", layout, "--output", str(tmp_path / "plot.pdf"))
    content = (tmp_path / "plot.pdf").read_bytes()
    assert content.startswith(b"%PDF-") and len(content) > 5000


def test_a_pdf_without_its_tool_says_what_to_install(report, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "librsvg2-bin" in report("--format", "pdf", "--output", str(tmp_path / "a"), status=1)


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_page_sorts_and_filters_in_a_browser(report, tmp_path):
    user = """<script>
    const table = document.querySelectorAll("table")[1];
    const seen = () => [...table.tBodies[0].rows].filter(row => row.offsetHeight)
        .map(row => row.cells[1].textContent[0]).join("");
    const steps = [];
    for (const _ of "up down".split(" ")) {
        table.querySelectorAll("th button")[3].click();
        steps.push(seen());
    }
    document.getElementById("words").value = "QUI dsa";
    document.getElementById("words").dispatchEvent(new Event("input"));
    document.title = [...steps, seen()].join(" ");
    </script>"""
    file = tmp_path / "page.html"
    file.write_text(report("--format", "html").replace("</body>", user + "</body>"))
    flags = ["--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    flags.append("--disable-background-networking")
    done = subprocess.run(["chromium", *flags, file.as_uri()], capture_output=True, text=True)
    assert "<title>lq=s s=ql q</title>" in done.stdout


def test_a_row_from_two_versions_of_the_code_says_so(report, record):
    assert "different versions" not in report("--format", "md")
    page = report("--format", "md", more=[record("quick", "keygen", fingerprint="newer")])
    assert "different versions of the code: ml-dsa-44/quick." in page


def test_a_leak_shows_when_one_workload_is_chosen(report, record):
    more = [record("quick", workload="random-9"), record("quick", "ct", status="failed")]
    assert "unsafe" in report("--workload", "random-9", more=more)


def test_csv_gives_modelled_cycles_as_json(report, record):
    page = report("--format", "csv", more=[record(modelled={"a55": 7})])
    assert '{"a55": 7}' in {row["modelled"] for row in csv.DictReader(io.StringIO(page))}
