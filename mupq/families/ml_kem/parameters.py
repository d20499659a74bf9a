"""The three parameter sets (FIPS 203, Tables 2 and 3)."""

from dataclasses import dataclass

from mupq.suite.nist import Sizes

Q = 3329
N = 256
ETA2 = 2
SEED_BYTES = 32
"""Of d, z, rho, a message, a hash and a shared key."""
POLY_BYTES = N * 12 // 8


@dataclass(frozen=True)
class Parameters:
    k: int
    eta1: int
    du: int
    dv: int

    @property
    def vector_bytes(self) -> int:
        """Of t, which starts an encapsulation key, and of s, which starts a decapsulation key."""
        return self.k * POLY_BYTES

    @property
    def u_bytes(self) -> int:
        """Of all of u, which starts a ciphertext."""
        return self.k * self.du * N // 8

    @property
    def sizes(self) -> Sizes:
        ek = self.vector_bytes + SEED_BYTES
        dk = self.vector_bytes + ek + 2 * SEED_BYTES
        return Sizes(ek, dk, self.u_bytes + self.dv * N // 8, SEED_BYTES)


PARAMETERS = {
    "ml-kem-512": Parameters(2, 3, 10, 4),
    "ml-kem-768": Parameters(3, 2, 10, 4),
    "ml-kem-1024": Parameters(4, 2, 11, 5),
}
