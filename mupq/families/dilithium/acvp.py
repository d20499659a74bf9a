"""The keyGen, sigGen and sigVer cases of NIST's ACVP files for ML-DSA."""

from collections.abc import Callable

from mupq.families.dilithium import layouts
from mupq.families.dilithium.api import MU_BYTES, Dilithium
from mupq.families.dilithium.messages import HASHES, Message
from mupq.families.dilithium.parameters import PARAMETERS, Parameters
from mupq.suite import Case, Skipped, expect_equal
from mupq.suite.vectorfile import Entry, VectorFile, acvp, brief

Run = Callable[[Dilithium], None]

SIGNED = {"signatureInterface", "preHash", "externalMu", "hashAlg", "message", "context", "mu"}


def cases(file: VectorFile) -> list[Case[Dilithium]]:
    return [_case(entry) for entry in file.entries] if file.title == "ML-DSA" else []


def _case(entry: Entry) -> Case[Dilithium]:
    scheme, mode = entry.text("parameterSet").lower(), entry.text("mode")
    if scheme not in PARAMETERS or not PARAMETERS[scheme].is_ml_dsa:
        raise entry.error(f"ML-DSA has no parameter set '{brief(scheme)}'")
    if mode not in MODES:
        raise entry.error(f"ML-DSA has no mode '{brief(mode)}'")
    make, answer, fields = MODES[mode]
    # The half of a key pair that a mode does not use changes no answer.
    acvp.expect_fields(entry, answer, {"pk", "sk", *fields})
    return Case(scheme, f"{mode} {entry.name}", make(entry, PARAMETERS[scheme]))


def _unused(entry: Entry, where: str, *fields: str) -> None:
    for field in fields:
        if entry.fields.get(field, "") not in ("", "none"):
            raise entry.error(f"pqmcu does not understand the field '{field}' {where}")


def _message(entry: Entry) -> Message:
    internal = entry.choice("signatureInterface", "internal", "external") == "internal"
    hashed = entry.choice("preHash", "none", "pure", "preHash") == "preHash"
    if "externalMu" in entry and entry.flag("externalMu"):
        return Message("mu", entry.hex("mu", MU_BYTES))
    _unused(entry, "without externalMu", "mu")
    if internal:
        _unused(entry, "on the internal interface", "context", "hashAlg")
        return Message("internal", entry.hex("message"))
    context = entry.hex("context") if "context" in entry else b""
    if hashed:
        return Message("prehash", entry.hex("message"), context, entry.text("hashAlg"))
    _unused(entry, "without preHash", "hashAlg")
    return Message("pure", entry.hex("message"), context)


def _require_hash(message: Message) -> None:
    if message.interface == "prehash" and message.algorithm not in HASHES:
        raise Skipped(f"unknown hash function {brief(message.algorithm)}")


def _key_generation(entry: Entry, p: Parameters) -> Run:
    seed = entry.hex("seed", layouts.KEY_SEED_BYTES)
    keys = layouts.keys(entry, p, seed)
    return lambda api: expect_equal("the key pair", api.keygen(seed).value, keys)


def _signing(entry: Entry, p: Parameters) -> Run:
    message = _message(entry)
    layouts.check_context(entry, message.context)
    seeded = entry.choice("keyFormat", "none", "expanded", "seed") == "seed"
    seeded |= "seed" in entry and "sk" not in entry
    key = (
        entry.hex("seed", layouts.KEY_SEED_BYTES) if seeded else entry.hex("sk", p.secret_key_bytes)
    )
    rnd = None if entry.flag("deterministic") else entry.hex("rnd", p.rnd_bytes)
    if rnd is None and entry.fields.get("rnd", "").strip("0"):
        _unused(entry, "in deterministic signing", "rnd")
    signature = entry.hex("signature", p.signature_bytes)

    def run(api: Dilithium) -> None:
        _require_hash(message)
        sk = api.keygen(key).value[1] if seeded else key
        expect_equal("the signature", message.sign(api, sk, rnd), signature)

    return run


def _verification(entry: Entry, p: Parameters) -> Run:
    message, pk = _message(entry), entry.hex("pk", p.public_key_bytes)
    signature, valid = entry.hex("signature"), entry.flag("testPassed")

    def run(api: Dilithium) -> None:
        _require_hash(message)
        expect_equal("the verdict", message.verify(api, pk, signature), valid)

    return run


MODES = {  # how to make a case, the field that holds its expected result, and its other fields
    "keyGen": (_key_generation, "sk", {"seed"}),
    "sigGen": (_signing, "signature", SIGNED | {"deterministic", "rnd", "keyFormat", "seed"}),
    "sigVer": (_verification, "testPassed", SIGNED | {"signature"}),
}
