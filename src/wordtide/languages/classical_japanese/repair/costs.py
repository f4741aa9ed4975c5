"""The hidden Markov model: how likely a word is, and one state after another. Costs are in nats."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise
from math import log

from wordtide.languages.classical_japanese.conjugation import split_ending
from wordtide.languages.classical_japanese.connection import (
    AUXILIARIES,
    EDGE,
    FINAL,
    IMPERATIVE,
    State,
    auxiliary_name,
    connects,
    state_of,
)
from wordtide.languages.classical_japanese.grammar import KANJI_ONLY
from wordtide.languages.classical_japanese.spelling import has_kanji, modern_kana
from wordtide.languages.classical_japanese.words import Word

UNGRAMMATICAL = 14.0
UNLIKELY = 3.5  # a transition this much rarer than chance is looked at again
_COMMON_STATE = 20_000  # uses in the corpus
_SCRAP_COUNT = 8
_LIKELIER = 4  # times as frequent as the spelling
_STRAY_KANA = 2.0  # today's editions give a noun of one syllable its kanji
_KANA = re.compile("[ぁ-ゖ]")


@lru_cache(maxsize=1 << 16)
def count_keys(word: Word) -> tuple[str, str, str]:
    """What `Counts` counts of a word: its state, its spelling in that state, and its lemma."""
    state = state_of(word).key
    return state, f"{state}|{word.surface}", f"{word.pos[:2]}|{word.lemma}"


def homophone_key(word: Word) -> str:
    """What verbs share that kana cannot tell apart."""
    return f"{word.reading} {word.conjugation}"


def usual_homophone(counts: Mapping[str, int], lemmas: Mapping[str, str], word: Word) -> Word:
    """A kana spelling that the corpus hardly has got its lemma by chance: きけ is seldom 利く."""
    lemma = lemmas.get(homophone_key(word))
    if not lemma or word.pos != "動詞" or has_kanji(word.surface) or len(word.surface) < 2:
        return word
    usual = word._replace(lemma=lemma)
    _, spelling, own = (counts.get(key, 0) for key in count_keys(word))
    return usual if counts[count_keys(usual)[2]] > max(own, _LIKELIER * spelling) else word


def count_words(sentences: Iterable[Sequence[Word]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for words in sentences:
        counts.update(key for word in words for key in count_keys(word))
        for before, state in pairwise([EDGE, *map(state_of, words)]):
            counts.update([f">{state.opening}", f"{before.key}>{state.opening}"])
    return counts


def is_known(word: Word) -> bool:
    """Whether it is a classical word of the word list, in a form that it has."""
    if word.pos == "助動詞":
        return auxiliary_name(word) in AUXILIARIES and word.form != "意志推量形"
    if word.pos == "接続詞" and word.surface.startswith("いへ"):  # whole for the translator; a verb at school
        return False
    if (
        word.lemma.startswith("給")
        and "下二段" in word.conjugation
        and word.form.startswith((FINAL, IMPERATIVE))
    ):
        return False  # the humble 給ふ has neither
    if (word.surface, word.lemma) == ("ん", "は"):  # a contraction of the comic stage; elsewhere it is む
        return False
    if word.surface == f"{word.reading}あ":  # drawled, as in まだあ
        return False
    if not word.form:
        return bool(word.reading) or word.is_symbol or not _KANA.search(word.surface)
    is_stemless = word.lemma in KANJI_ONLY and has_kanji(word.surface[0])
    if is_stemless or has_kanji(word.surface[-1]) or word.form.endswith(("ク語法", "撥音便", "促音便")):
        return bool(word.reading) and word.conjugation.startswith("文語")
    parts = split_ending(word.surface, word.conjugation, word.form)
    # A stem as long as the whole word is a slip of the dictionary: あるら for あら.
    return parts is not None and len(parts.stem) < len(word.reading)


def _lacks_ending(word: Word) -> bool:
    """当 for 当たり, as old editions print it."""
    is_whole = "一段" in word.conjugation or word.lemma in KANJI_ONLY or word.lemma.endswith("来る")
    return bool(word.form) and has_kanji(word.surface[-1]) and not is_whole


def _spelling_share(word: Word) -> float:
    """How likely a lemma is to be spelt so, if the corpus never has that."""
    if word.pos == "助動詞":
        known = AUXILIARIES.get(auxiliary_name(word))
        return 0.5 if known and word.surface in known.forms else 0.03
    if has_kanji(word.surface):
        is_usual = word.surface[0] == word.lemma[0] or not word.form
        return (1 if is_usual else 0.3) * (0.01 if _lacks_ending(word) else 1)
    if word.surface[0] != word.reading[:1] != modern_kana(word.surface)[0]:  # a slip, or half of a compound
        return 0.03
    if len(word.surface) < 3:
        return 0.3 if word.pos == "動詞" and len(word.surface) == 2 else 0.1
    is_kanji_noun = word.pos.startswith("名詞") and len(word.lemma) > 1 and not _KANA.search(word.lemma)
    return 0.1 if is_kanji_noun and len(word.surface) < 5 else 1


class _Row(dict[State, float]):
    """The cost of each state after one state, worked out when first needed."""

    def __init__(self, cost: Callable[[State], float]) -> None:
        self._cost = cost

    def __missing__(self, state: State) -> float:
        self[state] = cost = self._cost(state)
        return cost


class Costs:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts, self._total = counts, counts["total"]
        self.transitions = cache(lambda before: _Row(partial(self._transition_cost, before)))
        self.emission = lru_cache(maxsize=1 << 16)(self._emission)
        self.is_doubtful = lru_cache(maxsize=1 << 16)(self._doubtful)

    def is_attested(self, word: Word) -> bool:
        return count_keys(word)[1] in self._counts

    def is_sound(self, word: Word) -> bool:
        """Known, and either seen in the corpus or spelt so that it cannot be a stray piece."""
        return not self.is_doubtful(word) or (is_known(word) and self.is_attested(word))

    def _doubtful(self, word: Word) -> bool:
        """Unknown, or so rare and so short that it may be a piece of another word."""
        is_short_kana = len(word.surface) < 4 and _KANA.match(word.surface) is not None
        is_scrap = (is_short_kana and not word.pos.startswith("助")) or _lacks_ending(word)
        return not is_known(word) or (is_scrap and self._counts.get(count_keys(word)[1], 0) < _SCRAP_COUNT)

    def _transition_cost(self, before: State, state: State) -> float:
        first, second, count = before.key, state.opening, self._counts.get
        prior = (count(f">{second}", 0) + 20) / self._total
        chance = (count(f"{first}>{second}", 0) + 30 * prior) / (count(first, 0) + 30)
        if connects(before, state):  # a rare word is not made doubtful by its rarity alone
            return -log(max(chance, 0.02 * prior) / prior)
        return UNGRAMMATICAL

    def _emission(self, word: Word) -> float:
        """A spelling that the corpus lacks gets a share of its lemma's count, less in a rare form."""
        state, spelling, lemma = (self._counts.get(key, 0) for key in count_keys(word))
        if word.pos == "動詞":  # the form is rare or common whatever the class
            state = self._counts.get(State(word.pos, "四段", state_of(word).form).key, 0)
        unseen = _spelling_share(word) * (0.25 + 0.1 * lemma**0.75)
        rarity = min(1, (state + 100) / _COMMON_STATE) ** 0.7 if word.form else 1
        is_stray = word.pos == "名詞" and len(word.surface) == 1 and not has_kanji(word.surface)
        return log(self._total / (spelling + unseen * rarity)) + _STRAY_KANA * is_stray
