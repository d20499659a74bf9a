"""What `pqmcu prove` holds this ring to. ring_types.h has the bound of the inverse."""

from mupq.prove.algebra import up_to
from mupq.prove.dilithium_rings import MONTGOMERY, Ring

RING = Ring(transform=up_to(2**30), factor=MONTGOMERY)
claims = RING.claims
