"""Write the twiddle tables of the two portable rings."""

from collections.abc import Iterable

from common.generating import publish
from crypto_sign.dilithium.core.roots import N, Q, barrett_pair, centred, root

R = 2**32


def table(entries: Iterable[str], per_line: int) -> str:
    items = list(entries)
    lines = (", ".join(items[at : at + per_line]) for at in range(0, N, per_line))
    body = "".join(f"    {line},\n" for line in lines)
    return f'#include "multiply.h"\n\nconst IN_FLASH twiddle twiddles[N] = {{\n{body}}};\n'


def constants(product_factor: int) -> list[int]:
    """The scale of the inverse transform, then the roots."""
    return [pow(N * product_factor, -1, Q), *map(root, range(1, N))]


def montgomery(w: int) -> str:
    return str(centred(w * R))


def barrett(w: int) -> str:
    return "{{{}, {}}}".format(*barrett_pair(w))


if __name__ == "__main__":
    publish(
        __file__,
        {
            "../../ref/ring/twiddles.c": table(map(montgomery, constants(pow(R, -1, Q))), 8),
            "../../stack-barrett/ring/twiddles.c": table(map(barrett, constants(1)), 3),
        },
    )
