"""The ring of `neon-interleaved`: Montgomery butterflies, two layers merged and six held in
registers, with a quarter of the butterflies of six layers, and of the products, on the scalar core.

core/aarch64/transform.py has the register plan, and ring_types.h the ranges.
"""

from common.aarch64 import source
from common.generating import publish
from crypto_sign.dilithium.core.aarch64 import products
from crypto_sign.dilithium.core.aarch64.montgomery_passes import held, merged
from crypto_sign.dilithium.core.aarch64.transform import both_transforms
from crypto_sign.dilithium.core.aarch64.units import MontgomeryNeon

if __name__ == "__main__":
    parts = [
        *both_transforms("ring", lambda inverse: [merged(inverse, True), held(inverse, True)]),
        products.multiply("ring_multiply", MontgomeryNeon, scalars=4),
    ]
    publish(__file__, {"ring_interleaved.S": source.source(__doc__, parts)})
