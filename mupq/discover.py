"""Commands, checks and paper tables are modules in a folder; nothing registers them."""

import importlib
import pkgutil
from types import ModuleType


def module_names(package: str) -> list[str]:
    """The modules of a package, sorted, without importing them."""
    path = importlib.import_module(package).__path__
    return sorted(module.name for module in pkgutil.iter_modules(path))


def modules(package: str) -> list[ModuleType]:
    return [importlib.import_module(f"{package}.{name}") for name in module_names(package)]


def summary(documented: object) -> str:
    """The first line of a docstring."""
    return (documented.__doc__ or "").strip().partition("\n")[0]
