"""Lets an export call another's Keccak and SHAKE, so that an image with both holds them once."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mupq.base.errors import UsageError
from mupq.base.paths import ROOT
from mupq.build.export import folder, outline
from mupq.build.export.folder import Files
from mupq.build.recipe import Recipe
from mupq.catalog import Variant

_NOTE = re.compile(r"^/\* Its Keccak is ([0-9a-f]+), under the prefix (\w+)\. \*/$", re.MULTILINE)


@dataclass(frozen=True)
class Keccak:
    sources: frozenset[str]
    digest: str
    """Of the core, the sources, their headers and the options that they read."""
    prefix: str
    """Of the export that holds the code."""

    @classmethod
    def of(cls, variant: Variant, plan: Recipe, core: str) -> "Keccak":
        seam = set(map(variant.locate, variant.value("keccak", core).split()))
        sources = [p for p in plan.sources if p.parent in seam or p == ROOT / "common/shake.c"]
        files = folder.gather(replace(plan, sources=sources), [])
        words = outline.words_in(" ".join(map(outline.code_of, files.values())))
        options = sorted(each for each in plan.macros if each.partition("=")[0] in words)
        digest = hashlib.sha256(ascii([core, options, sorted(files.items())]).encode()).hexdigest()
        return cls(frozenset(path.name for path in sources), digest[:16], plan.prefix)

    @property
    def note(self) -> str:
        """For config.h, which --single puts into api.h."""
        return f"/* Its Keccak is {self.digest}, under the prefix {self.prefix}. */\n"

    def borrowed_from(self, export: Path) -> "Keccak":
        """The state's layout is part of the calls, so the code must be the very same."""
        headers = filter(Path.is_file, (export / "config.h", export / "api.h"))
        found = _NOTE.search("".join(path.read_text(errors="replace") for path in headers))
        if not found:
            raise UsageError(f"{export} is no export that says which Keccak it has. Export it anew")
        if found[1] != self.digest:
            raise UsageError(
                f"{export} has another Keccak. Both exports must be for one core and from one "
                "version of pqmcu, and their variants must agree in the seam `keccak` and in the "
                "options that it reads"
            )
        if found[2] == self.prefix:
            raise UsageError(
                f"{export} is of the same scheme and variant, so both cannot be linked"
            )
        return replace(self, prefix=found[2])

    def leave_out(self, files: Files, own_prefix: str, compiler: Sequence[str]) -> Files:
        """What its sources define gets the other's names, in C and in assembly alike."""
        others = set(folder.sources(files)) - self.sources
        defined = folder.symbols({n: t for n, t in files.items() if n not in others}, compiler)
        names = sorted(name.removeprefix(own_prefix) for own in defined.values() for name in own)
        renames = "".join(f"#define {own_prefix}{name} {self.prefix}{name}\n" for name in names)
        kept = {name: text for name, text in files.items() if name not in self.sources}
        return kept | {"config.h": files["config.h"] + renames}
