"""Workloads together with the outputs that they must have."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from mupq.base.spool import Spool
from mupq.measure.target import Target
from mupq.results.record import REPRESENTATIVE
from mupq.suite import Step, expect_equal, kernel_steps
from mupq.suite.result import Result


@dataclass(frozen=True)
class Plan:
    """What to measure."""

    operations: bool = True
    kernels: bool = False
    iterations: int | None = None
    """So many seeded random inputs, in place of the representative workload."""
    hashing: bool = True
    model: bool = False
    """Where cycles come from a model, give them to whole operations and not to kernels alone."""
    flash: bool = False
    """Link each operation alone, to learn its size."""

    @property
    def workload(self) -> str:
        return REPRESENTATIVE if self.iterations is None else f"random-{self.iterations}"


@dataclass(frozen=True)
class Trial:
    """A step, with what the reference made of it."""

    _load: Callable[[], tuple[Step[Any], object]]
    attempts: int

    @property
    def step(self) -> Step[Any]:
        return self._load()[0]

    @property
    def expected(self) -> object:
        return self._load()[1]

    def run(self, api: Any) -> Result[object]:
        """The answer has the cost and the profile of the step's own call, and of no forgery."""
        step, expected = self._load()
        answer = step.call(api)
        what = f"{step.operation} of {step.inputs} differs from ref on host"
        expect_equal(what, answer.value, expected)
        for forgery in step.forgeries:
            forgery.check(api)
        return answer


Trials = dict[str, list[Trial]]
"""By operation."""


class Oracle:
    """Has the reference run each scheme's workload once, for all variants and threads."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._spool = Spool()
        self._trials: dict[tuple[str, tuple[str, ...]], Trials] = {}
        self._locks: dict[str, threading.Lock] = {}

    def trials(self, target: Target) -> Trials:
        with self._locks.setdefault(target.scheme, threading.Lock()):
            key = target.scheme, target.suite.operations  # a drop-in may have more than we do
            if key not in self._trials:
                self._trials[key] = self._ask_reference(target)
            return self._trials[key]

    def _ask_reference(self, target: Target) -> Trials:
        trials: Trials = defaultdict(list)
        with target.reference().open() as reference:
            for step in self._steps(target, reference):
                answer = step.call(reference)
                # Forgeries on an operation's first input suffice to show that it checks.
                kept = replace(step, forgeries=()) if step.operation in trials else step
                trial = Trial(self._spool.keep((kept, answer.value)), len(answer.attempts))
                trials[step.operation].append(trial)
        return dict(trials)

    def _steps(self, target: Target, reference: Any) -> Iterator[Step[Any]]:
        if self._plan.operations:
            yield from target.suite.workload(target.scheme, reference, self._plan.iterations)
        if self._plan.kernels:
            yield from kernel_steps(reference, self._plan.iterations)
