"""Read ACVP JSON and NIST .rsp files, plain or gzipped, into entries. Families make the cases."""

import codecs
import gzip
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from mupq.errors import UsageError

MAX_BYTES = 256 << 20
"""Of a file once it is unpacked."""

GZIP_MAGIC = b"\x1f\x8b"
PROMPT, RESULTS = "prompt", "expectedResults"


class VectorError(UsageError):
    """The file is damaged, or is no vector file."""


@dataclass(frozen=True)
class Entry:
    """One .rsp record, or one ACVP test with the fields of its group and file."""

    path: Path
    name: str
    fields: Mapping[str, Any]

    def __contains__(self, field: str) -> bool:
        return field in self.fields

    def error(self, complaint: str) -> VectorError:
        return VectorError(f"{self.path}: {self.name}: {complaint}")

    def text(self, field: str) -> str:
        if field not in self.fields:
            raise self.error(f"'{field}' is missing. Is the file truncated?")
        return str(self.fields[field])

    def flag(self, field: str) -> bool:
        if self.text(field).lower() not in ("true", "false"):
            raise self.error(f"'{field}' is neither true nor false")
        return self.text(field).lower() == "true"

    def number(self, field: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", self.text(field)):
            raise self.error(f"'{field}' is not a number")
        return int(self.text(field))

    def hex(self, field: str, length: int | None = None) -> bytes:
        try:
            value = bytes.fromhex(self.text(field))
        except ValueError:
            raise self.error(
                f"'{field}' is not whole bytes in hex. Is the file truncated?"
            ) from None
        if length is not None and len(value) != length:
            raise self.error(
                f"'{field}' has {len(value)} bytes, not {length}. Is the file truncated?"
            )
        return value


@dataclass(frozen=True)
class VectorFile:
    path: Path
    format: Literal["acvp", "rsp"]
    title: str
    """ACVP's algorithm, or the first comment of an .rsp file."""
    entries: tuple[Entry, ...]
    """At least one."""


def read(path: Path) -> VectorFile:
    text = _text(path)
    if not text.strip():
        raise VectorError(f"{path} is empty")
    is_json = re.match(r"\s*(\{|\[\s*[{\]])", text)
    file = _acvp(path, text) if is_json else _rsp(path, text)
    if not file.entries:
        raise VectorError(f"{path} holds no test case")
    return file


def _text(path: Path) -> str:
    try:
        with path.open("rb") as raw:
            packed = raw.peek(2).startswith(GZIP_MAGIC)
            data = (gzip.GzipFile(fileobj=raw) if packed else raw).read(MAX_BYTES + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise VectorError(f"{path}: the gzip data is truncated or damaged ({error})") from error
    except OSError as error:
        raise VectorError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise VectorError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MiB")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Whatever is not ASCII can only be in a comment; anywhere else it is refused later.
    return data.decode("utf-16" if wide else "utf-8-sig", errors="replace")


def _rsp(path: Path, text: str) -> VectorFile:
    """A record starts at its `count`, so blank lines mean nothing."""
    title = ""
    entries: list[Entry] = []
    fields: dict[str, str] = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("#") and not title and not entries:
            title = line.lstrip("# ")
        if not line or line.startswith("#"):
            continue
        match = re.fullmatch(r"(\w+)\s*=\s*(.*)", line)
        name = match[1].lower() if match else ""
        if not entries and name != "count":
            raise VectorError(
                f"{path} is neither ACVP JSON nor a NIST .rsp file: "
                f"line {number} should be 'count = 0'"
            )
        if not match:
            raise VectorError(f"{path}:{number}: expected 'name = value'. Is the file truncated?")
        if name == "count":
            fields = {}
            entries.append(Entry(path, f"count {match[2][:20]} (line {number})", fields))
        if name in fields:
            raise VectorError(f"{path}:{number}: the record has '{name}' twice")
        fields[name] = match[2]
    return VectorFile(path, "rsp", title, tuple(entries))


def _acvp(path: Path, text: str) -> VectorFile:
    tests = _acvp_tests(path, text)
    if partner := _partner(path):
        theirs = _acvp_tests(partner, _text(partner))
        if odd := tests.keys() ^ theirs.keys():
            raise VectorError(f"{path} and {partner} do not match: only one has {min(odd)}")
        for name, fields in tests.items():
            for field in fields.keys() & theirs[name].keys() & {"vsId", "algorithm", "mode"}:
                if fields[field] != theirs[name][field]:
                    raise VectorError(f"{path} and {partner} do not match: '{field}' differs")
            fields.update(theirs[name])
    entries = tuple(Entry(path, name, fields) for name, fields in tests.items())
    if entries and "parameterSet" not in entries[0] and RESULTS in path.name:
        raise VectorError(f"{path} holds only results. Put its {PROMPT}.json beside it")
    return VectorFile(
        path, "acvp", str(entries[0].fields.get("algorithm", "")) if entries else "", entries
    )


def _partner(path: Path) -> Path | None:
    """The expected results that go with a prompt, or the other way round."""
    for ours, theirs in ((PROMPT, RESULTS), (RESULTS, PROMPT)):
        if ours in path.name:
            stem = path.name.replace(ours, theirs).removesuffix(".gz")
            candidates = (path.with_name(stem), path.with_name(f"{stem}.gz"))
            return next((each for each in candidates if each.is_file()), None)
    return None


def _acvp_tests(path: Path, text: str) -> dict[str, dict[str, Any]]:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise VectorError(f"{path}: the JSON is truncated or damaged ({error})") from error
    # The ACVP server wraps a vector set in a list, after its version.
    parts = content if isinstance(content, list) else [content]
    sets = [part for part in parts if isinstance(part, dict) and "testGroups" in part]
    if len(sets) != 1:
        raise VectorError(f"{path} is JSON, but not one ACVP vector set with its 'testGroups'")
    tests: dict[str, dict[str, Any]] = {}
    for group in _children(path, sets[0], "testGroups"):
        for test in _children(path, group, "tests"):
            name = f"tcId {test.get('tcId')}"
            if name in tests:
                raise VectorError(f"{path}: {name} appears twice")
            tests[name] = test
    return tests


def _children(path: Path, parent: dict[str, Any], field: str) -> Iterator[dict[str, Any]]:
    """The objects listed under `field`, each with the parent's other fields added."""
    children = parent.get(field)
    if not isinstance(children, list) or not all(isinstance(each, dict) for each in children):
        raise VectorError(f"{path}: '{field}' should be a list of objects")
    inherited = {name: value for name, value in parent.items() if name != field}
    for child in children:
        yield inherited | {name: value for name, value in child.items() if value is not None}
