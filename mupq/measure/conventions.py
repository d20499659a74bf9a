"""The checks `conventions` and `guards`, for which a simulator watches the calls of any family.

docs/conventions.md has the rules.
"""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mupq.base.errors import BuildError, DoesNotFit, Skipped
from mupq.build import Image, Options, places
from mupq.build.places import Place
from mupq.device import Device, connect
from mupq.measure.target import Target
from mupq.platforms import Platform
from mupq.suite import Session, WrongOutput, kernel_steps

_OPTION = "--conventions"
SHOWN = 5
GUARDING = (
    "-fsanitize=kernel-address -fasan-shadow-offset=0x60000000 --param=asan-stack=1 "
    "--param=asan-globals=0 --param=asan-instrument-reads=0 --param=asan-instrument-writes=0"
)
"""GCC only sets guards. The simulator checks the writes, and so those of assembly too."""


def can_watch(platform: Platform) -> bool:
    return platform.device == "simulator"


def can_guard(platform: Platform) -> bool:
    return can_watch(platform) and platform.core != "avr"  # avr-gcc has no sanitizers


@contextmanager
def watched(target: Target) -> Iterator[Any]:
    """The API on a simulator that keeps its findings until the end, whatever crashes."""
    with (
        tempfile.TemporaryDirectory("-pqmcu") as scratch,
        connect(target.image, arguments=[_OPTION, f"{scratch}/report"]) as device,
    ):
        yield target.suite.attach(device)


def _report(device: Device) -> list[Any]:
    arguments = device.runner.setup.arguments
    path = Path(arguments[arguments.index(_OPTION) + 1])
    return [json.loads(line) for line in path.read_text().splitlines()]


def check_conventions(target: Target, session: Session[Any], alone: bool = False) -> None:
    """Judges all calls so far, so it comes last. If those are too few, it makes its own."""
    try:
        if alone:
            _exercise(target, session.api, session)
    finally:  # a breach explains the crash that it causes
        _judge(target.image, _report(session.api.device))


def check_guards(target: Target, session: Session[Any]) -> None:
    """Guards change the frames, so they need an image of their own. A small one builds soonest."""
    cflags = f"{target.options.cflags} {GUARDING}"
    options = Options("size", cflags=cflags, their_common=target.options.their_common)
    platform, roomy = target.platform, target.platform.roomy
    if roomy and roomy.core == platform.core:
        platform = roomy
    guarded = Target(platform, target.implementation, options)
    if target.implementation.variant.is_drop_in:
        try:
            _ = guarded.image
        except BuildError as error:  # its inline assembly may want the registers that guards take
            raise Skipped("the folder does not build with guards") from error
    with watched(guarded) as api:
        try:
            _exercise(guarded, api, session)
        finally:
            _judge(guarded.image, [x for x in _report(api.device) if x["kind"] == "overrun"])


def _exercise(target: Target, api: Any, session: Session[Any]) -> None:
    """Each kernel and each operation. Their outputs are for the other checks to judge."""
    reference, iterations = session.reference, session.iterations
    kernels = kernel_steps(reference, iterations) if api.kernels else ()
    operations = target.suite.workload(session.scheme, reference, iterations)
    misfits, steps = [], [*(x for x in kernels if x.operation in api.kernels), *operations]
    for step in steps:
        try:
            with suppress(Skipped):
                step.call(api)
        except DoesNotFit as misfit:
            misfits.append(misfit)
    if len(misfits) == len(steps):
        raise misfits[0]


def _judge(image: Image, events: list[Any]) -> None:
    addresses = (
        event.get(key, event["pc"]) for event in events for key in ("pc", "call", "target")
    )
    source = _Source(places.locate(image, addresses), places.assembled(image))
    breaches: dict[str | int, str] = {}
    for event in filter(source.binds, events):
        # The callers pass a changed register on, so only the first is to blame.
        cause = event["register"] if event["kind"] == "return" else event["pc"]
        breaches.setdefault(cause, source.describe(event))
    if said := list(breaches.values()):
        more = [f"and {len(said) - SHOWN} more"] if len(said) > SHOWN else []
        raise WrongOutput("; ".join([*said[:SHOWN], *more]))


@dataclass(frozen=True)
class _Source:
    places: dict[int, list[Place]]
    assembly: list[range]

    def _is_assembly(self, address: int) -> bool:
        return any(address in span for span in self.assembly)

    def _is_compilers_own(self, address: int) -> bool:
        """Routines such as __mulsi3 have conventions that the compiler knows."""
        return self.places[address][-1].function.startswith("__")

    def binds(self, event: Any) -> bool:
        """The ABI binds wherever compiled code relies on it. Assembly may agree on another."""
        if "call" not in event:
            return event["kind"] == "overrun" or self.places[event["pc"]][0].in_scheme
        if any(map(self._is_compilers_own, (event["call"], event["target"]))):
            return False
        if event["kind"] == "return":
            return not self._is_assembly(event["call"])
        return self._is_assembly(event["call"]) and not self._is_assembly(event["target"])

    def describe(self, event: Any) -> str:
        return f"{self.places[event['pc']][0]} {self._deed(event)}, at pc {event['pc']:#x}"

    def _deed(self, event: Any) -> str:
        match event:
            case {"kind": "return", "register": register, "was": was, "is": now}:
                return f"returns with {register} changed from {was:#x} to {now:#x}"
            case {"kind": "entry", "register": register, "is": now, "target": target}:
                fault = "misaligned" if register == "sp" else "not zero"
                return (
                    f"calls {self.places[target][-1].function} with {register} {fault} ({now:#x})"
                )
            case {"kind": "overrun", "address": address, "buffer": start, "bytes": size}:
                return (
                    f"writes to {address:#x}, at offset {address - start} of a {size}-byte buffer"
                )
            case {"kind": "overrun", "address": address}:
                return f"writes to {address:#x}, which lies before a buffer"
        depth = event["sp"] - event["address"]
        return f"{event['kind']}s {event['address']:#x}, {depth} bytes below the stack pointer"
