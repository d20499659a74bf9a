"""The build: what it redoes, what it keeps apart, and how it fails."""

import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from mupq import catalog, platforms
from mupq.base import files
from mupq.base.errors import BuildError, DoesNotFit
from mupq.base.paths import ROOT
from mupq.build import Options, build, export, make, stamps
from mupq.device import connect

QUICK = Options("debug")
SOURCE = """\
#include "answer.h"
#include "api_operation.h"
#include "config.h"
DEFINE(answer, (void)c, ANSWER + EXTRA)
const operation variant_operations[] = {ENTRY(answer), END_OF_OPERATIONS};
"""


class Project:
    """A user's variant, outside the source tree."""

    def __init__(self, tree):
        self.tree = tree
        self.folder = tree / "crypto_sign/dilithium/mine"
        (self.folder / "own").mkdir(parents=True)
        self.choose(0)
        self.write("own/answer.h", "#define ANSWER 41\n")
        self.write("own/answer.c", SOURCE)

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def choose(self, extra, more=""):
        self.write("variant.mk", f"cores = m3\nkernels = ./own\noptions = EXTRA={extra} {more}\n")

    def build(self, options=QUICK, platform="sim-m3"):
        implementation = catalog.load([self.tree]).find("ml-dsa-44", "mine")
        return build(platforms.load(platform), implementation, options)

    def answer(self):
        with connect(self.build()) as device:
            return device.call("answer").status if "answer" in device.operations else None


@pytest.fixture(scope="module")
def build_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("build")


@pytest.fixture
def project(tmp_path, build_folder, monkeypatch):
    monkeypatch.setenv("PQMCU_BUILD_DIR", str(build_folder))
    return Project(tmp_path)


def object_times(image):
    return {path.name: path.stat().st_mtime_ns for path in image.elf.parent.rglob("*.o")}


def test_every_change_reaches_the_image_and_nothing_else_is_redone(project):
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: project.build(), range(4))
    assert others == [first] * 3
    assert project.answer() == 41
    before = object_times(first)
    assert object_times(project.build()) == before

    project.write("own/answer.h", "#define ANSWER 42\n")
    assert project.answer() == 42
    second = project.build()
    assert [name for name, time in object_times(second).items() if time != before[name]] == [
        "answer.c.o"
    ]
    assert second.fingerprint != first.fingerprint
    assert second.identity != first.identity

    project.write("own/answer.h", "#error the compiler says so\n")
    for _ in range(2):
        with pytest.raises(BuildError, match=r"answer.h:1:\d+: error: #error the compiler says so"):
            project.build()

    project.write("own/answer.h", "#define ANSWER 41\n")
    assert project.build().fingerprint == first.fingerprint
    project.choose(100)
    assert project.answer() == 141

    (project.folder / "own/answer.c").unlink()
    (project.folder / "own/answer.h").unlink()
    assert project.answer() is None


def test_contents_decide_what_is_rebuilt_and_times_do_not(project):
    header, saved = project.folder / "own/answer.h", project.folder / "own/answer.h.bak"
    first = project.build()
    header.rename(saved)
    header.write_text("#define ANSWER 42\n")
    assert project.answer() == 42
    saved.replace(header)
    assert (project.answer(), project.build()) == (41, first)

    before = object_times(first)
    header.touch()
    assert object_times(project.build()) == before

    project.choose(0, "\nentry_points = open")
    verifier = project.build()
    assert verifier.sizes.code_bytes < first.sizes.code_bytes
    assert verifier.fingerprint == first.fingerprint


def test_what_the_assembler_includes_is_followed_and_exported(project, tmp_path):
    project.write("own/answer.h", "extern const int word;\n#define ANSWER word\n")
    project.write("own/word.S", '.section .rodata\n.global word\n.balign 4\n.include "outer.i"\n')
    project.write("own/outer.i", 'word:\n.include "inner.inc"\n')
    for value in (7, 8):
        project.write("own/inner.inc", f".word {value}\n")
        assert project.answer() == value
    assert {"outer.i", "inner.inc"} <= set(export.write(project.build(), tmp_path / "export"))


