"""Every variant's export, in both forms, under other compilers and flags than ours."""

import json
import re
from functools import cache

import pytest
from exporting import (
    PROGRAMS,
    compile_export,
    cortex_m,
    exported,
    objects_of,
    reports,
    round_trip,
    run,
)

from mupq import platforms
from tests.matrix import distinct

pytestmark = pytest.mark.full

ARMV7M = ["sim-m3", "sim-m4"]
CORTEX_M = ["sim-m0plus", *ARMV7M]
SIMULATED = ["host", *CORTEX_M, "sim-avr-xmem", "sim-aarch64", "sim-riscv"]
LIBRARY = r"randombytes|mem(cpy|set|move|cmp|chr)|__.*|_GLOBAL_OFFSET_TABLE_"


@pytest.fixture(scope="session")
def right_sum(tmp_path_factory):
    """That of the reference, on this computer."""

    @cache
    def of(scheme):
        folder = exported("host", scheme, "ref", tmp_path_factory.mktemp("ref"), core="generic")
        run(["gcc", "-I.", PROGRAMS / "round_trip.c", *folder.glob("*.c"), "-o", "trip"], folder)
        return reports(run(["./trip"], folder))["sum"]

    return of


@pytest.mark.parametrize(("platform", "scheme", "variant"), list(distinct(*SIMULATED)))
def test_an_export_stands_alone(platform, scheme, variant, right_sum, tmp_path):
    tool = platforms.load(platform).tool
    _, objects = compile_export(exported(platform, scheme, variant, tmp_path / "flat"))
    listed = run([tool("nm"), "-gP", *objects], tmp_path)
    symbols = [line.split()[:2] for line in listed.splitlines() if " " in line]
    defined = [name for name, kind in symbols if kind != "U"]
    prefix = f"pqmcu_{scheme}_{variant}_".replace("-", "_")
    assert [name for name in defined if not name.startswith(prefix)] == []
    assert [name for name, kind in symbols if kind in "VWvw"] == []
    assert len(defined) == len(set(defined))
    needed = {name for name, _ in symbols} - set(defined)
    assert {name for name in needed if not re.fullmatch(LIBRARY, name)} == set()
    sections = run([tool("objdump"), "-h", *objects], tmp_path)
    assert re.findall(r"(\.progmem(?!\.gcc)\S*) +0*[1-9a-f]", sections) == []

    single = exported(platform, scheme, variant, tmp_path / "single", joined=True)
    if platform in CORTEX_M:
        clang = [*cortex_m(platform, "clang"), "-Os", "-mno-unaligned-access"]
        objects = objects_of(single, clang, tmp_path / "clang")
    if platform in ARMV7M:
        trip = round_trip(platform, single, objects, "-DTRAP", "-mno-unaligned-access")
        assert trip["sum"] == right_sum(scheme)


@pytest.fixture(scope="session")
def ml_dsa(tmp_path_factory):
    return cache(
        lambda on, variant: exported(on, "ml-dsa-44", variant, tmp_path_factory.mktemp(on))
    )


@pytest.mark.parametrize("optimisation", ["-O2", "-Os"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("platform", ARMV7M)
@pytest.mark.parametrize("variant", ["fast", "tiny"])
def test_an_archive_is_as_right_fast_and_secret_as_its_objects(
    variant, platform, compiler, optimisation, ml_dsa, right_sum, tmp_path
):
    folder = ml_dsa(platform, variant)
    objects = objects_of(folder, [*cortex_m(platform, compiler), optimisation], tmp_path / "built")
    run(["arm-none-eabi-ar", "rcs", "lib.a", *objects], tmp_path)
    direct = round_trip(platform, folder, objects)
    assert direct["sum"] == right_sum("ml-dsa-44")
    followed = ["--secrets", tmp_path / "secrets"]
    archived = round_trip(platform, folder, [tmp_path / "lib.a"], options=followed)
    # Another order may move a function by half a word, and its loops with it.
    assert archived == direct | {"cycles": pytest.approx(direct["cycles"], rel=0.001)}
    events = map(json.loads, (tmp_path / "secrets").read_text().splitlines())
    assert {event["kind"] for event in events} == {"marked"}
