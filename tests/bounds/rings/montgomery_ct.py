"""montgomery_split.h. Its public functions use the multiplier of montgomery-vartime."""

from fractions import Fraction

from tests.bounds.claims import Multiplier, Ring

RING = Ring(
    variant="montgomery-ct",
    probe="armv7m.S",
    tables=("forward_twiddles", "inverse_twiddles"),
    multiplier=Multiplier(
        (2**23 - 2**31, 2**31 - 2**23), (Fraction(-3, 4), Fraction(3, 4)), 1, 2**32
    ),
    has_public_functions=True,
    b_limit=2**28 - 1,
)
