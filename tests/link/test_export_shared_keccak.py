"""An export of ML-KEM calls the Keccak of an export of ML-DSA."""

import re

import pytest
from exporting import BARE, compile_export, exported, reports, run

from mupq import build, platforms
from mupq.base.errors import UsageError
from mupq.build import recipe
from mupq.build.export.keccak import Keccak
from mupq.measure.target import Target

SELFTEST = '#include "{0}/api.h"\nint {0}(void) {{ return crypto_{0}_selftest(); }}\n'
MAIN = """
#include "bare.h"
int sign(void), kem(void);
int main(void) {
    report("sign", sign());
    report("kem", kem());
    return 0;
}
"""


@pytest.mark.full
@pytest.mark.parametrize(("variant", "joined"), [("ref", False), ("fast", True)])
def test_one_image_holds_both_and_one_keccak(pqmcu, tmp_path, variant, joined):
    exported("sim-m3", "ml-dsa-44", "tiny", tmp_path / "sign", joined=joined)
    words = "ml-kem-768", variant, tmp_path / "kem", "--keccak-from", tmp_path / "sign"
    pqmcu("export", "--core", "m3", "-o", "size", *words, *["--single"] * joined)
    assert "`pqmcu_ml_dsa_44_tiny`" in (tmp_path / "kem/README.md").read_text()

    objects = []
    for name in ("sign", "kem"):
        compiler, own = compile_export(tmp_path / name)
        (tmp_path / f"{name}.c").write_text(SELFTEST.format(name))
        objects += [f"{name}.c", *own]
    (tmp_path / "main.c").write_text(MAIN)
    bare = ["-nostartfiles", "-Wl,--gc-sections", f"-I{BARE}", f"-T{BARE}/bare.ld", BARE / "bare.c"]
    run([*compiler, *bare, "main.c", *objects, "-o", "both.elf"], tmp_path)

    simulator = build.simulator(platforms.load("sim-m3"))
    said = run([simulator, "--chip", "stm32f207", "both.elf"], tmp_path)
    assert reports(said) == {"sign": 0, "kem": 0}
    names = run(["arm-none-eabi-nm", "both.elf"], tmp_path)
    assert re.findall(r"\w+keccak_permute\b", names) == ["pqmcu_ml_dsa_44_tiny_keccak_permute"]
    assert not re.findall(r"pqmcu_ml_kem\w+_(?:shake|keccak)\w*", names)


def keccak(scheme, variant, core="m3"):
    implementation = Target.named("sim-m3", scheme, variant).implementation
    return Keccak.of(implementation.variant, recipe.of(implementation, core), core)


def test_only_the_same_keccak_is_borrowed(tmp_path):
    ours = keccak("ml-kem-768", "ref")

    def borrowed_from(other):
        (tmp_path / "api.h").write_text(other.note)
        return ours.borrowed_from(tmp_path)

    with pytest.raises(UsageError, match="is no export"):
        ours.borrowed_from(tmp_path / "missing")
    assert borrowed_from(keccak("ml-dsa-65", "fast")).prefix == "pqmcu_ml_dsa_65_fast_"
    for other in keccak("ml-dsa-44", "small"), keccak("ml-dsa-44", "fast", "m4"):
        with pytest.raises(UsageError, match="has another Keccak"):
            borrowed_from(other)
    with pytest.raises(UsageError, match="same scheme and variant"):
        borrowed_from(ours)
