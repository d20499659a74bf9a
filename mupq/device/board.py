"""Firmware on a real board: flashed by an outside tool, and reached through its serial port."""

import os
import time

import serial

from mupq.base.errors import DeviceError
from mupq.base.paths import opencm3_dir, workspace
from mupq.device import flashing, ports
from mupq.device.protocol import MAX_PAYLOAD
from mupq.device.runner import POLL_SECONDS, Finding, NeedsRestart, Runner, Setup, attempt
from mupq.platforms import Platform

_BITS_PER_BYTE = 10
_CLOCK_TOLERANCE = 1.1

_ever_heard: dict[str, bool] = {}
"""For each port whose board this process has flashed and greeted: whether a byte ever came."""


class Board(Runner):
    restarts = 2

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        platform = setup.platform
        self._baud = platform.number("baud")
        self._clock = platform.number("clock")
        self._latency = platform.latency
        self._tool = flashing.choose_tool(platform)
        self._found = ports.find(platform, setup.port)
        ports.check_access(self._found)
        ports.claim(self._found)
        if _ever_heard.get(self._found.path) is False:
            raise DeviceError(f"{self.name}: the device was silent for the image before this one")

    @property
    def name(self) -> str:
        return f"{self.setup.platform.name} at {self._found.path}"

    def start(self) -> None:
        self.stop()
        self._wait_for_port()
        flashing.flash(self._tool, self.setup.platform, self._found, self.setup.elf)
        self._wait_for_port()
        try:
            self.port = serial.Serial(
                self._found.path,
                self._baud,
                timeout=POLL_SECONDS,
                write_timeout=self.seconds_for(MAX_PAYLOAD, 0),
                exclusive=True,
            )
        except (OSError, ValueError) as error:
            raise NeedsRestart(f"cannot open the port ({error})") from error
        _ever_heard.setdefault(self._found.path, False)
        # A boot loader that hears bytes may stay to serve them.
        time.sleep(self.setup.platform.seconds("boot_seconds", 0))

    def _wait_for_port(self) -> None:
        """A port can vanish for a moment when its board is reset."""
        deadline = time.monotonic() + 3 * self._latency
        while not os.access(self._found.path, os.R_OK | os.W_OK):
            if time.monotonic() > deadline:
                raise NeedsRestart("the port is gone. Is the board still plugged in?")
            time.sleep(POLL_SECONDS)

    def read(self) -> bytes:
        data = super().read()
        if data:
            _ever_heard[self._found.path] = True
        return data

    def seconds_for(self, line_bytes: int, cycles: int) -> float:
        # Stuffing can double a frame.
        line = 2 * line_bytes * _BITS_PER_BYTE / self._baud
        return self._latency + line + _CLOCK_TOLERANCE * cycles / self._clock

    @classmethod
    def examine(cls, platform: Platform, port: str | None) -> list[Finding]:
        def usable_port() -> str:
            found = ports.find(platform, port)
            ports.check_access(found)
            ports.claim(found)
            return found.path

        library = platform.get("opencm3")
        return [
            *([attempt("libopencm3", lambda: _opencm3(platform))] if library else []),
            attempt("flash tool", lambda: flashing.choose_tool(platform)),
            attempt("port", usable_port),
        ]


runner = Board


def forget_ports() -> None:
    """Lets other processes have the ports, and gives silent ones a new chance."""
    ports.release_all()
    _ever_heard.clear()


def _opencm3(platform: Platform) -> str:
    folder, name = opencm3_dir(), f"lib/libopencm3_{platform.get('opencm3')}.a"
    if folder is None or not (folder / name).is_file():
        problem = f"{folder} has no {name}" if folder else f"{workspace()} has no libopencm3/"
        raise DeviceError(
            f"{problem}. Get libopencm3 and run `make TARGETS={platform.get('opencm3_target')}` "
            "in it. If it lies elsewhere, name its folder in OPENCM3_DIR"
        )
    return str(folder)
