"""ACVP's JSON: vector sets of groups of tests, and joining them with their expected results."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mupq.suite.vectorfile.entries import Entry, VectorError, brief, limit, over_limit

IDENTITY = ("vsId", "algorithm", "mode", "revision")
"""The vsId alone will not do: all of NIST's samples have the same."""
LABELS = {"acvVersion", "isSample", "tgId", "testType", "tcId", "deferred", "parameterSet"}
REMARKS = {"reason", "cornerCase"}

Fields = dict[str, str]


@dataclass(frozen=True)
class VectorSet:
    path: Path
    head: Fields
    tests: dict[str, Fields]
    """By name, each with the fields of its group and set."""

    def __str__(self) -> str:
        return f"vsId {brief(self.head.get('vsId', '?'))}"

    @property
    def asks(self) -> bool:
        """Expected results do not repeat what kind of test they answer."""
        return any("testType" in test or "parameterSet" in test for test in self.tests.values())


def parse(path: Path, text: str) -> list[VectorSet]:
    """A set stands alone, or in a list with versions and session data, or in lists in a list."""
    parts = [part for outer in _listed(_json(path, text)) for part in _listed(outer)]
    found = [part for part in parts if isinstance(part, dict) and "testGroups" in part]
    if not found:
        raise VectorError(f"{path} is JSON, but has no ACVP vector set with its 'testGroups'")
    limit(path, len(found), "vector sets")
    sets, cases, size = [], 0, 0
    for part in found:
        head = _fields(path, {}, part, "testGroups")
        tests: dict[str, Fields] = {}
        for name, test in _tests(path, head, part):
            if tests.setdefault(name, test) is not test:
                raise VectorError(f"{path}: {name} appears twice")
            cases += 1
            size += sum(map(len, test.values()))  # a group's fields count for each of its tests
            limit(path, cases, "cases")
            limit(path, size / 2**20, "MiB")
        if tests:
            sets.append(VectorSet(path, head, tests))
    if not sets:
        raise VectorError(f"{path} holds no test case")
    return sets


def join(prompts: Sequence[VectorSet], results: Sequence[VectorSet]) -> None:
    """Adds each set of results to the tests of the one prompt that it answers."""
    for told in results:
        if not prompts:
            raise VectorError(
                f"{told.path} holds only results. "
                "Put its prompt.json beside it, or name its request with another --file"
            )
        matches = [each for each in prompts if not _differing(each.head, told.head, IDENTITY)]
        if len(matches) != 1:
            paths = ", ".join(dict.fromkeys(str(each.path) for each in matches or prompts))
            raise VectorError(
                f"{paths} and {told.path} do not match: "
                f"the results for {told} answer {len(matches)} vector sets, not one"
            )
        (asked,) = matches
        mismatch = f"{asked.path} and {told.path} do not match in {told}"
        if odd := asked.tests.keys() ^ told.tests.keys():
            raise VectorError(f"{mismatch}: only one has {min(odd)}")
        for name, answer in told.tests.items():
            shared = [field for field in answer if field != "isSample"]
            if field := _differing(asked.tests[name], answer, shared):
                raise VectorError(f"{mismatch}: '{brief(field)}' of {name} differs")
            asked.tests[name].update(answer)


def expect_fields(entry: Entry, answer: str, understood: Collection[str]) -> None:
    """A test must have its expected result, and no field that might change that unnoticed."""
    entry.only({*IDENTITY, *LABELS, *REMARKS, *understood, answer})
    if answer not in entry:
        raise entry.error(
            f"'{answer}' is missing. A prompt needs expectedResults.json beside it (from "
            "acvpproxy, testvector-expected.json), or its results named with another --file"
        )


def _differing(ours: Fields, theirs: Fields, fields: Sequence[str]) -> str | None:
    shared = (field for field in fields if field in ours and field in theirs)
    return next((field for field in shared if ours[field].lower() != theirs[field].lower()), None)


def _json(path: Path, text: str) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(fields := dict(pairs)) < len(pairs):
            ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
            raise VectorError(f"{path}: an object has '{brief(name)}' twice")
        return fields

    limit(path, sum(map(text.count, ",[{")), "lines or values")
    try:
        content = json.loads(text, object_pairs_hook=unique)
    except ValueError as error:
        raise VectorError(f"{path}: the JSON is truncated or damaged ({error})") from error
    except RecursionError:
        raise over_limit(path, "levels of nesting") from None
    level, depth = [content], 0
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        limit(path, depth, "levels of nesting")
        level = [x for each in level for x in (each.values() if isinstance(each, dict) else each)]
    return content


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _tests(path: Path, head: Fields, vector_set: dict[str, Any]) -> Iterator[tuple[str, Fields]]:
    for group in _children(path, vector_set, "testGroups"):
        shared = _fields(path, head, group, "tests")
        for test in _children(path, group, "tests"):
            fields = _fields(path, shared, test)
            yield f"tcId {brief(fields.get('tcId', '?'))}", fields


def _children(path: Path, parent: dict[str, Any], field: str) -> list[dict[str, Any]]:
    children = parent.get(field)
    if not isinstance(children, list) or not all(isinstance(each, dict) for each in children):
        raise VectorError(f"{path}: '{field}' should be a list of objects")
    return children


def _fields(path: Path, inherited: Fields, own: dict[str, Any], but: str | None = None) -> Fields:
    """As text. Only algorithms that we lack have lists and objects here."""
    fields = inherited | {
        name: "[...]" if isinstance(value, dict | list) else str(value)
        for name, value in own.items()
        if name != but and value is not None
    }
    limit(path, len(fields), "fields in a case")
    return fields
