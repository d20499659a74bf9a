"""Folders that have moved, under the words that users' manifests still have for them."""

MOVED = {
    "dilithium": {
        "ref/ring": "core/ring-montgomery",
        "core/ring-armv7m": "arch/armv7m/transform",
        "barrett-ct/ring": "arch/armv7m/barrett",
        "montgomery-ct/ring": "arch/armv7m/montgomery",
        "montgomery-vartime/ring": "arch/armv7m/montgomery-long",
        "fast/ring": "arch/armv7m/fractions",
        "fast/ring-m3": "arch/armv7m/fractions-m3",
        "fast/ring-m4": "arch/armv7m/fractions-m4",
        "fast/sampling": "arch/armv7m/sampling",
        "fast/matrix": "arch/armv7m/rows",
        "fast/challenge": "arch/armv7m/windows",
        "fast/kernels": "arch/armv7m/rounding",
        "expanded/keys": "arch/armv7m/expanded-keys",
        "fast/avr-ring": "arch/avr/three-bytes",
        "fast/avr-challenge": "arch/avr/rotations",
        "fast/avr-kernels": "arch/avr/rounding",
        "accel-keccak/sampling": "arch/riscv/sampling",
    },
    "falcon": {
        "ref/ring": "core/ring-portable",
    },
    "saber": {
        "ref/product": "core/product-schoolbook",
    },
}
"""By family."""

PQM4_HEADERS = "firmware/drop-in/pqm4"
"""Our stand-in for pqm4's common/."""
PQM4_SYSTEM = "firmware/drop-in/system"
"""What ties a drop-in to the server, whichever common/ it has."""


def present(family: str, word: str) -> str:
    return PQM4_HEADERS if word == "common/pqm4" else MOVED.get(family, {}).get(word, word)


def former(family: str, word: str) -> str:
    return next((old for old, new in MOVED.get(family, {}).items() if new == word), word)
