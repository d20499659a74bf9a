"""What the inputs of all families have in common."""

import hashlib

MESSAGE_BYTES = 59  # as in pqm4
KECCAK_STATE_BYTES = 200


def seeded(purpose: str, number: int, length: int) -> bytes:
    return hashlib.shake_256(f"pqmcu {purpose} {number}".encode()).digest(length)
