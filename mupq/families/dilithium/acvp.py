"""The keyGen, sigGen and sigVer cases of NIST's ACVP files for ML-DSA."""

import hashlib
from collections.abc import Callable

from mupq.families.dilithium.parameters import PARAMETERS
from mupq.remote.dilithium import Dilithium
from mupq.suite import Case, Skipped, expect_equal
from mupq.vectorfile import Entry, VectorFile

Run = Callable[[Dilithium], None]

OID_PREFIX = bytes.fromhex("06096086480165030402")  # DER of 2.16.840.1.101.3.4.2.x, less x
HASHES = {  # by ACVP's name, in the order of x = 1, 2, ...
    "SHA2-256": "sha256",
    "SHA2-384": "sha384",
    "SHA2-512": "sha512",
    "SHA2-224": "sha224",
    "SHA2-512/224": "sha512_224",
    "SHA2-512/256": "sha512_256",
    "SHA3-224": "sha3_224",
    "SHA3-256": "sha3_256",
    "SHA3-384": "sha3_384",
    "SHA3-512": "sha3_512",
    "SHAKE-128": "shake_128",
    "SHAKE-256": "shake_256",
}


def prehash(algorithm: str, message: bytes) -> tuple[bytes, bytes]:
    """The digest and the OID that HashML-DSA signs."""
    oid = OID_PREFIX + bytes([1 + list(HASHES).index(algorithm)])
    if algorithm == "SHAKE-128":
        return hashlib.shake_128(message).digest(32), oid
    if algorithm == "SHAKE-256":
        return hashlib.shake_256(message).digest(64), oid
    return hashlib.new(HASHES[algorithm], message).digest(), oid


def cases(file: VectorFile) -> list[Case[Dilithium]]:
    return [_case(entry) for entry in file.entries] if file.title == "ML-DSA" else []


def _case(entry: Entry) -> Case[Dilithium]:
    scheme, mode = entry.text("parameterSet").lower(), entry.text("mode")
    if scheme not in PARAMETERS:
        raise entry.error(f"ML-DSA has no parameter set '{scheme}'")
    if mode not in MODES:
        raise entry.error(f"ML-DSA has no mode '{mode}'")
    make, answer = MODES[mode]
    if answer not in entry:
        raise entry.error(f"'{answer}' is missing. A prompt needs expectedResults.json beside it")
    return Case(scheme, f"{mode} {entry.name}", make(entry, scheme))


def _skip(reason: str) -> Run:
    def run(api: Dilithium) -> None:
        raise Skipped(reason)

    return run


def _interface(entry: Entry) -> tuple[str, tuple[bytes, ...], dict[str, bytes]] | None:
    """The suffix of the sign and verify methods to call, and what they take for a message.

    None for a hash function that we do not know.
    """
    if "externalMu" in entry and entry.flag("externalMu"):
        return "_mu", (entry.hex("mu", 64),), {}
    message = entry.hex("message")
    if entry.fields.get("signatureInterface", "internal") == "internal":
        return "_internal", (message,), {}
    context = {"context": entry.hex("context") if "context" in entry else b""}
    if entry.fields.get("preHash") != "preHash":
        return "", (message,), context
    if entry.text("hashAlg") not in HASHES:
        return None
    return "_prehash", prehash(entry.text("hashAlg"), message), context


def _key_generation(entry: Entry, scheme: str) -> Run:
    p = PARAMETERS[scheme]
    seed = entry.hex("seed", 32)
    keys = entry.hex("pk", p.public_key_bytes), entry.hex("sk", p.secret_key_bytes)
    return lambda api: expect_equal("the key pair", api.keygen(seed).value, keys)


def _signing(entry: Entry, scheme: str) -> Run:
    p = PARAMETERS[scheme]
    interface = _interface(entry)
    if interface is None:
        return _skip(f"unknown hash function {entry.text('hashAlg')}")
    suffix, message, context = interface
    seed = entry.hex("seed", 32) if "sk" not in entry and "seed" in entry else None
    sk = b"" if seed else entry.hex("sk", p.secret_key_bytes)
    rnd = None if entry.flag("deterministic") else entry.hex("rnd", p.rnd_bytes)
    signature = entry.hex("signature", p.signature_bytes)

    def run(api: Dilithium) -> None:
        key = api.keygen(seed).value[1] if seed else sk
        answer = getattr(api, f"sign{suffix}")(key, *message, rnd=rnd, **context)
        expect_equal("the signature", answer.value, signature)

    return run


def _verification(entry: Entry, scheme: str) -> Run:
    interface = _interface(entry)
    if interface is None:
        return _skip(f"unknown hash function {entry.text('hashAlg')}")
    suffix, message, context = interface
    pk = entry.hex("pk", PARAMETERS[scheme].public_key_bytes)
    signature, valid = entry.hex("signature"), entry.flag("testPassed")

    def run(api: Dilithium) -> None:
        answer = getattr(api, f"verify{suffix}")(pk, *message, signature, **context)
        expect_equal("the verdict", answer.value, valid)

    return run


MODES = {  # how to make a case, and the field that holds its expected result
    "keyGen": (_key_generation, "sk"),
    "sigGen": (_signing, "signature"),
    "sigVer": (_verification, "testPassed"),
}
