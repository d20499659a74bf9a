"""The low-RAM variants stay within the published figures that they are measured against."""

import pytest

OPERATIONS = ("keygen", "sign", "verify")

# Thousands of cycles, then bytes of stack and static data.
# Table 9, Stack (ASM), of "Barrett Multiplication for Dilithium on Embedded Devices".
PAPER = {
    "dilithium2": ((2007, 12723, 1953), (7692, 9052, 9748)),
    "dilithium3": ((3270, 18554, 3058), (9740, 11092, 10764)),
    "dilithium5": ((5473, 27553, 5221), (11788, 13140, 13068)),
}
# pqm4's m4fstack, signing with as many attempts as our workload.
M4FSTACK = {
    "ml-dsa-44": ((1720, 11181, 2952), (4408, 5080, 2712)),
    "ml-dsa-65": ((3253, 22482, 5213), (4408, 6616, 2712)),
    "ml-dsa-87": ((5514, 30244, 9001), (4408, 8144, 2712)),
}


def schemes(table):
    lowest, *others = table
    return [lowest, *(pytest.param(scheme, marks=pytest.mark.full) for scheme in others)]


def assert_within(records, budget, share=1.0):
    for operation, kilocycles, ram in zip(OPERATIONS, *budget, strict=True):
        record = records[operation]
        assert record.stack_bytes + record.static_bytes <= ram, operation
        assert share is None or record.cycles.mean <= share * 1000 * kilocycles, operation


@pytest.mark.parametrize("scheme", schemes(PAPER))
def test_stack_is_within_the_paper(measured, scheme):
    assert_within(measured("sim-m3", scheme, "stack"), PAPER[scheme])


@pytest.mark.parametrize("scheme", schemes(M4FSTACK))
@pytest.mark.parametrize(("platform", "share"), [("sim-m4", 0.9), ("sim-m3", None)])
def test_tiny_is_within_m4fstack(measured, platform, share, scheme):
    assert_within(measured(platform, scheme, "tiny"), M4FSTACK[scheme], share)
