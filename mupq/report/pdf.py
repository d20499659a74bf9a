"""A plot as PDF, with its fonts embedded, by librsvg."""

import shutil
import subprocess

from mupq.base.errors import PqmcuError

TOOL = "rsvg-convert"


def of(svg: str) -> bytes:
    if not shutil.which(TOOL):
        raise PqmcuError(
            f"PDF needs {TOOL}. Run `sudo apt install librsvg2-bin`, or `brew install librsvg`"
        )
    content = svg.encode(errors="backslashreplace")
    done = subprocess.run([TOOL, "--format=pdf"], input=content, capture_output=True, check=False)
    if done.returncode:
        raise PqmcuError(f"{TOOL} failed: {done.stderr.decode(errors='replace')}")
    return done.stdout
