"""The calls that `pqmcu ct` follows: each way into key generation and signing, and each
conversion of a secret key."""

from collections.abc import Iterator
from itertools import count
from operator import methodcaller

from mupq.families.dilithium import inputs, messages, samples
from mupq.families.dilithium.api import Dilithium
from mupq.families.dilithium.workload import Call
from mupq.suite import Step, keys


def steps(scheme: str, reference: Dilithium) -> Iterator[Step[Dilithium]]:
    seed, rnd = inputs.seed(0), inputs.rnd(scheme, 0)
    _, sk = reference.keygen(seed).value

    def message_with(attempts: set[str]) -> bytes:
        messages = map(inputs.message, count())
        return next(m for m in messages if {*reference.sign(sk, m, rnd=rnd).attempts} == attempts)

    # What a rejected attempt leaves behind is secret too, so the main form gets both common causes.
    rejected, accepted = message_with({"r0", "z", "accepted"}), message_with({"accepted"})
    hedge = bytes(range(reference.parameters.rnd_bytes))
    digest, oid = messages.prehash("SHA2-512", accepted)
    pair = samples.quickly_tested_pair(reference)
    forms: dict[str, Call] = {
        "sign": lambda api: api.sign_attached(sk, accepted, rnd),
        "signature_sink": lambda api: api.sign_to_sink(sk, accepted, rnd=rnd),
        "signature_mu": lambda api: api.sign_mu(sk, digest, hedge),
        "signature_from_seed": lambda api: api.sign_from_seed(seed, accepted, rnd=rnd),
        "pairwise_test": lambda api: api.pairwise_test(*pair),
    }
    if reference.is_ml_dsa:
        forms["signature_prehash"] = lambda api: api.sign_prehash(sk, digest, oid, b"context")

    yield Step("keygen", lambda api: api.keygen(seed), "seed 0")
    yield Step("sign", lambda api: api.sign(sk, rejected, rnd=rnd), "a message with rejections")
    for operation, call in forms.items():
        yield Step("sign", call, f"the operation {operation}")
    for name, what, key in keys.secret_conversions(scheme, seed, sk):
        yield Step("keygen", methodcaller("convert", name, key), f"{what}, given to {name}")
