"""Keys as RFC 9881 and RFC 9935 have them, built from their ASN.1, not the chip's prefixes."""

from Crypto.Util.asn1 import DerBitString, DerObjectId, DerOctetString, DerSequence

OIDS = {
    "ml-dsa-44": "3.17",
    "ml-dsa-65": "3.18",
    "ml-dsa-87": "3.19",
    "ml-kem-512": "4.1",
    "ml-kem-768": "4.2",
    "ml-kem-1024": "4.3",
}
"""How they end."""


def _algorithm(scheme: str) -> DerSequence:
    return DerSequence([DerObjectId(f"2.16.840.1.101.3.4.{OIDS[scheme]}")])


def spki(scheme: str, pk: bytes) -> bytes:
    return DerSequence([_algorithm(scheme), DerBitString(pk)]).encode()


def pkcs8(scheme: str, seed: bytes, sk: bytes) -> dict[str, bytes]:
    """By the name of the form."""
    forms = {
        "seed": DerOctetString(seed, implicit=0).encode(),
        "expanded": DerOctetString(sk).encode(),
        "both": DerSequence([DerOctetString(seed), DerOctetString(sk)]).encode(),
    }
    return {
        name: DerSequence([0, _algorithm(scheme), DerOctetString(key)]).encode()
        for name, key in forms.items()
    }
