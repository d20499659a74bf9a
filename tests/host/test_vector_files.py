"""Vector files as people save them, and damaged ones. The files here are made from dilithium-py."""

import gzip
import json
import re

import pytest
from dilithium_py.dilithium import Dilithium2
from dilithium_py.ml_dsa import ML_DSA_44
from hypothesis import given
from hypothesis import strategies as st

from mupq import cli
from mupq.base.errors import UsageError
from mupq.commands.vectors import read_cases
from mupq.suite import kat
from mupq.suite.vectorfile.entries import LIMITS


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
def command(capsys):
    def command_(*words, status=0):
        start = ["vectors", "-p", "host", "--variant", "ref", "--file"]
        assert cli.main([*start, *map(str, words)]) == status
        return "".join(capsys.readouterr())

    return command_


@pytest.fixture
def run(tmp_path, command):
    def run_(files, *words, status=0):
        """The first of the files is the one that is named."""
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        file = str(tmp_path / next(iter(files)))
        return command(file, *words, status=status)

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
        (lambda data: b'{"name": "x"}', "no ACVP vector set"),
        (lambda data: b'{"testGroups": [1]}', "should be a list of objects"),
        (lambda data: data.replace(b"Dilithium2", b"Dilithium2-AES"), "no scheme that pqmcu has"),
        (lambda data: data.replace(b"\npk = ", b"\npk = 00"), "no scheme that pqmcu has"),
        (lambda data: re.sub(rb"(pk|sk|smlen|sm) =.*", rb"\1 =", data), "holds no answers"),
        (lambda data: data + b"ctx = 00\n", "does not understand the field 'ctx'"),
        (lambda data: b'{"testGroups": [], "testGroups": []}', "'testGroups' twice"),
        (lambda data: b'[{"testGroups": []}]', "holds no test case"),
    ],
)
def test_a_damaged_or_foreign_file_names_the_cause(run, rsp, spoil, words):
    assert words in run({"a.rsp": spoil(rsp)}, status=2)


def test_acvp_files_that_do_not_belong(run, acvp):
    asked, told = acvp
    assert "needs expectedResults.json beside it" in run({"a-prompt.json": asked}, status=2)
    assert "holds only results" in run({"b-expectedResults.json": told}, status=2)
    assert "JSON is truncated" in run({"c.json": asked[:-30]}, status=2)
    assert "('ML-XYZ') is for no" in run({"d.json": asked.replace(b"-DSA", b"-XYZ")}, status=2)
    for old, new in ((b'"vsId": 1', b'"vsId": 2'), (b'"tcId": 2', b'"tcId": 3')):
        files = {"prompt.json": asked, "expectedResults.json": told.replace(old, new)}
        assert "do not match" in run(files, status=2)


def test_several_sets_in_one_file_number_their_own_tests(run, acvp):
    whole, told = map(json.loads, acvp)
    for group, answers in zip(whole["testGroups"], told["testGroups"], strict=True):
        group["tests"][0] |= answers["tests"][0]
    wrong = json.dumps(whole | {"vsId": 2}).replace(b"message".hex(), "00")
    output = run(
        {"a.json": f'[{{"acvVersion": "1.0"}}, {json.dumps(whole)}, {wrong}]'.encode()}, status=1
    )
    assert "vsId 2 tcId 1: the signature" in output
    assert "1 passed, 1 failed, 2 skipped" in output


def test_libacvp_files_are_joined_by_vsid_in_any_order(command, acvp, tmp_path):
    asked, told = map(json.loads, acvp)
    sha = {"vsId": 3, "algorithm": "SHA3-256", "testGroups": [{"tests": [{"tcId": 1}]}]}
    request, expected, session = tmp_path / "a.json", tmp_path / "b.json", {"jwt": ""}
    request.write_text(json.dumps([session, sha, asked, asked | {"vsId": 2}]))
    wrapped = [[{"acvVersion": "1.0"}, each] for each in (told | {"vsId": 2}, told, sha)]
    expected.write_text(json.dumps([session, *wrapped]))
    for first, second in ((request, expected), (expected, request)):
        output = command(first, "--file", second)
        assert "2 passed, 0 failed" in output and "1 cases skipped: a set ('SHA3-256')" in output
    assert "another --file" in command(request, status=2)
    assert "holds only results" in command(expected, status=2)
    expected.write_text(json.dumps([told | {"vsId": 4}]))
    assert "vsId 4 answer 0 vector sets" in command(request, "--file", expected, status=2)


