"""Keeps the times of routines of a few instructions, such as one modular multiplication."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from mupq.device import Device, connect
from mupq.measure.bench import blank_record, method_of, provenance, with_image
from mupq.measure.target import Target
from mupq.measure.trials import Trial
from mupq.paper.lab import Lab, Measured
from mupq.results.record import Record, Summary

SCHEME = "dilithium2"


@dataclass(frozen=True)
class Routine:
    variant: str
    """Whose image holds it."""
    time: Callable[[Device], tuple[int, int]]
    """Checks its results, and gives the cycles of the fastest and the slowest case."""


def measure(lab: Lab, platform: str, routines: Mapping[str, Routine]) -> Measured:
    """Each name becomes an `operation`."""
    where = lab.platform(platform)
    for name, routine in routines.items() if lab.live else ():
        target = Target.named(where.name, SCHEME, routine.variant)
        if blank := stale(lab, target, "extremes", [name]):
            with connect(target.image, port=lab.port_of(where)) as device:
                cycles = Summary.of(routine.time(device))
            lab.routines.save([replace(blank, operation=name, cycles=cycles, checked="formula")])
    return Measured(where, lab.routines.load(where.name))


def stale(
    lab: Lab, target: Target, workload: str, names: Iterable[str], trials: Sequence[Trial] = ()
) -> Record | None:
    """A blank record to fill in, unless a current one is stored for each of these names."""
    blank = with_image(blank_record(target, workload), target)
    blank = replace(blank, method=method_of(target, trials))
    stored = lab.routines.load(target.platform.name)
    current = {record.key for record in stored if provenance(record) == provenance(blank)}
    return None if all(replace(blank, operation=n).key in current for n in names) else blank
