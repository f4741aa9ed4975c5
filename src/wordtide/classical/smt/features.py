"""The features of the log-linear model, and their values for a unit: a source word and its target words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Quantiser
from wordtide.classical.modern import ModernWord, is_negative, modernised
from wordtide.classical.smt.sentence import is_content
from wordtide.languages.classical_japanese.grammar import honorific_kind
from wordtide.languages.classical_japanese.words import Word

# Each feature with the weight that tuning starts from. Those of a unit add up over a phrase.
UNIT_FEATURES = {
    "words": 0.9, "lexical": 0.05, "inverse_lexical": 0.1, "dropped": -0.8, "added": -0.3, "copied": 0.2,
    "stray": -1.0, "commas": 0.0, "negations": 0.0, "honorifics": 0.0, "pasts": 0.0, "polites": 0.0,
}  # fmt: skip
PHRASE_FEATURES = {
    "phrases": -0.1, "direct": 0.2, "inverse": 0.15, "once": -0.2, "twice": -0.1, "own_style": 0.2,
    "main_style": 0.2, "built": -0.5, "built_rendering": 0.3, "built_frame": 0.2, "respelt": -0.5,
    "glossary": -0.9,
    "negation_lost": -1.5, "negation_added": -1.0, "honorific_lost": -0.3, "honorific_added": -0.3,
    "past_lost": -0.3, "past_added": -0.2, "polite_lost": 0.0, "polite_added": 0.0,
}  # fmt: skip
# How far a translation departs from the parse. A style that has none of these weights is not parsed.
PARSE_FEATURES = {
    "wrong_negation": -1.5, "meaning_lost": -0.5, "meaning_added": -0.5, "other_sense": -0.1,
    "unlisted_sense": -0.1,
}  # fmt: skip
CONTEXT_FEATURES = PARSE_FEATURES | {
    "clash": -1.5, "kanji_lost": -0.2, "own_ngrams": 0.15, "general_ngrams": 0.05, "network": 0.4,
    "network_advance": 0.45,
}  # fmt: skip
FEATURES = UNIT_FEATURES | PHRASE_FEATURES | CONTEXT_FEATURES
COLUMN = {name: column for column, name in enumerate(FEATURES)}
STATIC = len(FEATURES) - len(CONTEXT_FEATURES)
# Target minus source. Over a whole phrase these become the `_lost` and `_added` features.
BALANCES = {"negations": "negation", "honorifics": "honorific", "pasts": "past", "polites": "polite"}
# BLEU barely notices a lost negation, and a reader does. Tuning never raises a weight that starts this low.
GUARD = -1.0
_NO_FEATURES = dict.fromkeys(UNIT_FEATURES, 0.0)

RESPECTFUL_VERBS = {
    "為さる",
    "いらっしゃる",
    "遊ばす",
    "仰る",
    "下さる",
    "思し召す",
    "召す",
    "仰せる",
    "御覧",
}
_OLD_PAST = {"き", "けり", "けむ", "つ", "ぬ", "たり", "り", "た"}

QUARTERS = Quantiser(4)  # how features are stored


def is_past(word: Word) -> bool:
    return word.pos == "助動詞" and word.lemma in _OLD_PAST


@lru_cache(1 << 15)
def _traits(word: ModernWord) -> list[str]:
    traits = {
        "content": not word.is_grammar,
        "nominal": not word.is_grammar and word.pos[0] in "名代副形",  # a content word other than a verb
        "negative": is_negative(word),
        "polite": word.lemma in ("ます", "です"),
        "respectful": word.lemma in RESPECTFUL_VERBS or word.surface == "おいで",
    }
    return [word.lemma, word.pos, *(name for name, holds in traits.items() if holds)]


@lru_cache(1 << 14)
def _source_traits(word: Word) -> tuple[bool, str, str, bool, bool]:
    return is_content(word), honorific_kind(word), modernised(word)[0], is_negative(word), is_past(word)


def unit_features(source: Word, written: Sequence[ModernWord]) -> list[float]:
    """A unit's features in the order of UNIT_FEATURES. Those that need counts are 0."""
    count = [trait for word in written for trait in _traits(word)].count
    content, honorific, same, negative, past = _source_traits(source)
    respectful = honorific == "尊敬"
    # お…になる is spread over two units, and counts in the one that has the なる.
    o_ni_naru = count("成る") and (respectful or source.pos == "助動詞" or count("接頭辞"))
    values = _NO_FEATURES | {
        "words": len(written),
        "dropped": content and not (count("content") or count("接尾辞") or honorific),
        "added": max(count("nominal") - content, 0),
        "copied": content
        and any(
            (same == word.base or source.lemma == word.lemma) and not word.is_grammar for word in written
        ),
        "commas": count("、") - (source.surface == "、"),
        "negations": count("negative") - negative,
        "honorifics": bool(count("respectful") or o_ni_naru) - respectful,
        "pasts": count("た") - past,
        "polites": bool(count("polite")) - honorific.startswith("丁寧"),
    }
    return list(values.values())


def weight_vector(weights: Mapping[str, float]) -> NDArray[np.float32]:
    return np.array([weights.get(name, 0) for name in FEATURES], np.float32)
