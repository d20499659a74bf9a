"""Writes the roots of unity, in the forms that the transforms and the products take."""

from collections.abc import Iterable
from itertools import islice

from mupq.families.ml_kem.roots import Q, centred, root
from mupq.generating import publish


def table(name: str, words: Iterable[int]) -> str:
    left = map(str, words)
    lines = (f"    .word {line}\n" for line in iter(lambda: ", ".join(islice(left, 8)), ""))
    return f".macro {name}\n{''.join(lines)}.endm\n"


def multiples(order: Iterable[int]) -> list[int]:
    """As `times` takes them."""
    return [word for m in order for word in ((root(m) << 8) % Q, centred(root(m) << 16))]


if __name__ == "__main__":
    gammas = (sign * (root(m) << 16) % Q for m in range(64, 128) for sign in (1, -1))
    tables = table("zeta_table", multiples(range(1, 128))), table("gamma_table", gammas)
    publish(__file__, {"avr_roots.h": "\n".join(tables)})
