"""The cases of vector files: NIST's ACVP sets, and two layouts of .rsp files."""

import hashlib
from collections.abc import Callable

from mupq.families.ml_kem.api import KEY_SEED_BYTES, MlKem
from mupq.families.ml_kem.parameters import PARAMETERS, SEED_BYTES, Parameters
from mupq.suite import Case, Skipped, expect_equal, kat
from mupq.suite.kem import known_answers
from mupq.suite.vectorfile import Entry, VectorFile, acvp, brief

Run = Callable[[MlKem], None]


def cases(file: VectorFile) -> list[Case[MlKem]]:
    if file.format == "acvp":
        return list(map(_acvp_case, file.entries)) if file.title == "ML-KEM" else []
    first = file.entries[0]
    return [
        _record(entry, scheme, "d" in first)
        for scheme, p in PARAMETERS.items()
        if ("ct" in first or file.title.lower() in PARAMETERS)
        and known_answers.has_keys_of(first, p.sizes)
        for entry in file.entries
    ]


def _seed(entry: Entry) -> bytes:
    return entry.hex("d", SEED_BYTES) + entry.hex("z", SEED_BYTES)


def _refuse_older_keys(entry: Entry, seed: bytes, pk: bytes) -> None:
    """They have the sizes of ML-KEM, but hash d without k."""
    if pk.endswith(hashlib.sha3_512(seed[:SEED_BYTES]).digest()[:SEED_BYTES]):
        raise entry.error(
            "the keys are for Kyber or the 2023 draft of FIPS 203, which pqmcu does not have"
        )


def _record(entry: Entry, scheme: str, gives_its_inputs: bool) -> Case[MlKem]:
    sizes = PARAMETERS[scheme].sizes
    if not gives_its_inputs:
        case = known_answers.case(entry, scheme, sizes)
        seed = kat.Drbg(entry.hex("seed")).read(KEY_SEED_BYTES)
        _refuse_older_keys(entry, seed, entry.hex("pk"))
        return case

    # Of post-quantum-cryptography/KAT. `seed` only led to the other inputs.
    entry.only({"count", "seed", "d", "z", "msg", "pk", "sk", "ct", "ss", "ct_n", "ss_n"})
    seed, message = _seed(entry), entry.hex("msg", SEED_BYTES)
    pk, sk, ct, ss = known_answers.fields(entry, sizes).values()
    rejected, rejection_key = entry.hex("ct_n", len(ct)), entry.hex("ss_n", len(ss))
    _refuse_older_keys(entry, seed, pk)

    def run(api: MlKem) -> None:
        expect_equal("the key pair", api.keygen(seed).value, (pk, sk))
        expect_equal("ct and ss", api.encaps(pk, message).value, (ct, ss))
        expect_equal("the decapsulated ss", api.decaps(sk, ct).value, ss)
        expect_equal("ss_n", api.decaps(sk, rejected).value, rejection_key)

    return Case(scheme, entry.name, run)


def _acvp_case(entry: Entry) -> Case[MlKem]:
    scheme, mode = entry.text("parameterSet").lower(), entry.text("mode")
    if scheme not in PARAMETERS:
        raise entry.error(f"ML-KEM has no parameter set '{brief(scheme)}'")
    if mode not in ("keyGen", "encapDecap"):
        raise entry.error(f"ML-KEM has no mode '{brief(mode)}'")
    function = mode if mode == "keyGen" else entry.text("function")
    if function not in FUNCTIONS:
        raise entry.error(f"ML-KEM has no function '{brief(function)}'")
    make, answer, fields = FUNCTIONS[function]
    # The parts of a key that a function does not use change no answer.
    acvp.expect_fields(entry, answer, {"function", "ek", "dk", "d", "z", "keyFormat", *fields})
    return Case(scheme, f"{function} {entry.name}", make(entry, PARAMETERS[scheme]))


def _key_generation(entry: Entry, p: Parameters) -> Run:
    seed = _seed(entry)
    keys = entry.hex("ek", p.sizes.public_key), entry.hex("dk", p.sizes.secret_key)
    _refuse_older_keys(entry, seed, keys[0])
    return lambda api: expect_equal("the key pair", api.keygen(seed).value, keys)


def _encapsulation(entry: Entry, p: Parameters) -> Run:
    pk, message = entry.hex("ek", p.sizes.public_key), entry.hex("m", SEED_BYTES)
    expected = entry.hex("c", p.sizes.output), entry.hex("k", SEED_BYTES)
    return lambda api: expect_equal("c and k", api.encaps(pk, message).value, expected)


def _decapsulation(entry: Entry, p: Parameters) -> Run:
    seeded = entry.choice("keyFormat", "none", "expanded", "seed") == "seed"
    seeded |= "d" in entry and "dk" not in entry
    key = _seed(entry) if seeded else entry.hex("dk", p.sizes.secret_key)
    ct, shared = entry.hex("c", p.sizes.output), entry.hex("k", SEED_BYTES)

    def run(api: MlKem) -> None:
        sk = api.keygen(key).value[1] if seeded else key
        expect_equal("k", api.decaps(sk, ct).value, shared)

    return run


def _key_check(entry: Entry, field: str, length: int, method: str) -> Run:
    """Some of NIST's samples spoil a key by its length, and some lack the key."""
    valid = entry.flag("testPassed")
    key = entry.hex(field, length if valid else None) if entry.fields.get(field) else None

    def run(api: MlKem) -> None:
        if key is None:
            raise Skipped(f"the file gives no {field} to check")
        if len(key) != length:
            raise Skipped("the C functions take no length, so checking it is left to their caller")
        expect_equal("the verdict", getattr(api, method)(key).value, valid)

    return run


def _public_key_check(entry: Entry, p: Parameters) -> Run:
    return _key_check(entry, "ek", p.sizes.public_key, "check_pk")


def _secret_key_check(entry: Entry, p: Parameters) -> Run:
    return _key_check(entry, "dk", p.sizes.secret_key, "check_sk")


FUNCTIONS = {  # how to make a case, the field that holds its expected result, and its other fields
    "keyGen": (_key_generation, "dk", ()),
    "encapsulation": (_encapsulation, "k", ("m", "c")),
    "decapsulation": (_decapsulation, "k", ("c", "m")),
    "encapsulationKeyCheck": (_public_key_check, "testPassed", ()),
    "decapsulationKeyCheck": (_secret_key_check, "testPassed", ()),
}
