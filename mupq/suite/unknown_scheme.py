"""The workload, checks and vector cases of a scheme that is known only from drop-ins."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from typing import Any

from mupq import catalog, platforms
from mupq.base.errors import BuildError, FirmwareFault
from mupq.build import Options, build
from mupq.catalog import foreign
from mupq.device import Argument, Device, InOut, Out, connect
from mupq.device.session import MAX_ARGUMENTS
from mupq.suite import (
    Case,
    Check,
    Session,
    Skipped,
    Step,
    Suite,
    WrongOutput,
    expect,
    expect_equal,
    flipped,
    kat,
    round_trip,
)
from mupq.suite.round_trip import OPERATIONS, REPEATS, RoundTrips
from mupq.suite.vectorfile import Entry, VectorFile

REFERENCE_PLATFORM = "host-plain"
MESSAGE_LENGTHS = (0, 1024)
"""The shortest and the longest of pqm4's test vectors."""
FIELDS = {"crypto_sign": ("msg", "pk", "sk", "sm"), "crypto_kem": ("pk", "sk", "ct", "ss")}


class NoReference:
    """Stands where `ref` on `host` would."""

    kernels = ()

    @contextmanager
    def open(self) -> Iterator[Any]:
        yield self


def _check_test_vectors(session: Session[RoundTrips]) -> None:
    """The same bytes as the tree's portable folder on the host, from the same random bytes."""
    image = session.api.device.image
    if (folder := foreign.reference(image.implementation.variant.path)) is None:
        raise Skipped(f"its tree has no portable folder {' or '.join(foreign.REFERENCES)}")
    name = f"{folder.name} on the host"
    theirs = catalog.at(folder, session.scheme, folder.name)
    try:
        built = build(platforms.load(REFERENCE_PLATFORM), theirs, Options())
    except BuildError as error:
        raise Skipped(f"there is nothing to compare with: {error}") from error
    with connect(built) as device:
        reference = RoundTrips(device)
        for number in range(session.iterations):
            values = session.api.trip(number).values
            try:
                expected = reference.trip(number).values
            except (WrongOutput, FirmwareFault) as error:
                raise WrongOutput(f"{name} is wrong itself: {error}") from error
            for field, value in values.items():
                expect_equal(
                    f"{field} of seed {number} differs from {name}", value, expected[field]
                )


def _check_wrong_key(session: Session[RoundTrips]) -> None:
    api = session.api
    values, (pk, sk, _) = api.trip(0).values, api.keypair(1)
    expect(pk != values["pk"], "other random bytes give the same key")
    if api.is_kem:
        expect(api.decapsulate(0, sk, values["ct"])[0] != values["ss"], "another key decapsulates")
    else:
        expect(api.open(pk, values["sm"])[0] is None, "another key accepts the signature")


def _check_message_lengths(session: Session[RoundTrips]) -> None:
    api, values = session.api, session.api.trip(0).values
    for length in MESSAGE_LENGTHS:
        message = session.random.randbytes(length)
        opened, _ = api.open(values["pk"], api.sign(0, values["sk"], message)[0])
        expect_equal(f"the opened message of {length} bytes", opened, message)


def _check_contexts(session: Session[RoundTrips]) -> None:
    api = session.api
    if "open_ctx" not in api.device.operations:
        raise Skipped("its functions take no context")
    values, context = api.trip(0).values, session.random.randbytes(16)
    sm, _ = api.sign(0, values["sk"], values["msg"], context)
    expect_equal("the opened message", api.open(values["pk"], sm, context)[0], values["msg"])
    for what, other in {"another context": flipped(context, -1), "no context": b""}.items():
        expect(api.open(values["pk"], sm, other)[0] is None, f"it accepts {what}")


def _known_answer(seed: bytes, record: dict[str, bytes], api: RoundTrips) -> None:
    """As NIST's PQCgenKAT makes a record. The generator's state passes from call to call."""
    sizes, state = api.sizes, kat.Drbg(seed).state
    if (sizes.public_key, sizes.secret_key) != (len(record["pk"]), len(record["sk"])):
        raise Skipped("the keys of the file have other lengths than the folder's")

    def call(name: str, *arguments: Argument) -> list[bytes]:
        nonlocal state
        unused = [None] * (MAX_ARGUMENTS - 1 - len(arguments))
        reply = api.device.call(name, *arguments, *unused, InOut(state))
        expect_equal(f"the status of {name}", reply.status, 0)
        *outputs, state = reply.outputs
        return [output[: reply.length] for output in outputs]

    def compare(outputs: list[bytes], *fields: str) -> None:
        for field, output in zip(fields, outputs, strict=True):
            expect_equal(field, output, record[field])

    pk, sk = record["pk"], record["sk"]
    compare(call("keypair", Out(len(pk)), Out(len(sk))), "pk", "sk")
    if api.is_kem:
        compare(call("enc", Out(sizes.output), Out(sizes.shared_key), pk), "ct", "ss")
        compare(call("dec", Out(sizes.shared_key), record["ct"], sk), "ss")
    else:
        compare(call("sign", Out(len(record["msg"]) + sizes.output), record["msg"], sk), "sm")
        compare(call("open", Out(len(record["sm"])), record["sm"], pk), "msg")


class UnknownScheme(Suite[RoundTrips]):
    def __init__(self, kind: str, scheme: str) -> None:
        self.operations = OPERATIONS[kind]
        self._kind, self._scheme = kind, scheme

    def attach(self, device: Device) -> RoundTrips:
        return RoundTrips(device)

    def checked(self, api: RoundTrips, operation: str) -> str:
        return "round-trip"

    def workload(
        self, scheme: str, reference: RoundTrips, iterations: int | None
    ) -> Iterator[Step[RoundTrips]]:
        for number, index in product(range(iterations or REPEATS), range(3)):
            yield round_trip.step(self.operations, number, index)

    def secret_steps(self, scheme: str, reference: RoundTrips) -> Iterator[Step[RoundTrips]]:
        return round_trip.secret_steps(self.operations)

    def cases(self, file: VectorFile) -> list[Case[RoundTrips]]:
        """Any file in NIST's layout. Only the image can tell whether the lengths are its own."""
        if file.format != "rsp" or FIELDS[self._kind][-1] not in file.entries[0]:
            return []
        return list(map(self._case, file.entries))

    def _case(self, entry: Entry) -> Case[RoundTrips]:
        fields = FIELDS[self._kind]
        entry.only({"count", "seed", "mlen", "smlen", *fields})
        stated = {"msg": "mlen", "sm": "smlen"}
        record = {f: entry.hex(f, entry.number(stated[f]) if f in stated else None) for f in fields}
        seed = entry.hex("seed", kat.SEED_BYTES)
        return Case(self._scheme, entry.name, partial(_known_answer, seed, record))

    def checks(self) -> dict[str, Check[RoundTrips]]:
        checks: dict[str, Check[RoundTrips]] = {
            "round-trip": round_trip.check,
            "test-vectors": _check_test_vectors,
            "wrong-key": _check_wrong_key,
        }
        if self._kind == "crypto_sign":
            checks |= {"message-lengths": _check_message_lengths, "contexts": _check_contexts}
        return checks
