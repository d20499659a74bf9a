"""The files of `key = value` lines that describe families, variants, cores and platforms."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from mupq.base.errors import ManifestError, unknown
from mupq.base.paths import ROOT, workspace

T = TypeVar("T")

MAX_BYTES = 64 * 1024
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*(?:\.[\w-]+)?)\s*=\s*(.*)", re.ASCII)
_INCLUDE = re.compile(r"include\s+(\S+)")
_COMMENT = re.compile(r"(?<!\\)#.*")


@dataclass(frozen=True)
class Entry:
    key: str
    value: str
    path: Path
    line: int

    def error(self, problem: str) -> ManifestError:
        return ManifestError(f"{self.path}:{self.line}: {problem}")

    def check_choices(self, kind: str, choices: Collection[str]) -> None:
        for word in self.value.split():
            if word not in choices:
                raise self.error(unknown(kind, word, choices))


@dataclass(frozen=True)
class Manifest:
    path: Path
    entries: tuple[Entry, ...]

    @cached_property
    def last(self) -> dict[str, Entry]:
        """As in Make, the last line for a key counts."""
        return {entry.key: entry for entry in self.entries}

    def find(self, key: str, *cores: str) -> Entry | None:
        """`key.core`, for the first of the cores that has such a line, wins over `key`."""
        keys = (*(f"{key}.{core}" for core in cores), key)
        return next(filter(None, map(self.last.get, keys)), None)

    def get(self, key: str, default: str = "") -> str:
        entry = self.find(key)
        return entry.value if entry else default

    def require(self, key: str) -> Entry:
        entry = self.find(key)
        if entry is None or not entry.value:
            raise ManifestError(f"{self.path}: there is no line '{key} = ...'")
        return entry


def fragments(kind: str) -> dict[str, Path]:
    """Those of mk/cores or mk/platforms, by name. The workspace's cannot hide one of ours."""
    paths = (path for tree in (workspace(), ROOT) for path in tree.glob(f"mk/{kind}/[!.]*.mk"))
    return dict(sorted({path.stem: path for path in paths}.items()))


def usable(kind: str, load: Callable[[str], T]) -> dict[str, T]:
    """What `load` makes of each fragment. A faulty one stops only those who ask for it."""
    found = {}
    for name in fragments(kind):
        with suppress(ManifestError):
            found[name] = load(name)
    return found


def read(path: Path, *, includes: bool = False, within: tuple[Path, ...] = ()) -> Manifest:
    """With `includes`, a line `include FILE` stands for that file (see `placed`)."""
    if path in within:
        raise ManifestError(f"{path} includes itself")
    entries: list[Entry] = []
    for number, line in _lines(path):
        if assignment := _ASSIGNMENT.fullmatch(line):
            value = " ".join(assignment[2].replace("\\#", "#").split())
            entries.append(Entry(assignment[1], value, path, number))
        elif includes and (include := _INCLUDE.fullmatch(line)):
            entries += read(placed(include[1]), includes=True, within=(*within, path)).entries
        else:
            raise ManifestError(f"{path}:{number}: expected 'key = value', found '{line}'")
    return Manifest(path, tuple(entries))


def placed(name: str) -> Path:
    """A file that a fragment names lies in the source tree, or else in the workspace."""
    return ROOT / name if (ROOT / name).exists() else workspace() / name


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Lines that say something, with continuations joined, each with its first line's number."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ManifestError(f"{path}: a manifest may have at most {MAX_BYTES:,} bytes")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ManifestError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ManifestError(f"{path}: not UTF-8 text") from error
    pieces: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        pieces.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            if whole := _COMMENT.sub("", " ".join(pieces)).strip():
                yield number - len(pieces) + 1, whole
            pieces = []
