"""What `pqmcu prove` holds this ring to. ring_types.h has the bound of the inverse."""

from mupq.prove.algebra import below
from mupq.prove.dilithium_rings import MONTGOMERY, Ring

# The split products take less than ring.h allows.
RING = Ring(transform=below(2**28), factor=MONTGOMERY)
claims = RING.claims
