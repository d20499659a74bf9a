"""`pqmcu new`, and the tutorial that starts with it."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from mupq import catalog, cli
from mupq.base.paths import ROOT, build_dir
from mupq.platforms import cores


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PQMCU_WORKSPACE", str(tmp_path))
    yield tmp_path
    for built in build_dir().glob("*/*/*/mine-*"):
        shutil.rmtree(built)


def sources(variant, core):
    """The contents of all that a variant chooses, seam by seam."""
    return [
        {p.name: p.read_bytes() for p in variant.locate(word).glob("*.[chS]")}
        for seam in variant.family.seams
        for word in variant.value(seam, core).split()
    ]


@pytest.mark.parametrize("seams", [[], ["--seam", "keccak"]], ids=["default", "keccak"])
@pytest.mark.parametrize("source", catalog.load().variants, ids=lambda variant: variant.name)
def test_a_new_variant_is_found_and_has_the_same_code_on_every_core(
    tmp_path, monkeypatch, source, seams
):
    monkeypatch.setenv("PQMCU_WORKSPACE", str(tmp_path))
    assert cli.main(["new", "copy", "--from", f"{source.family.name}/{source.name}", *seams]) == 0
    copy = catalog.load().find(source.schemes[0], "copy").variant
    assert copy.path.is_relative_to(tmp_path) and not any(map(os.path.islink, copy.path.rglob("*")))
    assert list(copy.path.glob("*/*.[chS]"))
    assert "copy/" not in copy.manifest.path.read_text(), "it would not survive a rename"
    for core in filter(source.supports, cores.names()):
        assert sources(copy, core) == sources(source, core)
        assert copy.constant_time(core) == source.constant_time(core)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["../up", "--from", "ref"], "a name takes"),
        (["barrett_ct", "--from", "ref"], "already"),
        (["core", "--from", "ref"], "already"),
        (["common", "--from", "ref"], "already"),
        (["x", "--from", "barret-ct"], "Did you mean 'barrett-ct'?"),
        (["x", "--from", "ref", "--seam", "rings"], "Did you mean 'ring'?"),
        (["x", "--from", "barrett-ct", "-p", "host"], "does not run on host"),
    ],
)
def test_a_refusal_makes_nothing(tmp_path, monkeypatch, capsys, words, complaint):
    monkeypatch.setenv("PQMCU_WORKSPACE", str(tmp_path))
    assert cli.main(["new", *words]) == 2
    assert complaint in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_copied_generator_writes_the_copy_and_nothing_else(folder):
    assert cli.main(["new", "mine", "--from", "stack-barrett"]) == 0
    (generator,) = folder.rglob("generate*.py")
    table = generator.with_name("twiddles.c")
    before = {path: path.read_bytes() for path in (table, *ROOT.glob("crypto_*/**/twiddles.c"))}
    generator.write_text(generator.read_text().replace("per_line=3", "per_line=2"))
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, generator], cwd=folder, env=environment, check=True)
    assert [path for path, old in before.items() if path.read_bytes() != old] == [table]


def follow_the_tutorial(folder, wanted):
    """What each of its commands prints, of those that are wanted."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    outputs = {}
    for line in filter(wanted, "".join(blocks).splitlines()):
        done = subprocess.run(
            ["sh", "-c", f'pqmcu() {{ "$PYTHON" -m mupq "$@"; }}; {line}'],
            cwd=folder,
            env=os.environ | {"PYTHON": sys.executable, "PYTHONPATH": str(ROOT), "PQMCU_JOBS": "1"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == line.endswith("# fails"), line + done.stdout + done.stderr
        outputs[line] = done.stdout
    return outputs


@pytest.mark.full
def test_the_tutorial(folder):
    outputs = follow_the_tutorial(folder, lambda line: "pqmcu paper" not in line)
    compared = outputs["pqmcu compare dilithium3 barrett-ct mine"]
    assert re.search(r"^sign +ring_ntt .* -[\d,]+ *$", compared, re.MULTILINE)
    assert re.search(r"^code .* 1\.(?!000)\d+ *$", compared, re.MULTILINE)
    assert "| mine |" in (folder / "results/sim-m3.md").read_text()
    [refuted] = (text for line, text in outputs.items() if "pqmcu prove" in line)
    assert re.search(
        r"ring_intt is refuted: .* overflows 32 bits.*\n.*armv7m_transform.h:", refuted
    )
    assert "kernel ntt on input 0: coefficient 0 is" in outputs.popitem()[1]


@pytest.mark.full
def test_the_tutorials_variant_appears_in_tables_7_and_9(folder):
    """With no stored results to resume from, all of both tables is measured."""
    outputs = follow_the_tutorial(folder, re.compile("pqmcu (new|paper)|_unroll").search)
    _, table7, table9 = re.split(r"^Table [79]:", outputs.popitem()[1], flags=re.MULTILINE)

    def gains(table, variant):
        return re.findall(rf"^(?!Rows).*\b{variant} .* (\d\.\d\d) *$", table, re.MULTILINE)

    assert len(gains(table7, "mine")) == 2 and len(gains(table9, "mine")) == 9
    for mine, copied in zip(gains(table7, "mine"), gains(table7, "barrett-ct"), strict=True):
        assert float(mine) > float(copied) > 1
    assert "|  | mine | sign |" in (folder / "papers.md").read_text()
