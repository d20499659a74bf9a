"""Firmware on any Cortex-M that a GDB server knows, with a mailbox in RAM for its serial line."""

import struct
import time
from collections import deque
from contextlib import ExitStack, closing
from pathlib import Path

from mupq.base.errors import DeviceError, FirmwareFault, StackOverflow, UsageError
from mupq.build import symbols
from mupq.device import mi
from mupq.device.gdb_server import Server, check_address
from mupq.device.runner import POLL_SECONDS, Finding, NeedsRestart, Runner, Setup, attempt
from mupq.platforms import Platform

COMMAND_LATENCIES = 10
"""How many times `latency_seconds` a server may take for one command."""
HALTS_PER_LATENCY = 4
ERASE_SECONDS = 30
SLOWEST_LOAD = 2_000
"""Bytes a second."""
SLOWEST_CLOCK = 4_000_000
"""For the deadlines, where the platform names no clock. Few chips start slower."""
BACKTRACE_FRAMES = 16
DHCSR = 0xE000EDF0

# The head of the mailbox, and the values of its first field: see hal/cortex-m/mailbox.c.
_HEAD = struct.Struct("<HH")
_CHIP_WORKS, _HOST_EMPTIES, _HOST_EMPTIES_AND_FILLS = range(3)
_SYMBOLS = "mailbox mailbox_halt system_reset reset_handler fault_handler __stack_limit __stack_top"


