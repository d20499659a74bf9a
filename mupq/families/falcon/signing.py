"""Valid signatures with no secret key: choose s1 and s2, and solve s1 + s2 h = c for the key h.

Such a key is good for this one signature, which is all that a verifier's test needs.
"""

import hashlib
import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

from mupq.families.falcon import ring
from mupq.families.falcon.api import Q
from mupq.families.falcon.parameters import (
    ATTACHED_HEADER,
    DETACHED_HEADER,
    KEY_BITS,
    KEY_HEADER,
    NONCE_BYTES,
    Parameters,
)
from mupq.suite.inputs import MESSAGE_BYTES

Poly = list[int]


def norm(*polys: Sequence[int]) -> int:
    """The squared length."""
    return sum(x * x for poly in polys for x in poly)


def pack(bits: Iterable[str]) -> bytes:
    """Strings of 0 and 1, highest bit first, and then zeros up to a whole byte."""
    text = "".join(bits)
    text += "0" * (-len(text) % 8)
    return int(text, 2).to_bytes(len(text) // 8, "big")


def code(x: int) -> str:
    """A coefficient of s2: its sign, its seven low bits, and the rest in unary (Algorithm 17)."""
    return f"{int(x < 0)}{abs(x) % 128:07b}{'0' * (abs(x) // 128)}1"


def hash_to_point(data: bytes, n: int) -> Poly:
    """Algorithm 3. Of 2 n candidates, n / 8 are rejected on average."""
    candidates = struct.unpack(f">{2 * n}H", hashlib.shake_256(data).digest(4 * n))
    return [x % Q for x in candidates if x < 5 * Q][:n]


@dataclass(frozen=True)
class Signed:
    """A message with its signature and key, each in parts that a test can change."""

    p: Parameters
    message: bytes
    nonce: bytes
    h: Poly
    codes: list[str]

    @property
    def pk(self) -> bytes:
        return bytes([KEY_HEADER + self.p.log_n]) + pack(f"{x:0{KEY_BITS}b}" for x in self.h)

    @property
    def compressed(self) -> bytes:
        return bytes([DETACHED_HEADER + self.p.log_n]) + self.nonce + pack(self.codes)

    @property
    def padded(self) -> bytes:
        return self.compressed.ljust(self.p.padded_bytes, b"\0")

    @property
    def signature(self) -> bytes:
        return self.padded if self.p.padded else self.compressed

    @property
    def attached(self) -> bytes:
        """The signed message of the parameter set's NIST vectors."""
        if self.p.padded:
            return self.padded + self.message
        tail = bytes([ATTACHED_HEADER + self.p.log_n]) + pack(self.codes)
        return len(tail).to_bytes(2, "big") + self.nonce + self.message + tail


def gaussian(p: Parameters, random: Random, scale: float = 1) -> Poly:
    return [round(random.normalvariate(0, p.sigma * scale)) for _ in range(p.n)]


def solve(
    p: Parameters,
    random: Random,
    draw: Callable[[], tuple[Poly, Poly]],
    message: bytes | None = None,
) -> Signed:
    """Signs with the first (s1, s2) from `draw` whose s2 has an inverse, however long they are."""
    message = random.randbytes(MESSAGE_BYTES) if message is None else message
    nonce = random.randbytes(NONCE_BYTES)
    c = hash_to_point(nonce + message, p.n)
    while True:
        s1, s2 = draw()
        if all(ring.values(s2)):
            h = ring.divide([x - y for x, y in zip(c, s1, strict=True)], s2)
            return Signed(p, message, nonce, h, [*map(code, s2)])


def typical(p: Parameters, random: Random, message: bytes | None = None) -> Signed:
    """Distributed as a real signer's, and short enough to be padded with at least two bytes."""

    def draw() -> tuple[Poly, Poly]:
        while True:
            s1, s2 = gaussian(p, random), gaussian(p, random)
            size = 1 + NONCE_BYTES + len(pack(map(code, s2)))
            if norm(s1, s2) <= p.norm_bound and size <= p.padded_bytes - 2:
                return s1, s2

    return solve(p, random, draw, message)
