"""barrett_long.h"""

from fractions import Fraction

from tests.bounds.claims import Multiplier, Ring

RING = Ring(
    variant="barrett-vartime",
    probe="armv7m.S",
    tables=("forward_twiddles", "inverse_twiddles"),
    multiplier=Multiplier((-(2**31), 2**31 - 1), (Fraction(-1, 4), Fraction(5, 4)), 2),
)
