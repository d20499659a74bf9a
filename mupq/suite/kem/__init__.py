"""What the families of KEMs have in common."""

import json
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from importlib import resources
from itertools import accumulate
from typing import TypeVar

from mupq.device import Argument, Out
from mupq.suite import Check, Session, Step, Suite, expect, expect_equal, expect_same_stack, kat
from mupq.suite.kem import known_answers, workload
from mupq.suite.kem.api import COINS_BYTES, Kem

K = TypeVar("K", bound=Kem)

NO_RANDOM = -4
Calls = dict[str, tuple[tuple[Argument, ...], bytes]]
"""By operation: its arguments, and what randombytes hands out."""


class KemSuite(Suite[K]):
    """The family brings the check `implicit-rejection`, since it knows where to change a byte."""

    operations = ("keygen", "encaps", "decaps")
    self_checks: tuple[str, ...] = ("known-answer", "exchange", "implicit-rejection")
    drop_in_checks: tuple[str, ...] = ("exchange", "known-answer", "implicit-rejection")

    @abstractmethod
    def representative(self, scheme: str) -> Sequence[int]:
        """The numbers of the inputs that are timed."""

    @property
    def digests(self) -> dict[str, dict[str, str]]:
        """Of the published records, from kat_digests.json: `first_record` and `all_100`."""
        file = resources.files(type(self).__module__).joinpath("kat_digests.json")
        by_scheme: dict[str, dict[str, str]] = json.loads(file.read_text())
        return by_scheme

    @property
    def export_example(self) -> str:
        return resources.files(__name__).joinpath("export.txt").read_text()

    def workload(self, scheme: str, reference: K, iterations: int | None) -> Iterator[Step[K]]:
        for number in range(iterations) if iterations else self.representative(scheme):
            yield from workload.exchange(reference, number)

    def checks(self) -> dict[str, Check[K]]:
        common: dict[str, Check[K]] = {
            "exchange": _check_exchange,
            "known-answer": self._check_known_answer,
            "failing-randomness": _check_failing_randomness,
        }
        return common | super().checks()

    def _check_known_answer(self, session: Session[K]) -> None:
        """It does not rest on the reference."""
        digest = kat.digest(known_answers.records(session.api, 1))
        published = self.digests[session.scheme]["first_record"]
        expect(digest == published, "the first NIST record has the wrong digest")


def fresh_exchange(session: Session[K]) -> dict[str, bytes]:
    return known_answers.exchange(session.reference, session.random.randbytes(kat.SEED_BYTES))


def expect_refusal(
    api: Kem, status: int, name: str, *arguments: Argument, random: bytes = b""
) -> None:
    reply = api.device.call(name, *arguments, random=random)
    untouched = tuple(each.data for each in arguments if isinstance(each, Out))
    expect_equal(f"the status of {name}", reply.status, status)
    expect_equal(f"the outputs of a refused {name}", reply.outputs, untouched)


def expect_same_stacks(api: Kem, first: Calls, second: Calls) -> None:
    """Of calls that differ only in their secrets."""

    def stacks(calls: Calls) -> dict[str, bytes]:
        return {
            name: api.device.call(name, *arguments, random=random, keep_stack=True).dead_stack
            for name, (arguments, random) in calls.items()
        }

    before = stacks(first)
    for name, stack in stacks(second).items():
        expect_same_stack(name, before[name], stack)


def _check_exchange(session: Session[K]) -> None:
    for _ in range(session.iterations):
        seed = session.random.randbytes(kat.SEED_BYTES)
        expected = known_answers.exchange(session.reference, seed)
        known_answers.expect_exchange(session.api, seed, expected)


def _check_failing_randomness(session: Session[K]) -> None:
    """Each draw fails in turn."""
    api = session.api
    for enough in accumulate(api.draws):
        expect_refusal(api, NO_RANDOM, "keypair", *api.key_buffers(), random=bytes(enough - 1))
    arguments = *api.encaps_buffers(), bytes(api.sizes.public_key)
    expect_refusal(api, NO_RANDOM, "enc", *arguments, random=bytes(COINS_BYTES - 1))
