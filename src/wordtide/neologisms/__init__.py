"""Find the words that a dictionary lacks (Breen, Baldwin and Bond, and beyond)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordtide.neologisms.evaluation import eval
    from wordtide.neologisms.finding import find
    from wordtide.neologisms.reviewing import export, review
    from wordtide.neologisms.short_text import unrecorded
    from wordtide.neologisms.training import train

__all__ = ["eval", "export", "find", "review", "train", "unrecorded"]

_MODULES = {
    "eval": "evaluation",
    "export": "reviewing",
    "find": "finding",
    "review": "reviewing",
    "train": "training",
    "unrecorded": "short_text",
}


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that `scan` does not pay for Numba."""
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
