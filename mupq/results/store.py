"""The stored results: one JSON file for each platform."""

import gc
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from mupq.base import files
from mupq.base.errors import PqmcuError
from mupq.base.paths import workspace
from mupq.results.record import CT_CHECK, FAILED, SUMMARIES, Record

FORMAT = 1
PROOF = "prove"
"""The `operation` of a verdict on an image's kernels: `ok` if all of them are proved."""
MAX_BYTES = 50_000_000
"""Of one file: some 35,000 records."""

Json = dict[str, Any]
Parts = dict[str, msgspec.Raw]
"""An object whose values are not decoded yet."""
_RECORD = msgspec.json.Decoder(Record)


class ResultsError(PqmcuError):
    """A results file cannot be used. It is left as it is."""

    exit_status = 2


def _filled(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


@dataclass
class _Entry:
    record: Record
    line: bytes
    """As it is in the file, with the fields that this pqmcu does not know."""

    @classmethod
    def of(cls, record: Record, older: "_Entry | None") -> "_Entry":
        """An older run of the same image and method gives what the new one lacks."""
        fields = _filled(record.to_json())
        if older and record.repeats(older.record):
            before = json.loads(older.line)
            for name in fields.keys() & SUMMARIES:
                fields[name] = (before.get(name) or {}) | fields[name]
            fields = before | fields
        return cls.holding(fields)

    @classmethod
    def holding(cls, fields: Json) -> "_Entry":
        line = json.dumps(fields, ensure_ascii=False).encode(errors="replace")
        return cls(_RECORD.decode(line), line)


@dataclass(frozen=True)
class _File:
    version: tuple[int, ...] = ()
    head: Parts = field(default_factory=lambda: {"format": msgspec.Raw(str(FORMAT))})
    """All but the records."""
    entries: dict[tuple[str, ...], _Entry] = field(default_factory=dict)


@dataclass(frozen=True)
class Store:
    folder: Path
    pages: Path
    """The folder for benchmarks.md and the other pages that are generated from these results."""
    _seen: dict[Path, _File] = field(default_factory=dict, compare=False, repr=False)
    """A file is parsed again only if it has been replaced or changed."""

    @classmethod
    def default(cls) -> "Store":
        return cls(workspace() / "results", workspace())

    def load(self, platform: str | None = None) -> list[Record]:
        """The figures and the constant-time verdicts."""
        paths = [self.folder / f"{platform}.json"] if platform else _in(self.folder)
        return [record for record in self._records(paths) if record.operation != PROOF]

    def proofs(self) -> list[Record]:
        return [record for record in self._records(_in(self.folder)) if record.operation == PROOF]

    def failures(self) -> list[Record]:
        """The measurements that failed, and have not been made good since."""
        return self._records(_in(self.folder / "failures"))

    def prepare(self) -> None:
        """Fails now if saving would fail after the work."""
        self.load()
        self.failures()
        self.folder.mkdir(parents=True, exist_ok=True)
        with files.blamed_on(self.folder):
            tempfile.TemporaryFile(dir=self.folder).close()

    def save(self, records: Iterable[Record]) -> None:
        """Add records, in place of those with the same key. A failure displaces no figure."""
        by_platform = defaultdict(list)
        for record in records:
            by_platform[record.platform].append(record)
        with files.locked(self.folder):
            for platform, new in by_platform.items():
                self._save(f"{platform}.json", new)

    def forget(self, keys: Iterable[tuple[str, ...]]) -> None:
        for key in keys:
            with files.locked(self.folder):
                file = self._read(path := self.folder / f"{key[0]}.json")
                if key in file.entries:
                    self._write(
                        path, file.head, {k: e for k, e in file.entries.items() if k != key}
                    )

    def _save(self, name: str, records: Sequence[Record]) -> None:
        paths = self.folder / name, self.folder / "failures" / name
        old = [self._read(path) for path in paths]
        kept, failed = (dict(file.entries) for file in old)
        for record in records:
            if record.status == FAILED and record.operation not in (CT_CHECK, PROOF):
                failed[record.key] = _Entry.of(record, None)
            else:
                kept[record.key] = _Entry.of(record, kept.get(record.key))
                failed = {key: e for key, e in failed.items() if not record.makes_good(e.record)}
            entry = kept.get(record.verdict_key)
            if entry and (verdict := entry.record.followed_by(record)) != entry.record:
                fields = json.loads(entry.line) | {"outdated": verdict.outdated}
                kept[verdict.key] = _Entry.holding(_filled(fields))
        for path, file, entries in zip(paths, old, (kept, failed), strict=True):
            if entries != file.entries:
                self._write(path, file.head, entries)

    def _records(self, paths: Iterable[Path]) -> list[Record]:
        return [entry.record for path in paths for entry in self._read(path).entries.values()]

    def _read(self, path: Path) -> _File:
        if not path.exists():
            return _File()
        version = _version(path)
        if path not in self._seen or self._seen[path].version != version:
            with _uncollected():
                self._seen[path] = _File(version, *_parse(path, read(path)))
        return self._seen[path]

    def _write(self, path: Path, head: Parts, entries: dict[tuple[str, ...], _Entry]) -> None:
        """One record a line and no empty fields, so that a diff shows what changed."""
        entries = {key: entries[key] for key in sorted(entries)}
        opening = _one_line(msgspec.json.encode(head | {"records": []})).removesuffix(b"]}")
        lines = b",\n".join(entry.line for entry in entries.values())
        content = b"\n".join([opening, lines, b"]}\n"])
        if len(content) > MAX_BYTES:
            raise ResultsError(f"{path} is full, at {MAX_BYTES:,} bytes. Use --results DIR")
        files.replace(path, content)
        self._seen[path] = _File(_version(path), head, entries)


@contextmanager
def _uncollected() -> Iterator[None]:
    """Records form no cycles, and searching them for some takes as long as parsing them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _version(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_ctime_ns


def _in(folder: Path) -> list[Path]:
    """Hidden files are not ours: macOS and editors leave them."""
    paths = folder.iterdir() if folder.is_dir() else ()
    return sorted(path for path in paths if path.match("[!.]*.json"))


def read(path: Path) -> bytes:
    if not path.is_file():
        raise ResultsError(f"{path} is not a regular file. Move it out of that folder")
    if path.stat().st_size > MAX_BYTES:
        raise ResultsError(f"{path} is over the limit of {MAX_BYTES:,} bytes for a results file")
    return path.read_bytes()


def decode(path: Path, content: bytes) -> Parts:
    """The outermost object of a file in our format."""
    try:
        encoding = json.detect_encoding(content)
        text = content if encoding == "utf-8" else content.decode(encoding)
        whole = msgspec.json.decode(text, type=Parts)
    except msgspec.ValidationError:
        whole = {}
    except (ValueError, RecursionError) as error:
        raise damaged(path, error) from error
    if "format" not in whole:
        raise ResultsError(f"{path} is not a pqmcu results file. Move it out of that folder")
    if (found := bytes(whole["format"]).decode(errors="replace")) != str(FORMAT):
        raise ResultsError(f"{path} has format {found[:20]}, and this pqmcu reads format {FORMAT}")
    return whole


def _one_line(text: bytes) -> bytes:
    return msgspec.json.format(text, indent=0)


def damaged(path: Path, cause: object) -> ResultsError:
    cause = "it is nested too deeply" if isinstance(cause, RecursionError) else cause
    return ResultsError(f"{path} is damaged ({cause}). Restore it or move it away")


def _parse(path: Path, content: bytes) -> tuple[Parts, dict[tuple[str, ...], _Entry]]:
    head, platform = decode(path, content), path.stem
    try:
        listed = msgspec.json.decode(head.pop("records"), type=list[msgspec.Raw])
    except (KeyError, ValueError) as error:
        raise damaged(path, "it has no list of records") from error
    entries: dict[tuple[str, ...], _Entry] = {}
    for number, line in enumerate(map(bytes, listed), 1):
        try:
            record = _RECORD.decode(line)
        except ValueError as error:
            raise damaged(path, f"record {number}: {error}") from error
        if record.platform != platform:
            raise ResultsError(
                f"{path} holds results of {record.platform}, which belong in "
                f"{record.platform}.json. Move it out of that folder"
            )
        if (key := record.key) in entries:
            raise ResultsError(
                f"{path} has duplicate records: {list(entries).index(key) + 1} and {number} are "
                f"both {record.operation} of {record.scheme}/{record.variant} "
                f"({record.build}, {record.workload}). Delete one of them"
            )
        entries[key] = _Entry(record, _one_line(line) if b"\n" in line else line)
    return head, entries
