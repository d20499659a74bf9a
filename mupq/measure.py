"""Time a workload on a target. A figure exists only if every output behind it was right."""

import hashlib
import statistics
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from mupq import __version__, platforms
from mupq.build import simulator
from mupq.errors import DoesNotFit, FirmwareFault, PqmcuError
from mupq.record import DOES_NOT_FIT, FAILED, OK, REPRESENTATIVE, Record, Summary
from mupq.remote import Result
from mupq.suite import Step, WrongOutput, expect_equal, kernel_steps
from mupq.target import Target


@dataclass(frozen=True)
class Plan:
    """What to measure."""

    operations: bool = True
    kernels: bool = False
    iterations: int | None = None
    """So many seeded random inputs, in place of the representative workload."""
    hashing: bool = True

    @property
    def workload(self) -> str:
        return REPRESENTATIVE if self.iterations is None else f"random-{self.iterations}"


@dataclass(frozen=True)
class Trial:
    """A step, with what the reference made of it."""

    step: Step[Any]
    expected: object
    attempts: int

    def run(self, api: Any) -> Result[object]:
        answer = self.step.call(api)
        what = f"{self.step.operation} of {self.step.inputs} differs from ref on host"
        expect_equal(what, answer.value, self.expected)
        return answer


Trials = dict[str, list[Trial]]
"""By operation."""


@dataclass
class Bench:
    """Carries out one plan on any number of targets, from any number of threads."""

    plan: Plan
    _trials: dict[str, Trials] = field(default_factory=dict)
    _locks: dict[str, threading.Lock] = field(default_factory=dict)

    def trials(self, target: Target) -> Trials:
        """The workload of the target's scheme. The reference runs it once for all variants."""
        with self._locks.setdefault(target.scheme, threading.Lock()):
            if target.scheme not in self._trials:
                self._trials[target.scheme] = self._ask_reference(target)
            return self._trials[target.scheme]

    def _ask_reference(self, target: Target) -> Trials:
        trials = defaultdict(list)
        with target.reference().open() as reference:
            steps: list[Step[Any]] = []
            if self.plan.operations:
                steps += target.suite.workload(target.scheme, reference, self.plan.iterations)
            if self.plan.kernels:
                steps += kernel_steps(reference, self.plan.iterations)
            for step in steps:
                answer = step.call(reference)
                trials[step.operation].append(Trial(step, answer.value, len(answer.attempts)))
        return dict(trials)

    def measure(
        self,
        target: Target,
        known: Iterable[Record] = (),
        save: Callable[[list[Record]], None] = lambda records: None,
    ) -> list[Record]:
        """A record for each operation. Those in `known` that are still current are not redone.

        Each new record goes to `save` as soon as it is there, unless it is a failure.
        """
        blank = self._blank(target)
        names = list(target.suite.operations) if self.plan.operations else ["kernels"]
        done: dict[str, Record] = {}
        try:
            blank = _with_image(blank, target)
            trials = self.trials(target)
            names = list(trials)
            stored = {record.key: record for record in known}
            missing = []
            for name in names:
                wanted = replace(blank, operation=name, method=_method(target, trials[name]))
                if self._is_current(target, stored.get(wanted.key), wanted):
                    done[name] = stored[wanted.key]
                else:
                    missing.append(wanted)
            for record in self._run(target, missing, trials):
                done[record.operation] = record
                if record.status != FAILED:
                    save([record])
        except PqmcuError as error:
            rest = [_spoilt(replace(blank, operation=n), error) for n in names if n not in done]
            if isinstance(error, DoesNotFit) and self.plan.operations:
                save(rest)
            return [*done.values(), *rest]
        return [done[name] for name in names if name in done]

    def _blank(self, target: Target) -> Record:
        return Record(
            platform=target.platform.name,
            scheme=target.scheme,
            variant=target.variant,
            operation="",
            status=OK,
            source=target.platform.source,
            build=target.options.name,
            workload=self.plan.workload,
            constant_time=target.implementation.variant.constant_time(target.platform.core),
            pqmcu=__version__,
        )

    def _wants_hashing(self, target: Target, record: Record) -> bool:
        possible = target.platform.can_profile or target.platform.source == "board"
        return self.plan.hashing and possible and record.status == OK and not record.is_kernel

    def _is_current(self, target: Target, stored: Record | None, wanted: Record) -> bool:
        return (
            stored is not None
            and (stored.fingerprint, stored.method) == (wanted.fingerprint, wanted.method)
            and stored.constant_time == wanted.constant_time
            and not (self._wants_hashing(target, stored) and stored.hash_cycles is None)
        )

    def _run(self, target: Target, wanted: list[Record], trials: Trials) -> Iterator[Record]:
        if not wanted:
            return
        profile = self.plan.hashing and target.platform.can_profile
        timed = []
        with target.open(profile=profile) as api:
            for blank in wanted:
                name = blank.operation
                if name in target.suite.operations or name in api.kernels:
                    timed.append(self._time(api, blank, trials[name]))
                    yield timed[-1]
        unshared = [r for r in timed if self._wants_hashing(target, r) and r.hash_cycles is None]
        if unshared and not profile:
            # Timing the hash slows the code, so an image of its own does that and nothing else.
            with replace(target, options=replace(target.options, hashing=True)).open() as api:
                for record in unshared:
                    again = self._time(api, record, trials[record.operation])
                    failed = again.status == FAILED
                    yield again if failed else replace(record, hash_cycles=again.hash_cycles)

    def _time(self, api: Any, blank: Record, trials: Sequence[Trial]) -> Record:
        try:
            answers = [trial.run(api) for trial in trials]
        except (DoesNotFit, FirmwareFault, WrongOutput) as error:
            return _spoilt(blank, error)

        def known(name: str) -> list[int]:
            return [value for each in answers if (value := getattr(each.cost, name)) is not None]

        def summary(name: str) -> Summary | None:
            random = self.plan.iterations is not None
            return Summary.of(known(name), random) if known(name) else None

        hashing = summary("hash_cycles")
        return replace(
            blank,
            cycles=summary("cycles"),
            instructions=summary("instructions"),
            attempts=round(statistics.fmean(trial.attempts for trial in trials), 3) or None,
            hash_cycles=hashing.mean if hashing else None,
            stack_bytes=max(known("stack_bytes"), default=None),
            ram_bytes=max(known("ram_bytes"), default=None),
            form=max(each.form for each in answers) or None,
            checked="ref",
        )


def _with_image(record: Record, target: Target) -> Record:
    image = target.image
    return replace(
        record,
        static_bytes=image.sizes.static_bytes,
        data_bytes=image.sizes.data,
        code_bytes=image.sizes.code_bytes,
        toolchain=image.toolchain,
        flags=image.flags,
        fingerprint=image.fingerprint,
    )


def _spoilt(record: Record, error: PqmcuError) -> Record:
    record = replace(record, cycles=None, instructions=None, detail=str(error))
    if isinstance(error, DoesNotFit):
        return replace(record, status=DOES_NOT_FIT, needed_bytes=error.needed)
    return replace(record, status=FAILED)


def _method(target: Target, trials: Sequence[Trial]) -> str:
    """Changes with whatever decides a figure besides the image: the inputs, and the simulator."""
    digest = hashlib.sha256(repr([(each.step.inputs, each.expected) for each in trials]).encode())
    digest.update(_simulator_digest(target.platform.name))
    return digest.hexdigest()[:16]


@cache
def _simulator_digest(platform_name: str) -> bytes:
    platform = platforms.load(platform_name)
    if not platform.get("simulator"):
        return b""
    return hashlib.sha256(simulator(platform).read_bytes()).digest()
