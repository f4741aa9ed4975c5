"""Track how words are borrowed, coined and changed."""

from importlib import import_module
from types import ModuleType

from wordtide.errors import InputError

__version__ = "0.2.0"
__all__ = ["InputError", "__version__"]

_PARTS = ("change", "classical", "corpus", "data", "drift", "loans", "neologisms", "scan", "vectors")


def __getattr__(name: str) -> ModuleType:
    """Load a part on first use, so that a look-up does not pay for the others."""
    if name in _PARTS:
        return import_module(f"wordtide.{name}")
    raise AttributeError(f"module 'wordtide' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *_PARTS]
