"""What the host needs to know about a family of schemes. Each family's is in mupq.families."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from operator import methodcaller
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from mupq.base import discover
from mupq.base.errors import Skipped as Skipped
from mupq.device import Device
from mupq.suite.expecting import WrongOutput as WrongOutput
from mupq.suite.expecting import expect as expect
from mupq.suite.expecting import expect_equal as expect_equal
from mupq.suite.expecting import expect_same_stack as expect_same_stack
from mupq.suite.result import Result
from mupq.suite.vectorfile import VectorFile

Api = TypeVar("Api")
"""A scheme's C API as seen from the host: the class in its family's api.py."""

KERNEL_INPUTS = 3
PUBLIC_OPERATIONS = ("verify",)


@dataclass(frozen=True)
class Forgery(Generic[Api]):
    """A step's call with a changed input. What it must give does not rest on the reference."""

    call: Callable[[Api], Result[object]]
    expected: object
    complaint: str

    def check(self, api: Api) -> None:
        expect(self.call(api).value == self.expected, self.complaint)


@dataclass(frozen=True)
class Step(Generic[Api]):
    """One call of a workload. It is made on the reference, then on each target.

    A workload's steps wait in a Spool, so their calls are partials or methodcallers, not lambdas.
    """

    operation: str
    call: Callable[[Api], Result[object]]
    inputs: str
    """Names the inputs in a message."""
    forgeries: tuple[Forgery[Api], ...] = ()
    """Valid inputs cannot tell a verification or decapsulation from one that checks nothing."""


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

    @property
    def can_afford_more(self) -> bool:
        """Whether to try further cases, which take long anywhere but on the host."""
        api: Any = self.api
        return self.thorough or api.device.image.platform.core == "host"


Check = Callable[[Session[Api]], None]


class Suite(ABC, Generic[Api]):
    operations: tuple[str, ...]
    """The whole operations that are benchmarked, in the order of the tables."""
    arithmetic: tuple[str, ...] = ()
    """How the names of the functions begin that a profile counts as arithmetic."""
    self_checks: tuple[str, ...] = ("known-answer",)
    """The checks that together show every operation right, with no other code to compare with."""
    drop_in_checks: tuple[str, ...] = ()
    """Those that the standard implies. The others test promises of our own API."""
    drop_in_suite: "type[Any] | None" = None
    """A subclass of DropInSuite, if its drop-ins have checks or operations of their own."""
    kernel_functions: Mapping[str, Sequence[str]] = MappingProxyType({})
    """The C functions that each kernel times."""

    @abstractmethod
    def attach(self, device: Device) -> Api: ...

    def attach_drop_in(self, device: Device) -> Api:
        """A pqm4 or PQClean folder offers only the NIST functions."""
        return self.attach(device)

    def checked(self, api: Api, operation: str) -> str:
        """What vouches for its figure, as a record says it."""
        return "ref"

    @property
    def export_example(self) -> str:
        """C code for the README of an export: export.txt of the family's package."""
        return resources.files(type(self).__module__).joinpath("export.txt").read_text()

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

    def check_alone(self, scheme: str, api: Api) -> None:
        """Raises WrongOutput unless the code passes `self_checks` as its own reference."""
        for name in self.self_checks:
            self.checks()[name](Session(api, api, scheme, random.Random(name), iterations=1))


def kernel_steps(reference: Any, iterations: int | None = None) -> Iterator[Step[Any]]:
    """Each kernel on seeded inputs. An Api offers `kernels`, `kernel_input` and `kernel`."""

    def step(name: str, index: int) -> Step[Any]:
        inputs = reference.kernel_input(name, random.Random(f"{name} {index}"))
        return Step(name, methodcaller("kernel", name, inputs), f"input {index}")

    for name in reference.kernels:
        for index in range(iterations or KERNEL_INPUTS):
            yield step(name, index)


def verification(
    verify: Callable[[bytes, bytes], Callable[[Api], Result[object]]],
    message: bytes,
    signature: bytes,
    inputs: str,
) -> Step[Api]:
    """`verify` makes the call for a message and a signature, be they valid or changed."""
    changed = {
        "message": verify(flipped(message, -1), signature),
        "signature": verify(message, flipped(signature, len(signature) // 2)),
    }
    forgeries = (
        Forgery(c, False, f"verify accepts a changed {what}") for what, c in changed.items()
    )
    return Step("verify", verify(message, signature), inputs, tuple(forgeries))


def flipped(data: bytes, *places: int, mask: int = 1) -> bytes:
    """With those bits of those bytes changed."""
    changed = bytearray(data)
    for at in places:
        changed[at] ^= mask
    return bytes(changed)
