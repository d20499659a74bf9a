"""Writing an image to a board. Each flash tool is a function here that gives its commands."""

import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mupq.base.errors import DeviceError, UsageError, refuse_unknown
from mupq.device import rp2040
from mupq.device.ports import Port
from mupq.device.runner import NeedsRestart
from mupq.platforms import Platform

BASE_SECONDS = 15
"""For a tool to find its chip and erase it."""

Commands = list[list[str]]


def _openocd(platform: Platform, port: Port, file: str) -> Commands:
    probe = ["-c", f"adapter serial {port.probe}"] if port.probe and port.probe.isalnum() else []
    target = f"target/{platform.get('openocd_target')}.cfg"
    program = f"program {file} verify reset exit"
    return [["-f", "interface/stlink.cfg", *probe, "-f", target, "-c", program]]


def _st_flash(platform: Platform, port: Port, file: str) -> Commands:
    probe = ["--serial", port.probe] if port.probe else []
    return [[*probe, "--reset", "write", file, platform.get("flash_start")]]


def _bossac(platform: Platform, port: Port, file: str) -> Commands:
    """The first command erases the chip, which makes it start its boot loader."""
    where = [f"--port={port.path}", "--usb-port=0"]
    return [
        [*where, "--arduino-erase"],
        [*where, "--erase", "--write", "--verify", "--boot=1", "--reset", file],
    ]


def _avrdude(platform: Platform, port: Port, file: str) -> Commands:
    words = [word.replace("{port}", port.path) for word in platform.get("avrdude").split()]
    return [[*words, "-U", f"flash:w:{file}:i"]]


def _picotool(platform: Platform, port: Port, file: str) -> Commands:
    rp2040.recall(port)
    return [["load", "-v", "-x", file]]


def _cp(platform: Platform, port: Port, file: str) -> Commands:
    rp2040.recall(port)
    return [[file, str(rp2040.drive())]]


@dataclass(frozen=True)
class _Tool:
    commands: Callable[[Platform, Port, str], Commands]
    file_format: str
    slowest: int
    """Bytes of the file that it writes and verifies in a second, at the very least."""
    user_arguments_at: int
    """Where they take effect: before OpenOCD's commands, and after avrdude's own options."""


_TOOLS = {
    "openocd": _Tool(_openocd, "ihex", 10_000, -2),
    "st-flash": _Tool(_st_flash, "binary", 4_000, 0),
    "bossac": _Tool(_bossac, "binary", 1_000, -1),
    "avrdude": _Tool(_avrdude, "ihex", 2_000, -2),
    "picotool": _Tool(_picotool, "uf2", 20_000, 4),
    "cp": _Tool(_cp, "uf2", 20_000, 0),
}
_FILES = {"ihex": "image.hex", "binary": "image.bin", "uf2": "image.uf2"}


def choose_tool(platform: Platform) -> str:
    """PQMCU_FLASH_TOOL, or else the first of the platform's that is installed."""
    entry = platform.manifest.require("flash_tools")
    entry.check_choices("flash tool", _TOOLS)
    tools = entry.value.split()
    if wanted := os.environ.get("PQMCU_FLASH_TOOL"):
        refuse_unknown(f"flash tool for {platform.name}", [wanted], tools)
        tools = [wanted]
    for tool in tools:
        if shutil.which(tool):
            return tool
    raise DeviceError(
        f"{' or '.join(tools)} is needed to flash {platform.name}, and is not on the PATH. "
        f"Run `pqmcu doctor --install -p {platform.name}`"
    )


def flash(name: str, platform: Platform, port: Port, elf: Path) -> None:
    """The tool runs in the image's folder, so no path has to pass through its own syntax."""
    tool = _TOOLS[name]
    file = _FILES[tool.file_format]
    *preparations, writing = tool.commands(
        platform, Port(os.path.realpath(port.path), port.probe), file
    )
    writing[tool.user_arguments_at : tool.user_arguments_at] = _user_arguments()
    with tempfile.TemporaryDirectory("-pqmcu") as folder:
        _convert(platform, elf, tool.file_format, Path(folder) / file)
        for words in preparations:
            # It goes on to look for the boot loader, which may not be up yet, and then fails.
            with suppress(NeedsRestart):
                _run([name, *words], folder, BASE_SECONDS)
            time.sleep(platform.seconds("boot_seconds", 0))
        size = (Path(folder) / file).stat().st_size
        _run([name, *writing], folder, BASE_SECONDS + size / tool.slowest)


def _convert(platform: Platform, elf: Path, file_format: str, file: Path) -> None:
    copied = "binary" if file_format == "uf2" else file_format
    _run([platform.tool("objcopy"), "-O", copied, str(elf), file.name], str(file.parent), 60)
    if file_format == "uf2":
        file.write_bytes(rp2040.uf2(file.read_bytes(), platform.number("load_address")))


def _user_arguments() -> list[str]:
    try:
        return shlex.split(os.environ.get("PQMCU_FLASH_ARGUMENTS", ""))
    except ValueError as error:
        raise UsageError(f"PQMCU_FLASH_ARGUMENTS: {error}") from error


def _run(command: list[str], folder: str, seconds: float) -> None:
    """A tool that fails is worth another try. One that hangs is not."""

    def tell(problem: str, words: bytes | None) -> str:
        said = (words or b"").decode(errors="replace").strip()
        return f"`{shlex.join(command)}` {problem}:\n{said}"

    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=seconds,
        )
    except OSError as error:
        raise DeviceError(f"cannot run {command[0]}: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise DeviceError(tell(f"did not finish within {seconds:.0f} s", error.output)) from error
    if done.returncode != 0:
        raise NeedsRestart(tell(f"failed with status {done.returncode}", done.stdout))
