"""The arguments of a call, and where their buffers lie in the device's arena."""

import struct
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass

GUARD_BYTE = b"\xa7"
GUARD_BYTES = 8
ALIGNMENT = 8
NO_BUFFER = 0xFFFFFFFF


@dataclass(frozen=True, eq=False)
class In:
    """A buffer that the call may only read. Plain `bytes` mean the same, aligned."""

    data: bytes
    misalign: int = 0


@dataclass(frozen=True, eq=False)
class InOut:
    data: bytes
    misalign: int = 0


class Out(InOut):
    """A buffer that starts out filled with GUARD_BYTE."""

    def __init__(self, length: int, misalign: int = 0) -> None:
        super().__init__(GUARD_BYTE * length, misalign)


Buffer = In | InOut


@dataclass(frozen=True)
class View:
    """Part of a buffer, so that arguments can overlap. The length is passed as it is given."""

    buffer: Buffer
    offset: int
    length: int


Argument = bytes | Buffer | View | int | None
"""An int is passed as a number, and None as a null pointer."""


class Arena:
    """Each buffer has guard bytes on both sides."""

    def __init__(self, arguments: Sequence[Argument]) -> None:
        self.contents = bytearray(GUARD_BYTE * GUARD_BYTES)
        self.offsets: dict[Buffer, int] = {}
        self._positions: dict[Buffer, int] = {}
        self.descriptors = b"".join(
            struct.pack("<II", *self._describe(argument, position))
            for position, argument in enumerate(arguments)
        )

    def __len__(self) -> int:
        return len(self.contents)

    def padded(self, extra: int) -> "Arena":
        """The same buffers, which leave the stack `extra` bytes less."""
        larger = copy(self)
        larger.contents = self.contents + GUARD_BYTE * extra
        return larger

    def _describe(self, argument: Argument, position: int) -> tuple[int, int]:
        if argument is None or isinstance(argument, int):
            return NO_BUFFER, argument or 0
        if isinstance(argument, View):
            return self._place(argument.buffer, position) + argument.offset, argument.length
        buffer = argument if isinstance(argument, Buffer) else In(argument)
        return self._place(buffer, position), len(buffer.data)

    def _place(self, buffer: Buffer, position: int) -> int:
        if buffer not in self.offsets:
            self.contents += GUARD_BYTE * (-len(self) % ALIGNMENT + buffer.misalign)
            self.offsets[buffer] = len(self)
            self._positions[buffer] = position
            self.contents += buffer.data + GUARD_BYTE * GUARD_BYTES
        return self.offsets[buffer]

    def inputs(self) -> Iterator[tuple[int, bytes]]:
        """What must be sent: the device has filled the arena with guard bytes already."""
        return ((at, b.data) for b, at in self.offsets.items() if b.data.strip(GUARD_BYTE))

    def outputs(self) -> list[tuple[int, int]]:
        return [(at, len(b.data)) for b, at in self.offsets.items() if isinstance(b, InOut)]

    def explain(self, offset: int) -> str:
        """Where a byte that no call may change lies. Argument 0 is what randombytes hands out."""

        def distance(buffer: Buffer) -> int:
            start = self.offsets[buffer]
            return max(start - offset, offset - (start + len(buffer.data) - 1), 0)

        if not self.offsets:
            return "outside its buffers"
        nearest = min(self.offsets, key=distance)
        index, name = offset - self.offsets[nearest], f"argument {self._positions[nearest]}"
        if distance(nearest) == 0:
            return f"to byte {index} of {name}, which is an input"
        return f"outside {name}: at offset {index} of its {len(nearest.data)} bytes"
