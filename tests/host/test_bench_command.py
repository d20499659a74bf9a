"""bench, stack, compare, profile and paper, as a user runs them."""

import csv
import json
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from mupq.base.paths import ROOT
from mupq.paper import routines
from mupq.paper.lab import Lab
from mupq.results.record import Summary
from mupq.results.store import Store

SELECTION = "dilithium2", "--variant", "barrett-ct"


@pytest.fixture(scope="module")
def first_run(pqmcu, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    ours = [path.read_bytes() for path in ROOT.glob("benchmarks.md")]
    done = pqmcu("bench", *SELECTION, "--with-kernels", "--json", "--results", folder)
    assert ours == [path.read_bytes() for path in ROOT.glob("benchmarks.md")]
    return {each["operation"]: each for each in json.loads(done.stdout)}, Store(folder, folder)


@pytest.fixture
def doctored(first_run, tmp_path):
    """A copy of the first run's results, where signing took 1,000 cycles."""

    def make(**fields):
        false = {"cycles": Summary(1000, 1000, 1000, 4), "functions": {"ring_ntt": 1000}} | fields
        records = first_run[1].load()
        store = Store(tmp_path, tmp_path)
        store.save(replace(r, **false) if r.operation == "sign" else r for r in records)
        return tmp_path

    return make


def test_records_have_their_figures_and_provenance(first_run):
    records, store = first_run
    assert {"keygen", "sign", "verify", "keccak", "ntt", "intt", "matvec", "cs"} < records.keys()
    sign = records["sign"]
    assert (sign["status"], sign["source"], sign["attempts"]) == ("ok", "simulator", 4.333)
    assert sign["cycles"]["min"] < sign["cycles"]["mean"] < sign["cycles"]["max"]
    assert sign["stack_bytes"] < sign["ram_bytes"] and sign["code_bytes"] > 0
    flash = [records[name]["flash_bytes"] for name in ("keygen", "sign", "verify")]
    assert max(flash) < sign["code_bytes"] < sum(flash) and records["ntt"]["flash_bytes"] is None
    assert "arm-none-eabi-gcc" in sign["toolchain"] and "-O3" in sign["flags"]
    assert 0.9 < (sign["hash_cycles"] + sign["arithmetic_cycles"]) / sign["cycles"]["mean"] < 1
    assert sum(sign["functions"].values()) == pytest.approx(sign["cycles"]["mean"], abs=40)
    assert {record.operation: record.to_json() for record in store.load()} == records
    assert f"{sign['cycles']['mean']:,}" in (store.folder / "sim-m3.md").read_text()


def test_hashing_is_a_whole_number_of_permutations_and_a_little_more(first_run):
    records, _ = first_run
    permutations = 99  # that verifying dilithium2 takes
    least = permutations * records["keccak"]["cycles"]["mean"]
    assert 0.99 * least < records["verify"]["hash_cycles"] < 1.2 * least
    assert records["verify"]["permutation_cycles"] == pytest.approx(least, rel=0.002)


@pytest.mark.parametrize("stale", [{}, {"fingerprint": "old"}, {"method": "old"}])
def test_resume_measures_only_what_is_stale(pqmcu, first_run, doctored, stale):
    done = pqmcu("bench", *SELECTION, "--resume", "--json", "--results", doctored(**stale))
    (sign,) = (each for each in json.loads(done.stdout) if each["operation"] == "sign")
    assert sign["cycles"]["mean"] == (first_run[0]["sign"]["cycles"]["mean"] if stale else 1000)


def test_resuming_mended_code_makes_its_failure_good(pqmcu, first_run, tmp_path):
    store, records = Store(tmp_path, tmp_path), first_run[1].load()
    store.save([*records, *(replace(r, status="failed", fingerprint=None) for r in records)])
    assert store.failures()
    (tmp_path / "benchmarks.md").write_text("Mine")
    done = pqmcu("bench", *SELECTION, "--resume", "--results", tmp_path)
    assert store.failures() == [] and store.load() == records
    assert "left alone" in done.stderr and (tmp_path / "benchmarks.md").read_text() == "Mine"


def test_an_extra_variant_is_recommended_while_it_exists_and_works(pqmcu, plant, tmp_path):
    def is_recommended():
        return "fastest signing" in pqmcu("report", "--format", "md", "--results", tmp_path).stdout

    selection = plant("")
    flags = "--nohashing", "--resume", "--results", tmp_path
    pqmcu("bench", *selection, *flags)
    assert is_recommended()
    pqmcu("bench", *plant("broken"), *flags, status=1)
    assert not is_recommended()
    pqmcu("bench", *plant(""), *flags)
    assert is_recommended()
    tree = selection[2]
    moved = tree.rename(tmp_path / "moved")
    try:
        assert not is_recommended()
    finally:
        moved.rename(tree)


def test_random_inputs_get_an_interval_and_a_table_of_their_own(pqmcu, doctored):
    folder = doctored()
    done = pqmcu("bench", *SELECTION, "-i", 5, "--nohashing", "--nosize", "--results", folder)
    assert " ± " in done.stdout and "Shares" not in done.stdout and "  code" not in done.stdout
    signs = [r for r in Store(folder, folder).load() if r.operation == "sign"]
    assert {(r.workload, r.cycles.n) for r in signs} == {("random-5", 5), ("representative", 4)}
    assert "## sim-m3 (speed, random-5)" in (folder / "sim-m3.md").read_text()


def test_stack_prints_the_memory_alone(pqmcu, first_run, tmp_path):
    done = pqmcu("stack", *SELECTION, "--results", tmp_path)
    assert f"{first_run[0]['sign']['stack_bytes']:,}" in done.stdout
    assert "Speed" not in done.stdout and "Shares" not in done.stdout


def test_expansion_is_reported_apart_and_survives_resuming(pqmcu, tmp_path):
    words = "bench", "dilithium2", "--variant", "expanded", "--json", "--results", tmp_path
    first = json.loads(pqmcu(*words).stdout)
    assert {r["operation"] for r in first if r["output_bytes"]} == {"expand-sk", "expand-pk"}
    assert "Key expansion on sim-m3" in (tmp_path / "sim-m3.md").read_text()
    resumed = json.loads(pqmcu(*words, "--resume").stdout)
    assert sorted(map(str, resumed)) == sorted(map(str, first))


def test_compare_names_the_functions_behind_a_difference(pqmcu):
    words = "compare", "dilithium2", "barrett-ct", "montgomery-ct"
    done = pqmcu(*words, "--fail-above", "5", status=1)
    assert re.search(r"^keccak +([\d,]+) +\1 +1\.00", done.stdout, re.MULTILINE)
    assert re.search(r"^sign +ring_intt +[\d,]+ +[\d,]+ +\+[\d,]+", done.stdout, re.MULTILINE)
    slower = done.stderr.partition("slower by more than 5%: ")[2].replace(",", " ").split()
    assert {"sign", "ntt"} < set(slower) and "keccak" not in slower


def test_compare_takes_many_variants_in_every_format(pqmcu):
    words = "compare", "dilithium2", "barrett-ct", "montgomery-ct", "barrett-ct", "--format"
    header, *rows = csv.reader(pqmcu(*words, "csv").stdout.splitlines())
    assert header[:5] == ["measure", "unit", "barrett-ct", "montgomery-ct", "montgomery-ct ratio"]
    _, unit, base, other, ratio, same, one = next(row for row in rows if row[0] == "ntt")
    assert (unit, same, one) == ("cycles", base, "1.0")
    assert float(ratio) == round(int(other) / int(base), 4) > 1
    text = pqmcu(*words, "latex", "--label", "tab:mine").stdout
    assert f"ntt & {int(base):,} & {int(other):,} & " in text and r"\label{tab:mine}" in text


def test_compare_with_stored_results_stores_nothing(pqmcu, first_run, doctored):
    words = "compare", "dilithium2", "barrett-ct", "--fail-above", "0", "--results"
    pqmcu(*words, first_run[1].folder)
    folder = doctored()
    before = (folder / "sim-m3.json").read_bytes()
    assert pqmcu(*words, folder, status=1).stderr.endswith("more than 0%: sign\n")
    assert (folder / "sim-m3.json").read_bytes() == before


def test_a_profile_adds_up_to_the_benchmark(pqmcu, first_run, tmp_path):
    file = tmp_path / "flames.json"
    done = pqmcu("profile", *SELECTION, "--operation", "sign", "--json", "--speedscope", file)
    (profile,) = json.loads(done.stdout)
    sign = first_run[0]["sign"]
    assert sum(each["self"] for each in profile["functions"]) == profile["cycles"]
    assert max(each["inclusive"] for each in profile["functions"]) == profile["cycles"]
    assert profile["cycles"] / profile["runs"] == pytest.approx(sign["cycles"]["mean"], abs=5)
    assert profile["deepest"]["bytes"] == pytest.approx(sign["stack_bytes"], abs=16)

    flames = json.loads(file.read_text())
    (sampled,) = flames["profiles"]
    assert sum(sampled["weights"]) == sampled["endValue"] == profile["cycles"]
    leaves = [flames["shared"]["frames"][sample[-1]]["name"] for sample in sampled["samples"]]
    top = profile["functions"][0]
    weights = zip(leaves, sampled["weights"], strict=True)
    assert sum(weight for leaf, weight in weights if leaf == top["name"]) == top["self"]


def test_the_instructions_of_a_function_add_up_to_it(pqmcu):
    done = pqmcu("profile", *SELECTION, "--operation", "ntt", "--function", "ring_ntt")
    text = done.stdout.replace(",", "")
    cycles = re.findall(r"^[0-9a-f]{8} +(\d+) +\d+ +\w", text, re.MULTILINE)
    assert f"\n{sum(map(int, cycles))} simulated cycles in 3 calls" in text
    assert "mls" in text and "smull" not in text


def test_paper_sets_stored_figures_beside_the_published(pqmcu, doctored):
    folder = doctored(cycles=Summary(3_056_500, 1, 1, 1))
    pqmcu("paper", "--stored", "--results", folder)
    page = (folder / "papers.md").read_text()
    assert "| Speed (ASM) | barrett-ct | sign | 6,113,000 | 3,056,500 | 0.50 |" in page
    assert "| Stack (ASM) | stack | sign | 12,723,000 | not measured |" in page
    assert "Left out:" in page and "Not like for like" in page


@pytest.mark.full
def test_paper_measures_all_that_is_missing_or_stale(pqmcu, doctored, tmp_path):
    """The rest comes from the stored results, which `make bench-all` has measured."""
    for name in ("routines", "synthesis"):
        shutil.copytree(ROOT / "results" / name, tmp_path / name)
    (tmp_path / "routines/sim-m3.json").unlink()
    stored = Store.default().load()
    Store(tmp_path, tmp_path).save(r for r in stored if r.variant != "montgomery-vartime")
    done = pqmcu("paper", "--results", doctored(fingerprint="old"), "--format", "md")
    assert "not measured" not in done.stdout and "| 6,113,000 | 1,000 |" not in done.stdout


def test_a_routine_is_timed_again_only_when_it_is_stale(tmp_path):
    lab, counts = Lab(Store(tmp_path, tmp_path)), iter([(1, 1), (2, 2)])
    timed = {"product": routines.Routine("barrett-ct", lambda _: next(counts))}

    def cycles():
        return routines.measure(lab, "sim-m3", timed).cycles("dilithium2", "barrett-ct", "product")

    assert cycles() == cycles() == 1
    lab.routines.save(replace(record, method="older") for record in lab.routines.load())
    assert cycles() == 2


def test_run_prints_any_firmware_up_to_its_end_mark(pqmcu, tmp_path):
    bare, elf = ROOT / "tests/sim/bare", tmp_path / "hello.elf"
    source = (
        '#include "bare.h"\nint main(void) { for (const char *c = "hi\\n#\\nmore\\n"; *c; c++) '
    )
    (tmp_path / "hello.c").write_text(source + "put_byte(*c); }")
    flags = ["-mcpu=cortex-m3", "-mthumb", "-nostartfiles", f"-I{bare}", f"-T{bare / 'bare.ld'}"]
    sources = bare / "bare.c", tmp_path / "hello.c"
    subprocess.run(["arm-none-eabi-gcc", *flags, *sources, "-o", elf], check=True)
    assert pqmcu("run", elf).stdout == "hi\n#\n"


def test_compare_passes_over_a_stored_leak(pqmcu, doctored, record):
    folder = doctored()
    leak = record("barrett-ct", "ct", scheme="dilithium2", status="failed", cycles=None)
    Store(folder, folder).save([leak])
    done = pqmcu("compare", "dilithium2", "barrett-ct", "--results", folder)
    assert re.search(r"^sign +1,000 ", done.stdout, re.MULTILINE)


def test_ct_follows_a_drop_in_that_has_no_reference(pqmcu, tmp_path):
    words = "ct", "masked", "--all", "--extra", ROOT / "tests/link/drop_ins", "--json"
    (verdict,) = json.loads(pqmcu(*words, "--results", tmp_path, status=1).stdout)
    assert verdict["operations"] == ["keygen", "encaps", "decaps"]
    assert "residue" in {finding["kind"] for finding in verdict["findings"]}  # it wipes nothing


def test_a_stored_kernel_that_the_operations_do_not_run_is_dropped(pqmcu, tmp_path, record):
    store = Store(tmp_path, tmp_path)
    store.save([record("tiny", "pointwise"), record("ref", "pointwise")])
    pqmcu("bench", "ml-dsa-44", "--variant", "tiny", "--kernels", "--results", tmp_path)
    assert [each.variant for each in store.load() if each.operation == "pointwise"] == ["ref"]
