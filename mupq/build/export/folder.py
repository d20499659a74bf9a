"""A flat folder of sources, held as text: what it needs, and what its objects define."""

import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from mupq.base import tools
from mupq.base.errors import PqmcuError
from mupq.base.paths import ROOT
from mupq.build.recipe import COMPILED, Recipe
from mupq.build.stamps import ASSEMBLER_INCLUDE
from mupq.build.symbols import table

Files = dict[str, str]
"""By name. Any bytes survive the way to text and back."""

# A macro may hold the name of a header that is included elsewhere.
_INCLUDE = re.compile(rb'^\s*#\s*(?:include|define\s+\w+)\s*"([^"]+)"', re.MULTILINE)


def gather(plan: Recipe, elsewhere: Sequence[Path]) -> Files:
    """The sources, those of common/ first, and every header that they could include."""
    waiting = sorted(plan.sources, key=lambda path: not path.is_relative_to(ROOT / "common"))
    found: dict[str, Path] = {}
    for path in map(Path.resolve, waiting):
        if found.get(path.name) == path:
            continue
        if path.name in found:
            raise PqmcuError(f"one flat folder cannot hold both {found[path.name]} and {path}")
        found[path.name] = path
        text = path.read_bytes()
        for name in map(os.fsdecode, _INCLUDE.findall(text) + ASSEMBLER_INCLUDE.findall(text)):
            places = (folder / name for folder in (path.parent, *plan.folders, *elsewhere))
            if header := next(filter(Path.is_file, places), None):
                if header.name != name:
                    raise PqmcuError(f'{path} includes "{name}", which a flat folder cannot hold')
                waiting.append(header)
    return {name: _read(path) for name, path in found.items()}


def sources(files: Files) -> list[str]:
    return [name for name in files if name.endswith(COMPILED)]


def save(files: Files, folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode(errors="surrogateescape"))


def symbols(files: Files, compiler: Sequence[str]) -> Mapping[str, Mapping[str, bool]]:
    """Compiles the folder. For each source, the symbols that it defines, and which are weak."""
    with tempfile.TemporaryDirectory() as scratch:
        save(files, Path(scratch))
        command = [*compiler, "-Werror=implicit-function-declaration", "-c", *sources(files)]
        tools.binary_output(command, folder=Path(scratch), complaint="the export does not compile")
        return {name: _defined(Path(scratch, name).with_suffix(".o")) for name in sources(files)}


def _defined(path: Path) -> dict[str, bool]:
    return {
        symbol.name: symbol["st_info"]["bind"] == "STB_WEAK"
        for symbol in table(path)
        if symbol["st_info"]["bind"] != "STB_LOCAL" and symbol["st_shndx"] != "SHN_UNDEF"
    }


def _read(path: Path) -> str:
    text = path.read_bytes().decode(errors="surrogateescape")
    is_source = path.suffix in (*COMPILED, ".h")
    return text.removeprefix("\ufeff").replace("\r\n", "\n") if is_source else text
