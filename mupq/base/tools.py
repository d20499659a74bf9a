"""Running another program for what it prints."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from mupq.base import system
from mupq.base.errors import BuildError


def binary_output(
    command: Sequence[object],
    given: bytes = b"",
    *,
    packages: Sequence[str] = (),
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    complaint: str = "",
) -> bytes:
    """`packages` are Debian's that bring it. If it fails, its own words follow `complaint`."""
    words = list(map(str, command))
    try:
        done = subprocess.run(words, input=given, cwd=folder, env=environment, capture_output=True)
    except FileNotFoundError as error:
        advice = f" ({system.how_to_install(packages)})" if packages else ""
        raise BuildError(f"{words[0]} is not on the PATH{advice}") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise BuildError(f"{complaint or words[0] + ' failed'}:\n{said}")
    return done.stdout


def output(
    command: Sequence[object],
    given: str = "",
    *,
    packages: Sequence[str] = (),
    folder: Path | None = None,
) -> str:
    printed = binary_output(command, given.encode(), packages=packages, folder=folder)
    return printed.decode(errors="replace")
