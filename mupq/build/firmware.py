"""Brings images and simulators up to date. Many threads and processes may do so at once."""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from mupq.base import files, manifest, system, tools
from mupq.base.errors import BuildError, DoesNotFit, UsageError
from mupq.base.paths import PACKAGE, ROOT, build_dir, opencm3_dir, python_environment
from mupq.build import image, make, recipe, stamps
from mupq.build.image import Image, Options
from mupq.build.make import Make, literal, word, words
from mupq.catalog import Implementation
from mupq.catalog.variants import files_in
from mupq.platforms import Platform

_OVERFLOW = re.compile(r"region `(?P<region>\w+)' overflowed by (?P<excess>\d+) byte")
_OUTSIDE = re.compile(r"address (?P<end>0x\w+) of .* is not within region `(?P<region>\w+)'")
_TOO_LARGE = re.compile(r"error: .*((size of|type) .* too large|exceeds maximum object size)")
_FILE_KEYS = ("hal", "board_hal", "link_script")


def require_compiler(platform: Platform, options: Options | None = None) -> None:
    if shutil.which(platform.compiler) is None:
        raise BuildError(
            f"{platform.compiler} is not on the PATH. Run `pqmcu doctor -p {platform.name} "
            f"--install` ({system.how_to_install(platform.packages)})"
        )
    if options and options.compiler == "clang":
        if "clang" not in platform.get("compilers", "gcc clang").split():
            raise UsageError(f"only GCC builds for the core {platform.core}")
        if options.lto:
            raise UsageError("--lto needs GCC, whose linker cannot optimise Clang's objects")
        if shutil.which("clang") is None:
            raise BuildError(f"clang is not on the PATH ({system.how_to_install(['clang'])})")


def build(
    platform: Platform,
    implementation: Implementation,
    options: Options | None = None,
    linked_data: Path | None = None,
    elf_folder: Path | None = None,
) -> Image:
    """The file `linked_data` goes into flash under that symbol, which moves no code and leaves the
    fingerprint alone. That image is put into `elf_folder`, or else beside the file."""
    options = options or Options()
    platform = platform.with_hot_code() if options.hot_in_ram else platform
    variant, what = implementation.variant, f"{implementation} for {platform.name}"
    if not variant.supports(platform.core):
        raise BuildError(
            f"{variant.name} does not run on {platform.name}: its cores are "
            f"{variant.manifest.get('cores')}"
        )
    server(platform, options)
    plan = recipe.of(implementation, platform.core, options.their_common)
    folder, search, variables = _setting(platform, implementation, options, plan)
    with make.inside(folder, what, variables) as maker:
        config, text = folder / "config.h", plan.config_h(implementation)
        if not config.exists() or config.read_text(errors="replace") != text:
            files.replace(config, text)
        facts = maker.facts()
        try:
            _compile(maker, facts, "image", search)
            elf, identity = folder / "firmware.elf", _link(maker, facts, folder / "firmware.elf")
            if image.is_elf(elf):
                _link(maker, facts, folder / "footprint.elf")
                sizes = image.sizes(folder / "footprint.elf")
                fingerprint = image.fingerprint(elf, identity, facts["flags"] + facts["link_flags"])
            else:  # the host's on macOS, which is checked and never measured
                sizes, fingerprint = image.Sizes(0, 0, 0), f"{identity:016x}"
            if linked_data:
                elf = (elf_folder or linked_data.parent) / "firmware.elf"
                identity = _link(maker, facts, elf, linked_data)
        except BuildError as error:
            _raise_if_too_big(str(error), platform, what)
            raise
    built = elf, facts["toolchain"], facts["flags"], fingerprint, identity, sizes
    return Image(platform, implementation, options, *built, plan.prefix, tuple(plan.folders))


