"""Writes the constants of transform.S and products.S, each pass's in the order of their use."""

from collections.abc import Iterable

from mupq.families.ml_kem.roots import ZETA, Q, centred, root
from mupq.generating import publish


def subtree(m: int) -> list[int]:
    """The twiddles of block m of the transform, of its halves, and of its quarters."""
    return [root((m << depth) + n) for depth in range(3) for n in range(1 << depth)]


def inverse_root(j: int, half: int) -> int:
    """The twiddle of butterfly j in the inverse's layer that joins blocks of `half` pairs."""
    return pow(ZETA, -128 * j // half, Q)


def inverse_layers(j: int, half: int) -> list[int]:
    """The twiddles of that layer and the next two, for the eight pairs j + n * half."""
    layers = ((0,), (0, 1), (0, 2, 1, 3))
    return [inverse_root(j + n * half, len(layer) * half) for layer in layers for n in layer]


def untwist(column: int) -> list[int]:
    """What turns a column of the cyclic inverse into the result."""
    return [pow(128 * ZETA**n, -1, Q) for n in range(column, 128, 16)]


def fractions(name: str, rows: Iterable[list[int]]) -> str:
    """A macro that lays down each z as round(2^32 z / q)."""
    words = [[f"{((z << 32) + Q // 2) // Q:#010x}" for z in row] for row in rows]
    lines = (
        f"    .word {', '.join(row[n : n + 8])}" for row in words for n in range(0, len(row), 8)
    )
    return "\n".join([f".macro {name}", *lines, ".endm"])


if __name__ == "__main__":
    forward = ([root(m), *subtree(2 * m + 1), *subtree(2 * m)] for m in range(8, 16))
    blocks = inverse_layers(0, 1) + [inverse_root(j, 8) for j in range(8)]
    columns = (inverse_layers(column, 16) + untwist(column) for column in range(16))
    moduli = (", ".join(f"{centred(root(m + n)):5}" for n in range(8)) for m in range(64, 128, 8))
    macros = [
        fractions("forward_twiddles", [subtree(1), *forward]),
        fractions("inverse_twiddles", [blocks, *columns]),
        "\n".join([".macro gammas", *(f"    .hword {row}" for row in moduli), ".endm"]),
    ]
    publish(__file__, {"twiddles.h": "\n\n".join(macros)})
