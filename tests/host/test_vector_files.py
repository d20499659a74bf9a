"""Vector files as people save them, and damaged ones. The files here are made from dilithium-py."""

import gzip
import json

import pytest
from dilithium_py.dilithium import Dilithium2
from dilithium_py.ml_dsa import ML_DSA_44
from hypothesis import given
from hypothesis import strategies as st

from mupq import cli, kat, vectorfile
from mupq.commands.vectors import read_cases
from mupq.errors import UsageError


@pytest.fixture(scope="module")
def rsp():
    records = []
    for count, (seed, message) in enumerate(kat.requests(2, messages=True)):
        Dilithium2.set_drbg_seed(seed)
        pk, sk = Dilithium2.keygen()
        sm = Dilithium2.sign(sk, message) + message
        fields = {"count": count, "seed": seed, "mlen": len(message), "msg": message}
        records.append(fields | {"pk": pk, "sk": sk, "smlen": len(sm), "sm": sm})
    return f"# Dilithium2\n\n{kat.text(records)}\n".encode()


@pytest.fixture(scope="module")
def acvp():
    """A prompt and its results, with one good case and one whose hash function does not exist."""
    _, sk = ML_DSA_44.key_derive(bytes(32))
    signature = ML_DSA_44.sign(sk, b"message", b"context", deterministic=True)
    head = {"vsId": 1, "algorithm": "ML-DSA", "mode": "sigGen"}
    group = {"parameterSet": "ML-DSA-44", "deterministic": True, "signatureInterface": "external"}
    test = {"sk": sk.hex(), "message": b"message".hex(), "context": b"context".hex()}
    asked = [
        group | {"tgId": 1, "preHash": "pure", "tests": [test | {"tcId": 1}]},
        group | {"tgId": 2, "preHash": "preHash", "tests": [test | {"tcId": 2, "hashAlg": "MD2"}]},
    ]
    told = [{"tgId": n, "tests": [{"tcId": n, "signature": signature.hex()}]} for n in (1, 2)]
    return tuple(json.dumps(head | {"testGroups": g}, indent=1).encode() for g in (asked, told))


@pytest.fixture
def run(tmp_path, capsys):
    def run_(files, *words, status=0):
        """The first of the files is the one that is named."""
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        file = str(tmp_path / next(iter(files)))
        command = ["vectors", "-p", "host", "--variant", "ref", "--file", file, *words]
        assert cli.main(command) == status
        return "".join(capsys.readouterr())

    return run_


SAVED = {
    "clean": lambda data: data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "utf-16": lambda data: data.decode().encode("utf-16"),
    "blank lines": lambda data: b"\n \n" + data.replace(b"\n", b" \n\n"),
    "no blank lines": lambda data: data.replace(b"\n\n", b"\n").rstrip(),
    "gzip": gzip.compress,
}


@pytest.mark.parametrize("save", [*SAVED.values(), bytes.lower], ids=[*SAVED, "lower case"])
def test_rsp_as_people_save_it(run, rsp, save):
    assert "2 passed, 0 failed, 0 skipped" in run({"a.rsp": save(rsp)})


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_acvp_as_people_save_it(run, acvp, save):
    output = run({"prompt.json": save(acvp[0]), "expectedResults.json.gz": gzip.compress(acvp[1])})
    assert "1 passed, 0 failed, 1 skipped" in output
    assert "1 skipped: unknown hash function MD2" in output


def test_acvp_from_the_server_and_named_by_its_results(run, acvp):
    asked, told = (b'[{"acvVersion": "1.0"}, ' + data + b"]" for data in acvp)
    assert "1 passed" in run({"expectedResults.json": told, "prompt.json": asked})


def test_a_wrong_answer_fails_and_is_named(run, rsp):
    at = rsp.rindex(b"sm = ") + 5
    output = run({"a.rsp": rsp[:at] + b"0000" + rsp[at + 4 :]}, status=1)
    assert "count 1 (line 12): the signed message: byte 0 is" in output
    assert "1 passed, 1 failed" in output


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[:-11], "count 1 (line 12): 'sm' is not whole bytes"),
        (lambda data: data[:-12], "'sm' has 2481 bytes, not 2486. Is the file truncated?"),
        (lambda data: data[: data.rindex(b"smlen")], "'smlen' is missing"),
        (lambda data: gzip.compress(data)[:-100], "gzip data is truncated"),
        (lambda data: b"", "is empty"),
        (lambda data: b"# Dilithium2\n", "holds no test case"),
        (lambda data: b"\x89PNG\r\n\x1a\n\0\0", "neither ACVP JSON nor a NIST .rsp"),
        (lambda data: b"[L = 256]\nLen = 0\n", "neither ACVP JSON nor a NIST .rsp"),
        (lambda data: b'{"name": "x"}', "not one ACVP vector set"),
        (lambda data: b'{"testGroups": [1]}', "should be a list of objects"),
        (lambda data: data.replace(b"Dilithium2", b"Dilithium2-AES"), "no scheme that pqmcu has"),
        (lambda data: data.replace(b"\npk = ", b"\npk = 00"), "no scheme that pqmcu has"),
    ],
)
def test_a_damaged_or_foreign_file_names_the_cause(run, rsp, spoil, words):
    assert words in run({"a.rsp": spoil(rsp)}, status=2)


def test_acvp_files_that_do_not_belong(run, acvp):
    asked, told = acvp
    assert "needs expectedResults.json beside it" in run({"a-prompt.json": asked}, status=2)
    assert "holds only results" in run({"b-expectedResults.json": told}, status=2)
    assert "JSON is truncated" in run({"c.json": asked[:-30]}, status=2)
    assert "('ML-KEM') is for no" in run({"d.json": asked.replace(b"-DSA", b"-KEM")}, status=2)
    for old, new in ((b'"vsId": 1', b'"vsId": 2'), (b'"tcId": 2', b'"tcId": 3')):
        files = {"prompt.json": asked, "expectedResults.json": told.replace(old, new)}
        assert "do not match" in run(files, status=2)


def test_cases_that_are_left_out_are_counted(run, rsp):
    assert "only for dilithium2" in run({"a.rsp": rsp}, "ml-dsa-44", status=2)
    assert "1 cases skipped: not in the sample" in run({"a.rsp": rsp}, "--sample", "1")


def test_a_file_over_the_limit_is_refused(run, rsp, monkeypatch):
    monkeypatch.setattr(vectorfile, "MAX_BYTES", 1 << 20)
    assert "limit of 1 MiB" in run({"a.rsp": gzip.compress(rsp + b"\n" * 2**20)}, status=2)


@given(data=st.data())
def test_a_cut_anywhere_is_an_error_or_leaves_whole_records(rsp, tmp_path_factory, data):
    kept = rsp[: data.draw(st.integers(0, len(rsp)))]
    path = tmp_path_factory.getbasetemp() / "cut.rsp"
    path.write_bytes(kept)
    whole = rsp[len(kept.rstrip()) :].startswith(b"\n\n") and b"sm = " in kept
    if whole:
        assert len(read_cases(path)["dilithium2"]) == kept.count(b"count = ")
    else:
        with pytest.raises(UsageError):
            read_cases(path)
