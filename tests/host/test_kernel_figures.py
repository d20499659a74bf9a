"""A kernel's figure is of code that the operations run, and a wrong kernel is the one named."""

from dataclasses import replace

import pytest

from mupq import catalog
from mupq.build import Options
from mupq.device.profile import Profile
from mupq.families.dilithium.api import KERNEL_FUNCTIONS
from mupq.families.dilithium.parameters import PARAMETERS
from mupq.measure.bench import Bench
from mupq.measure.checking import run_checks
from mupq.measure.target import Target
from mupq.measure.trials import Oracle, Plan
from mupq.results.store import Store
from mupq.suite import kernels
from tests.matrix import distinct

STEPS = "ntt intt pointwise ntt-public intt-public pointwise-public"


@pytest.mark.parametrize(
    ("platform", "variant", "lto", "idle"),
    [
        ("sim-m3", "barrett-ct", False, "matvec-public"),
        ("sim-m3", "expanded", False, ""),
        ("sim-m3", "tiny", False, "pointwise pointwise-public matvec matvec-public"),
        pytest.param("sim-m3", "barrett-ct", True, "matvec-public", marks=pytest.mark.full),
        ("sim-riscv", "accel", False, f"{STEPS} matvec-public"),
    ],
)
def test_idle_code_gets_no_figure(platform, variant, lto, idle):
    target = Target.named(platform, "dilithium2", variant, Options(lto=lto))
    records = Bench(Plan(operations=False, kernels=True, iterations=1)).measure(target)
    timed = {record.operation for record in records if record.cycles}
    assert KERNEL_FUNCTIONS.keys() - timed == set(idle.split())


def simulated():
    """The portable variants link alike everywhere, and are slow on the last three platforms."""
    for each in distinct("sim-m3", "sim-m4", "sim-aarch64", "sim-avr-xmem", "sim-riscv"):
        if each[1] == "ml-dsa-44" and (each[2] != "ref" or each[0] == "sim-m3"):
            yield each


@pytest.mark.full
@pytest.mark.parametrize("image", list(simulated()), ids="-".join)
def test_what_the_linker_keeps_is_what_the_operations_run(image):
    target = Target.named(*image)
    trials = Oracle(Plan(iterations=1)).trials(target)
    with target.open(profile=True) as api:
        costs = [trial.run(api).cost for each in trials.values() for trial in each]
        run = Profile.of(costs, target.image.prefix).inclusive().keys()
        expected = {name for name in api.kernels if run >= set(KERNEL_FUNCTIONS[name])}
        assert kernels.in_use(target.image, KERNEL_FUNCTIONS) & set(api.kernels) == expected


def test_stored_kernels_are_in_the_stored_profiles():
    records = Store.default().load("sim-riscv") + Store.default().load("sim-m3")
    run = {}
    for r in (r for r in records if r.functions and r.scheme in PARAMETERS):
        run.setdefault((r.platform, r.scheme, r.variant), set()).update(r.functions)
    profiled = [r for r in records if (r.platform, r.scheme, r.variant) in run]
    timed = [r for r in profiled if r.operation in KERNEL_FUNCTIONS]
    assert timed
    for r in timed:
        assert run[r.platform, r.scheme, r.variant] >= set(KERNEL_FUNCTIONS[r.operation]), r.key


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    """With the variant `spoilt`, which is `ref` and the file spoilt.c."""
    tree = tmp_path_factory.mktemp("tree")
    folder = tree / "crypto_sign/dilithium/spoilt"
    folder.mkdir(parents=True)
    (folder / "variant.mk").write_text("cores = m3\nkernels = spoilt\n")
    return tree


# The public functions are REPLACEABLE, so each can be spoilt alone.
SPOILT = {
    "ntt": "(ntt_poly *out, const poly *in) { ring_ntt(out, in); out->p.c[7] += %d; }",
    "multiply": """(coeff *a, const ntt_poly *b, unsigned first, unsigned count) {
        const int large = a[0] > 1;
        ring_multiply(a, b, first, count);
        a[3] += %s;
        (void)large;
    }""",
    "intt": "(poly *p) { ring_intt(p); p->c[7] += %d; }",
    "dot": """(poly *out, const poly *a, const ntt_poly *b, unsigned count) {
        ring_dot(out, a, b, count);
        out->c[7] += %d;
    }""",
}


@pytest.mark.parametrize(
    ("function", "error", "blamed"),
    [
        ("ntt", 1, "ntt-public"),
        ("multiply", 1, "pointwise-public"),
        ("multiply", "large", "pointwise-public"),
        ("intt", 1, "intt-public"),
        ("dot", 1, "ring_dot_public"),
    ],
)
def test_the_wrong_kernel_is_named_and_none_that_feeds_it(tree, function, error, blamed):
    folder = tree / "crypto_sign/dilithium/spoilt"
    source = f'#include "ring.h"\nvoid ring_{function}_public{SPOILT[function] % error}\n'
    (folder / "spoilt.c").write_text(source)
    target = Target.named("sim-m3", "dilithium2", "ref", Options("size"))
    target = replace(target, implementation=catalog.load([tree]).find("dilithium2", "spoilt"))
    [outcome] = run_checks(target, only=["kernels"])
    assert outcome.status == "failed"
    assert outcome.detail.startswith(f"kernel {blamed} on input 0: coefficient")
