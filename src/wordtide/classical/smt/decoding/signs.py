"""Signs that a source word is mistranslated, from the parse, the training counts and the search."""

import numpy as np

from wordtide.arrays import Floats
from wordtide.classical.modern import PILLOW
from wordtide.classical.smt.decoding.mbr import ORDER
from wordtide.classical.smt.features import COLUMN
from wordtide.classical.smt.phrases.renderings import Renderings
from wordtide.classical.smt.sentence import Annotation
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

SIGNS = ("rare_kana", "several_senses", "guessed", "surprise", "disagreement", "added")
_RARE = 4  # times seen, at which a word counts as half rare


def word_signs(renderings: Renderings, word: Word, note: Annotation) -> tuple[float, ...]:
    """The first three. A rare word in kana is often one that the analyser cut wrongly."""
    is_plain = note.gloss or word.is_grammar or word.pos == PILLOW or has_kanji(word.surface)
    rare_kana = 0 if is_plain else _RARE / (_RARE + renderings.times_seen(word))
    return rare_kana, bool(note.gloss and note.gloss.others), note.is_guessed


def arc_signs(features: Floats, shared: Floats) -> Floats:
    """The rest: the network's negative log probability, words that other paths lack, and added words."""
    network, words, added = (features[:, COLUMN[name]] for name in ("network", "words", "added"))
    return np.column_stack([-network, (words - shared / ORDER).clip(0), added])
