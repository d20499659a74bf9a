"""One call from start to end: reserve, write, call, read back, and check what else changed."""

import struct
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, IntFlag

from mupq.base.errors import FirmwareFault, StackOverflow
from mupq.device import narration
from mupq.device.arena import Arena
from mupq.device.link import Link, unpack
from mupq.device.protocol import MAX_PAYLOAD, Kind
from mupq.device.runner import LinkError

MAX_OUTPUT_BYTES = 1 << 22
_NO_LENGTH = 0xFFFFFFFF
_WRITE_BYTES = MAX_PAYLOAD - 4


class Channel(IntEnum):
    DATA = 0
    TRACE = 1
    STACK = 2
    TEXT = 3
    FAILURE = 4


class Flag(IntFlag):
    SEND_STACK = 1
    USE_GENERATOR = 2


@dataclass(frozen=True)
class Call:
    operation: int
    flags: int
    arena: Arena
    identity: int
    """Of the image that must answer."""
    on_text: Callable[[bytes], None] = lambda _: None
    """Gets what a drop-in prints, as it arrives."""


@dataclass(frozen=True)
class Answer:
    status: int
    length: int | None
    count: int
    hash_cycles: int
    stack: int
    stack_room: int
    random_left: int
    outputs: tuple[bytes, ...]
    channels: dict[Channel, bytes]


def prepare(link: Link, call: Call) -> bytes:
    """Lays out the buffers. Returns the payload of the request that makes the call."""
    arena = call.arena
    link.request(Kind.RESERVE, struct.pack("<I", len(arena)))
    for offset, data in arena.inputs():
        for at in range(0, len(data), _WRITE_BYTES):
            link.request(Kind.WRITE, struct.pack("<I", offset + at) + data[at : at + _WRITE_BYTES])
    return bytes([call.operation, call.flags]) + arena.descriptors


def transact(link: Link, call: Call, cycles: int) -> Answer:
    """Depends on nothing that the device held before, so it can always be repeated whole."""
    arena, request = call.arena, prepare(link, call)
    streamed: defaultdict[bytes, bytearray] = defaultdict(bytearray)

    def collect(payload: bytes) -> None:
        streamed[payload[:1]] += payload[1:]
        if len(payload) < 2 or sum(map(len, streamed.values())) > MAX_OUTPUT_BYTES:
            raise FirmwareFault(
                f"it sends output without end: the limit is {MAX_OUTPUT_BYTES:,} bytes"
            )
        if payload[0] == Channel.TEXT:
            call.on_text(payload[1:])
        if payload[0] == Channel.FAILURE:
            raise FirmwareFault(narration.printable(payload[1:]))

    reply = link.request(Kind.CALL, request, cycles=cycles, on_output=collect)
    identity, status, length, count, hashing, stack, room, left, sent = unpack("<IiIQQIIII", reply)
    if identity != call.identity:
        raise LinkError("another image answered")
    if sent != sum(map(len, streamed.values())):
        raise LinkError("a frame of output was lost")
    if 0 < room <= stack:
        raise StackOverflow("stack overflow: none of the stack was left unused")

    outputs = tuple(_read(link, offset, size) for offset, size in arena.outputs())
    _check_the_rest(link, arena, outputs)
    channels = {channel: bytes(streamed[bytes([channel])]) for channel in Channel}
    returned = None if length == _NO_LENGTH else length
    return Answer(status, returned, count, hashing, stack, room, left, outputs, channels)


def _read(link: Link, offset: int, size: int) -> bytes:
    data = b"".join(
        link.request(Kind.READ, struct.pack("<II", offset + at, min(MAX_PAYLOAD, size - at)))
        for at in range(0, size, MAX_PAYLOAD)
    )
    if len(data) != size:
        raise LinkError(f"{len(data)} bytes were read, not {size}")
    return data


def _check_the_rest(link: Link, arena: Arena, outputs: tuple[bytes, ...]) -> None:
    """The inputs and the guard bytes must be as they were."""
    expected = bytearray(arena.contents)
    for (offset, size), data in zip(arena.outputs(), outputs, strict=True):
        expected[offset : offset + size] = data
    if unpack("<I", link.request(Kind.CHECKSUM)) == (zlib.crc32(expected),):
        return
    for offset, (found, wanted) in enumerate(
        zip(_read(link, 0, len(arena)), expected, strict=True)
    ):
        if found != wanted:
            raise FirmwareFault(f"it wrote {arena.explain(offset)}")
    raise LinkError("the device's memory changed between two reads")
