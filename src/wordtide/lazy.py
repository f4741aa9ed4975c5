"""A package's public names, each imported on first use, so that a look-up does not load a trainer."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_names(package: str, /, **modules: str) -> Callable[[str], Any]:
    """A module `__getattr__` that finds each name in the given module of `package`."""

    def find(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return find
