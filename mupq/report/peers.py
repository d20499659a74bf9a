"""The figures of other people's code, from peers.toml."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

MOST = "most"
"""In place of an operation: the RAM of the one that needs most."""


class Peer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    platform: str
    """Ours that it is to be compared with."""
    source: str
    figures: Literal["measured", "quoted"]
    method: str
    commit: str = ""
    ours: tuple[str, ...] = ()
    """The variants that docs/fast.md sets beside its cycles."""
    aside: bool = False
    """The same code is here with its own Keccak, and the headline figures take that."""
    kilocycles: dict[str, dict[str, int]] = {}
    """By scheme and operation."""
    ram: dict[str, dict[str, int]] = {}
    """Likewise, in bytes of stack, and of static data where that is known."""

    def cycles(self, scheme: str, operation: str) -> int:
        """0 if it has no such figure."""
        return 1000 * self.kilocycles.get(scheme, {}).get(operation, 0)

    def ram_bytes(self, scheme: str, operation: str) -> int:
        return self.ram.get(scheme, {}).get(operation, 0)


class Peers(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    toolchains: tuple[str, ...]
    all: tuple[Peer, ...] = msgspec.field(name="peer")

    def least(self, platform: str, figure: Callable[[Peer], int]) -> int | None:
        rivals = (peer for peer in self.all if peer.platform == platform and not peer.aside)
        return min(filter(None, map(figure, rivals)), default=None)


@cache
def load() -> Peers:
    return msgspec.toml.decode(Path(__file__).with_name("peers.toml").read_bytes(), type=Peers)
