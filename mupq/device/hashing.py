"""The cycles that a call spent hashing: in the functions that are named so, and their callees."""

import re
from functools import cache

from mupq.build import Image, symbols
from mupq.device.runner import Window

OUR_NAMES = ("keccak", "shake")
_WORDS = re.compile(
    r"(?:^|_)(keccak|c?shake(?![a-z])|sha(?:2|384|3|512)|aes(?![a-z])|hashblocks)", re.IGNORECASE
)


def cycles(profile: tuple[Window, ...], prefix: str, drop_in: str = "") -> int:
    """`drop_in` is the scheme of one. SHA-2 and AES then count too, as they do in pqm4."""

    def hashes(name: str) -> bool:
        name = name.removeprefix(prefix)
        return bool(_words(name, drop_in)) if drop_in else name.startswith(OUR_NAMES)

    stacks = (stack for window in profile for stack in window["stacks"])
    return sum(stack["self"] for stack in stacks if any(map(hashes, stack["path"])))


def cycles_of(profile: tuple[Window, ...], image: Image) -> int:
    implementation = image.implementation
    return cycles(profile, image.prefix, implementation.scheme * implementation.variant.is_drop_in)


def timers_see_all(image: Image) -> bool:
    """On a board, timers stand around our Keccak alone. A drop-in may hash elsewhere too."""
    if not image.implementation.variant.is_drop_in:
        return True
    names = {each.name for each in symbols.table(image.footprint) if symbols.is_function(each)}
    ours = {name for name in names if name.startswith(image.prefix)}
    words = {word for name in names - ours for word in _words(name, image.implementation.scheme)}
    # The sponges' names are those of firmware/drop-in/pqm4, which calls our Keccak.
    return f"{image.prefix}keccak_permute" in ours and words <= {"shake", "cshake", "sha3"}


@cache
def _words(name: str, scheme: str) -> frozenset[str]:
    """A word of the scheme's own name may be in a prefix of all its functions, so it counts only at
    the start."""
    found = ((match[1].lower(), match.start()) for match in _WORDS.finditer(name))
    return frozenset(word for word, at in found if at == 0 or word not in scheme.lower())
