import subprocess

import pytest

from mupq.base.paths import ROOT

RELEASE = "f38ce0a"


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The tree of the last release."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this checkout lacks the history")
    tree = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "-xf", "-"], cwd=tree, input=archive.stdout, check=True)
    return tree
