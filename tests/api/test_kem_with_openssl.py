"""ML-KEM's keys and ciphertexts pass both ways between us and OpenSSL.

The one inside `cryptography` knows two parameter sets, and the seed form. The command knows all.
"""

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import mlkem

from mupq.families.ml_kem.parameters import PARAMETERS
from mupq.suite import flipped

DER = serialization.Encoding.DER
SEED, COINS = bytes(range(64)), bytes(range(64, 96))


@pytest.mark.parametrize("level", [768, 1024])
def test_with_the_library(open_api, level):
    api = open_api("host", f"ml-kem-{level}", "ref")
    theirs = getattr(mlkem, f"MLKEM{level}PrivateKey").from_seed_bytes(SEED)
    pk, sk = api.keygen_derand(SEED).value

    spki = theirs.public_key().public_bytes(DER, serialization.PublicFormat.SubjectPublicKeyInfo)
    assert api.convert("pk_from_spki", spki).value == pk
    assert api.convert("spki_from_pk", pk).value == spki
    pkcs8 = theirs.private_bytes(
        DER, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    assert api.convert("sk_from_pkcs8", pkcs8).value == sk
    assert api.convert("pkcs8_from_seed", SEED).value == pkcs8

    ss, ct = theirs.public_key().encapsulate()
    assert api.decaps(sk, ct).value == ss
    ct, ss = api.encaps_derand(pk, COINS).value
    assert theirs.decapsulate(ct) == ss
    assert theirs.decapsulate(flipped(ct, 0)) == api.decaps(sk, flipped(ct, 0)).value != ss


@pytest.mark.full
@pytest.mark.parametrize("scheme", PARAMETERS)
@pytest.mark.parametrize(
    ("form", "name"),
    [("seed-only", "from_seed"), ("priv-only", "from_sk"), ("seed-priv", "both_from_seed")],
)
def test_with_the_command(openssl, open_api, tmp_path, scheme, form, name):
    api, key, secret = open_api("host", scheme, "ref"), tmp_path / "key.der", tmp_path / "secret"
    pk, sk = api.keygen_derand(SEED).value
    options = "-pkeyopt", f"hexseed:{SEED.hex()}", "-provparam", f"ml-kem.output_formats={form}"
    theirs = openssl("genpkey", "-algorithm", scheme.upper(), *options, "-outform", "DER")
    assert api.convert("sk_from_pkcs8", theirs).value == sk
    ours = api.convert(f"pkcs8_{name}", sk if name == "from_sk" else SEED).value
    assert ours == theirs

    key.write_bytes(ours)
    spki = openssl("pkey", "-in", key, "-pubout", "-outform", "DER")
    assert api.convert("pk_from_spki", spki).value == pk
    ct, ss = api.encaps_derand(pk, COINS).value
    assert openssl("pkeyutl", "-decap", "-inkey", key, given=ct) == ss

    key.write_bytes(api.convert("spki_from_pk", pk).value)
    ct = openssl("pkeyutl", "-encap", "-pubin", "-inkey", key, "-secret", secret)
    assert api.decaps(sk, ct).value == secret.read_bytes()
