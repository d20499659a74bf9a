"""One measurement with its provenance. docs/results.md describes the fields."""

import dataclasses
import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

OK = "ok"
DOES_NOT_FIT = "does-not-fit"
FAILED = "failed"

OPERATIONS = ("keygen", "sign", "verify", "encaps", "decaps")
SUMMARIES = ("cycles", "instructions")
"""The fields that hold a Summary."""
REPRESENTATIVE = "representative"
DEFAULT_BUILD = "speed"
CT_CHECK = "ct"
"""The `operation` of a constant-time verdict: `ok` is clean, `failed` has findings."""


@dataclass(frozen=True)
class Summary:
    mean: int
    min: int
    max: int
    n: int
    ci95: int | None = None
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


@dataclass(frozen=True)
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
    modelled: dict[str, int] | None = None
    """Mean cycles under the model of each core. `cycles` are those of the first."""
    attempts: float | None = None
    hash_cycles: int | None = None
    permutation_cycles: int | None = None
    arithmetic_cycles: int | None = None
    stack_bytes: int | None = None
    ram_bytes: int | None = None
    static_bytes: int | None = None
    data_bytes: int | None = None
    code_bytes: int | None = None
    output_bytes: int | None = None
    form: str | None = None
    needed_bytes: int | None = None
    detail: str | None = None
    constant_time: bool | None = None
    checked: str | None = None
    toolchain: str | None = None
    flags: str | None = None
    fingerprint: str | None = None
    method: str | None = None
    pqmcu: str | None = None
    functions: dict[str, int] | None = None

    @property
    def key(self) -> tuple[str, ...]:
        """A new record takes the place of the one with the same key."""
        return self.platform, self.build, self.workload, self.scheme, self.variant, self.operation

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
    def working_bytes(self) -> int:
        """The RAM that an operation takes besides its caller's buffers."""
        return (self.stack_bytes or 0) + (self.static_bytes or 0)

    @property
    def needed_ram(self) -> int | None:
        """Only `detail` tells which memory `needed_bytes` are of."""
        return None if "bytes of flash" in (self.detail or "") else self.needed_bytes

    def completed_by(self, older: "Record | None") -> "Record":
        """With what only an older run of the same image and method took, such as the hash share."""
        same = ("key", "status", "fingerprint", "method")
        if not older or not self.method or any(getattr(self, n) != getattr(older, n) for n in same):
            return self
        lacking = (name for name, value in vars(self).items() if value is None)
        return dataclasses.replace(self, **{name: getattr(older, name) for name in lacking})

    def to_json(self) -> dict[str, Any]:
        return dataclasses.asdict(self)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Record":
        """Raises TypeError if a field is missing or of the wrong type. Ignores unknown fields."""
        record: Record = _typed(cls, fields)
        return record


def _typed(kind: Any, fields: Mapping[str, Any]) -> Any:
    types = {field.name: field.type for field in dataclasses.fields(kind)}
    return kind(**{n: _checked(n, value, types[n]) for n, value in fields.items() if n in types})


def _checked(name: str, value: object, wanted: Any) -> object:
    if isinstance(value, dict) and name in SUMMARIES:
        return _typed(Summary, value)
    if name in ("functions", "modelled"):
        fine = isinstance(value, dict) and all(isinstance(n, int) for n in value.values())
        fine = fine or value is None
    else:
        fine = isinstance(value, wanted | int if name == "attempts" else wanted)
    if not fine:
        raise TypeError(f"'{name}' cannot be {value!r}")
    return value
