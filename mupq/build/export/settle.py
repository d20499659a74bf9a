"""Settles in the text what the linker would otherwise decide, and might decide otherwise."""

import re
from collections.abc import Collection, Sequence

from mupq.base.errors import BuildError
from mupq.build.export import folder, outline
from mupq.build.export.folder import Files

_WEAK = re.compile(r"^(?:/\*(?:[^*]|\*(?!/))*\*/\n)?#define REPLACEABLE .*\n+", re.MULTILINE)
_WEAK_BINDING = re.compile(r"(?<=\.)weak\b|(?<=, )weak$", re.MULTILINE)
"""The directive, or the argument of a macro that opens a function."""
_UNALIGNED = "__ARM_FEATURE_UNALIGNED"
_FLASH_SECTION = re.compile(r"(\.(?:push)?section\s+\.progmem)(?!\.gcc)")


def replacements(files: Files, prefix: str, compiler: Sequence[str]) -> Files:
    """Without the defaults that are replaced, since from an archive a linker takes the first that
    it finds. export.h then has a REPLACEABLE that is not weak."""
    defined = folder.symbols(files, compiler)
    strong = {name for own in defined.values() for name, weak in own.items() if not weak}
    flagged = _only_with_unaligned_access(files, compiler)
    strong -= flagged
    files = {name: _WEAK.sub("", text) for name, text in files.items()}
    for source, own in defined.items():
        dead = {name.removeprefix(prefix) for name in own if own[name] and name in strong}
        spare = {name.removeprefix(prefix) for name in own if own[name] and name in flagged}
        if dead and len(dead) == len(own):
            del files[source]
        elif source.endswith(".S") and any(own.values()):
            files[source] = _WEAK_BINDING.sub("global", files[source])
        elif dead:
            files[source] = _without(files[source], dead)
        if spare:
            files[source] = _for_aligned_access(files[source], spare)
    return files


def _only_with_unaligned_access(files: Files, compiler: Sequence[str]) -> set[str]:
    """What the assembly leaves to the defaults under -mno-unaligned-access. The user chooses that
    flag, so this alone cannot be settled here."""
    sources = folder.sources(files)
    asking = [name for name in sources if name.endswith(".S") and _UNALIGNED in files[name]]
    if not asking:
        return set()
    few = {name: text for name, text in files.items() if name in asking or name not in sources}
    allowed, forbidden = (
        {name for own in folder.symbols(few, [*compiler, flag]).values() for name in own}
        for flag in ("-munaligned-access", "-mno-unaligned-access")
    )
    return allowed - forbidden


def _for_aligned_access(text: str, defaults: Collection[str]) -> str:
    for each in reversed(list(outline.declarations(text))):
        if each.says("REPLACEABLE") and each.name in defaults:
            guarded = f"#ifndef {_UNALIGNED}\n{text[each.start : each.end]}\n#endif"
            text = text[: each.start] + guarded + text[each.end :]
    return text


def check_each_defined_once(files: Files, compiler: Sequence[str]) -> None:
    where: dict[str, str] = {}
    for source, own in folder.symbols(files, compiler).items():
        for name in own:
            if where.setdefault(name, source) != source:
                raise BuildError(
                    f"{where[name]} and {source} both define {name}. An export can only leave out "
                    "a default that is a plain REPLACEABLE function, or has a file to itself"
                )


def _without(text: str, defaults: Collection[str]) -> str:
    """Nor with the static functions and tables that only they used."""
    orphans: set[str] = set()

    def is_dead(each: outline.Declaration) -> bool:
        if each.says("REPLACEABLE"):
            return each.name in defaults
        if not (each.is_static and each.name in orphans):
            return False
        return each.name not in outline.words_in(outline.code_of(outline.without(text, each)))

    while dead := next(filter(is_dead, outline.declarations(text)), None):
        orphans |= outline.words_in(dead.code)
        text = outline.without(text, dead)
    return text


def flash_tables(name: str, text: str) -> str:
    """An AVR's `lpm` reaches only the first 64 KiB. The linker puts .progmem.gcc* right after the
    vectors, ahead of however much PROGMEM data the application has."""
    if name.endswith((".c", ".h")):
        for each in reversed(list(outline.declarations(text))):
            if each.says("IN_FLASH") and "=" in each.head:
                text = f"{text[: each.start]}FIRST_IN_FLASH({each.name}) {text[each.start :]}"
    return _FLASH_SECTION.sub(r"\1.gcc", text)
