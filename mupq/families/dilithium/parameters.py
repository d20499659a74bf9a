"""The six parameter sets (FIPS 204, Tables 1 and 2, and the round-3.1 specification)."""

from dataclasses import dataclass, replace

Q = 8380417
N = 256


@dataclass(frozen=True)
class Parameters:
    k: int
    l: int
    eta: int
    tau: int
    gamma1: int
    gamma2: int
    omega: int
    challenge_bytes: int
    is_ml_dsa: bool = True

    @property
    def beta(self) -> int:
        return self.tau * self.eta

    @property
    def z_bits(self) -> int:
        return self.gamma1.bit_length()

    @property
    def tr_bytes(self) -> int:
        return 64 if self.is_ml_dsa else 32

    @property
    def public_key_bytes(self) -> int:
        return 32 + self.k * N * 10 // 8

    @property
    def secret_key_bytes(self) -> int:
        eta_bits = (2 * self.eta).bit_length()
        return 64 + self.tr_bytes + ((self.k + self.l) * eta_bits + self.k * 13) * N // 8

    @property
    def signature_bytes(self) -> int:
        return self.challenge_bytes + self.l * N * self.z_bits // 8 + self.omega + self.k

    @property
    def rnd_bytes(self) -> int:
        """What a hedged signature draws."""
        return 32 if self.is_ml_dsa else 64


_LEVELS = {
    ("dilithium2", "ml-dsa-44"): Parameters(4, 4, 2, 39, 2**17, (Q - 1) // 88, 80, 32),
    ("dilithium3", "ml-dsa-65"): Parameters(6, 5, 4, 49, 2**19, (Q - 1) // 32, 55, 48),
    ("dilithium5", "ml-dsa-87"): Parameters(8, 7, 2, 60, 2**19, (Q - 1) // 32, 75, 64),
}

PARAMETERS = {
    old: replace(level, challenge_bytes=32, is_ml_dsa=False) for (old, _), level in _LEVELS.items()
} | {new: level for (_, new), level in _LEVELS.items()}
