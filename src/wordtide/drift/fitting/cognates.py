"""Likely loanwords and cognates by their spelling, for a dictionary that does not name them."""

import unicodedata
from collections.abc import Mapping, Sequence
from itertools import compress, groupby
from math import log

from rapidfuzz import process
from rapidfuzz.distance import Indel

from wordtide.drift.loanwords import Pair
from wordtide.languages.japanese.script import is_katakana
from wordtide.progress import track
from wordtide.sounds.katakana import SOUNDS_ALIKE, SoundIndex, similarities

_SPELT_ALIKE = 0.8  # librería and library just pass
_SAME_LETTERS = str.maketrans("ykz", "ics")
_SHORTEST = 4  # shorter words look alike by chance
_FREQUENCY_WEIGHT = 0.04  # so that familia finds "family" before "familial"


def _bare(word: str) -> str:
    """Without accents, double letters, or the choices in which languages most often differ."""
    letters = (each for each in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(each))
    plain = "".join(letters).replace("ph", "f").replace("th", "t").translate(_SAME_LETTERS)
    return "".join(letter for letter, _ in groupby(plain))


def look_alike(pairs: Sequence[Pair]) -> list[bool]:
    sounds = iter(similarities([pair for pair in pairs if is_katakana(pair[0])]))
    return [
        next(sounds) >= SOUNDS_ALIKE if is_katakana(pair[0]) else _is_spelt_alike(*pair) for pair in pairs
    ]


def _is_spelt_alike(word: str, other: str) -> bool:
    return len(word) >= _SHORTEST and Indel.normalized_similarity(_bare(word), _bare(other)) >= _SPELT_ALIKE


def lookalikes(
    words: Sequence[str], donor_words: Sequence[str], translations: Mapping[str, list[str]]
) -> dict[str, str]:
    """For each word, a translation that looks like it, or else the best look-alike among `donor_words`.

    Those come by falling frequency. Katakana is compared by sound.
    """
    candidates = [word for word in donor_words if word.isalpha()]
    spellings, sounds = list(map(_bare, candidates)), SoundIndex(candidates)

    def closest(word: str) -> str:
        if is_katakana(word):
            return sounds.lookalike(word)
        if len(word) < _SHORTEST or not word.isalpha():
            return ""
        found = process.extract(
            _bare(word), spellings, scorer=Indel.normalized_similarity, score_cutoff=_SPELT_ALIKE, limit=None
        )
        scored = ((score - _FREQUENCY_WEIGHT * log(rank + 100), candidates[rank]) for _, score, rank in found)
        return max(scored, default=(0, ""))[1]

    pairs = [(word, each) for word in words for each in translations.get(word, ())]
    translated = dict(reversed(list(compress(pairs, look_alike(pairs)))))  # each word's first
    sources = {word: translated.get(word) or closest(word) for word in track(words, "Comparing spellings")}
    return {word: source for word, source in sources.items() if source}
