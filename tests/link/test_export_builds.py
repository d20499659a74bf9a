"""An export in other people's builds: their tools, their flags and their other code."""

import re
import shutil

import pytest
from dilithium_py.ml_dsa import ML_DSA_44
from exporting import (
    PROGRAMS,
    STRICT,
    cortex_m,
    exported,
    objects_of,
    round_trip,
    run,
)

from mupq import platforms
from mupq.device import console

APPLICATION = """
#include "api.h"
%s
int main() {
    static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
    return crypto_sign_keypair(pk, sk) != %s;
}
"""
NISTS = 'extern "C" int randombytes(unsigned char *, unsigned long long) { return -1; }\n'


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return exported("sim-m3", "ml-dsa-44", "tiny", tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="module")
def generic(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generic")
    return exported("host", "ml-dsa-44", "stack-barrett", folder, core="generic", joined=True)


def test_cmake_and_clang_make_an_archive_that_survives_the_unaligned_trap(tiny, tmp_path):
    clang, *flags = [*cortex_m("sim-m3", "clang"), "-O1", "-mno-unaligned-access", *STRICT]
    settings = {
        "SYSTEM_NAME": "Generic",
        "TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        "C_COMPILER": clang,
        "C_FLAGS": " ".join(flags),
        "AR": shutil.which("arm-none-eabi-ar"),
        "RANLIB": shutil.which("arm-none-eabi-ranlib"),
    }
    run(["cmake", tiny, *(f"-DCMAKE_{key}={value}" for key, value in settings.items())], tmp_path)
    run(["cmake", "--build", "."], tmp_path)
    archive = tmp_path / "libpqmcu_ml_dsa_44_tiny.a"
    kinds = re.findall(r"^\S+ (\w)\b", run(["arm-none-eabi-nm", "-gP", archive], tmp_path), re.M)
    assert "T" in kinds and "W" not in kinds
    assert round_trip("sim-m3", tiny, [archive], "-DTRAP", "-mno-unaligned-access")["cycles"] > 0


@pytest.mark.full
def test_without_its_flag_the_unaligned_trap_is_sprung(tiny, tmp_path):
    objects = objects_of(tiny, [*cortex_m("sim-m3"), "-O1"], tmp_path / "built")
    with pytest.raises(AssertionError, match=r"(?i)unaligned"):
        round_trip("sim-m3", tiny, objects, "-DTRAP", "-mno-unaligned-access")


@pytest.mark.parametrize(
    ("compiler", "flags", "complaint"),
    [
        ("gcc", "-mcpu=cortex-m0plus", "wrong core"),
        ("clang", "-mcpu=cortex-m23", "wrong core"),
        ("gcc", "-mbig-endian", "little-endian"),
        ("gcc", "-ffixed-r9", "r9 is reserved"),
        ("clang", "-ffixed-r9", "r9 is reserved"),
        ("gcc", "-fpic -msingle-pic-base", "position-independent"),
        ("clang", "-frwpi", "position-independent"),
        ("clang", "-mcpu=cortex-m55 -march=armv8.1-m.main -mbranch-protection=bti", "landing pads"),
    ],
)
def test_flags_that_cannot_work_are_refused(tiny, tmp_path, compiler, flags, complaint):
    command = [*cortex_m("sim-m3", compiler), "-O2", *flags.split(), "-c", tiny / "export.c"]
    assert complaint in run(command, tmp_path, fails=True)


@pytest.mark.full
def test_the_m4s_long_multiplies_are_kept_off_the_m3(tmp_path):
    folder = exported("sim-m4", "ml-dsa-44", "tiny", tmp_path, joined=True)
    sources = sorted(folder.glob("*.[cS]"))
    run([*cortex_m("sim-m4"), "-mfloat-abi=soft", "-c", *sources], folder)
    for source in sources:
        assert "wrong core" in run([*cortex_m("sim-m3"), "-c", source], folder, fails=True)


@pytest.mark.parametrize(
    ("flag", "generator", "status"),
    [
        ("-DUSUAL", "int randombytes(uint8_t *, size_t) { return 0; }", "0"),
        ("-DPQMCU_RANDOMBYTES=mine", NISTS + "int mine(uint8_t *, size_t) { return 0; }", "0"),
        ("-DPQMCU_NO_RANDOMBYTES", "", "CRYPTO_ERROR_RANDOM"),
    ],
    ids=["usual", "renamed", "none"],
)
def test_cpp_supplies_the_generator_under_any_name(generic, tmp_path, flag, generator, status):
    source = APPLICATION % (generator, status)
    (tmp_path / "main.cpp").write_text(source)
    objects = objects_of(generic, ["gcc", flag], tmp_path / "built")
    run(["g++", flag, f"-I{generic}", "main.cpp", *objects], tmp_path)
    run(["./a.out"], tmp_path)


@pytest.mark.full
@pytest.mark.parametrize("target", ["riscv32-none-elf", "arm64-apple-macos", "wasm32"])
def test_generic_code_compiles_for_any_processor(generic, tmp_path, target):
    """A stand-in for string.h, which is all that it needs of a C library."""
    (tmp_path / "string.h").write_text(
        "#include <stddef.h>\nvoid *memcpy(void *, const void *, size_t), *memset(void *, int, "
        "size_t), *memmove(void *, const void *, size_t), *memchr(const void *, int, size_t);\n"
        "int memcmp(const void *, const void *, size_t);\n"
    )
    assert list(generic.glob("*.S")) == []
    compiler = ["clang", f"--target={target}", "-Os", "-ffreestanding", f"-I{tmp_path}"]
    assert len(objects_of(generic, compiler, tmp_path / "built")) == 1


@pytest.mark.full
@pytest.mark.parametrize(("variant", "flag"), [("tiny", "-fno-lto"), ("stack-barrett", "-flto")])
def test_an_avr_is_right_behind_64_kib_of_other_data(variant, flag, tmp_path, monkeypatch):
    """One has its tables in assembly, and the other in C. Arduino builds with -flto."""
    monkeypatch.setenv("PQMCU_WATCHDOG", "200000000")
    folder = exported("sim-avr", "ml-dsa-44", variant, tmp_path / "export")
    command = ["avr-gcc", "-mmcu=atmega1284p", "-Os", flag, "-ffunction-sections", "-I."]
    command += ["-Wl,--gc-sections,-u,first,-u,second,-u,third", PROGRAMS / "far_data.c"]
    run([*command, *sorted(folder.glob("*.[cS]")), "-o", "far.elf"], folder)
    assert int(run(["avr-size", "far.elf"], folder).split()[6]) > 75_000
    expected = 0
    for byte in ML_DSA_44.key_derive(bytes(32))[0]:
        expected = (31 * expected + byte) % 2**32
    assert int(next(iter(console(platforms.load("sim-avr"), folder / "far.elf")))) == expected


@pytest.mark.full
@pytest.mark.parametrize(
    ("scheme", "variant", "joined"),
    [("ml-dsa-44", "tiny", False), ("lightsaber", "ntt", True), ("ml-kem-768", "tiny", True)],
)
def test_arduino_builds_the_sketch(scheme, variant, joined, tmp_path):
    folder = exported("sim-avr", scheme, variant, tmp_path / "libraries/export", joined=joined)
    (tmp_path / "built").mkdir()
    command = ["arduino-builder", "-compile", "-fqbn", "arduino:avr:mega:cpu=atmega2560"]
    command += [
        "-hardware",
        "/usr/share/arduino/hardware",
        "-hardware",
        "/usr/share/arduino-builder",
    ]
    command += [
        "-tools",
        "/usr/bin",
        "-libraries",
        folder.parent,
        "-build-path",
        tmp_path / "built",
    ]
    # Debian's Arduino core needs a macro that its avr-gcc hides from C++.
    command += ["-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"]
    run([*command, folder / "examples/over_serial/over_serial.ino"], tmp_path)
    assert "keccak_permute" in run(["avr-nm", "built/over_serial.ino.elf"], tmp_path)


def test_platformio_accepts_the_manifest(tiny, monkeypatch):
    """Its list of licences would come from the network."""
    from platformio.package.manifest.parser import ManifestParserFactory
    from platformio.package.manifest.schema import ManifestSchema

    licences = {"licenses": [{"licenseId": "Apache-2.0"}]}
    monkeypatch.setattr(ManifestSchema, "load_spdx_licenses", staticmethod(lambda: licences))
    parsed = ManifestParserFactory.new_from_dir(str(tiny)).as_dict()
    assert ManifestSchema().load_manifest(parsed)["name"] == "pqmcu_ml_dsa_44_tiny"
