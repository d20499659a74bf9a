"""The calls that `pqmcu ct` follows: every function that is given a secret, and its rare paths."""

from collections.abc import Iterator
from operator import methodcaller
from random import Random

from mupq.device import In
from mupq.families.ml_kem import samples
from mupq.families.ml_kem.api import MlKem
from mupq.families.ml_kem.parameters import SEED_BYTES, Q
from mupq.suite import Step, flipped, keys
from mupq.suite.kem import workload


def steps(scheme: str, reference: MlKem) -> Iterator[Step[MlKem]]:
    def step(operation: str, inputs: str, method: str, *arguments: object) -> Step[MlKem]:
        return Step(operation, methodcaller(method, *arguments), inputs)

    yield from workload.exchange(reference, 0)

    random, fourth = Random(0), "a matrix that takes a fourth block"
    seed = samples.seed_with_fourth_block(random, reference.parameters, 0, 0)
    coins = random.randbytes(SEED_BYTES)
    pk, sk = reference.keygen(seed).value
    ct, _ = reference.encaps(pk, coins).value
    bad_pk, wrong_hash = samples.with_field(pk, 0, Q), flipped(sk, -SEED_BYTES - 1)
    yield step("keygen", f"the seed of {fourth}", "keygen_derand", seed)
    yield step("keygen", "too little randomness", "keygen", seed[:-1])
    yield step("encaps", f"given coins and {fourth}", "encaps_derand", pk, coins)
    yield step("encaps", "too little randomness", "encaps", pk, coins[:-1])
    yield step("encaps", "a refused key", "encaps", bad_pk, coins)
    yield step("encaps", "given coins and a refused key", "encaps_derand", bad_pk, coins)
    yield step("decaps", "a rejected ciphertext", "decaps", sk, flipped(ct, -1))
    yield step("decaps", "odd addresses", "decaps", In(sk, 3), In(ct, 1))
    yield step("decaps", "the check of a good key", "check_sk", sk)
    yield step("decaps", "the check of a damaged key", "check_sk", wrong_hash)
    yield step("keygen", "the pairwise test", "pairwise_test", pk, sk)
    yield step("keygen", "the pairwise test of a wrong pair", "pairwise_test", bad_pk, sk)
    yield step("keygen", "a damaged hash, given to pk_from_sk", "convert", "pk_from_sk", wrong_hash)
    yield step("keygen", "the pairwise test of a damaged key", "pairwise_test", pk, wrong_hash)
    for name, what, key in keys.secret_conversions(scheme, seed, sk):
        yield step("keygen", f"{what}, given to {name}", "convert", name, key)
