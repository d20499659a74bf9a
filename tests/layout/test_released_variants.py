"""Variants that the release's `pqmcu new` made keep working."""

import pytest

from mupq import catalog
from mupq.base.paths import ROOT


@pytest.mark.parametrize(
    ("source", "platform"),
    [
        ("barrett-ct", "sim-m3"),
        ("fast", "sim-m3"),
        ("tiny", "sim-m4"),
        pytest.param("expanded", "sim-m3", marks=pytest.mark.full),
        *(
            pytest.param(*each, marks=pytest.mark.full)
            for each in (("tiny", "sim-m3"), ("fast", "sim-m4"), ("fast", "sim-avr"))
        ),
    ],
)
def test_it_builds_and_gives_the_known_answer(release, pqmcu, tmp_path, source, platform):
    pqmcu("new", "old", "--from", source, root=release, PQMCU_WORKSPACE=tmp_path)
    words = "test", "-p", platform, "ml-dsa-44", "--variant", "old", "--check", "known-answer"
    done = pqmcu(*words, PQMCU_WORKSPACE=tmp_path)
    assert "1 passed, 0 failed" in done.stdout and "Warning" not in done.stderr


def test_every_folder_of_the_release_can_still_be_named(release):
    for variant in catalog.load().variants:
        old = release / variant.family.path.relative_to(ROOT)
        folders = [
            path.parent for path in (*old.glob("*/*/*.[chS]"), *release.glob("common/*/**/*.h"))
        ]
        words = {str(f.relative_to(old if f.is_relative_to(old) else release)) for f in folders}
        assert [word for word in words if variant.locate(word) is None] == []


def test_new_copies_what_it_did_then(release, pqmcu, tmp_path):
    def made(source, root):
        workspace = tmp_path / root.name / source
        pqmcu("new", "mine", "--from", source, root=root, PQMCU_WORKSPACE=workspace)
        return {path.relative_to(workspace) for path in workspace.rglob("*.[chS]")}

    for source in ("barrett-ct", "fast", "ref"):
        assert made(source, ROOT) >= made(source, release) != set()
