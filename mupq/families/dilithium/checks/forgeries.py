"""Signatures that are right in every way but one, so that only one check can refuse them.

Under a public key with t1 = 0, the verifier's w is A z whatever the challenge. So any z and any
hints can be given the commitment that matches them.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, chain
from math import ceil

from mupq.families.dilithium import model
from mupq.families.dilithium.api import MU_BYTES, Dilithium
from mupq.families.dilithium.parameters import PARAMETERS, N, Parameters
from mupq.families.dilithium.samples import BAD_SIGNATURE, OK
from mupq.suite import Session, expect, expect_equal

Hints = Sequence[Sequence[int]]
"""The hinted positions of the first rows."""


@dataclass
class Forger:
    api: Dilithium
    p: Parameters
    rho: bytes
    message: bytes
    z: list[list[int]]
    also_by_callback: bool

    def __post_init__(self) -> None:
        self.w = model.matrix_times(self.p, self.rho, self.z)
        self.pk = self.rho.ljust(self.p.public_key_bytes, b"\0")
        self.tr = hashlib.shake_256(self.pk).digest(self.p.tr_bytes)
        no_context = bytes(2 if self.p.is_ml_dsa else 0)
        self.mu = hashlib.shake_256(self.tr + no_context + self.message).digest(MU_BYTES)

    def rows(self, hints: Hints) -> Hints:
        return [*hints, *[()] * (self.p.k - len(hints))]

    def encode(self, hints: Hints) -> bytes:
        """Takes the positions as they come, in order or not."""
        positions = bytes(chain(*hints)).ljust(self.p.omega, b"\0")[: self.p.omega]
        return positions + bytes(accumulate(map(len, self.rows(hints))))

    def signature(self, hints: Hints = (), encoded: bytes | None = None) -> bytes:
        """It commits to `hints`, and carries `encoded` for them."""
        p = self.p
        w1 = (
            model.use_hint(p, n in hinted, row[n])
            for row, hinted in zip(self.w, self.rows(hints), strict=True)
            for n in range(N)
        )
        commitment = hashlib.shake_256(self.mu + model.pack_w1(p, w1)).digest(p.challenge_bytes)
        z = b"".join(model.pack((p.gamma1 - x for x in entry), p.z_bits) for entry in self.z)
        return commitment + z + (encoded or self.encode(hints))

    def accepted(self, hints: Hints = (), encoded: bytes | None = None) -> bool:
        signature = self.signature(hints, encoded)
        verdict = self.api.verify(self.pk, self.message, signature).value
        if self.also_by_callback:
            status = self.api.verify_source(self.pk, self.tr, self.mu, signature).status
            expect_equal("the verdict through callbacks", status, OK if verdict else BAD_SIGNATURE)
        return verdict


def _forger(session: Session[Dilithium], z: list[list[int]]) -> Forger:
    rho, message = session.random.randbytes(32), session.random.randbytes(32)
    both = session.can_afford_more and "verify_source" in session.api.device.operations
    return Forger(session.api, PARAMETERS[session.scheme], rho, message, z, both)


def _short_z(session: Session[Dilithium]) -> list[list[int]]:
    p = PARAMETERS[session.scheme]
    largest = p.gamma1 - p.beta - 1
    return [[session.random.randint(-largest, largest) for _ in range(N)] for _ in range(p.l)]


def check_z_bound(session: Session[Dilithium]) -> None:
    p = PARAMETERS[session.scheme]
    bound = p.gamma1 - p.beta
    for signs in ([1], [-1], [1, -1]):
        z = [[session.random.choice(signs) * (bound - 1) for _ in range(N)] for _ in range(p.l)]
        expect(_forger(session, z).accepted(), "a z just inside its bound is refused")

    places = [(0, 0), (p.l - 1, N - 1), (1, session.random.randrange(N)), (p.l - 2, N - 2)]
    for (j, n), value in zip(places, (bound, -bound, p.gamma1, 1 - p.gamma1), strict=True):
        z = _short_z(session)
        z[j][n] = value
        expect(not _forger(session, z).accepted(), f"z[{j}][{n}] = {value} is accepted")


def check_hints(session: Session[Dilithium]) -> None:
    forger = _forger(session, _short_z(session))
    k, omega = forger.p.k, forger.p.omega
    last = [()] * (k - 1)
    valid: dict[str, Hints] = {
        "the first and last positions": [(0, N - 1)] * k,
        "omega hints in the first row": [range(omega)],
        "omega hints in the last row": [*last, range(N - omega, N)],
    }
    for what, hints in valid.items():
        expect(forger.accepted(hints), f"a signature with {what} is refused")

    def with_byte(hints: Hints, at: int, value: int) -> bytes:
        encoded = forger.encode(hints)
        return encoded[:at] + bytes([value]) + encoded[at + 1 :]

    # Where the low bits are positive, a hint that is applied twice undoes itself.
    twice = next(n for n in range(N) if model.decompose(forger.p, forger.w[0][n])[1] > 0)
    # One hint too many makes the first row's count, omega - 1, the last position.
    too_many = [range(omega - 1), *last[1:], (0, omega - 1)]
    malformed: dict[str, tuple[Hints, bytes]] = {
        "a repeated position": ([(twice,)], forger.encode([(twice, twice)])),
        "a position that cancels itself": ([], forger.encode([(twice, twice)])),
        "positions out of order": ([(3, 9)], forger.encode([(9, 3)])),
        "a last row out of order": ([*last, (1, 3, 9)], forger.encode([*last, (1, 9, 3)])),
        "padding that starts wrong": ([(3,)], with_byte([(3,)], 1, 9)),
        "padding that ends wrong": ([(3,)], with_byte([(3,)], omega - 1, 9)),
        "a count over omega": (too_many, forger.encode(too_many)),
        "a count of 255": ([], with_byte([], omega + k - 1, 255)),
        "counts that go down": ([(3, 9), (), (9,)], with_byte([(3, 9)], omega + 1, 1)),
    }
    for what, (hints, encoded) in malformed.items():
        expect(not forger.accepted(hints, encoded), f"hints with {what} are accepted")


def check_changing_source(session: Session[Dilithium]) -> None:
    """A verifier that reads z once for each band of rows must not take two values for it."""
    p, first = PARAMETERS[session.scheme], _forger(session, _short_z(session))
    verify = partial(session.api.verify_source, first.pk, first.tr, first.mu)
    steady = verify(first.signature())
    expect_equal("the verdict on a source that does not change", steady.status, OK)
    if steady.value > p.signature_bytes:
        z_bytes = p.l * N * p.z_bits // 8
        band = ceil(p.k / (steady.value // z_bytes))
        later = replace(first, z=_short_z(session))
        first.w = later.w = [*first.w[:band], *later.w[band:]]
        changing = verify(first.signature(), later.signature())
        expect_equal("the verdict on a z that changes", changing.status, BAD_SIGNATURE)
