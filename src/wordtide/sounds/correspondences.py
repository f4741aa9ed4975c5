"""Learn how a donor's sounds are borrowed, and find a word's likely sources."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Ragged
from wordtide.sounds.classes import VOWEL, likeness, sound_class
from wordtide.sounds.edits import Edits, count_edits, pair_costs
from wordtide.sounds.search import Matches, search
from wordtide.sounds.wordlist import WordList

BEAM = 9.0
CEILING = 10.0
_PRIOR_WEIGHT = 3.0  # the first guess counts as this many observations of each source symbol
_NO_SOURCE_ODDS = 0.3  # that a loan's source is none of its matches
_LEAST_SHARE = 0.05


class Source(NamedTuple):
    word: str
    probability: float  # given that the word comes from this donor
    name: bool


@dataclass(frozen=True)
class Matcher:
    words: WordList
    edits: Edits

    def match(self, words: Ragged, top: int = 3, beam: float = BEAM, ceiling: float = CEILING) -> Matches:
        """Fastest when the words are sorted."""
        return search(self.words.trie, self.edits, words, top, beam, ceiling)

    def sources(
        self, nodes: NDArray[np.int32], costs: NDArray[np.float32], top: int = 3
    ) -> list[list[Source]]:
        """Each row of matches as donor words. What their probabilities leave is "none of these"."""
        odds = np.where(nodes >= 0, np.exp(-costs.astype(float)), 0)
        shares = odds / (1 + odds.sum(axis=1, keepdims=True))
        rows, nodes, shares = np.nonzero(nodes >= 0)[0], nodes[nodes >= 0], shares[nodes >= 0]
        firsts, lasts = self.words.words_at(nodes)
        match, rank = np.nonzero(np.arange(top) < (lasts - firsts)[:, None])
        numbers = firsts[match] + rank
        # Homophones divide their node's share by weight.
        shares = shares[match] * np.exp(self.words.trie.costs[nodes[match]] - self.words.costs[numbers])
        found: list[list[Source]] = [[] for _ in costs]
        sources = map(Source, self.words.words(numbers), shares.tolist(), self.words.names[numbers].tolist())
        for row, source in zip(rows[match].tolist(), sources, strict=True):
            found[row].append(source)
        return [_merged(each)[:top] for each in found]

    def costs(self, nodes: NDArray[Any], loans: Ragged) -> NDArray[np.float64]:
        """The cost of borrowing each END node as its loan, whatever the source's frequency."""
        return pair_costs(self.edits, self.words.sounds_at(nodes), loans)

    def arrays(self, prefix: str) -> dict[str, NDArray[Any]]:
        edits = {prefix + name: table for name, table in self.edits._asdict().items()}
        return edits | self.words.arrays(prefix)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], prefix: str) -> Self:
        edits = Edits(*(arrays[prefix + name] for name in Edits._fields))
        return cls(WordList.from_arrays(arrays, prefix), edits)


def learn_matcher(
    donor: WordList,
    loans: Ragged,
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
    given_loans, given_nodes = candidate_pairs(candidates)
    free = np.setdiff1d(np.arange(len(loans.bounds) - 1), given_loans)
    for _ in range(rounds):
        matches = matcher.match(loans.take(free), top=2)
        loan_of = np.append(np.repeat(free, 2), given_loans)
        nodes = np.concatenate([matches.nodes.ravel(), given_nodes])
        given_costs = matcher.costs(given_nodes, loans.take(given_loans))
        odds = np.exp(-np.concatenate([matches.costs.ravel(), given_costs]))
        shares = odds / (_NO_SOURCE_ODDS + np.bincount(loan_of, odds)[loan_of])
        used = np.flatnonzero((nodes >= 0) & (shares > _LEAST_SHARE))
        counts = Edits(*(table.copy() for table in guess))
        count_edits(
            matcher.edits, donor.sounds_at(nodes[used]), loans.take(loan_of[used]), shares[used], counts
        )
        matcher = Matcher(donor, _costs(counts, chance))
    return matcher


def candidate_pairs(candidates: Sequence[Collection[int]]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """From each loan's END nodes to two columns: the loan's number, and the node."""
    numbers = np.repeat(np.arange(len(candidates)), np.fromiter(map(len, candidates), np.int64))
    return numbers, np.fromiter(chain.from_iterable(candidates), np.int64)


def _merged(sources: list[Source]) -> list[Source]:
    """Each word once, whatever its pronunciations; the likeliest first."""
    by_word: dict[str, Source] = {}
    for source in sources:
        if earlier := by_word.get(source.word):
            source = earlier._replace(probability=earlier.probability + source.probability)
        # Weights are stored rounded, so a sum can pass one.
        by_word[source.word] = source if source.probability < 1 else source._replace(probability=1.0)
    return sorted(by_word.values(), key=attrgetter("probability"), reverse=True)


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
