"""The build: what it redoes, what it keeps apart, and how it fails."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mupq import catalog, platforms
from mupq.build import Options, build
from mupq.device import connect
from mupq.errors import BuildError, DoesNotFit
from mupq.paths import ROOT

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

    def choose(self, extra):
        self.write("variant.mk", f"cores = m3\nkernels = mine/own\noptions = EXTRA={extra}\n")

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


def test_make_takes_the_variables_of_pqm4(build_folder):
    def make(*words):
        command = ["make", "-s", "firmware", f"BUILD_DIR={build_folder}", *words]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("MAKE")}
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)

    chosen = ["PLATFORM=sim-m3", "IMPLEMENTATION_PATH=crypto_sign/ml-dsa-44/ref/", "DEBUG=1"]
    elf = build_folder / "sim-m3/debug/ml-dsa-44/ref/firmware.elf"
    assert make(*chosen).stdout.strip() == str(elf)
    assert make(*chosen, "Q=").returncode == 0
    changed = make(*chosen, "EXTRA_CFLAGS=-fno-such-flag")
    assert changed.returncode != 0
    assert "-fno-such-flag" in changed.stderr
    assert "unknown SCHEME 'nope'. Choose from:" in make("SCHEME=nope", "VARIANT=ref").stderr
    assert "unknown PLATFORM 'nope'. Choose from:" in make("PLATFORM=nope").stderr
