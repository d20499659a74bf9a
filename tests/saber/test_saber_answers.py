"""NIST's records without their files, and files that are not Saber's."""

import pytest

from mupq.families.saber import SUITE
from mupq.suite import kat
from mupq.suite.kem import known_answers


@pytest.mark.parametrize("scheme", SUITE.digests)
def test_the_reference_gives_all_hundred_records(open_api, scheme):
    records = known_answers.records(open_api("host", scheme, "ref"), 100)
    assert kat.digest(records) == SUITE.digests[scheme]["all_100"]


@pytest.fixture
def check_file(open_api, pqmcu, tmp_path):
    (record,) = known_answers.records(open_api("host", "lightsaber", "ref"), 1)

    def check(title, status, **changes):
        file = tmp_path / "records.rsp"
        file.write_text(f"# {title}\n\n" + kat.text([{**record, **changes}]))
        words = "vectors", "-p", "host", "lightsaber", "--variant", "ref", "--file", file
        done = pqmcu(*words, status=status)
        return done.stdout + done.stderr

    return check


def test_a_file_is_checked_to_its_last_field(check_file):
    assert "1 passed" in check_file("LightSaber", 0)
    assert "ss: byte" in check_file("LightSaber", 1, ss=bytes(32))


def test_a_short_ciphertext_in_a_file_is_named(check_file):
    assert "'ct'" in check_file("LightSaber", 2, ct=bytes(700))


def test_the_90s_form_is_not_taken_for_saber(check_file):
    assert "passed" not in check_file("LightSaber-90s", 2)
