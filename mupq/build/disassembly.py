"""The instructions of one function of an image."""

import re
from collections.abc import Iterator

from mupq.base import tools
from mupq.build import Image, symbols

_INSTRUCTION = re.compile(r"^ *([0-9a-f]+):\t(.*)$", re.MULTILINE)


def instructions(image: Image, function: str) -> Iterator[tuple[int, str]]:
    """Addresses and text. Static functions may share a name, and then all of them are given."""
    table = symbols.table(image.elf)
    extents = (symbols.extent(s) for s in table if s.name.removeprefix(image.prefix) == function)
    for extent in sorted(filter(None, extents), key=min):
        limits = f"--start-address={extent.start}", f"--stop-address={extent.stop}"
        command = [image.platform.tool("objdump"), "-d", "--no-show-raw-insn", *limits, image.elf]
        for address, text in _INSTRUCTION.findall(tools.output(command)):
            yield int(address, 16), " ".join(text.replace(image.prefix, "").split())
