"""Loanwords that no longer mean what their source means (Takamura, Nagata and Kawasaki 2017, and beyond)."""

from typing import TYPE_CHECKING

from wordtide.lazy import lazy_names

if TYPE_CHECKING:
    from wordtide.drift.evaluation import eval
    from wordtide.drift.fitting import fit
    from wordtide.drift.lookup import rank, show
    from wordtide.drift.model import load
    from wordtide.drift.teaching import cards, handout, quiz

__all__ = ["cards", "eval", "fit", "handout", "load", "quiz", "rank", "show"]
__getattr__ = lazy_names(
    __name__,
    eval="evaluation",
    fit="fitting",
    load="model",
    rank="lookup",
    show="lookup",
    cards="teaching",
    handout="teaching",
    quiz="teaching",
)