def flash_of_operations(built: Image, wanted: Collection[str]) -> dict[str, int]:
    """The bytes of each operation when it is linked alone. That takes a further link of each."""
    platform, implementation = built.platform, built.implementation
    plan = recipe.of(implementation, platform.core, built.options.their_common)
    folder, _, variables = _setting(platform, implementation, built.options, plan)
    flash = {}
    with make.inside(folder, f"{implementation} for {platform.name}", variables) as maker:
        for operation in plan.operations.keys() & wanted:
            entry_points = " ".join(plan.operations[operation])
            alone = replace(maker, variables=variables | {"entry_points": entry_points})
            elf = folder / operation / "footprint.elf"
            elf.parent.mkdir(exist_ok=True)
            _link(alone, alone.facts(), elf)
            flash[operation] = image.sizes(elf).flash_bytes
    return flash


def server(platform: Platform, options: Options) -> None:
    """The objects that all images of a platform and configuration share."""
    require_compiler(platform, options)
    what = f"the command server for {platform.name}"
    with make.inside(_shared(platform, options), what, _variables(platform, options)) as maker:
        _compile(maker, maker.facts(), "server", [ROOT / n for n in ("common", "hal", "firmware")])


def simulator(platform: Platform) -> Path:
    """The program has the name of its folder."""
    if not (name := platform.get("simulator")):
        raise BuildError(f"{platform.name} has no simulator")
    source, folder = manifest.placed(name), build_dir() / name
    folders = [source, ROOT / "sim/common", *[ROOT / "rtl"] * (platform.source == "rtl")]
    inputs = [str(path) for each in folders for path in files_in(each)]
    # As seen from the simulator's folder, without the tree's own path.
    out = os.path.relpath(folder, source) if folder.is_relative_to(ROOT) else str(folder)
    arguments = ["-sC", word(source), f"OUT={out}", *platform.get("simulator_options").split()]
    command = repr([arguments, *map(os.environ.get, ("CC", "CFLAGS", "WERROR"))])
    what, variables = f"the simulator of {platform.name}", {"PYTHON": sys.executable}
    with make.inside(folder, what, variables) as maker:
        program = str(folder / folder.name)
        stamps.refresh([program], command, lambda _: inputs, lambda _: maker.run(*arguments))
    return Path(program)


def _setting(
    platform: Platform, implementation: Implementation, options: Options, plan: recipe.Recipe
) -> tuple[Path, list[Path], dict[str, str]]:
    """The image's folder, its include path, and the variables for Make."""
    folder = _shared(platform, options) / implementation.scheme / _folder_name(implementation)
    variant = implementation.variant
    firmware = variant.firmware_folders(platform.core)
    operations = [path for each in firmware for path in files_in(each, *recipe.COMPILED)]
    operations += (_printed_by(path) for each in firmware for path in sorted(each.glob("*.S.py")))
    theirs = platform.get("drop_in_flags") * variant.is_drop_in
    if variant.is_drop_in:
        operations += map(manifest.placed, platform.get("long_timer").split())
    search = [folder, *plan.folders, *firmware, ROOT / "firmware", ROOT / "hal"]
    variables = _variables(platform, options) | {
        "image_dir": word(folder),
        "scheme_sources": words(plan.sources),
        "operation_sources": words(operations),
        "include_dirs": words(search),
        "prefix": plan.prefix,
        "entry_points": " ".join(plan.entry_points),
        "extra_flags": literal(f"{theirs} {options.cflags} {plan.code_flags}"),
        "scheme_flags": f"{theirs} {plan.other_flags}".strip(),
    }
    if variant.is_built_for_size(platform.core):
        variables["speed_flags"] = "$(size_flags)"
        variables["link_flags"] = f"{platform.get('link_flags')} {platform.get('small_libc')}"
    return folder, search, variables


