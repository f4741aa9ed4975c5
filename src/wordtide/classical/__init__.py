"""Classical Japanese into today's Japanese."""

from wordtide.classical.alignment import align
from wordtide.classical.evaluation import eval
from wordtide.classical.parsing import parse, parse_text
from wordtide.classical.training import train
from wordtide.classical.translation import translate, translate_text

__all__ = ["align", "eval", "parse", "parse_text", "train", "translate", "translate_text"]
