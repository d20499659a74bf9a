"""Workloads together with the outputs that they must have."""

import threading
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from mupq.record import REPRESENTATIVE
from mupq.remote import Result
from mupq.suite import Step, expect_equal, kernel_steps
from mupq.target import Target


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


class Oracle:
    """Has the reference run each scheme's workload once, for all variants and threads."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._trials: dict[str, Trials] = {}
        self._locks: dict[str, threading.Lock] = {}

    def trials(self, target: Target) -> Trials:
        with self._locks.setdefault(target.scheme, threading.Lock()):
            if target.scheme not in self._trials:
                self._trials[target.scheme] = self._ask_reference(target)
            return self._trials[target.scheme]

    def _ask_reference(self, target: Target) -> Trials:
        plan, trials = self._plan, defaultdict(list)
        with target.reference().open() as reference:
            steps: list[Step[Any]] = []
            if plan.operations:
                steps += target.suite.workload(target.scheme, reference, plan.iterations)
            if plan.kernels:
                steps += kernel_steps(reference, plan.iterations)
            for step in steps:
                answer = step.call(reference)
                trials[step.operation].append(Trial(step, answer.value, len(answer.attempts)))
        return dict(trials)
