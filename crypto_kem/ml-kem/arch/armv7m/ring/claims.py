"""What `pqmcu prove` holds this ring to. ring_types.h has the bounds of the transforms."""

from mupq.families.ml_kem.roots import Q
from mupq.prove.algebra import up_to
from mupq.prove.ml_kem_rings import Ring

claims = Ring(sums=up_to(Q * 6 // 10, 16)).claims
