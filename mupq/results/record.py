"""One measurement with its provenance. docs/results.md describes the fields."""

import dataclasses
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

OK = "ok"
DOES_NOT_FIT = "does-not-fit"
FAILED = "failed"

OPERATIONS = ("keygen", "sign", "verify", "encaps", "decaps")
SUMMARIES = ("cycles", "instructions")
"""The fields that hold a Summary."""
REPRESENTATIVE = "representative"
DEFAULT_BUILD = "speed"
AS_RESET = "reset"
CT_CHECK = "ct"
"""The `operation` of a constant-time verdict: `ok` is clean, `failed` has findings."""
MAX_NUMBER = 2**62
Count = Annotated[int, Meta(gt=-MAX_NUMBER, lt=MAX_NUMBER)]


@dataclass(frozen=True, slots=True)
class Summary:
    mean: Count
    min: Count
    max: Count
    n: Count
    ci95: Count | None = None
    """Half the width of the 95% confidence interval of the mean. Only random inputs have one."""

    @classmethod
    def of(cls, samples: Sequence[int], random: bool = False) -> "Summary":
        n = len(samples)
        half_width = None
        if random and n > 1:
            half_width = round(student_t(n - 1) * statistics.stdev(samples) / math.sqrt(n))
        return cls(round(statistics.mean(samples)), min(samples), max(samples), n, half_width)


def student_t(freedom: int) -> float:
    """The 97.5% quantile of Student's distribution, to 0.2%."""
    if freedom <= 2:
        return (12.706, 4.303)[freedom - 1]
    # Abramowitz and Stegun 26.7.5, with the polynomials evaluated at the normal quantile.
    terms = (1.95996, 2.37227, 2.82250, 2.55585, 1.58953)
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


@dataclass(frozen=True, slots=True)
class Record:
    platform: str
    scheme: str
    variant: str
    operation: str
    status: str
    source: str
    build: str = DEFAULT_BUILD
    workload: str = REPRESENTATIVE
    cycles: Summary | None = None
    instructions: Summary | None = None
    modelled: dict[str, Count] | None = None
    """Mean cycles under the model of each core. `cycles` are those of the first."""
    attempts: Annotated[float, Meta(gt=-MAX_NUMBER, lt=MAX_NUMBER)] | None = None
    hash_cycles: Count | None = None
    permutation_cycles: Count | None = None
    arithmetic_cycles: Count | None = None
    stack_bytes: Count | None = None
    ram_bytes: Count | None = None
    static_bytes: Count | None = None
    data_bytes: Count | None = None
    code_bytes: Count | None = None
    output_bytes: Count | None = None
    form: str | None = None
    needed_bytes: Count | None = None
    detail: str | None = None
    constant_time: bool | None = None
    checked: str | None = None
    toolchain: str | None = None
    flags: str | None = None
    fingerprint: str | None = None
    method: str | None = None
    pqmcu: str | None = None
    functions: dict[str, Count] | None = None
    needed_memory: str | None = None
    """What `needed_bytes` are of: RAM or flash."""
    manifest: str | None = None
    """Where a variant lies that only --extra finds."""
    outdated: bool | None = None
    """Of a leak: other code has been measured under its name since."""
    setup: str | None = None
    """Through a debugger: `reset`, or the user's file that set the clocks and caches."""
    flash_bytes: Count | None = None
    """Of this operation, linked alone."""
    coverage: Annotated[float, Meta(ge=0, le=1)] | None = None
    """Of a constant-time verdict: the share of the secret-handling instructions that ran."""

    def __post_init__(self) -> None:
        if self.status not in (OK, DOES_NOT_FIT, FAILED):
            raise ValueError(f"'status' cannot be {self.status[:20]!r}")

    @property
    def key(self) -> tuple[str, ...]:
        """A new record takes the place of the one with the same key."""
        return self.platform, self.build, self.workload, self.scheme, self.variant, self.operation

    @property
    def verdict_key(self) -> tuple[str, ...]:
        """That of the constant-time verdict, which holds for every workload."""
        return self.platform, self.build, REPRESENTATIVE, self.scheme, self.variant, CT_CHECK

    @property
    def is_expansion(self) -> bool:
        """The step that some variants take once for each key."""
        return self.operation.startswith("expand-")

    @property
    def is_kernel(self) -> bool:
        return self.operation not in (*OPERATIONS, CT_CHECK) and not self.is_expansion

    @property
    def count(self) -> Summary | None:
        """Cycles, or instructions on a platform that counted only those."""
        return self.cycles or self.instructions

    @property
    def has_figures(self) -> bool:
        """Possible ones. A count of 0 comes from a counter that was stuck."""
        return (
            self.status == OK
            and (self.cycles is None or self.cycles.mean > 0)
            and (self.instructions is None or self.instructions.mean > 0)
            and min(self.stack_bytes or 0, self.static_bytes or 0, self.flash_bytes or 0) >= 0
        )

    @property
    def working_bytes(self) -> int:
        """The RAM that an operation takes besides its caller's buffers."""
        return (self.stack_bytes or 0) + (self.static_bytes or 0)

    @property
    def needed_ram(self) -> int | None:
        """Records without `needed_memory` name the memory in `detail`."""
        memory = self.needed_memory or ("flash" if "of flash" in (self.detail or "") else "RAM")
        return self.needed_bytes if memory == "RAM" else None

    def repeats(self, older: "Record") -> bool:
        """Whether both come from the same image and method, with the same outcome."""
        same = ("key", "status", "fingerprint", "method")
        return bool(self.method) and all(getattr(self, n) == getattr(older, n) for n in same)

    def makes_good(self, failure: "Record") -> bool:
        """The same trials now pass, or other code passes that operation. A kernel may be gone."""
        alike = self.operation == failure.operation or failure.is_kernel
        other_code = self.verdict_key == failure.verdict_key and (
            self.fingerprint != failure.fingerprint
        )
        return self.key == failure.key or (alike and other_code)

    def followed_by(self, later: "Record") -> "Record":
        """This verdict, once `later` has run. A leak without a `method` is never outdated: its
        fingerprint is of the sources, so another one does not show that the code has changed."""
        if self.status == OK or not self.method or not later.fingerprint:
            return self
        return dataclasses.replace(self, outdated=later.fingerprint != self.fingerprint or None)

    def to_json(self) -> dict[str, Any]:
        return dataclasses.asdict(self)
