"""Writes the roots of unity, in the forms that the transforms and the products take."""

from collections.abc import Iterable
from itertools import islice

from mupq.families.ml_kem.roots import Q, centred, root
from mupq.generating import publish


def table(name: str, words: Iterable[int]) -> str:
    left = map(str, words)
    lines = (f"    .word {line}\n" for line in iter(lambda: ", ".join(islice(left, 8)), ""))
    return f".macro {name}\n{''.join(lines)}.endm\n"


def multiples(constants: Iterable[int]) -> list[int]:
    """As `times` takes them."""
    return [word for c in constants for word in ((c << 8) % Q, centred(c << 16))]


def forward() -> list[int]:
    blocks = (m for first in (2, 8, 32) for m in range(first, 2 * first))
    return [root(1), *(root(each) for m in blocks for each in (m, 2 * m, 2 * m + 1))]


def inverse() -> list[int]:
    """Each layer takes the roots of the forward one from the other end."""
    blocks = (m for first in (32, 8, 2) for m in reversed(range(first, 2 * first)))
    roots = (root(each) for m in blocks for each in (m, 2 * m + 1, 2 * m))
    scale = pow(128, -1, Q)
    return [*roots, scale, scale * root(1)]


if __name__ == "__main__":
    gammas = (sign * (root(m) << 16) % Q for m in range(64, 128) for sign in (1, -1))
    tables = (
        table("forward_table", multiples(forward())),
        table("inverse_table", multiples(inverse())),
        table("radix_table", multiples([2**16])),
        table("gamma_table", gammas),
    )
    publish(__file__, {"avr_roots.h": "\n".join(tables)})
