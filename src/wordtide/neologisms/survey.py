"""Both passes over a corpus, and what they found about each candidate."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wordtide.lexicon import Lexicon
from wordtide.lexicon.loading import grammar_for
from wordtide.neologisms import cues
from wordtide.neologisms.contexts import POSITION_BITS
from wordtide.neologisms.hashing import Array
from wordtide.neologisms.kinds import (
    INFLECTING,
    LENGTHS,
    is_possible,
    kanji_runs,
    may_be_clipped,
    shape_of,
    split_point,
)
from wordtide.neologisms.okurigana import inflecting_uses
from wordtide.neologisms.tally import Tally
from wordtide.neologisms.text import Text

_BYTES_AT_THREE = 250e6
_QUOTED_SHARE = 0.1


@dataclass(frozen=True)
class Survey:
    words: list[str]
    shapes: list[str]
    counters: Array
    marks: Array
    text: Text
    tally: Tally
    frequent: list[str]  # every string that reached the minimum count, recorded or not
    lexicon: Lexicon  # says what is recorded
    grammar: Lexicon  # says how words and names are formed
    entries: dict[str, list[tuple[str, int]]]  # recorded spellings of a candidate, with their counts

    @property
    def counts(self) -> Array:
        return self.counters[:, cues.COUNT].astype(np.int64)

    @cached_property
    def splits(self) -> list[int]:
        return [
            split_point(word, shape, self.grammar)
            for word, shape in zip(self.words, self.shapes, strict=True)
        ]

    def distinct(self, *columns: int) -> Array:
        """How many different things were hashed into these bit sets (linear counting); at most the count."""
        bits = 64 * len(columns)
        unset = bits - np.bitwise_count(self.marks[:, columns]).sum(axis=1, dtype=np.int64)
        estimate = np.where(unset > 0, -bits * np.log(np.maximum(unset, 1) / bits), np.inf)
        capped: Array = np.minimum(estimate, self.counts)
        return capped

    @cached_property
    def contexts(self) -> Array:
        """Uses in different surroundings: a sentence counts once, however often it is reposted."""
        return self.distinct(cues.CONTEXTS, cues.MORE_CONTEXTS)

    @cached_property
    def okurigana_share(self) -> Array:
        share: Array = inflecting_uses(self.words, self.counters, self.grammar) / np.maximum(self.counts, 1)
        return share

    def minimum(self, column: int) -> Array:
        return (~self.marks[:, column]).astype(np.int64)

    def example_positions(self, rows: Array) -> tuple[Array, Array]:
        """Each example of these rows, best first within a row: its row, and its byte in the corpus."""
        examples = self.marks[rows, cues.EXAMPLES :]
        positions = examples[examples > 0].astype(np.int64) & ((1 << POSITION_BITS) - 1)
        return np.repeat(rows, np.count_nonzero(examples, axis=1)), positions

    def select(self, rows: Array) -> "Survey":
        chosen = rows.tolist()
        words, shapes = [self.words[row] for row in chosen], [self.shapes[row] for row in chosen]
        return replace(self, words=words, shapes=shapes, counters=self.counters[rows], marks=self.marks[rows])


def default_min_count(size: int) -> int:
    """3 up to 250 MB, then growing with the square root: 100, the paper's figure, at 280 GB."""
    return max(3, round(3 * math.sqrt(size / _BYTES_AT_THREE)))


def is_namesake(word: str, lexicon: Lexicon) -> bool:
    """Short katakana, recorded only as a name. A new clipping may be spelled so: タイパ is also an island."""
    if not ("ァ" <= word[0] <= "ヴ" and word in lexicon.names) or lexicon.has_word(word):
        return False
    return may_be_clipped(word, shape_of(word, lexicon))


def survey(
    text: Text,
    lexicon: Lexicon,
    shapes: Collection[str],
    min_count: int,
    *,
    with_recorded: bool = False,
    listed: Sequence[str] | None = None,
    since: int = 0,
) -> Survey:
    """Candidates of these shapes that reach `min_count`; or all of `listed`, whatever their counts."""
    grammar = grammar_for(lexicon)
    tally, frequent = text.tally(min_count)
    if listed is None:
        pairs = list(_candidates(frequent, shapes, None if with_recorded else lexicon, grammar))
    else:
        pairs = [(word, shape_of(word, grammar)) for word in listed]
    words, found = [word for word, _ in pairs], [shape for _, shape in pairs]
    spellings = {word: others for word in words if (others := lexicon.other_spellings(word))}
    extra = sorted(
        {other for word, others in spellings.items() if word not in lexicon for other in others} - {*words}
    )
    inflects = np.isin(found + [shape_of(word, grammar) for word in extra], INFLECTING)
    counters, marks = text.contexts(words + extra, inflects, since)
    counts = dict(zip(words + extra, counters[:, cues.COUNT].tolist(), strict=True))
    entries = {
        word: [(other, counts.get(other, 0)) for other in others] for word, others in spellings.items()
    }
    size = len(words)
    whole = Survey(
        words, found, counters[:size], marks[:size], text, tally, frequent, lexicon, grammar, entries
    )
    return whole if listed is not None else whole.select(np.flatnonzero(_attested(whole, min_count)))


def _candidates(
    words: list[str], shapes: Collection[str], recorded: Lexicon | None, grammar: Lexicon
) -> Iterator[tuple[str, str]]:
    if all(shape in LENGTHS for shape in shapes):
        words = kanji_runs(words, [LENGTHS[shape] for shape in shapes])
    for word in words:
        if recorded is None or word not in recorded or is_namesake(word, recorded):
            shape = shape_of(word, grammar)
            if shape in shapes and is_possible(word, shape, grammar):
                yield word, shape


def _attested(found: Survey, min_count: int) -> Array:
    counters, shapes = found.counters, np.array(found.shapes, str)
    keep: Array = found.counts >= min_count
    # Any string of kana occurs somewhere; a term is one that writers keep setting apart.
    keep &= (shapes != "term") | (
        (counters[:, cues.INTRODUCED] > 0) & (counters[:, cues.QUOTED] >= _QUOTED_SHARE * found.counts)
    )
    # One ending may be chance (ゲーム|いい); an inflecting word shows a second.
    endings = np.count_nonzero(counters[:, cues.RIGHT : cues.LEFT_PAIR], axis=1)
    plain = counters[:, cues.right_column("る")] + counters[:, cues.right_column("い")] > 0
    keep &= ~np.isin(shapes, INFLECTING) | plain | (endings > 1)
    return keep
