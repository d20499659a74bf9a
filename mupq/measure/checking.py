"""Run a family's checks, or the cases of a vector file, on a target."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

from mupq.base.errors import DoesNotFit, FirmwareFault, PqmcuError
from mupq.measure import conventions
from mupq.measure.target import Target
from mupq.results.record import DOES_NOT_FIT, FAILED, OK
from mupq.suite import Case, Check, Session, Skipped, Step, WrongOutput, expect_equal, kernel_steps

SKIPPED = "skipped"


@dataclass(frozen=True)
class Outcome:
    name: str
    status: str
    detail: str = ""


def check_kernels(session: Session[Any]) -> None:
    """Comes first, so that a wrong kernel is named before all that it spoils."""
    if not session.api.kernels:
        raise Skipped("a drop-in has no kernels of its own to call")
    too_big = []
    for step in kernel_steps(session.reference, session.iterations):
        if step.operation in session.api.kernels:
            try:
                _check_kernel(session, step)
            except DoesNotFit as error:
                too_big.append(error)
    if too_big:
        raise too_big[0]


def _check_kernel(session: Session[Any], step: Step[Any]) -> None:
    """A kernel's result may pass through others, so a family can offer `suspects` to tell which."""
    api, reference = session.api, session.reference
    got, expected = step.call(api).value, step.call(reference).value
    suspects: Any = [step.operation]
    if got != expected and hasattr(api, "suspects"):
        # The step holds the inputs, and gives them to whatever has a method `kernel`.
        with suppress(DoesNotFit):
            suspects = step.call(SimpleNamespace(kernel=partial(api.suspects, reference=reference)))
    expect_equal(f"kernel {' or '.join(suspects)} on {step.inputs}", got, expected)


def checks_of(target: Target, only: Sequence[str] = ()) -> dict[str, Check[Any]]:
    checks = {"kernels": check_kernels, **target.suite.checks()}
    if conventions.can_guard(target.platform):
        checks["guards"] = partial(conventions.check_guards, target)
    if conventions.can_watch(target.platform):
        alone = bool(only) and not {*only} >= {"kernels", *target.suite.self_checks}
        checks["conventions"] = partial(conventions.check_conventions, target, alone=alone)
        if target.implementation.variant.is_drop_in and not only:
            checks["conventions"] = partial(_as_warning, checks["conventions"])
    return {name: check for name, check in checks.items() if name in only or not only}


def _as_warning(check: Check[Any], session: Session[Any]) -> None:
    """Some of pqm4's own folders break the ABI, and pqm4 passes them."""
    try:
        check(session)
    except WrongOutput as breach:
        raise Skipped(f"warning, which `--check conventions` makes a failure: {breach}") from breach


def run_checks(
    target: Target, iterations: int = 1, only: Sequence[str] = (), thorough: bool = False
) -> list[Outcome]:
    outcomes = []
    try:
        checks = checks_of(target, only)
        opening = conventions.watched(target) if "conventions" in checks else target.open()
        with target.reference().open() as reference, opening as api:
            for name, check in checks.items():
                seeded = random.Random(f"{target.scheme} {name}")
                session = Session(api, reference, target.scheme, seeded, iterations, thorough)
                outcomes.append(_attempt(name, partial(check, session)))
    except PqmcuError as error:
        outcomes.append(_stopped("image", error))
    return outcomes


def run_cases(target: Target, cases: Sequence[Case[Any]]) -> list[Outcome]:
    outcomes = []
    try:
        with target.open() as api:
            for case in cases:
                outcomes.append(_attempt(case.name, partial(case.run, api)))
    except DoesNotFit as error:
        outcomes = [_stopped(case.name, error) for case in cases]
    except PqmcuError as error:
        outcomes.append(_stopped("image", error))
    return outcomes


def _attempt(name: str, run: Callable[[], None]) -> Outcome:
    """A device outlives these errors. Any other ends the run on this target."""
    try:
        run()
    except Skipped as reason:
        return Outcome(name, SKIPPED, str(reason))
    except (WrongOutput, DoesNotFit, FirmwareFault) as error:
        return _stopped(name, error)
    return Outcome(name, OK)


def _stopped(name: str, error: PqmcuError) -> Outcome:
    return Outcome(name, DOES_NOT_FIT if isinstance(error, DoesNotFit) else FAILED, str(error))
