"""A plot as PDF, with its fonts embedded, by librsvg."""

from mupq.base import tools

TOOL = "rsvg-convert"


def of(svg: str) -> bytes:
    content = svg.encode(errors="backslashreplace")
    return tools.binary_output([TOOL, "--format=pdf"], content, packages=["librsvg2-bin"])
