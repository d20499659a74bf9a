"""Keys and signatures pass both ways between us and OpenSSL.

The one inside `cryptography` knows only the seed form of a secret key. The command knows all three.
"""

import hashlib
import re

import pytest
from Crypto.Util.asn1 import DerObjectId
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import mldsa

from mupq.base.paths import ROOT
from mupq.families.dilithium import messages
from mupq.suite import der

DER = serialization.Encoding.DER
SEED, MESSAGE, RND = bytes(range(32)), b"a message", bytes(range(32, 64))


@pytest.fixture(params=[scheme for scheme in der.OIDS if "dsa" in scheme])
def peers(request, open_api):
    theirs = getattr(mldsa, f"MLDSA{request.param[-2:]}PrivateKey").from_seed_bytes(SEED)
    return open_api("host", request.param, "ref"), theirs


def test_keys(peers):
    api, theirs = peers
    pk, sk = api.keygen_seeded(SEED).value
    spki = theirs.public_key().public_bytes(DER, serialization.PublicFormat.SubjectPublicKeyInfo)
    assert api.convert("pk_from_spki", spki).value == pk
    assert api.convert("spki_from_pk", pk).value == spki

    pkcs8 = theirs.private_bytes(
        DER, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    assert api.convert("sk_from_pkcs8", pkcs8).value == sk
    assert api.convert("pkcs8_from_seed", SEED).value == pkcs8


@pytest.mark.parametrize("context", [b"", b"boot"])
def test_signatures(peers, context):
    api, theirs = peers
    pk, public = theirs.public_key().public_bytes_raw(), theirs.public_key()
    assert api.verify(pk, MESSAGE, theirs.sign(MESSAGE, context), context).value

    ours = api.sign_from_seed(SEED, MESSAGE, context, RND).value
    public.verify(ours, MESSAGE, context)
    with pytest.raises(InvalidSignature):
        public.verify(ours, MESSAGE, context + b"!")


def test_external_mu(peers):
    api, theirs = peers
    pk, sk = api.keygen_seeded(SEED).value
    tr = hashlib.shake_256(pk).digest(64)
    mu = hashlib.shake_256(tr + bytes(2) + MESSAGE).digest(64)
    signature = theirs.sign_mu(mu)
    assert api.verify(pk, MESSAGE, signature).value
    assert api.verify_mu(pk, mu, signature).value
    assert api.verify_source(pk, tr, mu, signature).status == 0

    ours = api.sign_mu(sk, mu, RND).value
    theirs.public_key().verify_mu(ours, mu)
    theirs.public_key().verify(ours, MESSAGE)


@pytest.mark.full
@pytest.mark.parametrize(
    ("form", "name"),
    [("seed-only", "from_seed"), ("priv-only", "from_sk"), ("seed-priv", "both_from_seed")],
)
def test_each_form_of_secret_key_with_the_command(openssl, peers, tmp_path, form, name):
    api, _ = peers
    pk, sk = api.keygen_seeded(SEED).value
    algorithm = api.device.image.implementation.scheme.upper()
    options = "-pkeyopt", f"hexseed:{SEED.hex()}", "-provparam", f"ml-dsa.output_formats={form}"
    theirs = openssl("genpkey", "-algorithm", algorithm, *options, "-outform", "DER")
    assert api.convert("sk_from_pkcs8", theirs).value == sk
    ours = api.convert(f"pkcs8_{name}", sk if name == "from_sk" else SEED).value
    assert ours == theirs

    (tmp_path / "key.der").write_bytes(ours)
    signature = openssl("dgst", "-sign", tmp_path / "key.der", given=MESSAGE)
    assert api.verify(pk, MESSAGE, signature).value


def test_the_oids_of_the_header():
    header = (ROOT / "crypto_sign/dilithium/core/api.h").read_text()

    def string(text):
        return bytes.fromhex(text.replace("\\x", ""))

    stem = string(re.search(r'CRYPTO_NIST_OID\(arcs\) .*"(.*)" arcs', header)[1])
    found = {}
    for name, arcs in re.findall(r'#define CRYPTO_OID_(\w+) CRYPTO_NIST_OID\("(.*)"\)', header):
        found.setdefault(name, []).append(stem + string(arcs))

    def signature_oids(*numbers):
        return [DerObjectId(f"2.16.840.1.101.3.4.3.{number}").encode() for number in numbers]

    assert found == {
        "ML_DSA": signature_oids(17, 18, 19),
        "HASH_ML_DSA_WITH_SHA2_512": signature_oids(32, 33, 34),
        **{re.sub("[-/]", "_", name): [messages.prehash(name, b"")[1]] for name in messages.HASHES},
    }
