"""Reads the report of Valgrind's Memcheck, to which the marks present secrets as uninitialised."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, XMLPullParser

from mupq.build import Image
from mupq.ct.findings import Leak, Place, Trace
from mupq.errors import FirmwareFault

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


def read(report: Path, image: Image) -> Trace:
    leaks, marked = [], 0
    for element in _elements(report):
        words = element.findtext("text", "").split()
        if element.tag == "clientmsg" and words[:1] == ["marked"]:
            marked += int(words[1])
        elif element.tag == "error":
            stack = tuple(_place(frame, image) for frame in element.iterfind("stack[1]/frame"))
            kind = element.findtext("kind", "")
            if kind not in _KINDS:
                raise FirmwareFault(f"Memcheck: {element.findtext('what', kind)} in {stack[0]}")
            pc = int(element.findtext("stack/frame/ip", "0"), 16)
            leaks.append(Leak(_KINDS[kind], pc, stack))
    return Trace(leaks, marked)


def _elements(report: Path) -> Iterator[Element]:
    """The document never ends, because the server never exits."""
    parser: XMLPullParser[Element] = XMLPullParser()
    parser.feed(report.read_bytes())
    for event in parser.read_events():
        if isinstance(event[-1], Element):
            yield event[-1]


def _place(frame: Element, image: Image) -> Place:
    function, file = frame.findtext("fn", "?"), frame.findtext("file")
    if file is None:
        return Place.of(function, None, None, image.prefix)
    path = Path(frame.findtext("dir", ""), file)
    return Place.of(function, str(path), int(frame.findtext("line", "0")), image.prefix)
