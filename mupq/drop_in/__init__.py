"""Self-contained pqm4, pqm3 and PQClean folders, which offer only the NIST functions."""

from collections.abc import Iterator
from typing import Any

from mupq import families
from mupq.catalog import Family
from mupq.device import Device
from mupq.drop_in.known import APIS, CHECKS
from mupq.drop_in.round_trip import NoReference, RoundTripSuite
from mupq.suite import Case, Check, Step, Suite
from mupq.vectorfile import VectorFile

__all__ = ["NoReference", "suite"]


class _KnownSuite(Suite[Any]):
    """The family's own workload and vectors, and those of its checks that the standard implies."""

    def __init__(self, family: str) -> None:
        self._family = family
        self._own = families.load(family)
        self.operations = self._own.operations

    def attach(self, device: Device) -> Any:
        return APIS[self._family](device)

    def workload(self, scheme: str, reference: Any, iterations: int | None) -> Iterator[Step[Any]]:
        return self._own.workload(scheme, reference, iterations)

    def cases(self, file: VectorFile) -> list[Case[Any]]:
        return self._own.cases(file)

    def checks(self) -> dict[str, Check[Any]]:
        own = self._own.checks()
        return {name: own[name] for name in CHECKS[self._family]}


def suite(family: Family) -> Suite[Any]:
    return _KnownSuite(family.name) if family.has_reference else RoundTripSuite(family.kind)
