"""The instructions that ran in one window of the timer, and the calls that they belong to."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from mupq.model.code import INSTRUCTION_BYTES, Code, Run

TIMER = ("hal_timer_start", "hal_timer_stop")


@dataclass(frozen=True)
class Stay:
    """What ran from arriving in a function until leaving it, by a call, a jump or a return."""

    path: tuple[str, ...]
    runs: tuple[Run, ...]
    instructions: int
    entered: bool
    """Whether it began with a call and not with a return."""


@dataclass(frozen=True)
class Trace:
    stays: Sequence[Stay]
    accesses: int
    """A digest of the addresses that were loaded and stored, if the plugin was asked for it."""

    def window(self, costs: Iterable[int] | None = None) -> dict[str, Any]:
        """A profile like the simulators', given each stay's cost; by default, its instructions."""
        own: Counter[tuple[str, ...]] = Counter()
        for stay, cost in zip(self.stays, costs or self._instructions(), strict=True):
            own[stay.path] += cost
        calls = Counter(stay.path for stay in self.stays if stay.entered)
        executions: Counter[int] = Counter()
        for run, times in Counter(run for stay in self.stays for run in stay.runs).items():
            for address in range(run.address, run.end, INSTRUCTION_BYTES):
                executions[address] += times
        return {
            "stacks": [{"path": p, "self": cost, "calls": calls[p]} for p, cost in own.items()],
            "addresses": [(address, times, times) for address, times in executions.items()],
            "trace": self,
        }

    def _instructions(self) -> Iterator[int]:
        return (stay.instructions for stay in self.stays)


def read(recorded: bytes, code: Code) -> Iterator[Trace]:
    """The windows of a file that the plugin wrote."""
    words, start = array("Q", recorded), 0
    while start < len(words):
        end = words.index(0, start)
        yield Trace(list(_stays(map(code.__getitem__, words[start:end]))), words[end + 1])
        start = end + 2


def _stays(runs: Iterable[Run]) -> Iterator[Stay]:
    """A jump into another function counts as a call that ends with the one that it came from."""
    path: tuple[str, ...] = ()
    returns: list[tuple[int, tuple[str, ...]]] = []
    for function, group in groupby(runs, lambda run: run.function):
        if function in TIMER:
            continue
        here = tuple(group)
        entered = not returns or returns[-1][0] != here[0].address
        path = (*path, function) if entered else returns.pop()[1]
        yield Stay(path, here, sum(map(len, here)), entered)
        if here[-1].calls:
            returns.append((here[-1].end, path))
