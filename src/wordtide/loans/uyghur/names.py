"""Names that only their neighbours give away: most words from Chinese in a text are people and places."""

from collections.abc import Iterator

import numpy as np

from wordtide.languages.uyghur import bare, spell
from wordtide.languages.uyghur.names import CHINESE_SURNAMES, PLACE_WORDS, is_chinese_syllables
from wordtide.loans.marks import Marks
from wordtide.loans.origins import BY_MODEL, DERIVATIVE, NAME, OWN_LIST, Reading
from wordtide.loans.uyghur.reader import spelled

_LONGEST_SURNAME = 6


def _may_be_chinese(reading: Reading) -> bool:
    origin = reading.origin
    if origin.kind == DERIVATIVE or origin.evidence == OWN_LIST:
        return False
    return origin.language == "chinese" or (not reading.familiar and is_chinese_syllables(origin.romanised))


def _is_surname(word: str) -> bool:
    return len(word) <= _LONGEST_SURNAME and bare(spell(word)) in CHINESE_SURNAMES


def _is_place_word(reading: Reading) -> bool:
    """With the possessive that it has after a name: Béyjing shehiri."""
    return reading.origin.romanised in PLACE_WORDS and reading.suffixes[:1] in ("i", "s")


def _places_of_names(text: str, marks: Marks) -> Iterator[int]:
    """A surname and the Chinese word after it; and a Chinese word before "city", "county" and the like."""
    chinese = np.fromiter(map(_may_be_chinese, marks.readings), bool)[marks.ids]
    for at in np.flatnonzero(chinese).tolist():
        if at and _is_surname(marks.words[marks.ids[at - 1]]) and _starts_a_pair(text, marks, at - 1):
            yield from (at - 1, at)
        elif at + 1 < len(chinese) and _is_place_word(marks.readings[marks.ids[at + 1]]):
            reading = marks.readings[marks.ids[at]]
            if (
                reading.origin.evidence == BY_MODEL
                and not reading.suffixes
                and _starts_a_pair(text, marks, at)
            ):
                yield at


def _starts_a_pair(text: str, marks: Marks, at: int) -> bool:
    """One space parts it from the next word, and no number makes it a measure: 5 jing, 10 yüen."""
    before = text[max(marks.starts[at] - 3, 0) : marks.starts[at]]
    return text[marks.ends[at] : marks.starts[at + 1]] == " " and not any(map(str.isdigit, before))


def _as_name(word: str, reading: Reading) -> Reading:
    origin, suffixes, _ = reading
    if _is_surname(word):  # whole, even if it could be a stem and a suffix
        origin, suffixes = spelled(origin, spell(word)), ""
    name = origin._replace(kind=NAME, language="chinese", probability=0.9, sources=(), evidence="context")
    return Reading(name, suffixes)


def mark_chinese_names(text: str, marks: Marks) -> Marks:
    is_name = np.zeros(len(marks.ids), bool)
    for at in _places_of_names(text, marks):
        origin = marks.readings[marks.ids[at]].origin
        is_name[at] = origin.evidence != OWN_LIST and origin.kind != NAME
    return marks.reread(is_name, _as_name)
