"""Writing files so that a crash, or a second writer, loses nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import lock_descriptor


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """An OSError names this path. That of a full disk would name none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def replace(path: Path, content: str | bytes) -> None:
    """Readers see the old file or the new one, never a part. Writers of one path hold a lock."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.new")
    with blamed_on(path):
        if path.exists():
            path.open("r+b").close()  # a rename would pass over its being read-only
        try:
            with temporary.open("wb") as file:
                file.write(_encoded(content))
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)


def write(path: Path, content: str | bytes) -> None:
    """For a file that the user names. It may be a link, a pipe or a device, and must stay one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with blamed_on(path):
        path.write_bytes(_encoded(content))


def _encoded(content: str | bytes) -> bytes:
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


@contextmanager
def locked(folder: Path) -> Iterator[int]:
    """Keep other threads and processes that lock this folder waiting. Not re-entrant.

    A child that inherits the descriptor holds the lock too, so it is closed and never unlocked.
    """
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        lock_descriptor(descriptor, poll_interval=0.01)
        yield descriptor
    finally:
        os.close(descriptor)
