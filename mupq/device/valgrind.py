"""A program of this computer, under Valgrind."""

from mupq.device.process import Process


class Valgrind(Process):
    def command(self) -> list[str]:
        return ["valgrind", *self.setup.arguments, str(self.setup.elf)]


runner = Valgrind
