"""Writing an image to a board. Each flash tool is a function here that gives its commands."""

import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mupq.device.ports import Port
from mupq.device.runner import NeedsRestart
from mupq.errors import DeviceError, UsageError, unknown
from mupq.platforms import Platform

# The slowest is a Due, whose boot loader writes and verifies about 4 KB a second.
BASE_SECONDS = 20
BYTES_PER_SECOND = 1000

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


_TOOLS: dict[str, tuple[str, Callable[[Platform, Port, str], Commands]]] = {
    "openocd": ("ihex", _openocd),
    "st-flash": ("binary", _st_flash),
    "bossac": ("binary", _bossac),
    "avrdude": ("ihex", _avrdude),
}


def choose_tool(platform: Platform) -> str:
    """PQMCU_FLASH_TOOL, or else the first of the platform's that is installed."""
    tools = platform.get("flash_tools").split()
    if wanted := os.environ.get("PQMCU_FLASH_TOOL"):
        if wanted not in tools:
            raise UsageError(unknown(f"flash tool for {platform.name}", wanted, tools))
        tools = [wanted]
    for tool in tools:
        if shutil.which(tool):
            return tool
    raise DeviceError(
        f"{' or '.join(tools)} is needed to flash {platform.name}, and is not on the PATH. "
        f"Run `pqmcu doctor --install -p {platform.name}`"
    )


def flash(tool: str, platform: Platform, port: Port, elf: Path) -> None:
    """The tool runs in the image's folder, so no path has to pass through its own syntax."""
    file_format, commands = _TOOLS[tool]
    file = "image.hex" if file_format == "ihex" else "image.bin"
    port = Port(os.path.realpath(port.path), port.probe)
    with tempfile.TemporaryDirectory("-pqmcu") as folder:
        _run([platform.tool("objcopy"), "-O", file_format, str(elf), file], folder, BASE_SECONDS)
        base = float(platform.get("flash_seconds", str(BASE_SECONDS)))
        seconds = base + (Path(folder) / file).stat().st_size / BYTES_PER_SECOND
        *preparations, writing = commands(platform, port, file)
        for words in preparations:
            # It goes on to look for the boot loader, which may not be up yet, and then fails.
            with suppress(NeedsRestart):
                _run([tool, *words], folder, seconds)
            time.sleep(float(platform.get("boot_seconds", "0")))
        _run([tool, *_with_user_arguments(tool, writing)], folder, seconds)


def _with_user_arguments(tool: str, words: list[str]) -> list[str]:
    """They go where they take effect: the last option counts, but some tools act as they read."""
    try:
        extra = shlex.split(os.environ.get("PQMCU_FLASH_ARGUMENTS", ""))
    except ValueError as error:
        raise UsageError(f"PQMCU_FLASH_ARGUMENTS: {error}") from error
    at = {"openocd": -2, "st-flash": 0}.get(tool, len(words))
    return [*words[:at], *extra, *words[at:]]


def _run(command: list[str], folder: str, seconds: float) -> None:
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
        problem, words = f"did not finish within {seconds:.0f} s", error.output or b""
    else:
        if done.returncode == 0:
            return
        problem, words = f"failed with status {done.returncode}", done.stdout
    raise NeedsRestart(
        f"`{shlex.join(command)}` {problem}:\n{words.decode(errors='replace').strip()}"
    )
