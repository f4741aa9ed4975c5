"""How a candidate is read, from the best source that there is."""

import re
from typing import NamedTuple

from wordtide.languages.japanese.script import HIRAGANA, hiragana
from wordtide.lexicon import Lexicon
from wordtide.lexicon.readings.guessing import reader_for

_GIVEN = re.compile(f"[」』]?\\(([{HIRAGANA}ー]+)\\)")
_OTHERS = 2


class Reading(NamedTuple):
    first: str
    basis: str  # kana, text, entry, full form or guess; "" with no reading
    others: list[str]


def reading_of(
    word: str, entry: str, full_form: str, sentences: list[str], quick: bool, lexicon: Lexicon
) -> Reading:
    """`entry` is a recorded spelling of the word, if it has one. A `quick` guess has no alternatives."""
    reader = reader_for(lexicon)
    guesses = reader.quick_guesses(word) if quick else reader.guesses(word)
    if max(word) <= "ー" and guesses == [hiragana(word)]:
        return Reading(guesses[0], "kana", [])
    if first := _given(word, sentences, guesses):
        basis = "text"
    elif first := lexicon.reading(word) or (entry and lexicon.reading(entry)):
        basis = "entry"
    elif first := full_form and reader.reading_within(word, full_form):
        basis = "full form"
    else:
        return Reading(guesses[0], "guess", guesses[1:]) if guesses else Reading("", "", [])
    return Reading(first, basis, [guess for guess in guesses if guess != first][:_OTHERS])


def _given(word: str, sentences: list[str], guesses: list[str]) -> str:
    """Hiragana in brackets after the word, unless it is an aside or the reading of the word's end alone."""
    for sentence in sentences:
        if "(" in sentence and (match := _GIVEN.match(sentence.partition(word)[2])):
            kana = match[1]
            is_like = any(_is_like(kana, guess) for guess in guesses)
            if len(word) <= len(kana) <= 4 * len(word) and (is_like or not guesses):
                return kana
    return ""


def _is_like(kana: str, guess: str) -> bool:
    if len(kana) < len(guess) - 1 and (guess.endswith(kana) or kana[0] != guess[0]):
        return False
    return kana[0] == guess[0] or kana[-2:] == guess[-2:]
