"""The parameter sets of the Falcon specification (version 1.2), Table 3.3."""

from dataclasses import dataclass

NONCE_BYTES = 40
KEY_BITS = 14
KEY_HEADER, ATTACHED_HEADER, DETACHED_HEADER = 0x00, 0x20, 0x30
"""Each has log n added."""


@dataclass(frozen=True)
class Parameters:
    log_n: int
    sigma: float
    """Of a signature's coefficients."""
    norm_bound: int
    padded_bytes: int
    padded: bool
    """Whether signatures always have `padded_bytes`."""

    @property
    def n(self) -> int:
        return 1 << self.log_n

    @property
    def public_key_bytes(self) -> int:
        return 1 + self.n * KEY_BITS // 8


PARAMETERS = {
    f"falcon-{'padded-' * padded}{1 << log_n}": Parameters(log_n, sigma, bound, size, padded)
    for log_n, sigma, bound, size in ((9, 165.7, 34034726, 666), (10, 168.4, 70265242, 1280))
    for padded in (False, True)
}
