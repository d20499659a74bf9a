"""NIST's known-answer tests: the generator behind the .rsp files, and their records."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping

from Crypto.Cipher import AES

SEED_BYTES = 48
BLOCK_BYTES = 16

Fields = Mapping[str, int | bytes]


class Drbg:
    """AES-256 CTR_DRBG of SP 800-90A, with no derivation function and no personalisation."""

    def __init__(self, seed: bytes) -> None:
        self._key, self._counter = bytes(32), 0
        self._update(seed)

    @property
    def state(self) -> bytes:
        """The key and the counter, for a device that goes on from here."""
        return self._key + self._counter.to_bytes(BLOCK_BYTES, "big")

    def read(self, count: int) -> bytes:
        """One call of randombytes. Two reads of 32 bytes differ from one of 64."""
        output = self._stream(count)
        self._update(bytes(SEED_BYTES))
        return output

    def _stream(self, count: int) -> bytes:
        cipher = AES.new(self._key, AES.MODE_ECB)
        output = b""
        while len(output) < count:
            self._counter = (self._counter + 1) % 2 ** (8 * BLOCK_BYTES)
            output += cipher.encrypt(self._counter.to_bytes(BLOCK_BYTES, "big"))
        return output[:count]

    def _update(self, data: bytes) -> None:
        state = bytes(a ^ b for a, b in zip(self._stream(SEED_BYTES), data, strict=True))
        self._key, self._counter = state[:32], int.from_bytes(state[32:], "big")


def requests(count: int, messages: bool) -> Iterator[tuple[bytes, bytes]]:
    """The seed and message of the first records. Only signature schemes draw messages."""
    outer = Drbg(bytes(range(SEED_BYTES)))
    for index in range(count):
        seed = outer.read(SEED_BYTES)
        yield seed, outer.read(33 * (index + 1)) if messages else b""


def text(records: Iterable[Fields]) -> str:
    """Records as an .rsp file has them, without its header."""
    return "\n".join(
        "".join(
            f"{name} = {value.hex().upper() if isinstance(value, bytes) else value}\n"
            for name, value in record.items()
        )
        for record in records
    )


def digest(records: Iterable[Fields]) -> str:
    """What PQClean publishes for the first record, and liboqs for the first hundred."""
    return hashlib.sha256(text(records).encode()).hexdigest()
