"""Which kana can follow a kanji as the ending of a common verb or adjective."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wordtide.languages.kana import HIRAGANA, KANJI
from wordtide.lexicon import Lexicon, traits
from wordtide.neologisms.counting import cues
from wordtide.neologisms.counting.hashing import Array

_GODAN_ROWS = {
    "う": "わいうえおっ", "く": "かきくけこいっ", "ぐ": "がぎぐげごい",
    "す": "さしすせそ", "つ": "たちつてとっ", "ぬ": "なにぬねのん",
    "ぶ": "ばびぶべぼん", "む": "まみむめもん", "る": "らりるれろっ",
}  # fmt: skip
_INFLECTED = re.compile(f"^([{KANJI}])([{HIRAGANA}]+)$", re.MULTILINE)


def inflecting_uses(words: Sequence[str], counters: Array, lexicon: Lexicon) -> Array:
    """How often the next kana could inflect the word's last kanji, as in 今見|て."""
    allowed = _okurigana(lexicon)
    numbers = {kanji: number for number, kanji in enumerate(allowed, 1)}
    masks = np.zeros((len(allowed) + 1, cues.LEFT_PAIR - cues.RIGHT), np.bool_)
    for kanji, columns in allowed.items():
        masks[numbers[kanji], columns] = True
    mask = masks[[numbers.get(word[-1], 0) for word in words]]
    uses: Array = (counters[:, cues.RIGHT : cues.LEFT_PAIR] * mask).sum(axis=1)
    return uses


@lru_cache(maxsize=1)
def _okurigana(lexicon: Lexicon) -> dict[str, list[int]]:
    following: dict[str, set[str]] = {}
    for kanji, kana in _INFLECTED.findall("\n".join(lexicon.headwords)):
        found = lexicon.traits(kanji + kana)
        if found & traits.COMMON and found & (traits.VERB | traits.I_ADJECTIVE):
            if len(kana) > 1:
                endings = kana[0]
            elif found & traits.GODAN:
                endings = _GODAN_ROWS.get(kana, kana)
            else:
                endings = "るてたらまれ" if found & traits.ICHIDAN else "いくかさけすそ"
            following.setdefault(kanji, set()).update(endings)
    # Particles follow nouns too, so they prove nothing.
    return {
        kanji: [at - cues.RIGHT for at in cues.right_columns(kana - set("がにのなとでは"))]
        for kanji, kana in following.items()
    }
