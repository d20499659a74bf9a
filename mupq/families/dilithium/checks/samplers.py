"""The samplers, on streams that hold what random ones seldom do.

Fast samplers read Keccak's state itself, so a stream can be chosen only through its seed.
"""

import hashlib
import re

from mupq.families.dilithium import model, samples
from mupq.families.dilithium.api import Dilithium
from mupq.families.dilithium.kernels import decode_poly
from mupq.families.dilithium.parameters import PARAMETERS, N, Q
from mupq.suite import Session, expect, expect_equal

EDGES = {
    Q: (468530, 304096, 569080, 343490, 330358, 156971, 159768, 202917),
    Q - 1: (16089, 36337, 24802, 247700, 573497, 153633, 56996, 817481),
}
"""For each place modulo 8, the least rho, as a little-endian number, that has this candidate in
such a place among the first 256 of A[0][0]. Samplers take 4 or 8 candidates at a time."""
TRIES = 500


def check_uniform_sampler(session: Session[Dilithium]) -> None:
    """Each operation may sample A in its own way, so each gives row 0 of its own product."""
    pk, sk = samples.keys(session)
    signature = session.reference.sign(sk, b"").value
    uses = {"keygen": [sk], "verify": [pk, signature], "sign": [sk]}

    def rows(use: str, rho: bytes) -> list[bytes]:
        (key, *more), apis = uses[use], (session.api, session.reference)
        return [api.device.call(f"{use}_row", rho + key[32:], *more).data for api in apis]

    for use in uses:
        everywhere = use == "keygen" or session.can_afford_more
        for edge, numbers in EDGES.items():
            for number in numbers if everywhere else numbers[:1]:
                rho = number.to_bytes(32, "little")
                place = model.candidates(rho, 0, 0).index(edge)
                ours, right = rows(use, rho)
                if ours != right:
                    expect_equal(
                        f"A's product in {use}, even with a usual rho", *rows(use, pk[:32])
                    )
                deed = "reject q" if edge == Q else "accept q - 1"
                where = f"candidate {place} of A[0][0] for rho = {number}"
                expect(ours == right, f"the sampler of A in {use} does not {deed}: {where}")


def check_small_sampler(session: Session[Dilithium]) -> None:
    """Of many streams, those with the most rejections in a row, and with the fewest in all."""
    p = PARAMETERS[session.scheme]
    rejected = re.compile("f+" if p.eta == 2 else "[9a-f]+")

    def runs(seed: bytes) -> list[int]:
        return list(map(len, rejected.findall(model.half_bytes(seed, 0)[:N]))) or [0]

    seeds = [session.random.randbytes(64) for _ in range(TRIES)]
    for seed in max(seeds, key=lambda x: max(runs(x))), min(seeds, key=lambda x: sum(runs(x))):
        fields = (x for index in range(p.l + p.k) for x in model.small_fields(p, seed, index))
        ours = session.api.device.call("sample_secrets", seed).data
        expect_equal("sample_secrets", ours, model.pack(fields, samples.small_bits(p)))


def check_mask_sampler(session: Session[Dilithium]) -> None:
    """The nonces cross into their second byte."""
    p, seed, first = PARAMETERS[session.scheme], session.random.randbytes(64), 255

    def mask(nonce: int) -> tuple[int, ...]:
        stream = hashlib.shake_256(seed + nonce.to_bytes(2, "little")).digest(N * p.z_bits // 8)
        whole = int.from_bytes(stream, "little")
        return tuple((p.gamma1 - (whole >> p.z_bits * n) % 2**p.z_bits) % Q for n in range(N))

    ours = decode_poly(session.api.device.call("sample_masks", seed, first).data)
    expect_equal("sample_masks", ours[:-N], sum(map(mask, range(first, first + p.l)), ()))
    expect_equal("sample_mask_add", ours[-N:], mask(first))


def check_challenge_sampler(session: Session[Dilithium]) -> None:
    """Step i of the shuffle must take the candidate i, and must not take i + 1."""
    p = PARAMETERS[session.scheme]
    commitments = (session.random.randbytes(p.challenge_bytes) for _ in range(TRIES))
    for excess in (0, 1):
        commitment = next(x for x in commitments if excess in model.challenge(p, x)[1])
        ours = decode_poly(session.api.device.call("sample_challenge", commitment).data)
        expect_equal("sample_challenge", ours, model.challenge(p, commitment)[0])
