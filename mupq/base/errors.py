"""Failures that the user is told about in plain words, each with the exit status it leads to."""

import difflib
from collections.abc import Collection, Iterable


class PqmcuError(Exception):
    """A check, a build or a device failed."""

    exit_status = 1


class UsageError(PqmcuError):
    """Wrong usage, an unknown name or an empty selection."""

    exit_status = 2


class ManifestError(UsageError):
    """A family's, variant's or platform's description is wrong."""


class BuildError(PqmcuError):
    """The message holds the compiler's own words."""


class DeviceError(PqmcuError):
    """The device gave no trustworthy answer."""


class FirmwareFault(DeviceError):
    """The code under test crashed, never returned, or wrote outside its buffers."""


class StackOverflow(FirmwareFault):
    """The stack left the RAM that was free for it."""


class DoesNotFit(PqmcuError):
    """An image or one operation needs more memory than the chip has. `needed` is None if
    nothing tells how much."""

    def __init__(self, what: str, memory: str, needed: int | None, available: int) -> None:
        super().__init__(what, memory, needed, available)
        self.what = what
        self.memory = memory
        self.needed = needed
        self.available = available

    def __str__(self) -> str:
        if self.needed is None:
            return (
                f"{self.what} does not fit: it needs over {self.available:,} bytes of {self.memory}"
            )
        return (
            f"{self.what} does not fit: it needs {self.needed:,} bytes of {self.memory}, "
            f"and there are {self.available:,}"
        )


class Skipped(Exception):
    """A check or a case does not apply. The message is the reason."""


def unknown(kind: str, name: str, choices: Iterable[str]) -> str:
    """Words for a name that is not among the choices, with the nearest one."""
    known = list(choices)
    nearest = difflib.get_close_matches(name, known, n=1, cutoff=0.5)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    return f"unknown {kind} '{name}'.{hint} Choose from: {', '.join(known)}"


def refuse_unknown(kind: str, names: Iterable[str], choices: Collection[str]) -> None:
    for name in names:
        if name not in choices:
            raise UsageError(unknown(kind, name, choices))
