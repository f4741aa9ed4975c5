"""A word's uses in groups, each with a name, its share of each period, and its most typical sentences."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wordtide.change.contexts import WINDOW
from wordtide.change.controls import Cells, Mask
from wordtide.change.evidence.frames import shifted_frames
from wordtide.change.evidence.quotes import citation, sentences
from wordtide.change.periods import Labels
from wordtide.change.vocabulary import Uses, Vocabulary
from wordtide.vectors.space import Indices, Matrix, row_products

_NAMING_WORDS = 4
_EXAMPLES = 6  # of a sense, over all periods; each period gets at least one
_SENTENCE_TOKENS = 6  # a shorter line is likely a heading


@dataclass(frozen=True)
class Senses:
    vocabulary: Vocabulary
    uses: Uses  # in the order of their cells
    vectors: Matrix
    labels: Indices

    @cached_property
    def cells(self) -> Cells:
        return Cells.of(self.uses, self.vocabulary.periods)

    @cached_property
    def frames(self) -> list[list[str]]:
        return shifted_frames(self.vocabulary, self.cells)

    @cached_property
    def periods(self) -> Labels:
        labels: Labels = self.vocabulary.periods.labels[self.uses["line"]]
        return labels

    @cached_property
    def names(self) -> list[str]:
        """The number of each, with the words that most blocks use near it and few near the others."""
        blocks = self.vocabulary.periods.blocks.numbers[self.uses["line"]].tolist()
        near = {
            (sense, block, word)
            for sense, block, use in zip(self.labels.tolist(), blocks, self.uses, strict=True)
            for word in self._content_near(use)
        }
        counts, totals = Counter((sense, word) for sense, _, word in near), Counter(each[2] for each in near)
        names = []
        for sense, share in enumerate(np.bincount(self.labels) / max(len(self.labels), 1)):
            expected = {
                word: share * total * (share < 1) for word, total in totals.items() if counts[sense, word] > 1
            }
            scores = {word: (counts[sense, word] - due) / (1 + due) ** 0.5 for word, due in expected.items()}
            words = [
                word
                for word in sorted(sorted(scores), key=scores.__getitem__, reverse=True)
                if scores[word] > 0
            ]
            names.append(f"{sense + 1} {', '.join(words[:_NAMING_WORDS])}".strip())
        return names

    def _content_near(self, use: np.void) -> Iterator[str]:
        left, right = self.vocabulary.near(use, WINDOW)
        others = {*left, *right}.difference(self.vocabulary.usual_forms(use))
        return filter(self.vocabulary.is_content, others)

    def shares(self, chosen: Mask) -> list[float]:
        """Of the chosen uses, with one block's many weighted down."""
        weights = self.cells.use_weights * chosen
        shares: list[float] = (np.bincount(self.labels, weights) / max(weights.sum(), 1e-9)).tolist()
        return shares

    def evidence(self, period: int) -> dict[str, Any]:
        """The cells of one period's row."""
        periods, here = self.vocabulary.periods, self.periods == period
        most = max(1, _EXAMPLES // len(periods.names))
        examples = [each for sense in range(len(self.names)) for each in self._examples(sense, here, most)]
        chosen = [at for _, at in examples]
        return {
            "senses": self.names,
            "shares": self.shares(here) if here.any() else [],
            "examples": [sentence for sentence, _ in examples],
            "example_senses": (self.labels[chosen] + 1).tolist(),
            "example_sources": [citation(periods, line) for line in self.uses["line"][chosen].tolist()],
            "frames": self.frames[period],
        }

    def _examples(self, sense: int, among: Mask, most: int) -> list[tuple[str, int]]:
        """Different sentences, each with its place in `uses`."""
        rows = self._typical(sense, among)[: 2 * most]
        found: dict[str, int] = {}
        for sentence, row in zip(sentences(self.vocabulary, self.uses[rows]), rows, strict=True):
            found.setdefault(sentence, row)
        return [*found.items()][:most]

    def _typical(self, sense: int, among: Mask) -> list[int]:
        """The nearest to the sense's mean first, headings last, and one for each block."""
        own = self.labels == sense
        rows = np.flatnonzero(own & among)
        nearness = row_products(self.vectors[rows], self.vectors[own].mean(axis=0))
        is_short = self.vocabulary.periods.line_sizes[self.uses["line"][rows]] < _SENTENCE_TOKENS
        rows = rows[np.lexsort((-nearness, is_short))]
        blocks = self.vocabulary.periods.blocks.numbers[self.uses["line"][rows]]
        typical: list[int] = rows[np.sort(np.unique(blocks, return_index=True)[1])].tolist()
        return typical
