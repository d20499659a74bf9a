# ML-KEM (FIPS 203).
schemes = ml-kem-512 ml-kem-768 ml-kem-1024

# What a variant's manifest may choose, and what it gets by default. Each value names folders.
#   flow     whether the secret vector is kept, or made again for each entry of the matrix
#   ring     the NTT and the products in its domain
#   keccak   the permutation; by default the core's
#   kernels  any further folders, whose functions take the place of REPLACEABLE ones
seams = flow ring keccak kernels
# The seam that `pqmcu new` always copies.
arithmetic = ring

flow = core/flow-ram
ring = core/ring-portable
kernels =
