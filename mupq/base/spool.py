"""Keeps values in a temporary file, so that memory does not grow with a workload."""

import os
import pickle
import tempfile
import threading
import weakref
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")


class Spool:
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def keep(self, value: T) -> Callable[[], T]:
        """Returns the way to get it back."""
        with self._lock:
            start = self._file.seek(0, os.SEEK_END)
            pickle.dump(value, self._file)
        return partial(self._load, start)

    def _load(self, start: int) -> Any:
        with self._lock:
            self._file.seek(start)
            return pickle.load(self._file)
