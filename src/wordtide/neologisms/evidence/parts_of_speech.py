"""A candidate's part of speech, in JMdict's codes: by what follows it, or else by how it is formed."""

import numpy as np

from wordtide.arrays import Array
from wordtide.lexicon import Lexicon, traits
from wordtide.neologisms.candidates.extraction import Candidates
from wordtide.neologisms.candidates.kinds import INFLECTIONS
from wordtide.neologisms.counting import cues

_BY_SUFFIX = {"的": "adj-na", "化": "n,vs", "視": "n,vs"}
_KEEPS_SURU = "再誤"  # 再起動する, 誤送信する


def parts_of_speech(found: Candidates) -> list[str]:
    counts = np.maximum(found.counts, 1)

    def before(*pairs: str) -> Array:
        uses: Array = found.counters[:, list(map(cues.right_pair_column, pairs))].sum(axis=1, dtype=np.int64)
        return uses

    takes_suru = before("する", "した", "しま", "され") >= 0.1 * counts
    takes_na = cues.followed_by(found.counters, "な") - before("など", "ない") >= 0.3 * counts
    shown = np.select([takes_suru, takes_na], ["n,vs", "adj-na"], "").tolist()
    return [
        INFLECTIONS.get(shape) or by_use or pos_by_form(word, shape, found.morphology)
        for word, shape, by_use in zip(found.words, found.shapes, shown, strict=True)
    ]


def pos_by_form(word: str, shape: str, lexicon: Lexicon) -> str:
    if word[0] in _KEEPS_SURU and lexicon.traits(word[1:]) & traits.SURU:
        return "n,vs"
    return INFLECTIONS.get(shape) or (_BY_SUFFIX.get(word[-1], "n") if len(word) > 2 else "n")
