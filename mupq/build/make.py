"""Runs Make, which holds the commands. What is stale is for `stamps` to say."""

import logging
import os
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from mupq.base import files, system
from mupq.base.errors import BuildError
from mupq.base.paths import ROOT

log = logging.getLogger(__name__)
"""Gets the compiler's warnings as INFO, and the commands as DEBUG."""

_UNFIT = re.compile(r"""[\s#$%:;,=*?()\[\]<>|&'"`\\]""")
_MAKES_OWN_WORDS = re.compile(r"^g?make(\[\d+\])?: \*\*\* \[.*\n?", re.MULTILINE)
_OF_AN_OUTER_MAKE = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")
# ccache does not see what the assembler includes, and would hand back an old object.
_SETTINGS = {"LC_ALL": "C", "CCACHE_DISABLE": "1"}


def word(path: Path) -> str:
    """Make runs in the source tree, so that tree's own path may hold any character."""
    text = str(path.relative_to(ROOT) if path.is_relative_to(ROOT) else path)
    if found := _UNFIT.search(text):
        raise BuildError(
            f"Make cannot handle the {found[0]!r} in {path}. Move or rename that, or if it is the "
            "build folder, name another in PQMCU_BUILD_DIR"
        )
    return text


def words(paths: Sequence[Path]) -> str:
    return " ".join(map(word, paths))


def literal(text: str) -> str:
    return text.replace("$", "$$")


@dataclass(frozen=True)
class Make:
    what: str
    """For messages."""
    variables: Mapping[str, str]
    lock: int

    def run(self, *arguments: str) -> str:
        settings = (f"{name}={value}" for name, value in self.variables.items())
        environment = {k: v for k, v in os.environ.items() if k not in _OF_AN_OUTER_MAKE}
        try:
            # Make and its children hold the lock too, in case they outlive us.
            done = subprocess.run(
                [system.make(), "-rB", "--no-print-directory", *arguments, *settings],
                cwd=ROOT,
                env=environment | _SETTINGS,
                pass_fds=[self.lock],
                capture_output=True,
                text=True,
                errors="replace",
            )
        except FileNotFoundError as error:
            advice = system.how_to_install(["make"])
            raise BuildError(f"{system.make()} is not on the PATH ({advice})") from error
        if done.returncode != 0:
            complaint = _MAKES_OWN_WORDS.sub("", done.stderr).strip() or done.stderr.strip()
            raise BuildError(f"cannot build {self.what}:\n{complaint}")
        log.info(done.stderr)
        return done.stdout

    def facts(self) -> dict[str, str]:
        """What mk/firmware.mk makes of the variables."""
        lines = self.run("-f", "mk/firmware.mk", "facts").splitlines()
        return {key: value.strip() for key, _, value in (line.partition("=") for line in lines)}

    def remake(self, products: Sequence[str], *settings: str) -> None:
        log.debug(self.run("-f", "mk/firmware.mk", *products, *settings))


@contextmanager
def inside(folder: Path, what: str, variables: Mapping[str, str]) -> Iterator[Make]:
    """Keeps other threads and processes out of the folder."""
    word(folder)
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(files.locked(folder))
        except OSError as error:
            advice = "Name another folder in PQMCU_BUILD_DIR"
            raise BuildError(f"cannot build in {folder}: {error.strerror}. {advice}") from error
        yield Make(what, variables, lock)
