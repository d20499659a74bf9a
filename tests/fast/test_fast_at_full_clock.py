"""Both ways past flash wait states: loops that fit the cache, and hot functions in RAM."""

import re
import shutil
import subprocess

import pytest
from elftools.elf.elffile import ELFFile

from mupq import catalog, platforms
from mupq.base.errors import BuildError
from mupq.base.paths import ROOT
from mupq.build import Options, build, disassembly
from mupq.measure.bench import Bench
from mupq.measure.checking import run_checks
from mupq.measure.target import Target
from mupq.measure.trials import Plan

OPERATIONS = ("keygen", "sign", "verify")
F407, L4R5 = "sim-f407-168", "sim-l4r5-120"
HOT = Options(hot_in_ram=True)
FAST = catalog.load().find("ml-dsa-44", "fast")
full = pytest.mark.full


def assert_within(records, kilocycles):
    for operation, limit in zip(OPERATIONS, kilocycles, strict=True):
        assert records[operation].cycles.mean <= 1000 * limit, operation


def changed(platform, keys, workspace, monkeypatch):
    (workspace / "mk/platforms").mkdir(parents=True)
    (workspace / "mk/platforms/mine.mk").write_text(f"include mk/platforms/{platform}.mk\n{keys}")
    monkeypatch.setenv("PQMCU_WORKSPACE", str(workspace))
    return platforms.load("mine")


def bench(target):
    return {record.operation: record for record in Bench(Plan(hashing=False)).measure(target)}


@pytest.mark.parametrize(
    ("platform", "kilocycles"),
    [pytest.param(F407, (1320, 3130, 1295), marks=full), (L4R5, (1400, 3330, 1375))],
)
def test_fast_cached_from_flash(measured, platform, kilocycles):
    assert_within(measured(platform, "ml-dsa-44", "fast-cached"), kilocycles)


@pytest.mark.parametrize("scheme", ["ml-dsa-44", pytest.param("ml-dsa-87", marks=full)])
def test_the_loops_of_the_assembly_fit_the_cache(scheme):
    image = Target.named(L4R5, scheme, "fast-cached").image
    names = "keccak_permute sample_groups ring_ntt ring_intt ring_row"
    for function in (*names.split(), "windows_add_small", "windows_subtract_wide"):
        lengths = [
            at - int(branch[1], 16)
            for at, text in disassembly.instructions(image, function)
            if (branch := re.match(r"b(?:\w\w)?\.[nw] ([0-9a-f]+) ", text))
        ]
        assert 0 < max(lengths) < 1012, function


@pytest.mark.parametrize("platform", [F407, pytest.param(L4R5, marks=full)])
def test_fast_from_ram(platform):
    records = bench(Target.named(platform, "ml-dsa-44", "fast", HOT))
    assert_within(records, (1130, 2850, 1130))
    assert records["sign"].build == "speed-hot-in-ram"
    assert 8 * 1024 < records["sign"].static_bytes <= 12 * 1024, "code in RAM counts as RAM"


def test_a_platform_with_no_such_ram_is_refused(pqmcu):
    done = pqmcu("test", "-p", "sim-f207-120", "--hot-in-ram", status=2)
    assert "sim-f207-120 names no RAM" in done.stderr and F407 in done.stderr


@full
def test_secrets_are_followed_into_ram(pqmcu, tmp_path):
    chosen = "-p", F407, "ml-dsa-44", "--variant", "fast", "--hot-in-ram", "--results", tmp_path
    verdict = pqmcu("ct", *chosen).stdout
    assert "speed-hot-in-ram build" in verdict and "clean" in verdict


@full
def test_what_overflows_the_ccm_says_how_much_it_needs():
    records = bench(Target.named(F407, "ml-dsa-87", "fast", HOT))
    assert records["sign"].status == "does-not-fit" and records["sign"].needed_bytes > 65536
    assert records["verify"].status == "ok"


@full
def test_hot_code_follows_initialised_data(tmp_path):
    shutil.copy(ROOT / "crypto_sign/dilithium/fast-cached/variant.mk", tmp_path)
    with (tmp_path / "variant.mk").open("a") as manifest:
        manifest.write("kernels = arch/armv7m/sampling arch/armv7m/rounding .\n")
    (tmp_path / "data.c").write_text(
        '#include "keccak_lanes.h"\n#include "shake.h"\n'
        "static volatile uint8_t offset = 7;\n"
        "void shake_finish_domain(shake *s, uint8_t domain) {\n"
        "    domain = (uint8_t)(domain + offset - 7);\n"
        "    keccak_xor_bytes(&s->state, s->position, &domain, 1);\n"
        "    keccak_flip_last_bit(&s->state, s->rate / 8);\n"
        "    s->position = s->rate;\n"
        "}\n"
    )
    target = Target(platforms.load(F407), catalog.at(tmp_path, "ml-dsa-44", "data"), HOT)
    assert [each.status for each in run_checks(target, only=["known-answer"])] == ["ok"]
    with target.image.elf.open("rb") as file:
        elf = ELFFile(file)
        assert all(elf.get_section_by_name(name)["sh_size"] for name in (".data", ".hot"))


@full
@pytest.mark.xdist_group("mine")
def test_the_wrong_bank_is_worse_than_flash(measured, tmp_path, monkeypatch):
    in_flash = measured(F407, "ml-dsa-44", "fast")["verify"].cycles.mean
    keys = "hot_start = 0x20000000\nram_start.hot = 0x20004000\n"
    in_ram = bench(Target(changed(F407, keys, tmp_path, monkeypatch), FAST, HOT))
    assert in_ram["verify"].cycles.mean > in_flash


@full
def test_an_export_links_as_its_readme_says(pqmcu, tmp_path):
    pqmcu("export", "-p", F407, "ml-dsa-44", "fast-cached", tmp_path)
    section = re.search(r"\n\n(    \.hot .*?\n)\n", (tmp_path / "README.md").read_text(), re.S)[1]
    (tmp_path / "user.ld").write_text(
        "MEMORY { FLASH : ORIGIN = 0x08000000, LENGTH = 1M\n"
        "         HOT_RAM : ORIGIN = 0x10000000, LENGTH = 16K }\n"
        f"SECTIONS {{ {section} .text : {{ *(.text* .rodata*) }} >FLASH }}"
    )
    command = "arm-none-eabi-gcc -mcpu=cortex-m4 -nostdlib -Wl,-e,0 -Tuser.ld *.S -o user.elf"
    subprocess.run(command, shell=True, cwd=tmp_path, check=True)
    with (tmp_path / "user.elf").open("rb") as file:
        symbols = ELFFile(file).get_section_by_name(".symtab").iter_symbols()
        at = {s.name.partition("fast_cached_")[2]: s["st_value"] >> 24 for s in symbols}
    assert (at["keccak_permute"], at["sample_groups"], at["ring_ntt"]) == (0x10, 0x10, 0x08)


@full
@pytest.mark.xdist_group("mine")
def test_too_much_hot_code_is_refused(tmp_path, monkeypatch):
    tight = changed(L4R5, "hot = 512\n", tmp_path, monkeypatch)
    with pytest.raises(BuildError, match="hot functions take more RAM"):
        build(tight, FAST, HOT)
