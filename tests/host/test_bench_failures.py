"""Whatever goes wrong, the cause is named and no wrong figure is stored."""

import json
import subprocess
from dataclasses import replace

import pytest

from mupq.base.paths import ROOT
from mupq.families.dilithium.expanded import Expanded
from mupq.measure.bench import Bench
from mupq.measure.target import Target
from mupq.measure.trials import Plan
from mupq.results.store import Store

# Only key generation calls this function, so signing and verification stay right.
OVERRIDE = """
void round_add_small(poly *t, const uint8_t s2[SMALL_BYTES]) {
    (void)t;
    (void)s2;
    %s
}
"""
RECURSION = """
static volatile int go_on = 1;
static __attribute__((noinline)) int descend(int n) {
    volatile int room[64];
    room[0] = room[1] = n; /* an initialiser may call memset, and overflow there */
    return go_on ? descend(room[1]) + room[0] : 0;
}
"""


@pytest.fixture
def bench(pqmcu, plant, tmp_path):
    def run(source, status, *flags):
        words = "bench", *plant(source), "--json", "--nohashing", "--results", tmp_path, *flags
        done = pqmcu(*words, status=status, PQMCU_WATCHDOG=30_000_000)
        return {each["operation"]: each for each in json.loads(done.stdout)}, done.stderr

    return run


def stored(folder):
    return {record.operation: record for record in Store(folder, folder).load()}


def test_a_compile_error_shows_the_compilers_words_and_runs_no_old_image(bench, tmp_path):
    bench("", 0)
    before = (tmp_path / "sim-m3.json").read_bytes()
    records, errors = bench("int broken(void) { return no_such_name; }", 1, "--resume")
    assert "planted.c:3" in errors and "'no_such_name' undeclared" in errors
    assert [(r["status"], r["cycles"]) for r in records.values()] == [("failed", None)] * 3
    assert (tmp_path / "sim-m3.json").read_bytes() == before


def test_a_wrong_output_is_never_stored(bench, tmp_path):
    records, errors = bench(OVERRIDE % "", 1)
    assert "keygen of seed 0 differs from ref on host: output 1 of 2: byte 32" in errors
    assert (records["keygen"]["status"], records["keygen"]["cycles"]) == ("failed", None)
    assert stored(tmp_path).keys() == {"sign", "verify"}


@pytest.mark.parametrize(
    ("source", "cause", "function"),
    [
        (OVERRIDE % "*(volatile int *)0x70000000 = 1;", "fault", "round_add_small"),
        (RECURSION + OVERRIDE % "t->c[0] = descend(0);", "stack overflow", "descend"),
        (OVERRIDE % "for (;;) {}", "watchdog", "round_add_small"),
    ],
    ids=["hard fault", "stack overflow", "endless loop"],
)
def test_a_crash_is_reported_with_its_function(bench, tmp_path, source, cause, function):
    records, errors = bench(source, 1)
    assert cause in errors.lower() and function in errors
    assert records["keygen"]["status"] == "failed"
    assert stored(tmp_path).keys() == {"sign", "verify"}


@pytest.mark.parametrize("storage", ["", "static"], ids=["stack", "static"])
def test_a_variant_too_big_does_not_fit_and_says_what_it_needs(bench, tmp_path, storage):
    body = f"{storage} volatile char big[200000]; big[0] = 1; t->c[0] = big[0];"
    records, errors = bench(OVERRIDE % body, 0)
    keygen = records["keygen"]
    assert (keygen["status"], keygen["cycles"]) == ("does-not-fit", None)
    assert 200_000 < keygen["needed_bytes"] < 220_000
    assert f"needs {keygen['needed_bytes']:,} bytes of RAM" in errors
    assert stored(tmp_path)["keygen"].needed_bytes == keygen["needed_bytes"]
    assert "does not fit" in (tmp_path / "sim-m3.md").read_text()


def test_the_expansion_of_a_key_that_then_fails_is_not_stored(monkeypatch, tmp_path):
    verify = Expanded.verify
    monkeypatch.setattr(Expanded, "verify", lambda *inputs: replace(verify(*inputs), value=False))
    plan = Plan(kernels=True, iterations=1, hashing=False)
    Bench(plan, Store(tmp_path, tmp_path)).measure(Target.named("sim-m3", "dilithium2", "expanded"))
    assert stored(tmp_path).keys() & {"expand-sk", "expand-pk", "verify"} == {"expand-sk"}


def test_a_wrong_kernel_is_named_with_its_input_and_coefficient(pqmcu, plant):
    source = """
    #include "matrix.h"
    void vector_set(ntt_poly *v, unsigned j, const poly *in) {
        ring_ntt(&v[j], in);
        v[j].p.c[7]++;
    }
    """
    done = pqmcu("test", *plant(source), "--check", "kernels", status=1)
    assert "kernel matvec on input 0: coefficient 0 is " in done.stdout


def test_make_clean_keeps_results():
    done = subprocess.run(
        ["make", "--dry-run", "--silent", "clean", "BUILD_DIR=build"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.stdout == "rm -rf 'build'\n"
