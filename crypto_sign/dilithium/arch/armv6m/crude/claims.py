"""What `pqmcu prove` holds this ring to. ring_types.h has the bound of the inverse."""

from mupq.prove.algebra import below
from mupq.prove.dilithium_rings import Ring

RING = Ring(transform=below(2**31 - 2**22))
claims = RING.claims
