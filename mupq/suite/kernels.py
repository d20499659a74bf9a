"""Which of an image's kernels time code that its operations run."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from mupq.build import Image, build, symbols


def in_use(image: Image, functions: Mapping[str, Sequence[str]]) -> set[str]:
    if not functions:
        return set()
    if image.options.lto:  # which inlines functions, and so hides their names
        image = build(image.platform, image.implementation, replace(image.options, lto=False))
    reached = {each.name.removeprefix(image.prefix) for each in symbols.table(image.footprint)}
    return {name for name, needs in functions.items() if reached.issuperset(needs)}
