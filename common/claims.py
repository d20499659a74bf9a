"""What `pqmcu prove` holds the shared functions to."""

from mupq.prove.bits.keccak import PERMUTATION
from mupq.prove.claims import Claim
from mupq.prove.program import Program

# The sponge, and what only moves bytes.
GLUE = "shake* sha3* keccak_clear keccak_xor_* keccak_extract_* keccak_flip_* wipe* mem*"


def claims(program: Program) -> list[Claim]:
    return [PERMUTATION]
