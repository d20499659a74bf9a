"""The version of a simulator's timing, which an edit that changes no cycle leaves alone."""

import tomllib
from typing import Any

from mupq.base import manifest
from mupq.platforms import Platform


def declared(platform: Platform) -> dict[str, Any]:
    """The simulator's `version`, and the `cycles` of tests/sim/timing_probe that go with it."""
    return tomllib.loads((manifest.placed(platform.get("simulator")) / "timing.toml").read_text())


def version(platform: Platform) -> str:
    """It takes in the probe's cycles, so nobody can record new ones and forget the number."""
    if not platform.get("simulator"):
        return ""
    arguments, timing = platform.get("simulator_arguments"), declared(platform)
    return repr((arguments, platform.models, timing["version"], timing["cycles"].get(arguments)))
