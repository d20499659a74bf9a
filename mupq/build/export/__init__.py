"""Writes a variant as one flat folder that another project can compile, in any way it likes."""

import re
import shutil
import tempfile
from importlib import metadata
from pathlib import Path

from mupq import __version__
from mupq.base.errors import PqmcuError, UsageError
from mupq.base.paths import INSTALLED, ROOT
from mupq.build import Image, recipe
from mupq.build.export import folder as flat
from mupq.build.export import settle, single
from mupq.build.export.folder import Files
from mupq.build.export.keccak import Keccak
from mupq.platforms import cores

_TEMPLATES = Path(__file__).with_name("templates")
_ONLY_FOR_CHECKS = ("-fsanitize", "-fno-sanitize", "-DPQMCU_TRACE")


def check_destination(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} is not an empty folder. An export overwrites nothing")


def write(
    image: Image,
    folder: Path,
    example: str = "",
    warning: str = "",
    core: str = "",
    joined: bool = False,
    keccak_from: Path | None = None,
) -> list[str]:
    """For the image's core, or for `core`, which is like it. The folder appears whole or not at
    all. Returns the names of its files."""
    check_destination(folder)
    core = core or image.platform.core
    facts = _facts(image, core) | {"example": example.strip()}
    facts["warning"] = warning and f"\n**Warning: {warning}**\n"
    keccak = Keccak.of(image.implementation.variant, recipe.of(image.implementation, core), core)
    keccak = keccak.borrowed_from(keccak_from) if keccak_from else keccak
    facts["lender"] = keccak.prefix.rstrip("_") if keccak_from else ""
    facts["borrowing"] = _filled("borrowing.txt", facts) if keccak_from else ""
    files = _code(image, core, facts, joined, keccak)
    has_hot = any("pqmcu_hot" in text for text in files.values())
    facts["hot"] = _filled("hot.txt", facts) if has_hot else ""
    files |= _projects(image, facts | {"sources": " ".join(sorted(flat.sources(files)))})
    files["LICENSE"] = _licence()
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        whole = Path(scratch, "export")
        flat.save(files, whole)
        if folder.exists():  # it may be someone's working folder, so it is filled, not replaced
            shutil.copytree(whole, folder, dirs_exist_ok=True)
        else:
            whole.rename(folder)
    return sorted(files)


def _code(image: Image, core: str, facts: dict[str, str], joined: bool, keccak: Keccak) -> Files:
    plan = recipe.of(image.implementation, core)
    firmware = image.implementation.variant.firmware_folders(core)
    elsewhere = [*firmware, ROOT / "firmware", ROOT / "hal", ROOT]
    config = plan.config_h(image.implementation) + keccak.note
    files = flat.gather(plan, elsewhere) | {"config.h": config}
    if taken := files.keys() & {"export.h", "export.c"}:
        raise PqmcuError(f"an export has a file {min(taken)} of its own. Rename the variant's")
    # Unoptimised code has the same symbols, and is far quicker to make.
    compiler = [image.platform.compiler, *_flags(image, core), "-O0", "-fno-lto"]
    files = settle.replacements(files, image.prefix, compiler)
    has_thumb = any(re.search(r"^\s*\.thumb\b", text, re.MULTILINE) for text in files.values())
    files |= {"export.c": _filled("export.c", facts)} if has_thumb else {}
    files = {name: settle.flash_tables(name, text) for name, text in files.items()}
    files |= {name: f'#include "export.h"\n\n{files[name]}' for name in flat.sources(files)}
    files["export.h"] = _filled("export.h", facts | {"has_thumb": str(int(has_thumb))})
    if keccak.prefix != image.prefix:
        files = keccak.leave_out(files, image.prefix, compiler)
    files = single.join(files, facts["name"]) if joined else files
    settle.check_each_defined_once(files, compiler)
    return files


def _projects(image: Image, facts: dict[str, str]) -> Files:
    templates = {
        "README.md": "README.txt",
        "CMakeLists.txt": "CMakeLists.txt",
        "zephyr/module.yml": "module.yml",
        "library.json": "library.json",
    }
    if "avr" in cores.load(image.platform.core).lineage:
        sketch = f"{image.implementation.family.kind}.ino"
        templates["library.properties"] = "library.properties"
        templates["examples/over_serial/over_serial.ino"] = sketch
    return {name: _filled(template, facts) for name, template in templates.items()}


def _facts(image: Image, core: str) -> dict[str, str]:
    """What the templates may name."""
    implementation, platform = image.implementation, image.platform
    compiler = [Path(platform.compiler).name]
    if image.options.compiler == "clang":
        targets = [f"--target={each}" for each in platform.get("cross_prefix").split()]
        compiler = ["clang", *targets, *platform.get("clang_flags").split()]
    return {
        "name": image.prefix.rstrip("_"),
        "scheme": implementation.scheme,
        "variant": implementation.variant.name,
        "summary": implementation.variant.summary,
        "core": core,
        "compiles_if": cores.load(core).manifest.get("compiles_if", "1"),
        "version": __version__,
        "fingerprint": image.fingerprint,
        "platform": platform.name,
        "toolchain": image.toolchain,
        "command": " ".join([*compiler, *_flags(image, core)]),
    }


def _flags(image: Image, core: str) -> list[str]:
    """The image's, with those of `core` in place of its own core's."""
    flags = image.flags
    if core != image.platform.core:
        for key in ("core_flags", "speed_flags"):
            if own := image.platform.get(key):
                flags = flags.replace(own, cores.load(core).manifest.get(key), 1)
    return [flag for flag in flags.split() if not flag.startswith(_ONLY_FOR_CHECKS)]


def _filled(template: str, facts: dict[str, str]) -> str:
    return re.sub(r"@(\w+)@", lambda key: facts[key[1]], (_TEMPLATES / template).read_text())


def _licence() -> str:
    """A wheel keeps it among the package's metadata."""
    if INSTALLED:
        return metadata.distribution("pqmcu").read_text("licenses/LICENSE") or ""
    return (ROOT / "LICENSE").read_text()
