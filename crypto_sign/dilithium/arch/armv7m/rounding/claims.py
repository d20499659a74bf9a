"""What `pqmcu prove` holds these kernels to: the core's claims, with a helper of their own."""

from dataclasses import replace

from mupq.prove.bits import dilithium
from mupq.prove.claims import Claim
from mupq.prove.program import Program


def claims(program: Program) -> list[Claim]:
    [caller] = (each for each in dilithium.claims(program) if each.kernel == "round_use_hints")
    return [replace(caller, covers=("round_high_bits",))]
