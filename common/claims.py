"""What `pqmcu prove` holds the shared functions to."""

# The sponge, and what only moves bytes.
GLUE = "shake* sha3* keccak_clear keccak_xor_* keccak_extract_* keccak_flip_* wipe* mem*"
