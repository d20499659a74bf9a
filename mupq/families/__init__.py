"""One package for each family, named like its folder with _ for -. Each defines `SUITE`."""

import importlib
from typing import Any

from mupq.base import discover
from mupq.base.errors import ManifestError
from mupq.suite import Suite


def load(name: str) -> Suite[Any]:
    package = name.replace("-", "_")
    if package not in discover.module_names(__name__):
        raise ManifestError(f"the family '{name}' has no package mupq/families/{package}")
    suite: Suite[Any] = importlib.import_module(f"{__name__}.{package}").SUITE
    return suite
