"""Seeded inputs for benchmarks. Each is a function of its number alone."""

from mupq.families.dilithium.parameters import PARAMETERS
from mupq.suite.inputs import MESSAGE_BYTES as MESSAGE_BYTES
from mupq.suite.inputs import seeded


def seed(number: int) -> bytes:
    return seeded("seed", number, 32)


def message(number: int) -> bytes:
    return seeded("message", number, MESSAGE_BYTES)


def rnd(scheme: str, number: int) -> bytes | None:
    """As plain crypto_sign does: hedged for ML-DSA, and deterministic for round 3.1."""
    return seeded("rnd", number, 32) if PARAMETERS[scheme].is_ml_dsa else None
