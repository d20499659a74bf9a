"""Firmware in one of the simulators of sim/, which all take the options of docs/simulator.md."""

import json
from pathlib import Path

from mupq import build
from mupq.device.process import Process
from mupq.device.runner import Setup, Window


class Simulator(Process):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.program = build.simulator(setup.platform)

    @property
    def profile(self) -> Path:
        return self.scratch / "profile"

    def command(self) -> list[str]:
        setup = self.setup
        words = [str(self.program), *setup.platform.get("simulator_arguments").split()]
        if setup.watchdog is not None:
            words += ["--watchdog", str(setup.watchdog)]
        if setup.profile:
            words += ["--profile", str(self.profile)]
        return [*words, *setup.arguments, str(setup.elf)]

    def take_recorded(self) -> bytes:
        """What the simulator has appended to `profile` since the last time of asking."""
        if not self.profile.exists():
            return b""
        with self.profile.open("r+b") as file:
            recorded = file.read()
            file.truncate(0)
        return recorded

    def take_profile(self) -> tuple[Window, ...]:
        return tuple(map(json.loads, self.take_recorded().splitlines()))


runner = Simulator
