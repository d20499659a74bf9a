"""What the user sees of a call while it runs: the text that it prints, and that it goes on."""

import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PROGRESS_SECONDS = 10.0


def printable(text: bytes) -> str:
    """Firmware gets no say over the terminal."""
    return re.sub(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]", "?", text.decode(errors="replace").rstrip("\r"))


@contextmanager
def of(call: str, speaker: str) -> Iterator[Callable[[bytes], None]]:
    """Yields what takes the text. Whole lines go to standard error, so that jobs do not mix."""
    unfinished, over = bytearray(), threading.Event()

    def say(line: str) -> None:
        print(line + "\n", end="", file=sys.stderr, flush=True)

    def take(text: bytes) -> None:
        *ends, rest = text.split(b"\n")
        for end in ends:
            say(f"{speaker}: {printable(bytes(unfinished + end))}")
            unfinished.clear()
        unfinished.extend(rest)

    def report_progress() -> None:
        waited = 0.0
        while not over.wait(pause := max(PROGRESS_SECONDS, waited / 2)):
            waited += pause
            say(f"{call} is still running, after {waited:.0f} s")

    threading.Thread(target=report_progress, daemon=True).start()
    try:
        yield take
    finally:
        over.set()
        take(b"\n" if unfinished else b"")
