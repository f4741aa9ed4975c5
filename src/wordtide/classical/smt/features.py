"""The features of the log-linear model, and their values for a unit: a source word and its target words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Doubles, Ints, Quantiser, Ragged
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
def _target_traits(word: ModernWord) -> tuple[int, ...]:
    """In the order in which `unit_features` unpacks them."""
    lemma, pos, is_content = word.lemma, word.pos, not word.is_grammar
    return (
        hash(word.base), hash(lemma), is_content,
        is_content and pos[0] in "名代副形",
        pos == "接頭辞", pos == "接尾辞", lemma == "、", lemma == "た", lemma == "成る",
        is_negative(word),
        lemma in ("ます", "です"),
        lemma in RESPECTFUL_VERBS or word.surface == "おいで",
    )  # fmt: skip


@lru_cache(1 << 14)
def _source_traits(word: Word) -> tuple[int, ...]:
    honorific = honorific_kind(word)
    return (
        hash(modernised(word)[0]), hash(word.lemma), is_content(word),
        word.pos == "助動詞", word.surface == "、", is_past(word), is_negative(word),
        honorific.startswith("丁寧"), honorific == "尊敬", bool(honorific),
    )  # fmt: skip


def unit_features(
    sources: Sequence[Word], owners: Ints, targets: Sequence[ModernWord], written: Ragged
) -> Doubles:
    """[units, UNIT_FEATURES], for units that are `sources[owners]` and rows of indices into `targets`.

    Features that need counts are 0.
    """
    features, sizes = np.zeros((len(owners), len(UNIT_FEATURES))), np.diff(written.bounds)
    if not len(owners):
        return features
    old = np.array(list(map(_source_traits, sources)))[owners].T
    own_base, own_lemma, content, auxiliary, comma, past, negative, polite, respectful, honorific = old
    bases, lemmas, *traits = np.array(list(map(_target_traits, targets)))[written.values].T
    unit = np.repeat(np.arange(len(owners)), sizes)
    is_copy = traits[0] * ((bases == own_base[unit]) | (lemmas == own_lemma[unit]))
    copies, contents, nominals, prefixes, suffixes, commas, pasts, naru, negatives, polites, respectfuls = (
        np.bincount(unit, trait, len(owners)) for trait in (is_copy, *traits)
    )
    # お…になる is spread over two units, and counts in the one that has the なる.
    o_ni_naru = naru * (respectful + auxiliary + prefixes)
    values = {
        "words": sizes,
        "dropped": content * (contents + suffixes + honorific == 0),
        "added": np.maximum(nominals - content, 0),
        "copied": content * (copies > 0),
        "commas": commas - comma,
        "negations": negatives - negative,
        "honorifics": (respectfuls + o_ni_naru > 0) - respectful,
        "pasts": pasts - past,
        "polites": (polites > 0) - polite,
    }
    for name, column in values.items():
        features[:, COLUMN[name]] = column
    return features


def weight_vector(weights: Mapping[str, float]) -> NDArray[np.float32]:
    return np.array([weights.get(name, 0) for name in FEATURES], np.float32)
