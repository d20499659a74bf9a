"""What `pqmcu prove` holds this ring to. Each product reduces the sum again."""

from mupq.families.ml_kem.roots import Q
from mupq.prove.algebra import Integers
from mupq.prove.ml_kem_rings import POSITIVE, Ring

claims = Ring(sums=Integers(0, 4 * Q - 1, 16), transform=POSITIVE).claims
