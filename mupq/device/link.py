"""Numbered requests and their replies. Anything amiss is raised, and never patched over."""

import secrets
import struct
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from mupq.base.errors import FirmwareFault, StackOverflow
from mupq.build.symbols import describe_address
from mupq.device import protocol
from mupq.device.protocol import Damage, Frame, Kind, Refusal
from mupq.device.runner import LinkError, NeedsRestart, Runner

_FAULT = struct.Struct("<BII")
_FAULT_STACK_OVERFLOW = 2
GREETINGS = 3


class Overdue(LinkError):
    """No reply came in time. `cycles` is how long the device was allowed to work."""

    cycles = 0


def unpack(layout: str, payload: bytes) -> tuple[int, ...]:
    if len(payload) != struct.calcsize(layout):
        raise LinkError(f"a reply had {len(payload)} bytes, not {struct.calcsize(layout)}")
    return struct.unpack(layout, payload)


class Link:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        # A board may still be answering an earlier run, whose numbers must not pass for ours.
        self._number = secrets.randbelow(0xFFFF)
        self._decoder = protocol.Decoder()
        self._arrived: deque[Frame | Damage] = deque()

    def synchronise(self) -> bytes:
        """Identifies the firmware, passing over noise and whatever earlier requests still cause."""
        heard = False
        for _ in range(GREETINGS):
            self._arrived.clear()
            self._decoder = protocol.Decoder()
            number = self._send(Kind.IDENTIFY, b"")
            deadline = time.monotonic() + self._runner.seconds_for(protocol.MAX_PAYLOAD, 0)
            with suppress(Overdue):
                while found := self._receive(deadline):
                    heard = True
                    if isinstance(found, Frame) and (found.kind, found.number) == (
                        Kind.DONE,
                        number,
                    ):
                        return found.payload
        raise NeedsRestart(
            "it sends bytes, but no answer (other firmware, or a wrong baud rate?)"
            if heard or self._decoder.in_frame
            else "the device is silent"
        )

    def request(
        self,
        kind: Kind,
        payload: bytes = b"",
        *,
        cycles: int = 0,
        on_output: Callable[[bytes], None] | None = None,
    ) -> bytes:
        """The payload of the reply. `cycles` is how long the device may work on it."""
        number = self._send(kind, payload)
        line_bytes = len(payload) + protocol.MAX_PAYLOAD
        deadline = time.monotonic() + self._runner.seconds_for(line_bytes, cycles)
        while True:
            try:
                found = self._receive(deadline)
            except Overdue as overdue:
                overdue.cycles = cycles
                raise
            if isinstance(found, Damage):
                raise LinkError(found.reason)
            if (found.kind, found.number) == (Kind.DONE, number):
                return found.payload
            if (found.kind, found.number) != (Kind.OUTPUT, number) or on_output is None:
                raise self._objection(found)
            on_output(found.payload)
            deadline += self._runner.seconds_for(len(found.payload), 0)
            deadline -= self._runner.seconds_for(0, 0)

    def _send(self, kind: Kind, payload: bytes) -> int:
        self._number = self._number % 0xFFFF + 1  # 0 is the number of a device that just started
        self._runner.write(protocol.encode(Frame(kind, self._number, payload)))
        return self._number

    def _receive(self, deadline: float) -> Frame | Damage:
        began = last_heard = time.monotonic()
        while not self._arrived:
            data = self._runner.read()
            now = time.monotonic()
            self._arrived += self._decoder.feed(data)
            if data:
                last_heard = now
            elif self._decoder.in_frame and now - last_heard > self._runner.seconds_for(0, 0):
                self._decoder = protocol.Decoder()
                return Damage("a frame was cut short")
            # A host that was suspended has a reply waiting, so look once more before giving up.
            if now > deadline and not self._arrived and (not data or now > deadline + 1):
                raise Overdue(f"no answer within {now - began:.1f} s")
        return self._arrived.popleft()

    def _objection(self, frame: Frame) -> Exception:
        if frame.kind == Kind.STARTED:
            return LinkError("the device was reset")
        if frame.kind == Kind.FAULT and len(frame.payload) == _FAULT.size:
            cause, pc, status = _FAULT.unpack(frame.payload)
            if cause == _FAULT_STACK_OVERFLOW:
                return StackOverflow("stack overflow")
            place = describe_address(self._runner.setup.elf, pc)
            return FirmwareFault(f"hard fault at {place}, status register {status:#010x}")
        if frame.kind == Kind.REFUSED:
            words = {bytes([r]): r.name.lower().replace("_", " ") for r in Refusal}
            return LinkError(f"the device refused a request: {words.get(frame.payload, '?')}")
        return LinkError("a reply did not belong to its request")
