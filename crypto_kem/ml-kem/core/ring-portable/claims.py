"""What `pqmcu prove` holds this ring to. ring_types.h has the bounds of the transforms."""

from mupq.prove.algebra import below
from mupq.prove.ml_kem_rings import Q, Ring

claims = Ring(sums=below(Q, 16)).claims
