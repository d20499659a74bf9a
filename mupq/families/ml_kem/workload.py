"""Which inputs a benchmark times, and what it asks besides, since usual inputs show too little."""

from dataclasses import replace
from functools import partial
from itertools import count, islice
from operator import methodcaller
from random import Random

from mupq.families.ml_kem import model, samples
from mupq.families.ml_kem.api import MlKem
from mupq.families.ml_kem.parameters import SEED_BYTES, N, Parameters, Q
from mupq.suite import Forgery
from mupq.suite.kem import workload
from mupq.suite.keys import BAD_KEY
from mupq.suite.result import Result

REPEATS = 3


def representative(p: Parameters) -> list[int]:
    """Only the sampling of the matrix varies. These are the first keys that, like most, take no
    fourth block. With one among so few, the mean would be further from the true one."""
    usual = (n for n in count() if samples.is_usual(p, workload.inputs(MlKem.draws, n)[0]))
    return list(islice(usual, REPEATS))


def forgeries(p: Parameters) -> dict[str, tuple[Forgery[MlKem], ...]]:
    """By operation. Code that left out these paths would be faster, and wrong."""
    seed, coins = samples.seed_with_fourth_block(Random(0), p, 0, 1), bytes(SEED_BYTES)
    pk, sk = model.keygen(p, seed)
    wrong = "is wrong for a matrix that takes a fourth block"
    bad_pk = samples.with_field(pk, p.k * N - 1, Q)
    return {
        "keygen": (Forgery(methodcaller("keygen", seed), (pk, sk), f"keygen {wrong}"),),
        "encaps": (
            Forgery(
                methodcaller("encaps", pk, coins), model.encaps(p, pk, coins), f"encaps {wrong}"
            ),
            Forgery(partial(_refuses, bad_pk), True, "encaps accepts a coefficient of q"),
        ),
    }


def _refuses(pk: bytes, api: MlKem) -> Result[object]:
    """The standard lets the caller check the key, and most drop-ins leave it to them."""
    result: Result[object] = api.encaps(pk, bytes(SEED_BYTES))
    is_drop_in = api.device.image.implementation.variant.is_drop_in
    return replace(result, value=is_drop_in or result.status == BAD_KEY)