def test_the_fingerprint_is_of_the_code_and_its_marks_alone(project):
    first = project.build().fingerprint
    (project.folder / "own/answer.c").unlink()
    project.write("own/answer_moved.c", "/* A comment. */\n\n" + SOURCE)
    assert project.build().fingerprint == first

    def with_mark(mark):
        body = f'#include "secrecy.h"\n.text\n.global marked\nmarked: nop\n{mark}\nnop\n'
        project.write("own/marked.S", body)
        project.write("own/answer.h", "extern char marked[];\n#define ANSWER (int)marked\n")
        return project.build().fingerprint

    assert with_mark("") != with_mark('public_register r0, "so I say"')


def test_a_file_edited_during_a_build_is_compiled_again(tmp_path):
    source, product, made = tmp_path / "source", tmp_path / "product", []
    source.write_text("old")

    def make(products):
        made.extend(products)
        files.replace(product, source.read_text())
        if len(made) == 1:
            time.sleep(0.05)
            source.write_text("new")

    for _ in range(3):
        stamps.refresh([str(product)], "copy", lambda _: [str(source)], make)
    assert (product.read_text(), len(made)) == ("new", 2)


def test_the_next_run_waits_for_the_make_of_a_killed_one(tmp_path):
    (tmp_path / "Makefile").write_text("all:\n\tkill -9 $(victim); sleep 0.3; touch finished\n")
    script = (
        "import os, pathlib, sys; from mupq.build import make\n"
        "with make.inside(pathlib.Path(sys.argv[1]), '', {'victim': os.getpid()}) as maker:\n"
        "    maker.run('-sC', sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT).returncode == -9
    with make.inside(tmp_path, "", {}):
        assert (tmp_path / "finished").exists()


@pytest.mark.full
def test_extra_flags_make_a_build_of_their_own(project, pqmcu, tmp_path):
    project.write("own/answer.h", "#ifndef ANSWER\n#define ANSWER 41\n#endif\n")
    with connect(image := project.build(Options("debug", cflags="-DANSWER=5"))) as device:
        assert device.call("answer").status == 5
    assert image.flags.endswith("-DANSWER=5") and project.answer() == 41
    words = "bench", "lightsaber", "--variant", "nussbaumer", "--kernels", "--json"
    done = pqmcu(*words, "--results", tmp_path / "results", EXTRA_CFLAGS=" -O1  -DUNUSED")
    for record in json.loads(done.stdout):
        assert record["build"] == Options(cflags="-O1 -DUNUSED").name != "speed"
        assert record["flags"].endswith("-O1 -DUNUSED")


def test_options_and_seams_that_cannot_work_say_why(project):
    for lines, reason in (
        ("MATRIX_RUN=48", "MATRIX_RUN must be 16, 32, 64, 128 or 256"),
        ("RING_OWNS_MATRIX=0", "RING_OWNS_MATRIX must be 1, or left out"),
        ("KEYGEN_BAND=0\nflow = core/flow-stream", "KEYGEN_BAND must be 1 to 8"),
        (
            "\nring = arch/armv7m/fractions arch/armv7m/fractions-m3",
            "this challenge needs residues",
        ),
        ("\nchallenge = core/challenge-sparse", "which only flow-stream does"),
    ):
        project.choose(0, lines)
        with pytest.raises(BuildError, match=reason):
            project.build()


@pytest.mark.full
def test_an_image_too_big_for_the_chip_says_what_it_needs(project):
    for table, memory, size in (
        ("const char table[1048576] = {1}", "flash", 1 << 20),
        ("char table[200000]", "RAM", 200_000),
    ):
        project.write("own/answer.h", f"{table};\n#define ANSWER table[c->length]\n")
        with pytest.raises(DoesNotFit) as caught:
            project.build()
        assert caught.value.memory == memory
        assert size < caught.value.needed < size + 100_000


def test_configurations_are_kept_apart():
    implementation = catalog.load().find("ml-dsa-44", "ref")
    speed, debug = (build(platforms.load("sim-m3"), implementation, o) for o in (Options(), QUICK))
    assert speed.elf != debug.elf
    assert speed.fingerprint != debug.fingerprint
    assert ("-O3" in speed.flags, "-O0" in debug.flags) == (True, True)
    assert speed.sizes.static_bytes == 0
    assert 10_000 < speed.sizes.code_bytes < 40_000


@pytest.mark.full
def test_link_time_optimisation_gives_the_same_keys(open_api):
    plain, linked = (open_api("sim-m3", "ml-dsa-44", "barrett-ct", lto=x) for x in (False, True))
    assert "-flto" in linked.device.image.flags
    assert plain.keygen(bytes(32)).value == linked.keygen(bytes(32)).value


@pytest.mark.full
def test_a_source_tree_anywhere_is_left_alone_and_gives_the_same_fingerprint(tmp_path):
    tree = tmp_path / "a tree (copy)"
    for name in ("mk", "hal", "firmware", "common", "crypto_sign", "mupq"):
        shutil.copytree(ROOT / name, tree / name)
    before = sorted(tree.rglob("*"))
    script = (
        "from mupq import build, catalog, platforms;"
        "chosen = catalog.load().find('ml-dsa-44', 'ref');"
        "print(build.build(platforms.load('sim-m3'), chosen, build.Options('debug')).fingerprint)"
    )
    environment = os.environ | {"PQMCU_BUILD_DIR": str(tmp_path / "out"), "PYTHONPATH": str(tree)}
    said = subprocess.check_output([sys.executable, "-Bc", script], cwd=tree, env=environment)
    here = build(platforms.load("sim-m3"), catalog.load().find("ml-dsa-44", "ref"), QUICK)
    assert said.decode().strip() == here.fingerprint
    assert sorted(tree.rglob("*")) == before


def test_what_cannot_be_built_is_explained(project, tmp_path, monkeypatch):
    with pytest.raises(BuildError, match="mine does not run on sim-m4: its cores are m3"):
        project.build(platform="sim-m4")
    monkeypatch.setenv("OPENCM3_DIR", str(tmp_path))
    with pytest.raises(BuildError, match=r"make TARGETS=stm32/f2.*OPENCM3_DIR"):
        project.build(platform="nucleo-f207zg")
    monkeypatch.setenv("PQMCU_BUILD_DIR", str(tmp_path / "my builds"))
    with pytest.raises(BuildError, match=r"cannot handle the ' ' in .*my builds"):
        project.build()
    monkeypatch.setenv("CROSS_PREFIX", "absent")
    with pytest.raises(BuildError, match=r"absent-gcc is not on the PATH.*gcc-arm-none-eabi"):
        project.build()


def test_make_takes_the_variables_of_pqm4(build_folder, tmp_path):
    def make(*words):
        command = ["make", "-s", "firmware", f"BUILD_DIR={build_folder}", *words]
        command += ["--old-file=.venv/requirements.installed", f"BIN={Path(sys.executable).parent}"]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("MAKE")}
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)

    chosen = ["PLATFORM=sim-m3", "IMPLEMENTATION_PATH=crypto_sign/ml-dsa-44/ref/", "DEBUG=1"]
    elf = build_folder / "sim-m3/debug/ml-dsa-44/ref/firmware.elf"
    assert make(*chosen).stdout.strip() == str(elf)
    elf.unlink()
    assert "--gc-sections" in make(*chosen, "Q=").stderr
    (tmp_path / "data").write_bytes(b"to be found in flash")
    linked = make(*chosen, f"LINKED_DATA={tmp_path}/data", f"ELF_DIR={tmp_path}/out").stdout.strip()
    assert linked == f"{tmp_path}/out/firmware.elf" and Path(linked).exists()
    (tmp_path / "variant.mk").write_text("cores = m3\n")
    assert "/ml-dsa-44/" in make(*chosen, f"VARIANT_DIR={tmp_path}").stdout
    changed = make(*chosen, "EXTRA_CFLAGS=-fno-such-flag")
    assert changed.returncode != 0
    assert "-fno-such-flag" in changed.stderr
    assert "unknown scheme 'nope'" in make("SCHEME=nope", "VARIANT=ref").stderr
    assert "unknown platform 'nope'" in make("PLATFORM=nope").stderr
