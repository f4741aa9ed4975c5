"""Track how words are borrowed, coined and changed."""

import lazy_loader

from wordtide.errors import InputError

__version__ = "0.3.0"

_PARTS = ["change", "classical", "corpus", "data", "drift", "loans", "neologisms", "scan", "vectors"]
__getattr__, __dir__, _ = lazy_loader.attach(__name__, _PARTS)
__all__ = ["InputError", "__version__"]
