"""Proofs of arithmetic modulo q: the code runs once, on polynomials in its inputs."""

from mupq.prove.algebra.kinds import Fractions, Integers, Kind, below, up_to
from mupq.prove.algebra.polynomials import Residue
from mupq.prove.algebra.proof import Proof
from mupq.prove.algebra.refutation import RESULT, Operand

__all__ = [
    "RESULT",
    "Fractions",
    "Integers",
    "Kind",
    "Operand",
    "Proof",
    "Residue",
    "below",
    "up_to",
]
