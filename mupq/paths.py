"""Where the sources are, and where builds go."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
"""The tree with mk/, hal/, firmware/, sim/ and the schemes. Builds never write into it."""


def build_dir() -> Path:
    """PQMCU_BUILD_DIR if it is set, or else build/ beside the sources."""
    return Path(os.environ.get("PQMCU_BUILD_DIR") or ROOT / "build").resolve()


def opencm3_dir() -> Path | None:
    """The built copy of libopencm3 that the Cortex-M boards link against."""
    folder = os.environ.get("OPENCM3_DIR")
    return Path(folder).expanduser().resolve() if folder else None
