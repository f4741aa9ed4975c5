"""Which words of a text are borrowed, from which language, and from what word (Mi et al. 2018)."""

from wordtide.loans.identify import classify, classify_words, dictionary, tag, tag_documents, tag_text
from wordtide.loans.reports import Tagged
from wordtide.loans.training import eval, train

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
