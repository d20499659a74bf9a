"""What a part's claims.py gives, and how a proof ends.

Each folder that an image is compiled from may hold a claims.py with:

    def claims(program: Program) -> Iterable[Claim]
    GLUE = "names or patterns_*"      functions that only call kernels or move bytes: only tested
"""

import runpy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mupq.prove.program import Program

FILE = "claims.py"


@dataclass(frozen=True)
class Claim:
    kernel: str
    """The function that it is about. If the image has none of that name, the claim is dropped."""
    says: str
    """In a few words, with the ranges."""
    prove: Callable[[Program], object]
    """Returns if the claim holds for every input. Else it raises Refuted or Unproven."""
    covers: tuple[str, ...] = ()
    """Further global functions that only this kernel calls, and that its proof runs through."""


@dataclass(frozen=True)
class Call:
    """One input of a kernel."""

    function: str
    arguments: tuple[int, ...]
    memory: Mapping[int, bytes] = field(default_factory=dict)
    """Each operand by its address, from `Program.ram` on."""
    states: tuple[bytes, ...] = ()
    """If there are any, keccak_permute gives these in turn: that is how a sampler is fed."""


class Unproven(Exception):
    """The code does something that cannot be followed for all inputs at once. It may be right."""

    def __init__(self, reason: str, pc: int | None = None) -> None:
        super().__init__(reason)
        self.pc = pc


class Refuted(Exception):
    """The claim is false. `failing` is an input that the simulator has been seen to get wrong."""

    def __init__(self, reason: str, pc: int | None, failing: Call | None = None) -> None:
        super().__init__(reason)
        self.pc, self.failing = pc, failing


def folders(program: Program) -> list[Path]:
    """Those that have claims, in the order of the include path."""
    return [folder for folder in program.image.folders if (folder / FILE).is_file()]


def read(folder: Path) -> dict[str, Any]:
    return runpy.run_path(str(folder / FILE))


def stated(program: Program, name: str) -> Any:
    """What another part's claims.py defines under that name, such as the ring's representations."""
    for defined in map(read, folders(program)):
        if name in defined:
            return defined[name]
    raise Unproven(f"it depends on another part, and no {FILE} of this variant has `{name}`")
