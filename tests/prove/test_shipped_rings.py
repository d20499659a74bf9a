"""Every Arm ring that ships keeps its claims, and no kernel of theirs is without one."""

from fnmatch import fnmatchcase

import pytest

from mupq import catalog
from mupq.measure.target import Target
from mupq.prove import check
from tests.prove.patching import shipped

RINGS = "ring_*", "row_add_products", "matrix_accumulate*", "band_*"
FIRST = {"dilithium": "ml-dsa-44", "ml-kem": "ml-kem-768"}
LONGEST = {"dilithium": "ml-dsa-87", "ml-kem": "ml-kem-1024"}


def images():
    """Each ring once for each core. Those that sum whole rows also run with the longest."""
    seen = set()
    for variant in catalog.load().variants:
        family = variant.family.name
        for core in ("m0plus", "m3", "m4") if family in FIRST and not variant.is_drop_in else ():
            code = core, family, *(variant.value(seam, core) for seam in ("ring", "flow"))
            if variant.supports(core) and code not in seen:
                seen.add(code)
                yield core, FIRST[family], variant.name
                if variant.name == "fast":
                    yield core, LONGEST[family], variant.name


@pytest.mark.full
@pytest.mark.parametrize("image", list(images()), ids="-".join)
def test_the_ring_is_proved(image):
    core, scheme, variant = image
    verdict = check.check(Target.named(f"sim-{core}", scheme, variant), RINGS)
    assert [each for each in verdict.findings if each.verdict != "proved"] == []
    assert {"ring_ntt", "ring_intt"} < {each.kernel for each in verdict.findings}


@pytest.mark.parametrize(
    "image", [("m4", "ml-dsa-44", "fast"), ("m4", "ml-kem-768", "fast")], ids=str
)
def test_no_function_of_a_ring_passes_as_glue(image):
    _, glue, unclaimed = check.survey(shipped(*image)[1])
    assert not [name for name in glue + unclaimed if any(fnmatchcase(name, x) for x in RINGS)]
