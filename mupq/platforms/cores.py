"""The cores: one fragment each in mk/cores/."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mupq.base import manifest
from mupq.base.errors import refuse_unknown, unknown
from mupq.base.manifest import Manifest
from mupq.base.paths import workspace

NOT_INHERITED = ("part_number",)


@dataclass(frozen=True)
class Core:
    lineage: tuple[str, ...]
    """Its name, that of the core that it is `like`, and so on."""
    manifest: Manifest
    """With the keys of those cores below its own."""


def names() -> list[str]:
    return list(_usable(workspace()))


@cache
def _usable(_workspace: Path) -> tuple[str, ...]:
    return tuple(manifest.usable("cores", load))


def load(name: str) -> Core:
    return _load(name, workspace())


@cache
def _load(name: str, place: Path, heirs: tuple[str, ...] = ()) -> Core:
    fragments = manifest.fragments("cores")
    refuse_unknown("core", [name], fragments)
    own = manifest.read(fragments[name], includes=True)
    like = own.find("like")
    if like is None:
        return Core((name,), own)
    if like.value in (name, *heirs):
        raise like.error(f"{like.value} is, in the end, like itself")
    if like.value not in fragments:
        raise like.error(unknown("core", like.value, fragments))
    parent = _load(like.value, place, (*heirs, name))
    inherited = tuple(each for each in parent.manifest.entries if each.key not in NOT_INHERITED)
    return Core((name, *parent.lineage), Manifest(own.path, inherited + own.entries))
