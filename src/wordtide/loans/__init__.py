"""Which words of a text are borrowed, from which language, and from what word (Mi et al. 2018)."""

from typing import TYPE_CHECKING

from wordtide.lazy import lazy_names

if TYPE_CHECKING:
    from wordtide.loans.evaluation import eval
    from wordtide.loans.reports import Tagged
    from wordtide.loans.texts import dictionary, tag, tag_documents, tag_text
    from wordtide.loans.training import train
    from wordtide.loans.word_lists import classify, classify_words

__all__ = [
    "Tagged",
    "classify",
    "classify_words",
    "dictionary",
    "eval",
    "tag",
    "tag_documents",
    "tag_text",
    "train",
]
__getattr__ = lazy_names(
    __name__,
    Tagged="reports",
    classify="word_lists",
    classify_words="word_lists",
    dictionary="texts",
    eval="evaluation",
    tag="texts",
    tag_documents="texts",
    tag_text="texts",
    train="training",
)
