"""Keep text in other languages from being tagged as Uyghur."""

import re
from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.errors import InputError
from wordtide.languages.uyghur import script_of
from wordtide.loans.marks import Marks
from wordtide.loans.origins import FOREIGN, Origin, Reading
from wordtide.stats import wilson

# Least shares of words with a familiar stem. A word list may be all rare words.
IN_TEXT, IN_LIST = 0.65, 0.4
SHORTEST = 4  # shorter words are familiar in any language
# Letters that show a rare word to be Uyghur all the same. French and Kazakh text have the further ones.
_TEXT_LETTERS = re.compile("[ېۇۈۆڭۋ\ufbd3-\ufbe9]|ى.")
_LIST_LETTERS = re.compile(_TEXT_LETTERS.pattern + "|[ەئéëәөүңҗқғһ]", re.IGNORECASE)
_SCRIPTS = ("arabic", "latin", "cyrillic", "other")


class NotUyghurError(InputError):
    pass


class _Signs(NamedTuple):
    """Of each word."""

    long: NDArray[np.bool_]
    familiar: NDArray[np.bool_]  # and long
    foreign: NDArray[np.bool_]


def _is_uyghur(long: float, familiar: float, foreign: float, total: float, least: float) -> bool:
    return wilson(familiar, long)[1] >= least and foreign <= 0.5 * total


def not_uyghur(name: str) -> InputError:
    return NotUyghurError(
        f"{name} does not look like Uyghur: too few of its words are Uyghur words. For Japanese or English, "
        "use `wordtide scan`; for another language, train a model with `wordtide loans train` and give "
        "--model. If it is Uyghur, use a `wordtide loans` command with --force."
    )


def _signs(words: Sequence[str], readings: Sequence[Reading], telltale: re.Pattern[str]) -> _Signs:
    long = np.fromiter(map(len, words), int) >= SHORTEST
    foreign = np.array([reading.origin.kind == FOREIGN for reading in readings], bool)
    familiar = [
        each.familiar or bool(telltale.search(word)) for word, each in zip(words, readings, strict=True)
    ]
    return _Signs(long, long & ~foreign & np.array(familiar, bool), foreign)


def is_uyghur_list(words: Sequence[str], readings: Sequence[Reading]) -> bool:
    single = np.array([" " not in word for word in words], bool)
    long, familiar, foreign = ((sign & single).sum() for sign in _signs(words, readings, _LIST_LETTERS))
    return _is_uyghur(long, familiar, foreign, single.sum(), IN_LIST)


def screen(marks: Marks, document_of: NDArray[Any], count: int) -> tuple[Marks, NDArray[np.bool_]]:
    """Whether each document is Uyghur. Unfamiliar words outside its main script (WTO) become foreign."""
    scripts = np.array([_SCRIPTS.index(script_of(word)) for word in marks.words], dtype=int)[marks.ids]
    by_script = np.bincount(document_of * len(_SCRIPTS) + scripts, minlength=count * len(_SCRIPTS))
    in_main = scripts == by_script.reshape(count, -1).argmax(axis=1)[document_of]
    signs = _Signs(*(sign[marks.ids] for sign in _signs(marks.words, marks.readings, _TEXT_LETTERS)))
    sums = [np.bincount(document_of, sign & in_main, count).tolist() for sign in (*signs, in_main)]
    is_uyghur = np.fromiter(map(_is_uyghur, *sums, repeat(IN_TEXT)), bool)
    return marks.reread(~in_main & ~signs.familiar, _as_foreign), is_uyghur


def _as_foreign(word: str, _: Reading) -> Reading:
    return Reading(Origin(word, FOREIGN, evidence="another script"))
