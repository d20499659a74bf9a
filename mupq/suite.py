"""What the host needs to know about a family of schemes. Each family's is in mupq.families."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from mupq import discover
from mupq.device import Device
from mupq.errors import PqmcuError
from mupq.errors import Skipped as Skipped
from mupq.remote import Result
from mupq.vectorfile import VectorFile

Api = TypeVar("Api")
"""A scheme's C API as seen from the host: a class of mupq.remote."""

KERNEL_INPUTS = 3
PUBLIC_OPERATIONS = ("verify",)


class WrongOutput(PqmcuError):
    """The code under test gave a wrong answer."""


@dataclass(frozen=True)
class Step(Generic[Api]):
    """One call of a workload. It is made on the reference, then on each target."""

    operation: str
    call: Callable[[Api], Result[object]]
    inputs: str
    """Names the inputs in a message."""


@dataclass(frozen=True)
class Case(Generic[Api]):
    """One entry of a vector file. `run` raises WrongOutput or Skipped unless it passes."""

    scheme: str
    name: str
    run: Callable[[Api], None]


@dataclass(frozen=True)
class Session(Generic[Api]):
    """What a check of `pqmcu test` is given."""

    api: Api
    reference: Api
    """The same scheme: `ref` on `host`."""
    scheme: str
    random: random.Random
    """Seeded afresh for each check, so that a failure repeats."""
    iterations: int
    thorough: bool = False
    """Whether to run the slow checks too."""


Check = Callable[[Session[Api]], None]


class Suite(ABC, Generic[Api]):
    operations: tuple[str, ...]
    """The whole operations that are benchmarked, in the order of the tables."""
    arithmetic: tuple[str, ...] = ()
    """How the names of the functions begin that a profile counts as arithmetic."""

    @abstractmethod
    def attach(self, device: Device) -> Api: ...

    @abstractmethod
    def workload(self, scheme: str, reference: Api, iterations: int | None) -> Iterator[Step[Api]]:
        """The calls to time: a fixed representative set, or `iterations` seeded random ones."""

    @abstractmethod
    def cases(self, file: VectorFile) -> list[Case[Api]]:
        """The cases of a vector file; none if it is for another family."""

    def secret_steps(self, scheme: str, reference: Api) -> Iterator[Step[Api]]:
        """The calls that `pqmcu ct` follows: by default, one of each operation with a secret."""
        steps = self.workload(scheme, reference, 1)
        return (step for step in steps if step.operation not in PUBLIC_OPERATIONS)

    def checks(self) -> dict[str, Check[Api]]:
        """Every function `check_NAME` in the modules of the family's `checks` package."""
        return {
            name.removeprefix("check_").replace("_", "-"): function
            for module in discover.modules(f"{type(self).__module__}.checks")
            for name, function in vars(module).items()
            if name.startswith("check_")
        }


def kernel_steps(reference: Any, iterations: int | None = None) -> Iterator[Step[Any]]:
    """Each kernel on seeded inputs. An Api offers `kernels`, `kernel_input` and `kernel`."""

    def step(name: str, index: int) -> Step[Any]:
        inputs = reference.kernel_input(name, random.Random(f"{name} {index}"))
        return Step(name, lambda api: api.kernel(name, inputs), f"input {index}")

    for name in reference.kernels:
        for index in range(iterations or KERNEL_INPUTS):
            yield step(name, index)


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise WrongOutput(complaint)


def expect_equal(what: str, got: object, expected: object) -> None:
    """Raise WrongOutput with the first place where two values differ."""
    if got != expected:
        raise WrongOutput(f"{what}: {_difference(got, expected)}")


def _difference(got: object, expected: object) -> str:
    if not isinstance(got, bytes | tuple) or not isinstance(expected, bytes | tuple):
        return f"got {_brief(got)}, expected {_brief(expected)}"
    unit = "byte" if isinstance(expected, bytes) else "coefficient"
    for index, (ours, theirs) in enumerate(zip(got, expected, strict=False)):
        if ours != theirs and isinstance(theirs, int):
            return f"{unit} {index} is {ours!r}, expected {theirs}"
        if ours != theirs:
            return f"output {index + 1} of {len(expected)}: {_difference(ours, theirs)}"
    return f"got {len(got)} {unit}s, expected {len(expected)}"


def _brief(value: object) -> str:
    return f"{len(value)} bytes" if isinstance(value, bytes) else repr(value)
