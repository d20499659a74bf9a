"""These functions compute nothing themselves. `pqmcu prove` proves the kernels that they call, and
holds ring_ntt to the standard's values."""

GLUE = "challenge_prepare* challenge_times*"
