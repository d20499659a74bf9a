"""Runs the calls that handle secrets on a target, and gives the verdict."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from mupq import __version__, platforms
from mupq.base.errors import DoesNotFit, PqmcuError, UsageError
from mupq.build import Image
from mupq.ct import memcheck, simulated, standing
from mupq.ct.coverage import Gap
from mupq.ct.findings import Finding, by_line
from mupq.device import connect
from mupq.measure.target import Target
from mupq.platforms import Platform
from mupq.results.record import CT_CHECK, DOES_NOT_FIT, FAILED, OK, Record
from mupq.suite import PUBLIC_OPERATIONS, Skipped, Step, expect, expect_equal

UNDER_VALGRIND = "host-valgrind"


@dataclass(frozen=True)
class Verdict:
    target: Target
    status: str
    findings: Sequence[Finding] = ()
    covered: Sequence[str] = ()
    """The operations that ran."""
    detail: str = ""
    """Why an operation or the whole check did not run."""
    image: Image | None = None
    """The one that was checked."""
    coverage: float | None = None
    """From 0 to 1. Only the simulators can tell."""
    coverage_with_libraries: float | None = None
    gaps: Sequence[Gap] = ()

    def record(self) -> Record | None:
        """What the tables keep. A check that did not run leaves nothing."""
        target, image = self.target, self.image
        if image is None:
            return None
        return Record(
            target.platform.name,
            target.scheme,
            target.variant,
            CT_CHECK,
            self.status,
            target.platform.source,
            build=target.options.name,
            detail="; ".join(f"{each.kind} in {each.place}" for each in self.findings[:3]) or None,
            constant_time=claims_constant_time(target),
            toolchain=image.toolchain,
            flags=image.flags,
            fingerprint=image.fingerprint,
            method=standing.METHOD,
            pqmcu=__version__,
            coverage=self.coverage,
        )


def claims_constant_time(target: Target) -> bool:
    return bool(target.implementation.variant.constant_time(target.platform.core))


def has_secrets(target: Target) -> bool:
    return any(operation not in PUBLIC_OPERATIONS for operation in target.suite.operations)


def _can_check(platform: Platform) -> bool:
    return platform.core == "host" or platform.get("follows_secrets") == "yes"


def require_checkable(platform: Platform) -> None:
    if not _can_check(platform):
        able = [name for name in platforms.names() if _can_check(platforms.load(name))]
        raise UsageError(f"{platform.name} cannot follow secrets. Choose from: {', '.join(able)}")
    if platform.core == "host" and shutil.which("valgrind") is None:
        raise PqmcuError("valgrind is not on the PATH. On Debian, its package is valgrind")


def check(target: Target) -> Verdict:
    try:
        return _check(target)
    except PqmcuError as error:
        status = DOES_NOT_FIT if isinstance(error, DoesNotFit) else FAILED
        return Verdict(target, status, detail=str(error))


def recall(target: Target, stored: standing.Verdicts) -> Verdict | None:
    """The stored verdict, if it is clean and of this very image and method."""
    with suppress(PqmcuError):
        probe = Verdict(target, OK, image=_image(target)).record()
        if probe and stored.is_clean([probe]):
            return Verdict(target, OK, covered=["as stored"], coverage=stored.coverage(probe))
    return None


def _image(target: Target) -> Image:
    on_host = target.platform.core == "host"
    return (replace(target, platform=platforms.load(UNDER_VALGRIND)) if on_host else target).image


def _check(target: Target) -> Verdict:
    image, tool = _image(target), memcheck if target.platform.core == "host" else simulated
    with tempfile.TemporaryDirectory("-pqmcu") as scratch:
        report = Path(scratch, "report")
        with (
            target.reference().open() as reference,
            connect(image, arguments=tool.arguments(report)) as device,
        ):
            api = target.suite.attach(device)
            marked = partial(tool.marked_bytes, report)
            steps = target.suite.secret_steps(target.scheme, reference)
            covered, misfits = _run(steps, api, reference, marked)
        if not covered:
            raise next(
                iter(misfits.values()), PqmcuError("it offers no call that handles a secret")
            )
        leaks, seen = tool.leaks(report, image), tool.coverage(report, image)
    left_out = [operation for operation in misfits if operation not in covered]
    detail = "; ".join(f"{operation} does not fit" for operation in left_out)
    verdict = Verdict(target, FAILED if leaks else OK, by_line(leaks), covered, detail, image)
    return replace(verdict, **vars(seen)) if seen else verdict


def _run(
    steps: Iterable[Step[Any]], api: Any, reference: Any, marked_bytes: Callable[[], int]
) -> tuple[list[str], dict[str, DoesNotFit]]:
    """A call with no secrets, or one that gives up early, would have nothing to leak."""
    covered, misfits = [], {}
    for step in steps:
        what, marked_before = f"{step.operation} on {step.inputs}", marked_bytes()
        try:
            got = step.call(api).value
        except DoesNotFit as error:
            misfits[step.operation] = error
        except Skipped:
            continue
        else:
            expect_equal(what, got, step.call(reference).value)
            expect(marked_bytes() > marked_before, f"{what}: the firmware marked no secret")
            covered.append(step.operation)
    return list(dict.fromkeys(covered)), misfits
