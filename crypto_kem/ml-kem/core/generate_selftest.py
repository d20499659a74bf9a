"""Writes what selftest.c must get, as the host's model computes it."""

from mupq.families.ml_kem import model, samples
from mupq.families.ml_kem.parameters import PARAMETERS, SEED_BYTES
from mupq.generating import publish, selftest
from mupq.suite import flipped


def answers(scheme: str) -> str:
    """The seed is one byte and zeros: the first whose matrix takes a fourth block."""
    p = PARAMETERS[scheme]
    seeds = (first.to_bytes(2 * SEED_BYTES, "little") for first in range(256))
    seed = next(seed for seed in seeds if not samples.is_usual(p, seed))
    pk, sk = model.keygen(p, seed)
    ct, ss = model.encaps(p, pk, seed[:SEED_BYTES])
    rejection = model.decaps(p, sk, flipped(ct, p.u_bytes))
    values = {"pk": pk, "sk": sk, "ct": ct, "ss": ss, "rejection": rejection}
    return selftest.answers(scheme.upper().replace("-", "_"), {"SEED": seed[0]}, values)


if __name__ == "__main__":
    publish(__file__, selftest.header(map(answers, PARAMETERS)))