def _printed_by(script: Path) -> Path:
    """NAME.S.py prints assembly that is too long to keep in the tree."""
    product = build_dir() / "generated" / script.relative_to(ROOT).with_suffix("")
    inputs = [str(path) for path in (script, *sorted(PACKAGE.rglob("*.py")))]

    def generate(_: object) -> None:
        command, environment = [sys.executable, script], python_environment()
        printed = tools.binary_output(
            command, environment=environment, complaint=f"{script} failed"
        )
        files.replace(product, printed)

    with files.locked(product.parent):
        stamps.refresh([str(product)], "", lambda _: inputs, generate)
    return product


def _shared(platform: Platform, options: Options) -> Path:
    return build_dir() / platform.name / options.name


def _folder_name(implementation: Implementation) -> str:
    """Variants of one name in different trees do not share a folder."""
    variant = implementation.variant
    if variant.path == variant.family.path / variant.name and variant.path.is_relative_to(ROOT):
        return variant.name
    return f"{variant.path.name}-{hashlib.sha256(bytes(variant.path)).hexdigest()[:8]}"


def _variables(platform: Platform, options: Options) -> dict[str, str]:
    """The keys of the platform and its core, which may use Make's functions, and the options."""
    keys = {key: entry.value for key, entry in platform.manifest.last.items() if key != "summary"}
    for key in keys.keys() & _FILE_KEYS:
        keys[key] = " ".join(map(_placed, keys[key].split()))
    library = opencm3_dir() if platform.get("opencm3") else None
    return keys | {
        "PLATFORM": platform.name,
        "OPENCM3_DIR": word(library) if library else "",
        "compiler": platform.compiler,
        "clang": "yes" * (options.compiler == "clang"),
        "optimisation": options.opt,
        "lto": "yes" * options.lto,
        "hot_in_ram": "yes" * options.hot_in_ram,
        "hashing": "yes" * options.hashing,
        "server_dir": word(_shared(platform, options) / "server"),
    }


def _placed(name: str) -> str:
    """A file of the workspace gets its whole path. Make's functions stay as they are."""
    return word(path) if (path := manifest.placed(name)).is_file() else name


def _compile(maker: Make, facts: Mapping[str, str], part: str, search: Sequence[Path]) -> None:
    # A new header may hide one further down the include path, which no dependency file foresees.
    headers = [str(header) for folder in search for header in files_in(folder, ".h")]
    command = repr([facts["toolchain"], facts[f"{part}_command"], headers])
    inputs = stamps.object_inputs(facts[f"{part}_dir"], list(map(word, search)))
    stamps.refresh(facts[f"{part}_objects"].split(), command, inputs, maker.remake)


def _link(maker: Make, facts: Mapping[str, str], elf: Path, data: Path | None = None) -> int:
    """Returns the image's identity."""
    inputs = [*facts["link_inputs"].split(), *([word(data)] if data else [])]
    command = repr([facts["toolchain"], facts["link_command"]])
    identity = int(stamps.digest(command, inputs)[:8], 16)
    settings = f"identity={identity}UL", f"linked_data={word(data) if data else ''}"
    stamps.refresh([word(elf)], command, lambda _: inputs, lambda p: maker.remake(p, *settings))
    return identity


def _raise_if_too_big(complaint: str, platform: Platform, what: str) -> None:
    """The linker gives either the excess, or the address at which a section ends."""
    if _TOO_LARGE.search(complaint) and (largest := platform.number("largest_object", 0)):
        raise DoesNotFit(what, "RAM in one piece", None, largest)
    found = _OVERFLOW.search(complaint) or _OUTSIDE.search(complaint)
    key = "flash" if found and found["region"] in ("flash", "text") else "ram"
    if not found or not platform.get(key):
        return
    available = platform.number(key)
    if found.re is _OVERFLOW:
        needed = available + int(found["excess"])
    else:
        # An AVR's linker keeps its RAM at 0x800000, above the chip's own addresses.
        needed = (int(found["end"], 16) - platform.number(f"{key}_start", 0)) % 0x800000
    raise DoesNotFit(what, "RAM" if key == "ram" else key, needed, available)
