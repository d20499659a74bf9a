"""`fast` and `tiny` keep their simulated cycles and RAM."""

import pytest

OPERATIONS = ("keygen", "encaps", "decaps")
LIMITS = {
    ("sim-m4", 512, "fast"): ((288, 288, 311), 3600),
    ("sim-m4", 768, "fast"): ((454, 473, 504), 4600),
    ("sim-m4", 1024, "fast"): ((715, 735, 773), 5600),
    ("sim-m4", 512, "tiny"): ((295, 344, 371), 1750),
    ("sim-m4", 768, "tiny"): ((474, 580, 615), 1750),
    ("sim-m4", 1024, "tiny"): ((756, 944, 990), 1750),
    ("sim-m3", 512, "fast"): ((309, 316, 353), 3600),
    ("sim-m3", 768, "fast"): ((488, 516, 563), 4600),
    ("sim-m3", 1024, "fast"): ((765, 794, 853), 5600),
    ("sim-m3", 512, "tiny"): ((320, 384, 425), 1750),
    ("sim-m3", 768, "tiny"): ((519, 652, 707), 1750),
    ("sim-m3", 1024, "tiny"): ((826, 1060, 1132), 1750),
    ("sim-m0plus", 512, "fast"): ((552, 563, 624), 3950),
    ("sim-m0plus", 768, "fast"): ((874, 925, 1006), 5250),
    ("sim-m0plus", 1024, "fast"): ((1376, 1432, 1537), 6550),
    ("sim-m0plus", 512, "tiny"): ((660, 777, 836), 1750),
    ("sim-m0plus", 768, "tiny"): ((1066, 1309, 1389), 1750),
    ("sim-m0plus", 1024, "tiny"): ((1703, 2132, 2236), 1750),
    ("sim-avr", 512, "fast"): ((2031, 2087, 2300), 3600),
    ("sim-avr", 768, "fast"): ((3246, 3441, 3730), 4650),
    ("sim-avr", 1024, "fast"): ((5111, 5323, 5687), 5650),
    ("sim-avr", 512, "tiny"): ((2093, 2515, 2756), 2000),
    ("sim-avr-mega", 768, "tiny"): ((3428, 4312, 4640), 2000),
    ("sim-avr", 1024, "tiny"): ((5477, 7033, 7454), 2000),
}
"""Thousands of cycles, and bytes."""
QUICK = {("sim-m4", 768, "fast"), ("sim-m3", 768, "tiny"), ("sim-m0plus", 768, "tiny")}
CASES = [pytest.param(*key, marks=() if key in QUICK else pytest.mark.full) for key in LIMITS]


@pytest.mark.parametrize(("platform", "level", "variant"), CASES)
def test_whole_operations(measured, platform, level, variant):
    records = measured(platform, f"ml-kem-{level}", variant)
    kilocycles, ram = LIMITS[platform, level, variant]
    for operation, limit in zip(OPERATIONS, kilocycles, strict=True):
        record = records[operation]
        assert record.cycles.mean <= 1000 * limit, operation
        assert record.stack_bytes + record.static_bytes <= ram, operation
