"""Where the sources are, where the user's own files are, and where builds go."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]

INSTALLED = (PACKAGE / "tree").is_dir()
"""Whether this is a wheel's copy, which carries the sources inside the package."""

ROOT = PACKAGE / "tree" if INSTALLED else PACKAGE.parent
"""The tree with mk/, hal/, firmware/, sim/ and the schemes. Builds go to `build_dir()`."""

_further_trees: list[Path] = []


def _named(variable: str) -> Path | None:
    folder = os.environ.get(variable)
    return Path(folder).expanduser().resolve() if folder else None


def workspace() -> Path:
    """The folder with the user's variants and results: PQMCU_WORKSPACE, or else the checkout, or
    for an installed package the working folder."""
    return _named("PQMCU_WORKSPACE") or (Path.cwd() if INSTALLED else ROOT)


def build_dir() -> Path:
    """PQMCU_BUILD_DIR, or else build/ in a checkout, or a cache of this installation's own."""
    if named := _named("PQMCU_BUILD_DIR"):
        return named
    if not INSTALLED:
        return (ROOT / "build").resolve()
    cache = _named("XDG_CACHE_HOME") or Path.home().resolve() / ".cache"
    return cache / "pqmcu" / hashlib.sha256(bytes(ROOT)).hexdigest()[:12]


def shown(path: Path | str) -> str:
    """From the source tree, if it lies there."""
    whole = Path(os.path.normpath(ROOT / path))
    return str(whole.relative_to(ROOT) if whole.is_relative_to(ROOT) else whole)


def python_environment() -> dict[str, str]:
    """For another Python, so that it imports this very package."""
    return os.environ | {"PYTHONPATH": str(PACKAGE.parent)}


def look_for_opencm3_in(trees: Iterable[Path]) -> None:
    """Such as a pqm4 tree, which has it as a submodule."""
    _further_trees[:] = (tree.resolve() for tree in trees)


def opencm3_dir() -> Path | None:
    """The libopencm3 that the Cortex-M boards link against: OPENCM3_DIR, or else libopencm3/ in
    the workspace or a further tree, where one that is built comes first."""
    places = (tree / "libopencm3" for tree in (workspace(), *_further_trees))
    found = sorted(filter(Path.is_dir, places), key=lambda place: not any(place.glob("lib/*.a")))
    return _named("OPENCM3_DIR") or next(iter(found), None)
