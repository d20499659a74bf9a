"""What runs an image. Each platform's `device` names a module here, whose `runner` is its class."""

import importlib
import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import serial

from mupq.base import discover
from mupq.base.errors import DeviceError, PqmcuError, UsageError, unknown
from mupq.platforms import Platform

POLL_SECONDS = 0.02
WATCHDOG, DROP_IN_WATCHDOG = 2_000_000_000, 100_000_000_000
"""In cycles. The slowest call in pqm4's table takes 43,000M."""

Window = dict[str, Any]
"""A simulator's profile of one run of the timer (docs/simulator.md)."""
Finding = tuple[str, bool, str]
"""What a platform needs, whether it is there, and where or what to do."""


class LinkError(DeviceError):
    """The line lost or spoiled something, so trying again may help."""


class NeedsRestart(LinkError):
    """The right firmware is not there to talk to."""


@dataclass(frozen=True)
class Setup:
    platform: Platform
    elf: Path
    port: str | None = None
    profile: bool = False
    watchdog: int | None = None
    """Cycles after which a call counts as an endless loop; None for no limit."""
    arguments: tuple[str, ...] = ()
    """Further options for a simulator."""

    def for_backtrace(self, fault: DeviceError) -> "Setup | None":
        """Following calls slows a simulator, so it does that only to repeat a run that crashed."""
        crashed = " at pc " in str(fault) and "watchdog" not in str(fault)
        if self.platform.device != "simulator" or not crashed or "--backtrace" in self.arguments:
            return None
        return replace(self, arguments=(*self.arguments, "--backtrace"))


class Runner(ABC):
    """A serial port with firmware behind it."""

    restarts = 0
    """How often in one call it is worth restarting the firmware."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.port: serial.Serial | None = None
        self.cleanup = ExitStack()
        """What `close` undoes."""

    @property
    def name(self) -> str:
        """For messages."""
        return self.setup.platform.name

    @abstractmethod
    def start(self) -> None:
        """Runs the image from reset, and opens `port`."""

    def stop(self) -> None:
        if self.port is not None:
            self.port.close()
            self.port = None

    def close(self) -> None:
        """Stops for good."""
        with self.cleanup:
            self.stop()

    @abstractmethod
    def seconds_for(self, line_bytes: int, cycles: int) -> float:
        """A generous time for moving that many bytes and running that many cycles."""

    def check(self) -> None:
        """Raises if the firmware is known to have stopped."""
        return

    def check_timer(self) -> None:
        """Raises if the timer is known not to count what the platform says."""
        return

    @classmethod
    def examine(cls, platform: Platform, port: str | None) -> list[Finding]:
        """What it needs besides the platform's tools."""
        return []

    def take_profile(self) -> tuple[Window, ...]:
        """The windows since the last time of asking."""
        return ()

    def read(self) -> bytes:
        """What has arrived, after waiting at most POLL_SECONDS for it."""
        assert self.port is not None
        try:
            data: bytes = self.port.read(self.port.in_waiting or 1)
        except OSError as error:
            raise NeedsRestart(f"the port is gone ({error})") from error
        if not data:
            self.check()
        return data

    def write(self, data: bytes) -> None:
        assert self.port is not None
        try:
            self.port.write(data)
        except serial.SerialTimeoutException as error:
            self.check()
            raise NeedsRestart("the port takes no more bytes") from error
        except OSError as error:
            raise NeedsRestart(f"the port is gone ({error})") from error


def _class_in(module: str) -> type[Runner] | None:
    return getattr(importlib.import_module(f"mupq.device.{module}"), "runner", None)


def _class_for(platform: Platform) -> type[Runner]:
    modules = discover.module_names("mupq.device")
    if platform.device in modules and (found := _class_in(platform.device)):
        return found
    complaint = unknown("device", platform.device, filter(_class_in, modules))
    raise platform.manifest.require("device").error(complaint)


def for_platform(setup: Setup) -> Runner:
    return _class_for(setup.platform)(setup)


def examine(platform: Platform, port: str | None) -> list[Finding]:
    return _class_for(platform).examine(platform, port)


def attempt(what: str, check: Callable[[], str]) -> Finding:
    try:
        return what, True, check()
    except PqmcuError as error:
        return what, False, str(error)


def watchdog_cycles(platform: Platform, drop_in: bool = False) -> int:
    """After how many cycles a call counts as an endless loop. PQMCU_WATCHDOG overrides it."""
    # A board's deadline has some slack, and must still come before its timer wraps.
    most = platform.number("timer_wraps_at", 0) * 3 // 4
    most = 0 if drop_in and platform.get("long_timer") else most
    usual = min(DROP_IN_WATCHDOG, most or DROP_IN_WATCHDOG) if drop_in else WATCHDOG
    text = os.environ.get("PQMCU_WATCHDOG") or str(platform.number("watchdog", usual))
    if not text.isdecimal() or int(text) == 0:
        raise UsageError(f"PQMCU_WATCHDOG must be a number of cycles, not '{text}'")
    if most and int(text) > most:
        raise UsageError(f"PQMCU_WATCHDOG may be at most {most} on {platform.name}")
    return int(text)
