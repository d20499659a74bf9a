"""Every Arm ring that ships keeps its claims, and no kernel of theirs is without one."""

from fnmatch import fnmatchcase

import pytest

from mupq import catalog
from mupq.prove import check
from tests.prove.patching import instructions, shipped

RINGS = "ring_*", "row_add_products", "matrix_accumulate*", "band_*"
FIRST = {"dilithium": "ml-dsa-44", "ml-kem": "ml-kem-768"}
LONGEST = {"dilithium": "ml-dsa-87", "ml-kem": "ml-kem-1024"}
WITH_LIBRARY_CALLS = "m0plus", "dilithium", "core/ring-portable core/ring-montgomery"


def images():
    """Each ring once for each core. Those that sum whole rows also run with the longest."""
    seen = set()
    for variant in catalog.load().variants:
        family = variant.family.name
        for core in ("m0plus", "m3", "m4") if family in FIRST and not variant.is_drop_in else ():
            ring = variant.value("ring", core).replace("./", f"{variant.name}/")
            is_c = "portable" in ring  # on the M4 it compiles much as on the M3
            code = "m3" if is_c and core == "m4" else core, family, ring
            if variant.supports(core) and code not in seen and code != WITH_LIBRARY_CALLS:
                seen.add(code)
                yield core, FIRST[family], variant.name
                if variant.name == "fast":
                    yield core, LONGEST[family], variant.name


def of_a_ring(name):
    return any(fnmatchcase(name, pattern) for pattern in RINGS)


@pytest.fixture(scope="module")
def done():
    """Many images share a kernel, which is then proved in only one of them."""
    return set()


@pytest.mark.full
@pytest.mark.parametrize("image", list(images()), ids="-".join)
def test_the_ring_is_proved(image, done):
    _, program, claims = shipped(*image)
    assert not [*filter(of_a_ring, check.survey(program)[2])]
    assert {"ring_ntt", "ring_intt"} < {claim.kernel for claim in claims}
    failed = []
    for claim in (claim for claim in claims if of_a_ring(claim.kernel)):
        mnemonics = (text.split()[0] for _, text in instructions(program, claim.kernel))
        shape = claim.says, program.functions["ring_ntt"], *mnemonics
        if shape not in done and (finding := check.attempt(program, claim)).verdict != "proved":
            failed.append(finding)
        done.add(shape)
    assert failed == []


def test_no_function_of_a_ring_passes_as_glue():
    _, glue, unclaimed = check.survey(shipped("m4", "ml-kem-768", "fast")[1])
    assert "keypair" in glue and not [*filter(of_a_ring, glue + unclaimed)]


@pytest.mark.full
def test_a_branch_on_the_data_is_not_proved_and_is_named():
    _, program, claims = shipped("m0plus", "ml-dsa-44", "ref")
    finding = check.attempt(program, next(c for c in claims if c.kernel == "ring_intt"))
    assert (finding.verdict, finding.reason) == ("not proved", "branches on the data")
    assert "mul" in finding.place.function
