"""Firmware that is a program of this computer, with a pseudo-terminal for its serial line."""

import os
import re
import signal
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import serial

from mupq.base.errors import DeviceError, FirmwareFault, StackOverflow
from mupq.device.runner import POLL_SECONDS, Runner, Setup

# A program stops its own endless loops, by cycles or CPU time, so these need only be beyond doubt
# on a computer that is busy with other work.
PATIENCE_SECONDS = 120
SLOWEST_CYCLES_PER_SECOND = 100_000
LEAST_CPU_SECONDS, CYCLES_PER_CPU_SECOND = 10, 200_000_000
"""What the watchdog comes to for a program that counts no cycles."""
_STACK_OVERFLOW = re.compile(r"stack[ -]overflow", re.IGNORECASE)
_SANITIZER_APPENDIX = re.compile(r"\nShadow bytes around.*", re.DOTALL)


class Process(Runner):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._this_run = ExitStack()

    def command(self) -> list[str]:
        """`self.scratch` is an empty folder for this run."""
        return [str(self.setup.elf)]

    def start(self) -> None:
        self.stop()
        self.scratch = Path(self._this_run.enter_context(tempfile.TemporaryDirectory("-pqmcu")))
        command = self.command()
        # We hold the program's end too, or its last words would be discarded when it exits.
        far, near = os.openpty()
        self._this_run.callback(os.close, far)
        self._this_run.callback(os.close, near)
        self.port = serial.Serial(
            os.ttyname(near), timeout=POLL_SECONDS, write_timeout=PATIENCE_SECONDS
        )
        seconds = max(LEAST_CPU_SECONDS, (self.setup.watchdog or 0) // CYCLES_PER_CPU_SECOND)
        environment = os.environ | {"PQMCU_WATCHDOG_SECONDS": str(seconds)}
        with (self.scratch / "stderr").open("wb") as errors:
            try:
                # In a session of its own, so that Ctrl-C reaches us and is not taken for a crash.
                self._process = subprocess.Popen(
                    command,
                    stdin=far,
                    stdout=far,
                    stderr=errors,
                    env=environment,
                    start_new_session=True,
                )
            except OSError as error:
                raise DeviceError(f"cannot run {command[0]}: {error.strerror}") from error
        self._this_run.callback(self._process.wait)
        self._this_run.callback(self._process.kill)

    def stop(self) -> None:
        super().stop()
        self._this_run.close()

    def seconds_for(self, line_bytes: int, cycles: int) -> float:
        return PATIENCE_SECONDS + cycles / SLOWEST_CYCLES_PER_SECOND

    def messages(self) -> str:
        """All that the program has written to its standard error."""
        return (self.scratch / "stderr").read_text(errors="replace")

    def check(self) -> None:
        status = self._process.poll()
        if status is None or (self.port is not None and self.port.in_waiting):
            return
        words = _SANITIZER_APPENDIX.sub("", self.messages()).strip()
        ending = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        fault = StackOverflow if _STACK_OVERFLOW.search(words) else FirmwareFault
        raise fault(words or f"the program ended ({ending})")


runner = Process
