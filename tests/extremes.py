"""The ends of the ranges of ML-DSA's rings, and the NTT by its definition."""

import numpy as np

from mupq.prove.dilithium_rings import EXPONENTS, POWERS, N, Q

MATRIX = np.array([[POWERS[e * j % (2 * N)] for j in range(N)] for e in EXPONENTS])
ZERO = np.zeros(N, dtype=np.int64)


def ntt(x):
    return MATRIX @ (x % Q) % Q


def corners(low, high):
    """All low, all high, the square waves that make one layer's sums and differences largest,
    random mixes of both ends, and one random input."""
    random = np.random.default_rng(1)
    choices = [ZERO, *(np.arange(N) >> bit & 1 for bit in range(8)), *random.integers(0, 2, (8, N))]
    ends = [np.where(choice == end, high, low) for choice in choices for end in (0, 1)]
    return [*ends, random.integers(low, high + 1, N)]
