"""Keep text in other languages from being tagged as Uyghur."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtide.errors import InputError
from wordtide.languages.uyghur import script_of
from wordtide.loans.marks import FOREIGN, Marks, Origin, Reading
from wordtide.stats import wilson

# Least shares of words with a familiar stem. A word list may be all rare words.
IN_TEXT, IN_LIST = 0.65, 0.4
SHORTEST = 4  # shorter words are familiar in any language
# Letters that show a rare word to be Uyghur all the same. French and Kazakh text have the further ones.
_TEXT_LETTERS = re.compile("[ېۇۈۆڭۋ\ufbd3-\ufbe9]|ى.")
_LIST_LETTERS = re.compile(_TEXT_LETTERS.pattern + "|[ەئéëәөүңҗқғһ]", re.IGNORECASE)
_SCRIPTS = ("arabic", "latin", "cyrillic", "other")


def _is_uyghur(familiar: float, judged: float, foreign: float, total: float, least: float) -> bool:
    return wilson(familiar, judged)[1] >= least and foreign <= 0.5 * total


def not_uyghur(name: str) -> InputError:
    return InputError(
        f"{name} does not look like Uyghur: too few of its words are Uyghur words. For Japanese or English, "
        "use `wordtide scan`; for another language, train a model with `wordtide loans train` and give "
        "--model. If it is Uyghur, give --force."
    )


def _signs(words: Sequence[str], readings: Sequence[Reading], telltale: re.Pattern[str]) -> NDArray[np.bool_]:
    """For each word: is it long and familiar, is it long, has it foreign letters, and one."""
    rows = []
    for word, reading in zip(words, readings, strict=True):
        long, foreign = len(word) >= SHORTEST, reading.origin.kind == FOREIGN
        rows.append(
            (long and not foreign and (reading.familiar or bool(telltale.search(word))), long, foreign, True)
        )
    return np.array(rows, dtype=bool).reshape(-1, 4)


def is_uyghur_list(words: Sequence[str], readings: Sequence[Reading]) -> bool:
    single = [number for number, word in enumerate(words) if " " not in word]
    signs = _signs([words[n] for n in single], [readings[n] for n in single], _LIST_LETTERS)
    familiar, judged, foreign, total = signs.sum(axis=0)
    return _is_uyghur(familiar, judged, foreign, total, IN_LIST)


def screen(marks: Marks, document_of: NDArray[Any], count: int) -> tuple[Marks, list[bool]]:
    """Whether each document is Uyghur. Unfamiliar words outside its main script (WTO) become foreign."""
    scripts = np.array([_SCRIPTS.index(script_of(word)) for word in marks.words], dtype=int)[marks.ids]
    by_script = np.bincount(document_of * len(_SCRIPTS) + scripts, minlength=count * len(_SCRIPTS))
    in_main = scripts == by_script.reshape(count, -1).argmax(axis=1)[document_of]
    signs = _signs(marks.words, marks.readings, _TEXT_LETTERS)[marks.ids]
    sums = [np.bincount(document_of, sign & in_main, count).tolist() for sign in signs.T]
    strays = ~in_main & ~signs[:, 0]
    numbers, places = np.unique(marks.ids[strays], return_inverse=True)
    ids = marks.ids.copy()
    ids[strays] = len(marks.words) + places
    words = [marks.words[number] for number in numbers]
    foreign = [Reading(Origin(word, FOREIGN, evidence="another script")) for word in words]
    marks = marks._replace(ids=ids, readings=marks.readings + foreign, words=marks.words + words)
    return marks, [_is_uyghur(a, b, c, d, IN_TEXT) for a, b, c, d in zip(*sums, strict=True)]
