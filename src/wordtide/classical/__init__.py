"""Classical Japanese into today's Japanese."""

from typing import TYPE_CHECKING

from wordtide.lazy import lazy_names

if TYPE_CHECKING:
    from wordtide.classical.alignment import align
    from wordtide.classical.evaluation import eval
    from wordtide.classical.parsing import parse, parse_text
    from wordtide.classical.training import train
    from wordtide.classical.translation import translate, translate_text

__all__ = ["align", "eval", "parse", "parse_text", "train", "translate", "translate_text"]
__getattr__ = lazy_names(
    __name__,
    align="alignment",
    eval="evaluation",
    parse="parsing",
    parse_text="parsing",
    train="training",
    translate="translation",
    translate_text="translation",
)
