"""Which kana after a candidate show that it is the stem of a recorded word."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wordtide.arrays import Array
from wordtide.languages.japanese.conjugation import GODAN
from wordtide.languages.japanese.script import HIRAGANA, KANJI
from wordtide.lexicon import Lexicon, traits
from wordtide.neologisms.counting import cues

_INFLECTS = traits.VERB | traits.I_ADJECTIVE
_COMPLETED = _INFLECTS | traits.ADVERB | traits.NA_ADJECTIVE
_ENDING = re.compile(f"(?!する)[{HIRAGANA}]{{1,3}}")
_INFLECTED = re.compile(f"^([{KANJI}])([{HIRAGANA}]+)$", re.MULTILINE)


def inflecting_uses(words: Sequence[str], counters: Array, lexicon: Lexicon) -> Array:
    """How often the next kana could inflect the word's last kanji, as in 今見|て."""
    numbers, masks = _okurigana(lexicon)
    mask = masks[[numbers.get(word[-1], -1) for word in words]]
    uses: Array = (counters[:, cues.RIGHT : cues.LEFT_PAIR] * mask).sum(axis=1)
    return uses


def completing_kana(word: str, lexicon: Lexicon) -> set[str]:
    """The kana with which the word would go on into a recorded verb, adjective or adverb."""
    following: set[str] = set()
    for longer in lexicon.words.iterkeys(word):
        ending = longer[len(word) :]
        if _ENDING.fullmatch(ending) and (found := lexicon.traits(longer)) & _COMPLETED:
            following.update(_first_kana(ending, found))
    return following


def _first_kana(ending: str, found: int) -> str:
    """How this ending of a word with these traits may begin, in any of the word's forms."""
    if len(ending) > 1 or not found & _INFLECTS:
        return ending[0]
    if found & traits.GODAN:
        return "".join(GODAN.get(ending, ending)) + ("っ" if ending == "く" else "")  # 行っ, 引っ
    return "るてたらまれ" if found & traits.ICHIDAN else "いくかさけすそ"


@lru_cache(maxsize=1)
def _okurigana(lexicon: Lexicon) -> tuple[dict[str, int], Array]:
    """A number for each kanji that inflects, and by number a mask of the cues that show it."""
    following: dict[str, set[str]] = {}
    for class_ in (traits.GODAN, traits.ICHIDAN, traits.I_ADJECTIVE):
        common = lexicon.with_traits(traits.HEADWORD | traits.COMMON | class_)
        for kanji, kana in _INFLECTED.findall("\n".join(common)):
            following.setdefault(kanji, set()).update(_first_kana(kana, lexicon.traits(kanji + kana)))
    masks = np.zeros((len(following) + 1, cues.COUNTERS), np.bool_)  # the last row is for all other kanji
    for mask, kana in zip(masks, following.values(), strict=False):
        # Particles follow nouns too, so they prove nothing.
        mask[list(cues.right_columns(kana - set("がにのなとでは")))] = True
    return {kanji: number for number, kanji in enumerate(following)}, masks[:, cues.RIGHT : cues.LEFT_PAIR]
