"""Seeded inputs for benchmarks. Each is a function of its number alone."""

import hashlib

from mupq.families.dilithium.parameters import PARAMETERS

MESSAGE_BYTES = 59  # as in pqm4


def _draw(purpose: str, number: int, length: int) -> bytes:
    return hashlib.shake_256(f"pqmcu {purpose} {number}".encode()).digest(length)


def seed(number: int) -> bytes:
    return _draw("seed", number, 32)


def message(number: int) -> bytes:
    return _draw("message", number, MESSAGE_BYTES)


def rnd(scheme: str, number: int) -> bytes | None:
    """As plain crypto_sign does: hedged for ML-DSA, and deterministic for round 3.1."""
    return _draw("rnd", number, 32) if PARAMETERS[scheme].is_ml_dsa else None
