"""montgomery_long.h. montgomery-ct and stack run the same instructions on the Cortex-M4."""

from fractions import Fraction

from tests.bounds.claims import Multiplier, Ring

RING = Ring(
    variant="montgomery-vartime",
    probe="armv7m.S",
    tables=("forward_twiddles", "inverse_twiddles"),
    multiplier=Multiplier((-(2**31), 2**31 - 1), (Fraction(-3, 4), Fraction(3, 4)), 1, 2**32),
)
