"""Writes the roots of unity in the order that the passes of transform_armv6m.S meet them."""

from collections.abc import Callable
from textwrap import wrap

from mupq.families.ml_kem.roots import root
from mupq.generating import publish


def inverse_root(m: int) -> int:
    """Minus the inverse of root(m): the root of the block that mirrors m in its layer."""
    first = 1 << (m.bit_length() - 1)
    return root(3 * first - 1 - m)


def two_layers(blocks: int, twiddle: Callable[[int], int]) -> list[int]:
    """For each block, its own twiddle and those of its halves."""
    return [twiddle(n) for m in range(blocks, 2 * blocks) for n in (m, 2 * m, 2 * m + 1)]


def macro(name: str, roots: list[int]) -> str:
    rows = wrap(", ".join(map(str, roots)), 72)
    lines = (f"    fractions \\scale, {row.rstrip(',')}\n" for row in rows)
    return f".macro {name} scale=1\n{''.join(lines)}.endm\n"


if __name__ == "__main__":
    tables = {
        "forward_roots": [w for blocks in (2, 8, 32) for w in two_layers(blocks, root)],
        "inverse_roots": [w for blocks in (32, 8, 2) for w in two_layers(blocks, inverse_root)],
        "last_roots": [root(m) for m in range(64, 128)],
    }
    text = "\n".join(macro(name, roots) for name, roots in tables.items())
    publish(__file__, {"plantard_roots.h": f"#define FIRST_ROOT {root(1)}\n\n{text}"})
