"""Keeps the times of routines of a few instructions, such as one modular multiplication."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from mupq.device import Device, connect
from mupq.measure.bench import blank_record, with_image
from mupq.measure.target import Target
from mupq.paper.lab import Lab, Measured
from mupq.results.record import Summary

SCHEME = "dilithium2"


@dataclass(frozen=True)
class Routine:
    variant: str
    """Whose image holds it."""
    time: Callable[[Device], tuple[int, int]]
    """Checks its results, and gives the cycles of the fastest and the slowest case."""


def measure(lab: Lab, platform: str, routines: Mapping[str, Routine]) -> Measured:
    """Each name becomes an `operation`. They are stored apart from the benchmarks."""
    where = lab.platform(platform)
    store = lab.routines
    for name, routine in routines.items() if lab.live else ():
        target = Target.named(where.name, SCHEME, routine.variant)
        with connect(target.image, port=lab.port_of(where)) as device:
            cycles = Summary.of(routine.time(device))
        record = with_image(blank_record(target, "extremes"), target)
        store.save([replace(record, operation=name, cycles=cycles, checked="formula")])
    return Measured(where, store.load(where.name))
