"""The platforms: one fragment each in mk/platforms/, on top of its core's in mk/cores/."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from mupq.base import manifest
from mupq.base.errors import UsageError, unknown
from mupq.base.manifest import Manifest
from mupq.base.paths import workspace
from mupq.platforms import cores

DEFAULT = "sim-m3"
SOURCES = ("simulator", "board", "rtl", "model", "host")
COUNTS = ("cycles", "instructions", "nothing")


@dataclass(frozen=True)
class Platform:
    name: str
    manifest: Manifest

    def get(self, key: str, default: str = "") -> str:
        """Any key of the fragment. docs/building.md lists them."""
        return self.manifest.get(key, default)

    def number(self, key: str, default: int | None = None) -> int:
        """Decimal or hexadecimal. Without a default, the key must be there."""
        if default is not None and not self.get(key):
            return default
        return int(self._matching(key, r"0[xX][0-9a-fA-F]+|0|[1-9][0-9]*", "a whole number"), 0)

    def seconds(self, key: str, default: float) -> float:
        if not self.get(key):
            return default
        return float(self._matching(key, r"[0-9]*\.?[0-9]+", "a number of seconds"))

    def _matching(self, key: str, pattern: str, kind: str) -> str:
        entry = self.manifest.require(key)
        if not re.fullmatch(pattern, entry.value):
            raise entry.error(f"'{key}' takes {kind}, with no unit, and not '{entry.value}'")
        return entry.value

    @property
    def summary(self) -> str:
        return self.get("summary")

    @property
    def core(self) -> str:
        return self.get("core")

    @property
    def source(self) -> str:
        """Where its figures come from."""
        return self.get("source")

    @property
    def device(self) -> str:
        """The module of mupq.device that runs its images."""
        return self.get("device")

    @property
    def counts(self) -> str:
        """What its timer counts."""
        return self.get("counts", "cycles")

    @property
    def can_profile(self) -> bool:
        return self.get("profiles", "yes" if self.device == "simulator" else "no") == "yes"

    @property
    def models(self) -> tuple[str, ...]:
        """The cores for which mupq.device.pricing can turn its traces into cycles."""
        return tuple(self.get("models").split())

    @property
    def ram(self) -> int | None:
        return self.number("ram", 0) or None

    @property
    def clock(self) -> int | None:
        """In Hz."""
        return int(self.get("clock")) if self.get("clock").isdecimal() else None

    @property
    def latency(self) -> float:
        """The seconds of slack in every deadline of a board."""
        return self.seconds("latency_seconds", 1)

    @property
    def roomy(self) -> "Platform | None":
        """A simulator with more RAM for the same code, which tells how much an operation needs."""
        return load(self.get("roomy")) if self.get("roomy") else None

    def with_hot_code(self) -> "Platform":
        """As it is once the hot functions take their RAM: a line `KEY.hot` then counts as `KEY`."""
        if not self.get("hot_start"):
            able = [name for name in names() if load(name).get("hot_start")]
            raise UsageError(
                f"{self.name} names no RAM for --hot-in-ram. These do: {', '.join(able)}"
            )
        entries = self.manifest.entries
        hot = (
            replace(e, key=e.key.removesuffix(".hot")) for e in entries if e.key.endswith(".hot")
        )
        return replace(self, manifest=Manifest(self.manifest.path, (*entries, *hot)))

    def tool(self, name: str) -> str:
        """A program of its toolchain, such as objdump."""
        prefix = self.get("cross_prefix")
        return f"{os.environ.get('CROSS_PREFIX', prefix)}-{name}" if prefix else name

    @property
    def compiler(self) -> str:
        return self.tool("gcc")

    @property
    def packages(self) -> tuple[str, ...]:
        """The Debian packages that it needs."""
        return (*self.get("compiler_packages").split(), *self.get("packages").split())

    @property
    def tools(self) -> tuple[str, ...]:
        """The programs that it needs on the PATH."""
        return (self.compiler, *self.get("tools").split())


def names() -> list[str]:
    """One that includes another comes later, so the first simulator of a core is its usual one."""
    found = manifest.usable("platforms", load).values()
    listed = [each for each in found if each.get("listed", "yes") == "yes"]
    return [each.name for each in sorted(listed, key=_includes_another)]


def simulators() -> list[Platform]:
    """Those that measure without a board."""
    return [each for each in map(load, names()) if each.source not in ("board", "host")]


def _includes_another(platform: Platform) -> bool:
    paths = {entry.path for entry in platform.manifest.entries}
    return sum(path.parent.name == "platforms" for path in paths) > 1


def load(name: str) -> Platform:
    return _load(name, workspace())


def described(name: str) -> Platform | None:
    """Stored results may be of a platform that is not described here."""
    with suppress(UsageError):
        return load(name)
    return None


@cache
def core_of(name: str) -> str:
    """A platform that is not described here stands for itself."""
    return found.core if (found := described(name)) else name


@cache
def _load(name: str, _workspace: Path) -> Platform:
    fragments = manifest.fragments("platforms")
    if name not in fragments:
        raise UsageError(unknown("platform", name, names()))
    own = manifest.read(fragments[name], includes=True)
    own.require("device")
    own.require("core").check_choices("core", manifest.fragments("cores"))
    own.require("source").check_choices("source", SOURCES)
    if counts := own.find("counts"):
        counts.check_choices("unit", COUNTS)
    core = cores.load(own.get("core")).manifest
    return Platform(name, Manifest(own.path, core.entries + own.entries))
