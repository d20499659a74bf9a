"""What `pqmcu prove` holds this ring to. A row's products come as one value below q."""

from mupq.prove.ml_kem_rings import CANONICAL, POSITIVE, Ring

claims = Ring(sums=CANONICAL, transform=POSITIVE).claims
