"""A word is not yet an entry: boosted trees that rank the likely words as an editor would.

They draw on UniDic and on other word lists, so `eval`, which cannot hide words from those, leaves them out.
As with the networks, each word is scored by trees that were fitted on the other folds.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from wordtide.arrays import Array
from wordtide.lexicon import unidic
from wordtide.neologisms.candidates.extraction import Candidates
from wordtide.neologisms.scoring import currency
from wordtide.neologisms.scoring.currency import Figures, part_keys
from wordtide.neologisms.scoring.trees import Trees

# What is predicted: that editors add it within years; that it is worth an entry; that it is a name or title.
QUESTIONS = ADDED, ENTRY, NAME = range(3)
PLAUSIBLE = 0.1  # a string with less chance of being a word is not considered
# What a verdict on the very word adds to those log odds.
VERDICTS = {
    "entry": (0, 1.5, -2), "term": (0, 0.5, -2), "compound": (0, -2, -2),
    "name": (0, -2, 4), "fragment": (0, -4, 0),
}  # fmt: skip
_CLASSES, _ORIGINS = ("名詞-普通名詞", "接", "動詞", "形状詞"), ("和", "漢", "外")
_TINY = 1e-6


@dataclass(frozen=True)
class Acceptance:
    words: Figures
    parts: Figures
    trees: Trees
    verdicts: Figures | None  # the model-labelled training words, each with its place in VERDICTS, from 1

    def log_odds(self, found: Candidates, usage: Array, classes: Array, folds: Array) -> Array:
        """(candidates, questions). `usage` and `classes` are the networks' features and probabilities."""
        log_odds = self.trees.log_odds(features_of(found, usage, classes, self.words, self.parts), folds)
        if self.verdicts:
            log_odds += np.array([(0, 0, 0), *VERDICTS.values()])[self.verdicts.look_up(found.words)[:, 0]]
        return log_odds

    def arrays(self) -> dict[str, Array]:
        tables = {"words": self.words, "parts": self.parts, "verdicts": self.verdicts}
        return {name: table.packed() for name, table in tables.items() if table} | self.trees._asdict()

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        words, parts = Figures.unpack(arrays["words"]), Figures.unpack(arrays["parts"])
        verdicts = Figures.unpack(arrays["verdicts"]) if "verdicts" in arrays else None
        return cls(words, parts, Trees(*(arrays[name] for name in Trees._fields)), verdicts)


def features_of(found: Candidates, usage: Array, classes: Array, words: Figures, parts: Figures) -> Array:
    figures = words.look_up(found.words)
    is_counted = figures[:, currency.FILES] > 0
    is_recorded = is_counted & np.array([word in found.morphology.words for word in found.words], np.bool_)
    neither, old, name, added = classes.T + _TINY
    blocks = [
        usage,
        np.log(np.column_stack([(old + added) / (neither + name), added / old, added / neither, name])),
        figures[:, : currency.LISTED],
        figures[:, [currency.LISTED]] >> np.arange(currency.DICTIONARIES) & 1,
        *(
            _productivity(parts.look_up(keys), is_counted, is_recorded)
            for keys in part_keys(found.words, found.splits)
        ),
        [(bool(affix), is_plain) for affix, is_plain in found.affixations],
        _tagged(found.words),
    ]
    return np.hstack(blocks, dtype=np.float32)


def _productivity(figures: Array, is_counted: Array, is_recorded: Array) -> Array:
    """How many other strings a part builds, and what share of them dictionaries record."""
    forms = np.maximum(figures[:, currency.FORMS].astype(np.float32) - is_counted, 0)
    recorded = np.maximum(figures[:, currency.RECORDED_FORMS].astype(np.float32) - is_recorded, 0)
    return np.column_stack([forms, (recorded + 0.3) / (forms + 2)])


def _tagged(words: list[str]) -> Array:
    """How UniDic cuts each word, and what it takes the first and the last piece for."""
    rows = []
    ends: list[tuple[str, str]] = []
    for word in words:
        nodes = unidic.nodes(word) or [["", "", "", "", "", "0"]]
        first, last = nodes[0], nodes[-1]
        is_listed = len(nodes) == 1 and first[unidic.LEMMA] != ""
        proper = sum(node[unidic.POS] == "名詞-固有名詞" for node in nodes) / len(nodes)
        rows.append((is_listed, proper, len(nodes), int(first[unidic.COST]), int(last[unidic.COST])))
        ends += (first[unidic.POS], first[unidic.ORIGIN]), (last[unidic.POS], last[unidic.ORIGIN])
    described = {
        (pos, origin): [not origin, *map(pos.startswith, _CLASSES), *map(origin.__eq__, _ORIGINS)]
        for pos, origin in set(ends)
    }
    numbers = {end: number for number, end in enumerate(described)}
    flags = np.array([*described.values()])[[numbers[end] for end in ends]]
    return np.hstack([rows, flags.reshape(len(words), -1)], dtype=np.float32)
