"""Times routines of a few instructions, such as one modular multiplication, by themselves.

A folder of firmware/ holds them, as a variant with operations of its own. Each takes a buffer,
which it changes in place, and a number: 1 to run the routine, and 0 to run all but the routine.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from mupq import __version__, catalog, manifest
from mupq.catalog import Implementation, Variant
from mupq.device import Device, InOut, connect
from mupq.paper.lab import Lab, Measured
from mupq.paths import ROOT
from mupq.record import OK, Record, Summary
from mupq.results import Store
from mupq.suite import expect
from mupq.target import Target

SCHEME = "dilithium2"
RUNS = 100


@dataclass(frozen=True)
class Routine:
    name: str
    operands: Callable[[Random], bytes]
    is_right: Callable[[bytes, bytes], bool]
    """Given the buffer before and after."""


def measure(lab: Lab, platform: str, folder: str, routines: Sequence[Routine]) -> Measured:
    """They are stored apart, since they belong to no variant that the benchmarks list."""
    where = lab.platform(platform)
    store = Store(lab.store.folder / "routines", lab.store.pages)
    if lab.live:
        family = catalog.load().find(SCHEME, "ref").family
        variant = Variant(family, manifest.read(ROOT / "firmware" / folder / "variant.mk"))
        image = Target(where, Implementation(SCHEME, variant)).image
        with connect(image, port=lab.port if where is lab.board else None) as device:
            timed = {routine.name: _time(device, routine) for routine in routines}
        store.save(
            Record(
                *(where.name, SCHEME, folder, name, OK, where.source),
                cycles=cycles,
                checked="formula",
                toolchain=image.toolchain,
                flags=image.flags,
                fingerprint=image.fingerprint,
                pqmcu=__version__,
            )
            for name, cycles in timed.items()
        )
    return Measured(where, store.load(where.name))


def _time(device: Device, routine: Routine) -> Summary:
    random, samples = Random(routine.name), []
    for _ in range(RUNS):
        before = routine.operands(random)
        idle, busy = (device.call(routine.name, InOut(before), run) for run in (0, 1))
        right = routine.is_right(before, busy.outputs[0])
        expect(right, f"{routine.name} is wrong for the operands {before.hex()}")
        assert busy.cost.cycles is not None and idle.cost.cycles is not None
        samples.append(busy.cost.cycles - idle.cost.cycles)
    return Summary.of(samples)
