"""Manifests: what is accepted, what the errors say, and that Make and the host read them alike."""

import subprocess

import pytest

from mupq import catalog, platforms
from mupq.errors import ManifestError, UsageError
from mupq.paths import ROOT


def write_variant(tree, text, name="mine"):
    folder = tree / "crypto_sign/dilithium" / name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "variant.mk").write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def folders_for_make(tmp_path, variant, platform):
    """Make writes the description while it reads the manifests, so nothing is compiled."""
    image = tmp_path / "image"
    settings = [f"PLATFORM={platform}", f"SCHEME={variant.schemes[0]}", f"VARIANT={variant.name}"]
    settings += [f"VARIANT_DIR={variant.path}", f"BUILD_DIR={tmp_path}", f"IMAGE_DIR={image}"]
    command = ["make", "-rnf", "mk/firmware.mk", "firmware", *settings]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    lines = (image / "description").read_text().splitlines()
    (words,) = (line.split()[2:] for line in lines if line.startswith("folders"))
    return [ROOT / word for word in words], (image / "config.h").read_text()


def folders_for_host(variant, core):
    words = [word for seam in variant.family.seams for word in variant.value(seam, core).split()]
    found = [*map(variant.locate, words), variant.family.path / "core", ROOT / "common"]
    return list(dict.fromkeys(found))


def test_make_and_the_host_choose_the_same_folders(tmp_path):
    a_platform = {
        platforms.load(n).core: n for n in platforms.names() if "sim-" in n or n == "host"
    }
    for variant in catalog.load().variants:
        for core in filter(variant.supports, a_platform):
            folders, _ = folders_for_make(tmp_path, variant, a_platform[core])
            assert folders == folders_for_host(variant, core), (variant.name, core)


PLAIN = """\
summary = mine  # a comment
cores = m3 \\
        host
keccak = common/keccak/portable
ring.m3 = core/ring-portable ref/ring
options = ONE=1 TWO=2
"""


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.encode(),
        PLAIN.replace("\n", "\r\n").encode(),
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace(" = ", "\t=\t").replace("TWO=2\n", "TWO=2  ").encode(),
    ],
    ids=["plain", "crlf", "bom", "tabs"],
)
def test_a_manifest_reads_the_same_however_it_was_saved(tmp_path, text):
    write_variant(tmp_path, text)
    variant = catalog.load([tmp_path]).find("ml-dsa-44", "mine").variant
    assert (variant.summary, variant.supports("host"), variant.supports("m4")) == (
        "mine",
        True,
        False,
    )
    folders, config = folders_for_make(tmp_path, variant, "sim-m3")
    assert folders == folders_for_host(variant, "m3")
    assert ROOT / "common/keccak/portable" in folders, "its plain key beats the family's keccak.m3"
    assert config.endswith("#define ONE 1\n#define TWO 2\n")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rnig = ref/ring", r"unknown key 'rnig'. Did you mean 'ring'\?"),
        ("ring = ref/rin", r"unknown ring folder 'ref/rin'. Did you mean 'ref/ring'\?"),
        ("ring.m5 = ref/ring", "unknown core 'm5'.*Choose from: host, m3"),
        ("cores = m3 arm", "unknown core 'arm'"),
        ("cores.m3 = all", "no per-core form"),
        ("schemes = ml-dsa-45", "unknown scheme 'ml-dsa-45'"),
        ("constant_time = true", "Choose from: yes, no"),
        ("constant_time =", "Choose from: yes, no"),
        ("options = FAST", "NAME=VALUE"),
        ("firmware = nowhere", "unknown folder of firmware/"),
        ("ring += ref/ring", "expected 'key = value'"),
        ("ring = $(shell true)", "unknown ring folder"),
    ],
)
def test_an_error_gives_file_line_and_choices(tmp_path, line, words):
    write_variant(tmp_path, f"cores = all\n\n{line}\n")
    with pytest.raises(ManifestError, match=f"mine/variant.mk:3: .*{words}"):
        catalog.load([tmp_path])


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("mine", b"", "no line 'cores = "),
        ("mine", "cores = all".encode("utf-16"), "not UTF-8"),
        ("mine", b"#" * 70_000, "at most 65,536 bytes"),
        ("my.one", b"cores = all", "letters, digits"),
        ("barrett_ct", b"cores = all", "barrett-ct has that name already"),
    ],
    ids=["empty", "utf-16", "huge", "name", "twin"],
)
def test_an_unusable_variant_is_refused(tmp_path, name, text, words):
    write_variant(tmp_path, text, name)
    with pytest.raises(ManifestError, match=words):
        catalog.load([tmp_path])


def test_another_checkout_is_not_taken_for_a_workspace(tmp_path, monkeypatch):
    (tmp_path / "mk").mkdir()
    (tmp_path / "mk/firmware.mk").touch()
    monkeypatch.setenv("PQMCU_WORKSPACE", str(tmp_path))
    with pytest.raises(UsageError, match="is a checkout of pqmcu"):
        catalog.load()


def test_unknown_names_suggest_the_nearest():
    with pytest.raises(UsageError, match="Did you mean 'ml-dsa-44'"):
        catalog.load().find("mldsa44", "ref")
    with pytest.raises(UsageError, match="Did you mean 'barrett-ct'"):
        catalog.load().find("ml-dsa-44", "barret-ct")
    with pytest.raises(UsageError, match="Did you mean 'nucleo-f207zg'"):
        platforms.load("nucleo-f207")
