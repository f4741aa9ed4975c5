"""Stray translations of a word: those that a wrong alignment or one translator's whim left in the counts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordtide.arrays import Doubles, bounds_of
from wordtide.classical.modern import ModernWord, modernised
from wordtide.classical.smt import keys
from wordtide.classical.smt.alignment.bitext import Bitext
from wordtide.classical.smt.features import RESPECTFUL_VERBS
from wordtide.classical.smt.keys import numbered
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

_CARRIERS = RESPECTFUL_VERBS | {
    "為る",
    "居る",
    "有る",
    "無い",
    "成る",
    "仕舞う",
    "事",
    "物",
    "様",
    "御座る",
    "出来る",
}
_WELL_KNOWN = 5  # times that a lexeme was seen


def _new_words(source: Word, written: Sequence[ModernWord]) -> tuple[str, ...]:
    """The content words written for a source word, other than itself and any that only carry its grammar."""
    own = modernised(source)[0]
    content = [word for word in written if not word.is_grammar]
    first = source.surface[0] * has_kanji(source.surface)  # 詠む is new for 読む, though UniDic has one lemma
    new = [
        word
        for word in content
        if word.base != own and not (word.lemma == source.lemma and word.surface.startswith(first))
    ]
    weighty = [word for word in new if word.lemma not in _CARRIERS]
    is_replaced = len(new) == len(content) and not source.is_grammar
    return tuple(word.base for word in weighty or new * is_replaced)


class _Seen(NamedTuple):
    """How often a lexeme was translated with some new words."""

    times: float
    share: float  # of its weighted count
    kept_share: float  # of the same, with no new word
    total: float


def _strayness(source: Word, written: Sequence[ModernWord], seen: _Seen) -> float:
    """From 0 to 1, for a unit that has new words."""
    in_kanji = has_kanji(source.surface)
    is_finite_verb = source.pos == "動詞" and not source.form.startswith("連用")
    if is_finite_verb and seen.times <= 3 and not any(word.use for word in written):
        return 1.0
    if seen.times == 1:
        return 1.0 if in_kanji or seen.total >= _WELL_KNOWN else 0.25
    is_needless = in_kanji and seen.kept_share > max(seen.share, 0.2)  # 人々 is 女房たち only at court
    return 0.5 if is_needless or (seen.times <= 3 and seen.total >= _WELL_KNOWN * seen.times) else 0.0


def stray_words(bitext: Bitext, style_weights: Sequence[float]) -> Doubles:
    """For each source word of the bitext, from 0 to 1."""
    units, ids = numbered(zip(bitext.source_words(), bitext.written(), strict=True))
    weights = np.repeat(np.array(style_weights)[bitext.styles], np.diff(bounds_of(bitext.sources)))
    counts, masses = np.bincount(ids), np.bincount(ids, weights)
    new = [_new_words(*unit) for unit in units]
    _, lexemes = numbered(keys.lexeme(word, bitext.spellings) for word, _ in units)
    _, changes = numbered(zip(lexemes.tolist(), new, strict=True))
    whole = np.bincount(lexemes, masses)[lexemes]
    seen = np.column_stack([
        np.bincount(changes, counts)[changes],
        np.bincount(changes, masses)[changes] / whole,
        np.bincount(lexemes, masses * [not words for words in new])[lexemes] / whole,
        np.bincount(lexemes, counts)[lexemes],
    ])  # fmt: skip
    rows = zip(units, new, seen.tolist(), strict=True)
    return np.array([_strayness(*unit, _Seen(*row)) if words else 0.0 for unit, words, row in rows])[ids]
