"""The constants of ML-KEM's NTT, for the generators of its tables."""

Q = 3329
N = 256
ZETA = 17  # the 256th root of unity of FIPS 203


def centred(x: int) -> int:
    """The representative of x modulo q nearest to zero."""
    return (x + Q // 2) % Q - Q // 2


def root(m: int) -> int:
    """The twiddle factor of block m of the transform, counted from 1: zeta^BitRev7(m)."""
    return pow(ZETA, int(f"{m:07b}"[::-1], 2), Q)
