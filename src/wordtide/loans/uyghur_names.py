"""Names that only their neighbours give away: most words from Chinese in a text are people and places."""

import numpy as np

from wordtide.languages.uyghur import arabic, bare, ipa, latin, spell
from wordtide.languages.uyghur.names import CHINESE_SURNAMES, PLACE_WORDS, is_chinese_syllables
from wordtide.loans.examples import OWN_LIST
from wordtide.loans.marks import DERIVATIVE, NAME, Marks, Origin, Reading

_LONGEST_SURNAME = 6


def spelled(origin: Origin, stem: str, verb: bool = False) -> Origin:
    """With the stem in Arabic script, romanised and in IPA. A verb's ends in a dash."""
    return origin._replace(stem=arabic(stem) + "-" * verb, romanised=latin(stem) + "-" * verb, ipa=ipa(stem))


def _may_be_chinese(reading: Reading) -> bool:
    origin = reading.origin
    if origin.kind == DERIVATIVE or origin.evidence == OWN_LIST:
        return False
    return origin.language == "chinese" or (not reading.familiar and is_chinese_syllables(origin.romanised))


def mark_chinese_names(text: str, marks: Marks) -> Marks:
    """A surname and the Chinese word after it; and a Chinese word before "city", "county" and the like."""
    surname, chinese, guessed, place = (
        np.array(signs, dtype=bool)[marks.ids]
        for signs in (
            [len(word) <= _LONGEST_SURNAME and bare(spell(word)) in CHINESE_SURNAMES for word in marks.words],
            [_may_be_chinese(each) for each in marks.readings],
            [each.origin.evidence == "model" and not each.suffixes for each in marks.readings],
            [
                each.origin.romanised in PLACE_WORDS and each.suffixes[:1] in ("i", "s")
                for each in marks.readings
            ],
        )
    )
    person = surname[:-1] & chinese[1:]
    readings, words, ids = list(marks.readings), list(marks.words), marks.ids.copy()
    as_name: dict[int, int] = {}
    for first in np.flatnonzero(person | (chinese[:-1] & guessed[:-1] & place[1:])):
        before = text[max(marks.starts[first] - 3, 0) : marks.starts[first]]
        if text[marks.ends[first] : marks.starts[first + 1]] != " " or any(map(str.isdigit, before)):
            continue  # after a number it is a measure: 5 jing, 10 yüen
        for at in range(first, first + 1 + person[first]):
            number = int(marks.ids[at])
            origin, suffixes, _ = readings[number]
            if number not in as_name and origin.evidence != OWN_LIST and origin.kind != NAME:
                if surname[at]:  # whole, even if it could be a stem and a suffix
                    origin, suffixes = spelled(origin, spell(words[number])), ""
                name = origin._replace(
                    kind=NAME, language="chinese", probability=0.9, sources=(), evidence="context"
                )
                as_name[number] = len(readings)
                readings.append(Reading(name, suffixes))
                words.append(words[number])
            ids[at] = as_name.get(number, number)
    return Marks(marks.starts, marks.ends, ids, readings, words)