class Debugged(Runner):
    """The chip is touched only while it is halted at mailbox_halt, where no timer runs."""

    restarts = 2

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.program = mi.find(setup.platform)
        self.server = Server(setup.platform, setup.port, setup.watchdog)
        self._latency = setup.platform.latency
        clock = setup.platform.number("clock", SLOWEST_CLOCK)
        self._clock = setup.platform.number("deadline_clock", clock)
        self._this_run = ExitStack()
        self._unsent: deque[bytes] = deque()
        self._turn = _CHIP_WORKS

    @property
    def name(self) -> str:
        return " at ".join(filter(None, (self.setup.platform.name, self.server.address)))

    def start(self) -> None:
        self.stop()
        elf = self.setup.elf
        found = symbols.find(elf, _SYMBOLS.split())
        if missing := [name for name in _SYMBOLS.split() if name not in found]:
            raise UsageError(f"{elf} has no {missing[0]}, so it cannot talk through a debugger")
        self._at = {name: extent.start for name, extent in found.items()}
        self._room = len(found["mailbox"]) - _HEAD.size
        self._gdb = self._this_run.enter_context(closing(_new_gdb(self.setup.platform, elf)))
        self.server.connect(self._gdb)
        self._run_commands("gdb_commands")
        self._load()
        self._unsent.clear()
        self._turn = _CHIP_WORKS
        # A flash algorithm or earlier firmware may have changed clocks and caches.
        has_own_reset = self._run_commands("gdb_reset")
        # GDB writes no register that it believes to hold the value already.
        self._gdb.console("maintenance flush register-cache")
        self._gdb.console(f"set $sp = {self._at['__stack_top']:#x}")
        self._gdb.command(f"-break-insert -h *{self._at['mailbox_halt']:#x}")
        entry = self._at["reset_handler" if has_own_reset else "system_reset"]
        self._gdb.command(f"-exec-jump *{entry:#x}")

    def stop(self) -> None:
        self._this_run.close()
        self.server.stop()

    def seconds_for(self, line_bytes: int, cycles: int) -> float:
        halts = 2 * line_bytes / self._room  # stuffing can double a frame
        return self._latency * (1 + halts / HALTS_PER_LATENCY) + cycles / self._clock

    def write(self, data: bytes) -> None:
        self._unsent += (data[at : at + self._room] for at in range(0, len(data), self._room))

    def read(self) -> bytes:
        if self._turn == _HOST_EMPTIES_AND_FILLS and not self._unsent:
            time.sleep(POLL_SECONDS)
            return b""
        if self._turn != _CHIP_WORKS:
            data = self._unsent.popleft() if self._turn == _HOST_EMPTIES_AND_FILLS else b""
            self._gdb.write(self._at["mailbox"], _filled(data))
            self._turn = _CHIP_WORKS
            self._gdb.command("-exec-continue")
        stop = self._gdb.stop_within(POLL_SECONDS)
        if stop is None:
            return b""
        pc = int(stop.get("frame", {}).get("addr", "0"), 16)
        if pc == self._at["mailbox_halt"]:
            return self._empty()
        if pc not in (self._at["reset_handler"], self._at["fault_handler"]):
            raise self._fault(pc)
        self._gdb.command("-exec-continue")  # the server has set the core to halt there
        return b""

    def check_timer(self) -> None:
        """A halted core says so in DHCSR. An emulator has no such register."""
        if self._turn != _CHIP_WORKS and self._gdb.read(DHCSR, 4) == bytes(4):
            raise DeviceError(
                "this is an emulator, such as QEMU, whose timers count no cycles. "
                "`pqmcu test` and `pqmcu vectors` work on it"
            )

    def hand_over(self, frame: bytes) -> list[str]:
        """Lets go of the waiting chip. Returns GDB commands that attach and give it the frame."""
        self._this_run.close()
        data = _filled(frame)
        values = ", ".join(map(str, data))
        return [
            f"target extended-remote {self.server.address}",
            f"set {{unsigned char[{len(data)}]}} {self._at['mailbox']:#x} = {{{values}}}",
        ]

    def _run_commands(self, key: str) -> bool:
        lines = [*filter(None, map(str.strip, self.setup.platform.get(key).split(";")))]
        for line in lines:
            try:
                self._gdb.console(line, ERASE_SECONDS)
            except mi.Refused as error:
                raise mi.Refused(f"`{line}` of {key} failed: {error}") from error
        return bool(lines)

    def _load(self) -> None:
        seconds = ERASE_SECONDS + symbols.loaded_bytes(self.setup.elf) / SLOWEST_LOAD
        advice = "Are flash_start and flash those of the chip, and can the server write its flash?"
        try:
            self._gdb.command("-target-download", seconds)
            compared = self._gdb.console("compare-sections", seconds)
        except mi.Refused as error:
            raise mi.Refused(f"GDB cannot load the image ({error}). {advice}") from error
        if "MIS-MATCHED" in compared:
            raise NeedsRestart(f"the image reads back changed. {advice}")
        # Or GDB would fetch the code around each halt from the chip, in 18 more requests.
        self._gdb.console("set trust-readonly-sections on")

    def _empty(self) -> bytes:
        turn, length = _HEAD.unpack(self._gdb.read(self._at["mailbox"], _HEAD.size))
        if turn not in (_HOST_EMPTIES, _HOST_EMPTIES_AND_FILLS) or length > self._room:
            raise NeedsRestart("the mailbox is spoilt. Are ram_start and ram those of the chip?")
        self._turn = turn
        return self._gdb.read(self._at["mailbox"] + _HEAD.size, length) if length else b""

    def _fault(self, pc: int) -> FirmwareFault:
        """Our simulator halts at a fault and names it. A chip halts where it locks up."""
        cause = self._gdb.said.partition("\n")[0] or "the core has halted"
        sp = self._gdb.command('-data-evaluate-expression "(unsigned) $sp"')["value"]
        if int(sp) < self._at["__stack_limit"]:
            return StackOverflow("stack overflow")
        calls = self._gdb.console(f"backtrace -frame-arguments presence {BACKTRACE_FRAMES}")
        place = symbols.describe_address(self.setup.elf, pc)
        return FirmwareFault(f"{cause} at {place}\n{calls}".strip())

    @classmethod
    def examine(cls, platform: Platform, port: str | None) -> list[Finding]:
        def reach() -> str:
            server = Server(platform, port)
            try:
                with ExitStack() as stack:
                    stack.callback(server.stop)
                    server.connect(stack.enter_context(closing(_new_gdb(platform, None))))
            except DeviceError as error:
                raise DeviceError(f"{platform.name} at {server.address}: {error}") from error
            return port or server.command[0]

        check_address(platform, port)
        debugger = attempt("gdb", lambda: mi.find(platform))
        return [debugger, *([attempt("GDB server", reach)] if debugger[1] else [])]


runner = Debugged


def _new_gdb(platform: Platform, elf: Path | None) -> mi.Gdb:
    return mi.Gdb(mi.find(platform), elf, COMMAND_LATENCIES * platform.latency)


def _filled(data: bytes) -> bytes:
    return _HEAD.pack(_CHIP_WORKS, len(data)) + data