@pytest.mark.parametrize(
    "names", [("prompt", "expectedResults"), ("testvector-request", "testvector-expected")]
)
def test_a_set_runs_once_however_it_is_named(command, acvp, tmp_path, names):
    asked, told = (tmp_path / f"{name}.json" for name in names)
    response = tmp_path / "testvector-response.json"
    for path, data in zip((asked, told, response), (*acvp, acvp[1]), strict=True):
        path.write_bytes(data)
    for words in ([asked], [told], [tmp_path], [told, "--file", asked], [asked, told, tmp_path]):
        assert "1 passed, 0 failed, 1 skipped" in command(*words)
    assert "an implementation's answers" in command(asked, "--file", response, status=2)
    told.unlink()
    assert "'signature' is missing" in command(tmp_path, status=2)


def test_the_name_of_an_rsp_file_means_nothing(run, rsp):
    assert "2 passed" in run({"expectedResults.rsp": rsp, "prompt.rsp": b""})
    assert "2 passed" in run({"testvector-response.rsp": rsp})


def test_a_pattern_that_the_shell_expands(command, rsp, tmp_path):
    paths = [tmp_path / "a.rsp", tmp_path / "b.rsp"]
    for path in paths:
        path.write_bytes(rsp)
    assert "4 passed" in command(*paths, "dilithium2")
    assert f"such as {paths[0]}" in command(tmp_path, status=2)


def test_paths_that_cannot_be_read(command, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    for name in ("missing", "expectedResults.json", "loop", "long" * 100):
        assert "cannot read" in command(tmp_path / name, status=2)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"vsId"', '"tweak": 1, "vsId"', "the field 'tweak'"),
        ('"tgId"', '"tweak": [], "tgId"', "the field 'tweak'"),
        ('"tcId"', '"\\ud800": 1, "tcId"', "the field '\\ud800'"),
        ('"pure"', '"salted"', "'salted' in the field 'preHash'"),
        ('"external"', '"other"', "'other' in the field 'signatureInterface'"),
        ('"external"', '"internal"', "the field 'context' on the internal interface"),
        ('"preHash": "preHash"', '"preHash": "pure"', "the field 'hashAlg' without preHash"),
        ('"tcId"', '"rnd": "01", "tcId"', "the field 'rnd' in deterministic signing"),
        ('"tcId"', '"mu": "01", "tcId"', "the field 'mu' without externalMu"),
    ],
)
def test_no_acvp_field_is_dropped(run, acvp, old, new, words):
    asked = acvp[0].replace(old.encode(), new.encode())
    output = run({"prompt.json": asked, "expectedResults.json": acvp[1]}, status=2)
    assert f"does not understand {words}" in output


@pytest.mark.parametrize(
    "fields",
    [
        {"pk": bytes(672), "sk": bytes(1568), "ct": bytes(736)},
        {"pk": bytes(897), "sk": bytes(1281), "sm": bytes(700)},
    ],
    ids=["saber", "falcon"],
)
def test_no_family_drops_a_field(run, fields):
    text = kat.text([{"count": 0, **fields, "tweak": 1}])
    assert "does not understand the field 'tweak'" in run({"a.rsp": text.encode()}, status=2)


def one_group(fields, tests):
    group = fields | {"tests": [{"tcId": n} for n in range(tests)]}
    return json.dumps({"testGroups": [group]}).encode()


TOO_MUCH = {
    "100,000 cases": lambda: b"count=0\n" * 100_001,
    "64 fields in a case": lambda: one_group(dict.fromkeys(range(20_000), 0), 20_000),
    "256 MiB": lambda: one_group({"message": "00" * 2**19}, 300),
    "32 levels of nesting": lambda: b"[" * 100_000,
    "2,000,000 lines or values": lambda: b"[" + b"{}," * 10**6,
    "1,000 vector sets": lambda: json.dumps([{"testGroups": []}] * 1001).encode(),
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_a_small_file_that_would_fill_the_memory_is_refused(run, limit):
    assert f"limit of {limit}" in run({"a": gzip.compress(TOO_MUCH[limit](), 1)}, status=2)


def test_cases_that_are_left_out_are_counted(run, rsp):
    assert "only for dilithium2" in run({"a.rsp": rsp}, "ml-dsa-44", status=2)
    assert "1 cases skipped: not in the sample" in run({"a.rsp": rsp}, "--sample", "1")


def test_a_file_over_the_limit_is_refused(run, rsp, monkeypatch):
    monkeypatch.setitem(LIMITS, "MiB", 1)
    assert "limit of 1 MiB" in run({"a.rsp": gzip.compress(rsp + b"\n" * 2**20)}, status=2)


@given(data=st.data())
def test_a_cut_anywhere_is_an_error_or_leaves_whole_records(rsp, tmp_path_factory, data):
    kept = rsp[: data.draw(st.integers(0, len(rsp)))]
    path = tmp_path_factory.getbasetemp() / "cut.rsp"
    path.write_bytes(kept)
    whole = rsp[len(kept.rstrip()) :].startswith(b"\n\n") and b"sm = " in kept
    if whole:
        assert len(read_cases([path])[0][path]["dilithium2"]) == kept.count(b"count = ")
    else:
        with pytest.raises(UsageError):
            read_cases([path])
