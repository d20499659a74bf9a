"""barrett_split.h. Its public functions use the multiplier of barrett-vartime."""

from fractions import Fraction

from tests.bounds.claims import Multiplier, Ring

RING = Ring(
    variant="barrett-ct",
    probe="armv7m.S",
    tables=("forward_twiddles", "inverse_twiddles"),
    multiplier=Multiplier((-(2**31), 2**31 - 1), (Fraction(-1, 4), Fraction(13, 4)), 2),
    has_public_functions=True,
    b_limit=2**28 - 1,
)
