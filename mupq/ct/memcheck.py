"""Reads the report of Valgrind's Memcheck, to which the marks present secrets as uninitialised."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, XMLPullParser

from mupq.base.errors import FirmwareFault
from mupq.build import Image
from mupq.build.places import Place
from mupq.ct.findings import Leak

_KINDS = {"UninitCondition": "branch", "UninitValue": "address"}


def arguments(report: Path) -> list[str]:
    return [
        "--xml=yes",
        "--xml-file=" + str(report).replace("%", "%%"),
        "--error-limit=no",
        "--expensive-definedness-checks=yes",
        "--num-callers=30",
        "--vgdb=no",
    ]


def marked_bytes(report: Path) -> int:
    messages = (each.findtext("text", "").split() for each in _elements(report, "clientmsg"))
    return sum(int(words[1]) for words in messages if words[:1] == ["marked"])


def coverage(report: Path, image: Image) -> None:
    """Memcheck does not tell what ran."""


def leaks(report: Path, image: Image) -> list[Leak]:
    return [_leak(error, image) for error in _elements(report, "error")]


def _elements(report: Path, tag: str) -> Iterator[Element]:
    """The document never ends, because the server never exits."""
    parser: XMLPullParser[Element] = XMLPullParser()
    parser.feed(report.read_bytes())
    for event in parser.read_events():
        if isinstance(event[-1], Element) and event[-1].tag == tag:
            yield event[-1]


def _leak(error: Element, image: Image) -> Leak:
    stack = tuple(_place(frame, image) for frame in error.iterfind("stack[1]/frame"))
    kind = error.findtext("kind", "")
    if kind not in _KINDS:
        raise FirmwareFault(f"Memcheck: {error.findtext('what', kind)} in {stack[0]}")
    return Leak(_KINDS[kind], int(error.findtext("stack/frame/ip", "0"), 16), stack)


def _place(frame: Element, image: Image) -> Place:
    function, file = frame.findtext("fn", "?"), frame.findtext("file")
    if file is None:
        return Place.of(function, None, None, image.prefix)
    path = Path(frame.findtext("dir", ""), file)
    return Place.of(function, str(path), int(frame.findtext("line", "0")), image.prefix)
