"""Valid signatures are accepted. Each invalid one has a single flaw, and is refused."""

import math
from collections.abc import Mapping
from dataclasses import replace

from mupq.device import In, InOut, Out, View
from mupq.families.falcon import signing
from mupq.families.falcon.api import Falcon, Q
from mupq.families.falcon.parameters import KEY_BITS, NONCE_BYTES, PARAMETERS
from mupq.families.falcon.signing import Poly, Signed
from mupq.suite import Session, expect, expect_equal, flipped

LARGEST_S2 = 2047


def _typical(session: Session[Falcon], message: bytes | None = None) -> Signed:
    return signing.typical(PARAMETERS[session.scheme], session.random, message)


def _judge(session: Session[Falcon], what: str, signed: Signed, valid: bool) -> None:
    accepted = session.api.verify(signed.pk, signed.message, signed.signature).value
    expect(accepted == valid, f"{what} is {'accepted' if accepted else 'refused'}")


def _refuse(session: Session[Falcon], signed: Signed, signatures: Mapping[str, bytes]) -> None:
    for what, signature in signatures.items():
        verdict = session.api.verify(signed.pk, signed.message, signature)
        expect(not verdict.value, f"a signature with {what} is accepted")


def check_verify(session: Session[Falcon]) -> None:
    for _ in range(session.iterations):
        signed = _typical(session)
        for form in ("compressed", "padded"):
            verdict = session.api.verify(signed.pk, signed.message, getattr(signed, form))
            expect(verdict.value, f"a valid {form} signature is refused")
        _judge(session, "a changed message", replace(signed, message=signed.message + b"!"), False)
        _judge(session, "a changed nonce", replace(signed, nonce=flipped(signed.nonce, -1)), False)


def check_norm(session: Session[Falcon]) -> None:
    p, random = PARAMETERS[session.scheme], session.random

    def with_norm(total: int) -> Signed:
        def draw() -> tuple[Poly, Poly]:
            s1, s2 = [0] * p.n, signing.gaussian(p, random, 0.9)
            places = random.sample(range(p.n), p.n)
            left = total - signing.norm(s2)
            while left:
                x = min(math.isqrt(left), Q // 2)
                s1[places.pop()] = random.choice((x, -x))
                left -= x * x
            return s1, s2

        return signing.solve(p, random, draw)

    _judge(session, "a norm at the bound", with_norm(p.norm_bound), True)
    _judge(session, "a norm just over the bound", with_norm(p.norm_bound + 1), False)
    _judge(session, "a norm that wraps 32 bits", with_norm(2**32 + p.norm_bound // 2), False)


def check_coefficients(session: Session[Falcon]) -> None:
    """The ends of the range of s2, and its longest encoding within the norm bound."""
    p, random = PARAMETERS[session.scheme], session.random

    def ending_in(x: int) -> Signed:
        return signing.solve(
            p, random, lambda: ([0] * p.n, [*signing.gaussian(p, random, 0.5)[1:], x])
        )

    for x in (LARGEST_S2, -LARGEST_S2, LARGEST_S2 + 1):
        _judge(session, f"a coefficient of {x}", ending_in(x), abs(x) <= LARGEST_S2)
    zero = ending_in(0)
    _judge(session, "a coefficient of 0", zero, True)
    _judge(session, "minus zero", replace(zero, codes=[*zero.codes[:-1], "100000001"]), False)

    long = signing.solve(p, random, lambda: ([0] * p.n, random.choices((256, -256), k=p.n)))
    _judge(session, "a signature too long to pad", long, not p.padded)


def check_encoding(session: Session[Falcon]) -> None:
    signed = _typical(session)
    while len("".join(signed.codes)) % 8 == 0:
        signed = _typical(session)
    compressed, padded = signed.compressed, signed.padded
    flawed = {
        "a one among its last unused bits": flipped(compressed, -1),
        "a one in the first byte of padding": flipped(padded, len(compressed), mask=0x80),
        "a one in the last byte of padding": flipped(padded, -1),
        "one byte of padding": compressed + b"\0",
        "a byte of padding too few": padded[:-1],
        "a byte of padding too many": padded + b"\0",
        "its last byte missing": compressed[:-1],
        "a last coefficient that never ends": replace(
            signed, codes=[*signed.codes[:-1], signed.codes[-1][:-1]]
        ).padded,
        "no s2": compressed[: 1 + NONCE_BYTES],
        "half a nonce": compressed[: NONCE_BYTES // 2],
        "no bytes": b"",
        "the header of the other n": flipped(padded, 0, mask=0x03),
        "the header of a signed message": flipped(padded, 0, mask=0x10),
        "the header of uncompressed s2": flipped(padded, 0, mask=0x60),
    }
    _refuse(session, signed, flawed)


def check_public_key(session: Session[Falcon]) -> None:
    signed = _typical(session)
    for mask in (0x03, 0x50):
        verdict = session.api.verify(
            flipped(signed.pk, 0, mask=mask), signed.message, signed.signature
        )
        expect(not verdict.value, "a key with a wrong header is accepted")

    # Adding q changes nothing but the encoding. Each of four fields is unpacked in its own way.
    small = [i for i, x in enumerate(signed.h) if x + Q < 1 << KEY_BITS]
    for index in {i % 4: i for i in small}.values():
        h = [x + Q * (i == index) for i, x in enumerate(signed.h)]
        _judge(session, f"a key with q added to coefficient {index}", replace(signed, h=h), False)
    while 0 not in signed.h:
        signed = _typical(session)
    h = [x or Q for x in signed.h]
    _judge(session, "a key with q in place of 0", replace(signed, h=h), False)


def check_open(session: Session[Falcon]) -> None:
    for length in (0, 200):
        signed = _typical(session, session.random.randbytes(length))
        opened = session.api.open(signed.pk, signed.attached).value
        expect_equal(f"the opened message of {length} bytes", opened, signed.message)

    sm = signed.attached
    header = 0 if signed.p.padded else 2 + NONCE_BYTES + len(signed.message)
    flawed = {
        "a wrong header": flipped(sm, header, mask=0x10),
        "a byte more": sm + b"\0",
        "its last byte missing": sm[:-1],
        "only a nonce": sm[: 2 + NONCE_BYTES],
        "one byte": sm[:1],
    }
    if not signed.p.padded:
        flawed["a length of zero"] = bytes(2) + sm[2:]
        flawed["a length past its start"] = b"\xff\xff" + sm[2:]
    for what, bad in flawed.items():
        out = Out(len(sm))
        reply = session.api.device.call("open", out, bad, signed.pk)
        expect(reply.status != 0, f"a signed message with {what} is accepted")
        untouched = (reply.length, reply.outputs[0]) == (0, out.data)
        expect(untouched, f"a signed message with {what} leaves output behind")


def check_buffers(session: Session[Falcon]) -> None:
    signed, call = _typical(session), session.api.device.call
    odd = In(signed.signature, 1), In(signed.message, 2), In(signed.pk, 3)
    expect(call("verify", *odd).status == 0, "unaligned buffers are refused")

    shared = InOut(signed.attached)
    reply = call("open", View(shared, 5, len(signed.message)), shared, signed.pk)
    expect_equal("an overlapping message", reply.outputs[0][5:][: reply.length], signed.message)
