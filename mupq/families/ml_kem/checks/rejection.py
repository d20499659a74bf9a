"""Ciphertexts that must be rejected, and keys that must be refused."""

from mupq.device import In, InOut
from mupq.families.ml_kem import model, samples
from mupq.families.ml_kem.api import MlKem
from mupq.families.ml_kem.parameters import POLY_BYTES, SEED_BYTES, N, Q
from mupq.suite import Session, expect, expect_equal, flipped
from mupq.suite.kem import expect_refusal, fresh_exchange
from mupq.suite.keys import BAD_KEY


def check_implicit_rejection(session: Session[MlKem]) -> None:
    """Each change leaves the message as it was, so the ciphertext made again is the old one."""
    api, p = session.api, session.api.parameters
    pk, sk = samples.blind_keys(session.random, p)
    ct, key = model.encaps(p, pk, session.random.randbytes(SEED_BYTES))
    expect_equal("the key of a valid ciphertext", api.decaps(sk, ct).value, key)

    def changed(*places: int) -> bytes:
        """In v it takes the least significant bit that the byte has of any coefficient."""
        data = bytearray(ct)
        for at in places:
            data[at] ^= 1 << (0 if at < p.u_bytes else -8 * (at - p.u_bytes) % p.dv)
        return bytes(data)

    part = p.u_bytes // p.k
    ends = [*range(0, p.u_bytes + 1, part), *range(part - 1, p.u_bytes, part), len(ct) - 1]
    singles = [(at,) for at in (range(len(ct)) if session.can_afford_more else ends)]
    # Two equal changes cancel in a comparison that sums with XOR.
    for places in (*singles, (0, 32), (0, part)):
        forged, where = changed(*places), " and ".join(map(str, places))
        what = f"the key for a ciphertext changed at byte {where}"
        expect_equal(what, api.decaps(sk, forged).value, model.rejection_key(sk, forged))


def check_comparison(session: Session[MlKem]) -> None:
    """Every bit, at the seam, where that is quick on any core."""
    p = session.api.parameters
    for misalign, bits in enumerate((p.du, p.dv)):
        part = session.random.randbytes(bits * N // 8)
        reply = session.api.device.call("sweep_compare", InOut(part), In(part, misalign))
        complaint = f"the comparison of {len(part)} bytes misses a change in byte {reply.length}"
        expect(reply.status == 0, complaint)


def check_modulus(session: Session[MlKem]) -> None:
    """Section 7.2 of the standard."""
    api, p, rho = session.api, session.api.parameters, bytes([255]) * SEED_BYTES
    count = p.k * N
    for first in range(0, Q, count):
        pk = model.encode((x % Q for x in range(first, first + count)), 12) + rho
        expect(api.check_pk(pk).value, f"a key with the values from {first} up is refused")

    pk = model.encode([Q - 1] * count, 12) + rho
    expect(api.check_pk(pk).value, "a key whose coefficients are all q - 1 is refused")
    reply = api.device.call("sweep_modulus", InOut(pk[:POLY_BYTES]))
    expect(reply.status == 0, f"the modulus check misses a bad coefficient {reply.length}")

    ends = [*range(0, count, N), *range(N - 1, count, N)]
    coins = bytes(SEED_BYTES)
    for at in range(count) if session.can_afford_more else ends:
        bad = samples.with_field(pk, at, Q)
        expect_equal(f"the status for q in coefficient {at}", api.check_pk(bad).status, BAD_KEY)
        if at in ends:
            expect_refusal(api, BAD_KEY, "enc", *api.encaps_buffers(), bad, random=coins)
            expect_refusal(api, BAD_KEY, "enc_derand", *api.encaps_buffers(), bad, coins)


def check_key_hash(session: Session[MlKem]) -> None:
    """Section 7.3 of the standard, which ties neither s nor z to anything."""
    api, sk = session.api, fresh_exchange(session)["sk"]
    pk_start, hash_start = api.parameters.vector_bytes, len(sk) - 2 * SEED_BYTES
    z_start = hash_start + SEED_BYTES
    free = flipped(sk, pk_start - 1, z_start)
    expect(api.check_sk(free).value, "a key with the right hash is refused")
    in_hash = range(hash_start, z_start, 1 if session.can_afford_more else SEED_BYTES - 1)
    for at in (pk_start, hash_start - 1, *in_hash):
        status = api.check_sk(flipped(sk, at)).status
        expect_equal(f"the status for a change in byte {at}", status, BAD_KEY)
