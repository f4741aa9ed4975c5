"""Words whose meaning differs between two corpora, or between the periods of a dated one."""

from typing import TYPE_CHECKING

from wordtide.lazy import lazy_names

if TYPE_CHECKING:
    from wordtide.change.commands import rank, show

__all__ = ["rank", "show"]
__getattr__ = lazy_names(__name__, rank="commands", show="commands")
