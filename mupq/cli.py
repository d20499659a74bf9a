"""The pqmcu command. Each module of mupq.commands is one subcommand."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from mupq import __version__
from mupq.base import discover, system
from mupq.base.errors import PqmcuError, UsageError, refuse_unknown, unknown
from mupq.commands import JOBS

COMMANDS = "mupq.commands"
INTERRUPTED = 130  # 128 + SIGINT, as shells report it


class Parser(argparse.ArgumentParser):
    """Raises UsageError, and suggests the nearest flag."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See `{self.prog} --help`")

    def parse(self, words: Sequence[str]) -> argparse.Namespace:
        arguments, left = self.parse_known_intermixed_args(words)
        for word in left:
            if word.startswith("-"):
                flags = [flag for action in self._actions for flag in action.option_strings]
                raise UsageError(unknown("flag", word.partition("=")[0], flags))
        if left:
            self.error(f"unexpected argument '{left[0]}'")
        return arguments


def overview() -> str:
    summaries = {
        module.__name__.rpartition(".")[2]: discover.summary(module)
        for module in discover.modules(COMMANDS)
    }
    others = [name for name in summaries if not any(name in job for job in JOBS.values())]
    lines = ["usage: pqmcu COMMAND [--help] ..."]
    for job, names in {**JOBS, "Other": others}.items():
        lines += ["", job, *(f"  {name:9} {summaries[name]}" for name in names)]
    return "\n".join(lines)


def dispatch(words: Sequence[str]) -> int:
    if not words:
        raise UsageError(f"name a command\n{overview()}")
    name = words[0]
    if name in ("-h", "--help", "--version"):
        print(f"pqmcu {__version__}" if name == "--version" else overview())
        return 0
    names = discover.module_names(COMMANDS)
    refuse_unknown("command", [name], names)
    command = importlib.import_module(f"{COMMANDS}.{name}")
    parser = Parser(prog=f"pqmcu {name}", description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    status: int = command.run(parser.parse(words[1:]))
    return status


def main(words: Sequence[str] | None = None) -> int:
    """Returns 0 if all is well, 1 if a check, build or device failed, and 2 on wrong usage or an
    unusable file."""
    system.refuse_windows()
    if sys.stdout is None:
        return _stop("standard output is closed", UsageError.exit_status)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return dispatch(sys.argv[1:] if words is None else words)
        finally:
            sys.stdout.flush()
    except PqmcuError as error:
        return _stop(error, error.exit_status)
    except KeyboardInterrupt:
        return _stop("interrupted", INTERRUPTED)
    except BrokenPipeError:  # the reader has left, as `head` does
        return _stop(None, 1)
    except OSError as error:
        return _stop(error, UsageError.exit_status)


def _stop(cause: object, status: int) -> int:
    if cause and sys.stderr:
        with suppress(OSError):
            print(f"pqmcu: {cause}", file=sys.stderr)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would flush again at exit, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status
