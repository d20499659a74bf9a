"""Reads what a simulator's --secrets has written."""

import json
from itertools import chain
from pathlib import Path
from typing import Any

from mupq.build import Image
from mupq.build.places import locate
from mupq.ct.coverage import Coverage, measure
from mupq.ct.findings import Leak


def arguments(report: Path) -> list[str]:
    return ["--secrets", str(report), "--ran", str(report.with_suffix(".ran"))]


def _events(report: Path) -> list[Any]:
    return [json.loads(line) for line in report.read_text(errors="replace").splitlines()]


def marked_bytes(report: Path) -> int:
    return sum(event["bytes"] for event in _events(report) if event["kind"] == "marked")


def coverage(report: Path, image: Image) -> Coverage:
    return measure(image, set(map(int, report.with_suffix(".ran").read_text().split())))


def leaks(report: Path, image: Image) -> list[Leak]:
    found = [event for event in _events(report) if event["kind"] != "marked"]
    # One byte before a return address lies in the call.
    stacks = [[event["pc"], *(address - 1 for address in event["returns"])] for event in found]
    places = locate(image, chain(*stacks))
    return [
        Leak(
            event["kind"],
            event["pc"],
            tuple(place for address in stack for place in places[address]),
        )
        for event, stack in zip(found, stacks, strict=True)
    ]
