"""An AArch64 program in sim/aarch64, whose traces become profiles."""

from mupq.device.model import code, trace
from mupq.device.runner import Window
from mupq.device.simulator import Simulator


class Aarch64(Simulator):
    def command(self) -> list[str]:
        tracing = ["--trace", str(self.profile)] * self.setup.profile
        return [str(self.program), *tracing, *self.setup.arguments, str(self.setup.elf)]

    def start(self) -> None:
        super().start()
        self._code = code.Code(self.setup.elf) if self.setup.profile else None

    def take_profile(self) -> tuple[Window, ...]:
        if self._code is None:
            return ()
        recorded = self.take_recorded()
        # A window with no call in it is the one in which the server calibrates its timer.
        return tuple(each.window() for each in trace.read(recorded, self._code) if each.stays[1:])


runner = Aarch64
