"""Both NEON variants as a user runs them, and the instruction counts that `neon` must keep."""

import subprocess
from random import Random

import pytest

from mupq.families.dilithium import ablations, model, samples
from mupq.families.dilithium.parameters import PARAMETERS, N, Q
from tests.host.test_every_variant import file_flags, passed_checks, statuses
from tests.matrix import covering
from tests.neon.linking import PROBES

PLATFORM = "sim-aarch64"
QUICK = [("ml-dsa-44", "neon")]
IMAGES = pytest.mark.parametrize(
    ("scheme", "variant", "quick"),
    [(*each, True) for each in QUICK]
    + [
        pytest.param(scheme, variant, False, marks=pytest.mark.full)
        for _, scheme, variant in covering(PLATFORM)
        if variant.startswith("neon")
    ],
)


@IMAGES
def test_checks(pqmcu, scheme, variant, quick):
    flags = [] if quick or variant != "neon" else ["--thorough"]
    assert "known-answer" in passed_checks(pqmcu, PLATFORM, scheme, variant, *flags)


@IMAGES
def test_vectors(pqmcu, vectors, scheme, variant, quick):
    flags = [*file_flags(vectors, scheme), "--sample", 3 if quick else 20]
    found = statuses(pqmcu, "vectors", PLATFORM, scheme, "--variant", variant, *flags)
    assert found == {"ok"}


@pytest.mark.full
@pytest.mark.parametrize("flags", [["-o", "size"], ["-o", "debug"], ["--lto"]], ids=" ".join)
def test_other_builds(pqmcu, flags):
    assert "known-answer" in passed_checks(pqmcu, PLATFORM, "ml-dsa-44", "neon", *flags)


@pytest.mark.full
@pytest.mark.parametrize("variant", ["neon", "neon-interleaved"])
def test_an_export_signs_by_itself(pqmcu, open_api, tmp_path, variant):
    folder, program = tmp_path / "export", tmp_path / "program"
    pqmcu("export", "-p", PLATFORM, "ml-dsa-44", variant, folder)
    sources = [PROBES / "exported.c", *folder.glob("*.[cS]")]
    command = ["aarch64-linux-gnu-gcc", "-O1", "-static-pie", f"-I{folder}", *sources]
    subprocess.run([*command, "-o", program], check=True)
    reference = open_api("host", "ml-dsa-44", "ref")
    expected = reference.sign_attached(reference.keygen(bytes(32)).value[1], b"hi").value
    assert subprocess.check_output(["qemu-aarch64", program], timeout=60) == expected


def test_fewer_instructions_than_the_public_neon_code(measured):
    """The transforms of mldsa-native, and PQClean's operations."""
    whole = measured(PLATFORM, "ml-dsa-44", "neon")
    assert whole["keygen"].instructions.max <= 448_508
    assert whole["verify"].instructions.max <= 447_102
    kernels = measured(PLATFORM, "ml-dsa-44", "neon", kernels=True)
    assert kernels["ntt"].instructions.max <= 1_974
    assert kernels["intt"].instructions.max <= 2_086


@pytest.mark.parametrize(
    "scheme",
    ["ml-dsa-44", *(pytest.param(s, marks=pytest.mark.full) for s in ("ml-dsa-65", "ml-dsa-87"))],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_challenge_products_with_every_term_at_its_largest(open_api, scheme, sign):
    """They are summed in lanes of 8 and 16 bits."""
    p, api = PARAMETERS[scheme], open_api(PLATFORM, scheme, "neon")
    reference = open_api("host", scheme, "ref")
    sk, commitment = api.kernel_input("cs", Random(0))

    def key(small, wide):
        fields = model.pack([2**12 - x for x in wide] * p.k, model.D)
        head = samples.with_small(p, sk, [p.eta - x for x in small] * (p.k + p.l))
        return head[: -len(fields)] + fields

    one = [1] + [0] * (N - 1)
    c = [model.centred(x, Q) for x in reference.kernel("cs", (key(one, one), commitment)).value[:N]]
    aligned = [sign * x for x in reversed(c)]  # so every term of the last coefficient has that sign
    inputs = (
        key([p.eta * x for x in aligned], [max(2**12 * x, 1 - 2**12) for x in aligned]),
        commitment,
    )
    for kernel, least in (("cs", p.beta), ("ct0", p.tau * (2**12 - 1))):
        product = api.kernel(kernel, inputs).value
        assert product == reference.kernel(kernel, inputs).value
        assert sign * model.centred(product[N - 1], Q) >= least


def test_every_stage_of_the_ablation_multiplies(open_api):
    api = open_api(PLATFORM, "ml-dsa-44", "neon-interleaved")
    inputs = api.kernel_input("intt", Random(0))
    expected = open_api("host", "ml-dsa-44", "ref").kernel("intt", inputs).value
    results = [ablations.run(api.device, stage, "ntt", inputs) for stage in ablations.STAGES]
    assert all(result.value == expected for result in results)
    layered, merged, held, _ = (result.cost.instructions for result in results)
    assert layered > merged > held
