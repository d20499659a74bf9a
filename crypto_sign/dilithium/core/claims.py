"""What `pqmcu prove` holds the core's functions to, and those that replace them."""

# The API, the flows, and what only hands data from one kernel to the next.
GLUE = """
    keypair* sign* open* verify* selftest pairwise_test *_from_* message_* mu_* expand_?k flow_*
    subtract_ct1 vector_set* matrix_expand matrix_row*
"""
