"""The calls that `pqmcu ct` follows: every function that is given a secret, and its rare paths.

Signing is slow on small cores. So each form signs once, in one attempt, and takes an unusual input
on the way. Refusals cost next to nothing, so each form meets them all.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from operator import methodcaller
from random import Random
from typing import Any

from mupq.device import Argument, In, InOut, Out, View
from mupq.families.dilithium import inputs, messages, model, samples
from mupq.families.dilithium.api import MU_BYTES, Dilithium
from mupq.families.dilithium.parameters import PARAMETERS, Parameters
from mupq.suite import Step, flipped, keys
from mupq.suite.result import Result

EVERY_REJECTION = {
    "dilithium2": 265,
    "dilithium3": 98,
    "dilithium5": 73,
    "ml-dsa-44": 219,
    "ml-dsa-65": 209,
    "ml-dsa-87": 45,
}
"""The first message whose attempts meet each possible cause of rejection just once."""
CROWDED_RHO = (25874).to_bytes(32, "little")
"""A[0][0] has four rejected candidates, where most entries have none."""
TERMS_AT_ONCE = 6
"""A product may add so many terms of c in a sweep. Our challenges leave each number over."""
ALL_ONES = 2**32 - 1
LONG_MESSAGE_BYTES = 3 * 136 + 7
"""Three blocks, and then a word, a halfword and a byte."""

Call = Callable[[Dilithium], Result[Any]]


def steps(scheme: str, reference: Dilithium) -> Iterator[Step[Dilithium]]:
    p, seed = PARAMETERS[scheme], inputs.seed(0)
    pk, sk = reference.keygen(seed).value
    at = samples.small_span(p).start
    malformed = sk[:at] + b"\xff" + sk[at + 1 :]

    yield Step("keygen", methodcaller("keygen", seed), "seed 0")
    rejected = rejections(scheme, reference, sk, EVERY_REJECTION[scheme])
    yield Step("sign", rejected, "each cause of rejection")
    yield Step("sign", methodcaller("sign", malformed, b""), "a malformed key")
    for what, call in _signing(reference, _Request(p, seed, sk), malformed):
        yield Step("sign", call, what)

    pair = samples.quickly_tested_pair(reference)
    wrong_pair = flipped(pk, -1), sk
    yield Step("sign", methodcaller("pairwise_test", *pair), "the pairwise test")
    yield Step("sign", methodcaller("pairwise_test", *wrong_pair), "the test of a wrong pair")
    yield Step("sign", methodcaller("pairwise_test", pk, malformed), "the test of a malformed key")
    yield Step("keygen", methodcaller("keygen", seed[:-1]), "too little randomness")
    unaligned = Out(len(pk), 1), Out(len(sk), 3), In(seed, 2)
    yield Step("keygen", _raw("keypair_seeded", *unaligned), "odd addresses")
    yield Step("keygen", _raw("tr_from_sk", Out(reference.parameters.tr_bytes), sk), "tr_from_sk")
    for name, what, key in keys.secret_conversions(scheme, seed, sk):
        yield Step("keygen", methodcaller("convert", name, key), f"{what}, given to {name}")


def rejections(scheme: str, reference: Dilithium, sk: bytes, number: int) -> Call:
    """t0 moves no challenge. Its last rows make many hints, and where c t0 can be too large, its
    first row matches the first challenge that gets so far."""
    p, message, rnd = PARAMETERS[scheme], inputs.message(number), inputs.rnd(scheme, 0)
    half, start = 2 ** (model.D - 1), len(sk) - p.k * samples.T0_BYTES
    if p.tau * half >= p.gamma2:
        signature = reference.sign(sk, message, rnd=rnd).value
        c, _ = model.challenge(p, signature[: p.challenge_bytes])
        row = model.pack(({0: half, 1: 0}.get(x, 2 * half - 1) for x in reversed(c)), model.D)
        sk = sk[:start] + row + sk[start + len(row) :]
    key = samples.with_extreme_t0(Random(0), sk, samples.EXTREME_ROWS[p.k][0])
    return methodcaller("sign", key, message, rnd=rnd)


def _raw(name: str, *arguments: Argument, random: bytes = b"") -> Call:
    """The value is all that the operation gives, also when it refuses."""

    def call(api: Dilithium) -> Result[object]:
        reply = api.device.call(name, *arguments, random=random)
        value = reply.status, reply.length, reply.data, *reply.outputs
        return Result(value, reply.status, reply.cost, ("rejected",) * len(reply.trace))

    return call


@dataclass(frozen=True)
class _Request:
    """What any form of signing takes."""

    p: Parameters
    seed: bytes
    sk: bytes
    message: bytes = b"message"
    context: bytes = b""
    rnd: bytes | None = None
    misalign: int = 0
    sink_stops_at: int = 0
    claimed_length: int | None = None

    def call(self, form: str) -> Call:
        m, context, rnd = self.message, self.context, self.rnd
        size, sk = self.p.signature_bytes, In(self.sk, self.misalign)
        out, mu = Out(size, self.misalign), m[:MU_BYTES].ljust(MU_BYTES)
        buffer = InOut(m + bytes(size), self.misalign)
        in_place = buffer, View(buffer, 0, self.claimed_length or len(m))
        digest, oid = messages.prehash("SHA2-512", m)
        arguments: dict[str, tuple[Argument, ...]] = {
            "sign": (*in_place, sk),
            "sign_ctx": (*in_place, context, sk),
            "signature": (out, m, sk),
            "signature_ctx": (out, m, context, sk),
            "signature_seeded": (out, m, context, rnd, sk),
            "signature_from_seed": (out, m, context, rnd, self.seed),
            "signature_prehash": (out, oid, digest, context, rnd, sk),
            "signature_mu": (out, mu, rnd, sk),
            "signature_sink": (self.sink_stops_at, mu, rnd, sk),
        }
        return _raw(form, *arguments[form], random=(rnd or b"") if form in _DRAWING else b"")


_DRAWING = ("sign", "sign_ctx", "signature", "signature_ctx")
_WITH_CONTEXT = ("sign_ctx", "signature_ctx", "signature_seeded", "signature_prehash")


def _signing(reference: Dilithium, plain: _Request, malformed: bytes) -> Iterator[tuple[str, Call]]:
    """signature_from_seed calls signature_seeded, and the pairwise test calls signature_mu."""
    p, draw = plain.p, Random(0).randbytes
    context, long_message = draw(255 * p.is_ml_dsa), draw(LONG_MESSAGE_BYTES)
    unusual = [
        ("sign", "a short message", plain),
        ("sign_ctx", "a long message", replace(plain, message=long_message, context=context[:1])),
        ("signature", "odd addresses", replace(plain, misalign=1)),
        ("signature_ctx", "only the longest context", replace(plain, message=b"", context=context)),
        ("signature_from_seed", "a context", replace(plain, context=context[:7])),
        ("signature_prehash", "a context", replace(plain, context=context[:2])),
        ("signature_sink", "a crowded rho", replace(plain, sk=CROWDED_RHO + plain.sk[32:])),
        ("signature_sink", "a sink that stops at once", replace(plain, sink_stops_at=1)),
        ("signature_sink", "a sink that stops in z", replace(plain, sink_stops_at=2)),
        ("signature_sink", "a sink that stops last", replace(plain, sink_stops_at=p.l + 2)),
    ]
    remainders: set[int] = set()

    def is_quick_and_new(call: Call) -> bool:
        result = call(reference)
        if result.status not in (samples.OK, samples.SINK_STOPPED):
            return True  # round 3.1 refuses a pre-hash
        _, _, *outputs = result.value
        c, _ = model.challenge(p, b"".join(outputs)[: p.challenge_bytes])
        remainder = c.count(1) % TERMS_AT_ONCE
        if result.attempts or (remainder in remainders and len(remainders) < TERMS_AT_ONCE):
            return False
        remainders.add(remainder)
        return True

    for form, what, request in unusual:
        calls = (replace(request, rnd=draw(p.rnd_bytes)) for _ in count())
        if not p.is_ml_dsa and form in _DRAWING:  # only another key changes the attempts
            calls = (replace(x, sk=x.sk[:32] + draw(32) + x.sk[64:]) for x in calls)
        yield (
            f"{what}, given to {form}",
            next(filter(is_quick_and_new, (x.call(form) for x in calls))),
        )

    hedged = replace(plain, rnd=draw(p.rnd_bytes))
    refused = {
        "a malformed key": (
            replace(hedged, sk=malformed),
            (*_DRAWING, "signature_seeded", "signature_prehash", "signature_mu", "signature_sink"),
        ),
        "too long a context": (replace(hedged, context=draw(256)), _WITH_CONTEXT),
        "an endless message": (replace(hedged, claimed_length=ALL_ONES), ("sign", "sign_ctx")),
        "no sink": (replace(hedged, sink_stops_at=ALL_ONES), ("signature_sink",)),
        "no randomness": (plain, _DRAWING if p.is_ml_dsa else ()),
    }
    for what, (request, forms) in refused.items():
        for form in forms:
            yield f"{what}, given to {form}", request.call(form)
