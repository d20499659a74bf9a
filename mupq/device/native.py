"""A program that counts its own cycles, and so must run on the processor that it was built for."""

import os

from mupq.base.errors import DeviceError
from mupq.device.process import Process
from mupq.device.runner import Finding, attempt
from mupq.platforms import Platform


class Native(Process):
    def command(self) -> list[str]:
        _computer_for(self.setup.platform)
        return super().command()

    @classmethod
    def examine(cls, platform: Platform, port: str | None) -> list[Finding]:
        return [attempt("computer", lambda: _computer_for(platform))]


runner = Native


def _computer_for(platform: Platform) -> str:
    here, needed = os.uname(), f"Linux on {platform.get('machine')}"
    found = f"{here.sysname} on {here.machine}"
    if found != needed:
        raise DeviceError(
            f"{platform.name} needs {needed}, and this is {found}. Use -p sim-{platform.core} here"
        )
    return found
