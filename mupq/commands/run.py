"""Print the serial output of any firmware, up to a line that holds only "#"."""

import argparse
from pathlib import Path

from mupq import platforms
from mupq.base.errors import DeviceError, UsageError
from mupq.build.image import is_elf
from mupq.commands import _selection as selection
from mupq.device import console

END = "#"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("elf", type=Path, metavar="ELF")
    selection.add_platform_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    platform = platforms.load(arguments.platform)
    if not arguments.elf.is_file():
        raise UsageError(f"there is no file {arguments.elf}")
    if not is_elf(arguments.elf):
        raise UsageError(f"{arguments.elf} is not an ELF file")
    for line in console(platform, arguments.elf, port=arguments.uart):
        print(line, flush=True)
        if line.strip() == END:
            return 0
    raise DeviceError(f"{arguments.elf} stopped before it printed '{END}'")
