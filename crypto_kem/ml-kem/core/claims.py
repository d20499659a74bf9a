"""What `pqmcu prove` holds the core's functions to, and those that replace them."""

from mupq.prove.bits import ml_kem

# The API, the flows, and what only starts a hash.
GLUE = """
    keypair* enc enc_derand dec check_?k selftest pairwise_test *_from_* pke_* vector_* hash_pair
    prf_begin
"""

claims = ml_kem.claims
