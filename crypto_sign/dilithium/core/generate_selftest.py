"""Writes what selftest.c must get, as dilithium-py computes it. That shares no code with us."""

from dilithium_py.dilithium import Dilithium2, Dilithium3, Dilithium5
from dilithium_py.ml_dsa import ML_DSA_44, ML_DSA_65, ML_DSA_87

from mupq.generating import publish, selftest

SEED = bytes(32)

# Each message is the first whose signature meets a rejection for r0, one for z and one for the
# hints, and no other; Dilithium3's meets one more. tests/api checks that they meet all three.
SCHEMES = {
    "DILITHIUM2": (Dilithium2, 393),
    "DILITHIUM3": (Dilithium3, 5747),
    "DILITHIUM5": (Dilithium5, 2039),
    "ML_DSA_44": (ML_DSA_44, 1038),
    "ML_DSA_65": (ML_DSA_65, 11080),
    "ML_DSA_87": (ML_DSA_87, 7),
}


def answers(scheme: str) -> str:
    oracle, number = SCHEMES[scheme]
    oracle.random_bytes = lambda length: SEED
    pk, sk = oracle.keygen()
    options = {"deterministic": True} if scheme.startswith("ML_DSA") else {}
    signature = oracle.sign(sk, number.to_bytes(2, "little"), **options)
    values = {"pk": pk, "sk": sk, "signature": signature}
    return selftest.answers(scheme, {"MESSAGE": number}, values)


if __name__ == "__main__":
    publish(__file__, selftest.header(map(answers, SCHEMES)))
