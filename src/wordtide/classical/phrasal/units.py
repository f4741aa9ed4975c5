"""Units: a source word with the target words written for it, and the features that weigh one."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.classical.modern import ModernWord, is_negative, modernised
from wordtide.classical.phrasal.bitext import is_content
from wordtide.languages.classical_japanese.grammar import honorific_kind
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

# Each feature with the weight that tuning starts from. Those of a unit add up over a phrase.
UNIT_FEATURES = {
    "words": 0.9, "lexical": 0.05, "inverse_lexical": 0.1, "dropped": -0.8, "added": -0.3, "copied": 0.2,
    "stray": -1.0, "commas": 0.0, "negations": 0.0, "honorifics": 0.0, "pasts": 0.0, "polites": 0.0,
}  # fmt: skip
PHRASE_FEATURES = {
    "phrases": -0.1, "direct": 0.2, "inverse": 0.15, "once": -0.2, "twice": -0.1, "own_style": 0.2,
    "main_style": 0.2, "built": -0.5, "built_rendering": 0.3, "built_frame": 0.2, "respelt": -0.5,
    "negation_lost": -1.5, "negation_added": -1.0, "honorific_lost": -0.3, "honorific_added": -0.3,
    "past_lost": -0.3, "past_added": -0.2, "polite_lost": 0.0, "polite_added": 0.0,
}  # fmt: skip
CONTEXT_FEATURES = {
    "clash": -1.5,
    "kanji_lost": -0.2,
    "own_ngrams": 0.15,
    "general_ngrams": 0.05,
    "network": 0.4,
    "network_advance": 0.45,
}
FEATURES = UNIT_FEATURES | PHRASE_FEATURES | CONTEXT_FEATURES
COLUMN = {name: column for column, name in enumerate(FEATURES)}
STATIC = len(FEATURES) - len(CONTEXT_FEATURES)
# Target minus source. Over a whole phrase these become the `_lost` and `_added` features.
BALANCES = {"negations": "negation", "honorifics": "honorific", "pasts": "past", "polites": "polite"}

_NEW_RESPECT = {"為さる", "いらっしゃる", "遊ばす", "仰る", "下さる", "思し召す", "召す", "仰せる", "御覧"}
_OLD_PAST = {"き", "けり", "けむ", "つ", "ぬ", "たり", "り", "た"}

_LEVELS = 4  # features are stored as bytes, in quarters


def is_past(word: Word) -> bool:
    return word.pos == "助動詞" and word.lemma in _OLD_PAST


def describe(source: Word, written: Sequence[ModernWord]) -> list[float]:
    """A unit's features, but for those that need counts."""
    content = [word for word in written if not word.is_grammar]
    same, respectful = modernised(source)[0], honorific_kind(source) == "尊敬"
    # お…になる is spread over two units, and counts in the one that has the なる.
    may_be_naru = respectful or source.pos == "助動詞" or any(word.pos == "接頭辞" for word in written)
    honorific = any(
        word.lemma in _NEW_RESPECT or word.surface == "おいで" or (word.lemma == "成る" and may_be_naru)
        for word in written
    )
    values = {
        "words": len(written),
        "dropped": is_content(source) and not content and not respectful,
        "added": max(sum(word.pos[0] in "名代副形" for word in content) - is_content(source), 0),
        "copied": is_content(source)
        and any(same == word.base or source.lemma == word.lemma for word in content),
        "commas": sum(word.surface == "、" for word in written) - (source.surface == "、"),
        "negations": sum(map(is_negative, written)) - is_negative(source),
        "honorifics": honorific - respectful,
        "pasts": sum(word.lemma == "た" for word in written) - is_past(source),
        "polites": any(word.lemma in ("ます", "です") for word in written)
        - honorific_kind(source).startswith("丁寧"),
    }
    return [float(values.get(name, 0)) for name in UNIT_FEATURES]


def looks_unrelated(source: Word, written: Sequence[ModernWord]) -> bool:
    """A word in kanji became one that shares none. Seen only once, that is mostly a wrong link."""
    kanji = set(filter(has_kanji, source.surface))
    return (
        bool(kanji)
        and is_content(source)
        and not any(
            word.lemma == source.lemma or kanji.intersection(word.surface + word.lemma) for word in written
        )
    )


def to_levels(values: NDArray[Any]) -> NDArray[np.int8]:
    return np.asarray(np.clip(np.rint(values * _LEVELS), -127, 127), np.int8)


def from_levels(levels: NDArray[np.int8]) -> NDArray[np.float32]:
    return np.asarray(levels / np.float32(_LEVELS), np.float32)


def weight_vector(weights: Mapping[str, float]) -> NDArray[np.float32]:
    return np.array([weights[name] for name in FEATURES], np.float32)


class Ragged(NamedTuple):
    """Rows of any length, end to end."""

    values: NDArray[Any]
    bounds: NDArray[np.int64]

    @classmethod
    def of_lengths(cls, values: NDArray[Any], lengths: Any) -> "Ragged":
        return cls(values, np.append(0, np.cumsum(lengths, dtype=np.int64)))

    def row(self, index: int) -> NDArray[Any]:
        return self.values[self.bounds[index] : self.bounds[index + 1]]

    def take(self, rows: NDArray[Any]) -> "Ragged":
        lengths = self.bounds[rows + 1] - self.bounds[rows]
        return Ragged.of_lengths(self.values[ranges(self.bounds[rows], lengths)], lengths)


def ranges(starts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.int64]:
    """Many `arange(start, start + length)` end to end."""
    return np.asarray(np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum()))


def ranks_within(groups: NDArray[Any], scores: NDArray[Any]) -> NDArray[np.int64]:
    """0 for the highest score of each group, 1 for the next, and so on."""
    order = np.lexsort([-scores, groups])
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks
