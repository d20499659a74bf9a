"""The functions that convert and test keys. firmware/key_operations.h is the other end."""

from collections.abc import Iterator
from itertools import product
from typing import TypeVar

from mupq.device import Argument, Device, In, Out
from mupq.suite import Session, der, expect_equal, flipped
from mupq.suite.result import Result

BAD_KEY = -3


class KeyFunctions:
    """A part of a family's API."""

    device: Device
    public_key_bytes: int
    secret_key_bytes: int
    key_seed_bytes: int

    def convert(self, name: str, key: Argument) -> Result[bytes]:
        """`name` is a function of api.h that turns one form of a key into another."""
        reply = self.device.call(name, Out(self.converted_bytes(name)), key)
        return Result(reply.outputs[0] if reply.status == 0 else b"", reply.status, reply.cost)

    def converted_bytes(self, name: str) -> int:
        pk, sk, seed = self.public_key_bytes, self.secret_key_bytes, self.key_seed_bytes
        return {
            "pk_from_sk": pk,
            "pk_from_spki": pk,
            "spki_from_pk": 22 + pk,
            "sk_from_pkcs8": sk,
            "pkcs8_from_seed": 22 + seed,
            "pkcs8_from_sk": 28 + sk,
            "pkcs8_both_from_seed": 34 + seed + sk,
        }[name]

    def selftest(self) -> Result[bool]:
        return self._verdict("selftest")

    def pairwise_test(self, pk: bytes, sk: bytes) -> Result[bool]:
        return self._verdict("pairwise_test", pk, sk)

    def _verdict(self, name: str, *arguments: Argument) -> Result[bool]:
        reply = self.device.call(name, *arguments)
        return Result(reply.status == 0, reply.status, reply.cost)


Api = TypeVar("Api", bound=KeyFunctions)


def expect_refusal(
    api: KeyFunctions, name: str, what: str, key: bytes, zeroes: bool = False
) -> None:
    output = Out(api.converted_bytes(name))
    reply = api.device.call(name, output, key)
    expect_equal(f"the status of {name} for {what}", reply.status, BAD_KEY)
    left = bytes(len(output.data)) if zeroes else output.data
    expect_equal(f"the output of {name} for {what}", reply.outputs[0], left)


def expect_encodings(session: Session[Api], seed: bytes, pk: bytes, sk: bytes) -> None:
    """A scheme that has no OID must refuse them all."""
    api, has_oid = session.api, session.scheme in der.OIDS
    scheme = session.scheme if has_oid else next(iter(der.OIDS))
    spki, forms = der.spki(scheme, pk), der.pkcs8(scheme, seed, sk)
    conversions = [
        ("spki_from_pk", pk, spki),
        ("pk_from_spki", spki, pk),
        ("pkcs8_from_seed", seed, forms["seed"]),
        ("pkcs8_from_sk", sk, forms["expanded"]),
        ("sk_from_pkcs8", forms["both"], sk),
    ]
    if session.can_afford_more:
        conversions += [
            ("pkcs8_both_from_seed", seed, forms["both"]),
            ("sk_from_pkcs8", forms["seed"], sk),
            ("sk_from_pkcs8", forms["expanded"], sk),
        ]
    for name, given, expected in conversions:
        if has_oid:
            expect_equal(f"{name} of {len(given)} bytes", api.convert(name, given).value, expected)
        else:
            expect_refusal(api, name, "a scheme with no OID", given)

    for name, key in ("pk_from_spki", spki), ("sk_from_pkcs8", forms["seed"]):
        expect_refusal(api, name, "a truncated key", key[:-1])
        expect_refusal(api, name, "a wrong OID", flipped(key, 16))
    if has_oid and session.can_afford_more:
        for form, damaged in _damaged(forms, sk).items():
            expect_refusal(api, "sk_from_pkcs8", f"a damaged {form} form", damaged, zeroes=True)


def _damaged(forms: dict[str, bytes], sk: bytes) -> dict[str, bytes]:
    """Without its seed, nothing vouches for the end of an ML-KEM key."""
    return {"expanded": flipped(forms["expanded"], -len(sk)), "both": flipped(forms["both"], -1)}


def secret_conversions(scheme: str, seed: bytes, sk: bytes) -> Iterator[tuple[str, str, In]]:
    """For `pqmcu ct`: a function, a name for its input, and that input. Compilers write a loop over
    bytes twice, for aligned addresses and for others."""
    yield "pk_from_sk", "a key at an odd address", In(sk, 1)
    if scheme in der.OIDS:
        forms = der.pkcs8(scheme, seed, sk)
        damaged = _damaged(forms, sk)
        yield "sk_from_pkcs8", "the seed form", In(forms["seed"])
        yield "sk_from_pkcs8", "a damaged expanded form", In(damaged["expanded"])
        yield "sk_from_pkcs8", "both forms", In(forms["both"])
        yield "sk_from_pkcs8", "forms that disagree", In(damaged["both"], 2)
        yield "sk_from_pkcs8", "a truncated form", In(forms["seed"][:-1])
        for (form, data), misalign in product(forms.items(), (0, 1)):
            wrong = In(flipped(data, 16), misalign)
            yield "sk_from_pkcs8", f"the {form} form with a wrong OID", wrong
        yield "pkcs8_from_seed", "a seed", In(seed)
        yield "pkcs8_from_sk", "a key", In(sk)
        yield "pkcs8_both_from_seed", "a seed", In(seed)
