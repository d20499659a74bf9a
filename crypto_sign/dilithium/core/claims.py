"""What `pqmcu prove` holds the core's functions to, and those that replace them."""

from mupq.prove.bits import dilithium, dilithium_samplers
from mupq.prove.claims import Claim
from mupq.prove.program import Program

# The API, the flows, and what only hands data from one kernel to the next. The last line has what
# shuffles public positions, with a path of its own for each input.
GLUE = """
    keypair* sign* open* verify* selftest pairwise_test *_from_* message_* mu_* expand_?k flow_*
    subtract_ct1 vector_set* matrix_expand matrix_row* sample_masks sample_secrets
    sample_uniform_begin
    sample_challenge challenge_to_poly hints_encode hints_are_canonical
"""


def claims(program: Program) -> list[Claim]:
    return [*dilithium.claims(program), *dilithium_samplers.claims(program)]
