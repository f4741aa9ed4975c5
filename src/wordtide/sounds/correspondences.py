"""Learn how a donor's sounds are borrowed, and find a word's likely sources."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordtide.sounds.alphabet import Encoded
from wordtide.sounds.classes import VOWEL, likeness, sound_class
from wordtide.sounds.search import Edits, align, search
from wordtide.sounds.wordlist import WordList

BEAM = 9.0
CEILING = 10.0
_PRIOR_WEIGHT = 3.0  # the first guess counts as this many observations of each source symbol


class Matches(NamedTuple):
    nodes: NDArray[np.int32]  # [words, top]; -1 where there are fewer
    costs: NDArray[np.float32]  # minus the log odds of "borrowed from this" against chance
    prefix_costs: NDArray[np.float32]  # for each sound, the best cost of the word up to there


class Source(NamedTuple):
    word: str
    probability: float  # given that the word comes from this donor
    name: bool


@dataclass(frozen=True)
class Matcher:
    words: WordList
    edits: Edits

    def match(self, words: Encoded, top: int = 3, beam: float = BEAM, ceiling: float = CEILING) -> Matches:
        """Fastest when the words are sorted."""
        return Matches(*search(self.words.trie, self.edits, *words, top, beam, ceiling))

    def sources(self, nodes: NDArray[np.int32], costs: NDArray[np.float32], top: int = 3) -> list[Source]:
        """One word's matches as donor words. What their probabilities leave is "none of these"."""
        odds: dict[str, float] = {}
        names: dict[str, bool] = {}
        nodes, costs = nodes[nodes >= 0], costs[nodes >= 0]
        for node, cost, first, last in zip(nodes, costs, *self.words.words_at(nodes), strict=True):
            for number in range(first, min(last, first + top)):
                word = self.words.word(number)
                share = np.exp(self.words.trie.costs[node] - self.words.costs[number] - float(cost))
                odds[word] = odds.get(word, 0.0) + float(share)
                names.setdefault(word, bool(self.words.names[number]))
        total = 1 + float(np.exp(-costs.astype(float)).sum())
        best = sorted(odds, key=odds.__getitem__, reverse=True)[:top]
        return [Source(word, min(odds[word] / total, 1.0), names[word]) for word in best]

    def cost(self, node: int, sounds: NDArray[np.int32]) -> float:
        """The cost of borrowing one given source as these sounds, whatever its frequency."""
        return float(align(self.edits, self.words.sounds_at(node), sounds, self.edits, 0.0))

    def arrays(self, prefix: str) -> dict[str, NDArray[Any]]:
        edits = {prefix + name: table for name, table in self.edits._asdict().items()}
        return edits | self.words.arrays(prefix)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], prefix: str) -> Self:
        edits = Edits(*(arrays[prefix + name] for name in Edits._fields))
        return cls(WordList.from_arrays(arrays, prefix), edits)


def learn_matcher(
    donor: WordList,
    loans: Encoded,
    alphabet: Sequence[str],
    chance: NDArray[Any],
    candidates: Sequence[Collection[int]] = (),
    rounds: int = 4,
    start: Matcher | None = None,
) -> Matcher:
    """Learn from words known to come from `donor`, by expectation maximisation; sources need not be known.

    `chance` is each sound's share in the language, with one more for unknown sounds. Where a loan has
    `candidates` (END nodes), its source is taken to be one of them, if any fits.
    """
    guess = _first_guess(donor.alphabet, alphabet, chance)
    matcher = start or Matcher(donor, _costs(guess, chance))
    for _ in range(rounds):
        counts = Edits(*(table.copy() for table in guess))
        matches = matcher.match(loans, top=2)
        for number, (nodes, costs) in enumerate(zip(matches.nodes, matches.costs, strict=True)):
            sounds = loans.word(number)
            if candidates and candidates[number]:
                nodes = np.array(list(candidates[number]))
                costs = np.array([matcher.cost(node, sounds) for node in nodes])
            odds = np.exp(-costs.astype(float))
            for node, share in zip(nodes, odds / (0.3 + odds.sum()), strict=True):
                if node >= 0 and share > 0.05:
                    align(matcher.edits, donor.sounds_at(node), sounds, counts, share)
        matcher = Matcher(donor, _costs(counts, chance))
    return matcher


def _first_guess(source: Sequence[str], alphabet: Sequence[str], chance: NDArray[Any]) -> Edits:
    become = np.array([[likeness(sound, symbol) for symbol in source] for sound in [*alphabet, "?"]])
    become *= np.sqrt(chance)[:, None]
    become *= 0.93 / become.sum(axis=0)
    drop = np.full(len(source), 0.07)
    become[:, :2], drop[:2] = 1e-9, 1  # BEGIN and END become nothing, though affixes may follow them
    is_vowel = np.array([sound_class(sound) == VOWEL for sound in [*alphabet, "?"]])
    follow = np.repeat((chance * np.where(is_vowel, 0.3, 0.03))[:, None], len(source), axis=1)
    follow[:, :2] = 0.2 * chance[:, None]
    return Edits(*(np.asarray(_PRIOR_WEIGHT * table, dtype=np.float32) for table in (become, follow, drop)))


def _costs(counts: Edits, chance: NDArray[Any]) -> Edits:
    uses = counts.become.sum(axis=0) + counts.drop
    choices = uses + counts.follow.sum(axis=0)  # after a symbol: one more sound, or on to the next symbol
    become = counts.become / choices / chance[:, None]
    follow = counts.follow / choices / chance[:, None]
    return Edits(
        *(np.asarray(-np.log(table), np.float32) for table in (become, follow, counts.drop / choices))
    )
