"""Donor word lists, and what matching a word against one says about its origin."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtide.sounds.alphabet import Encoded
from wordtide.sounds.correspondences import Matcher, Matches
from wordtide.sounds.wordlist import DonorWord, WordList, build_wordlist

WORST = 15.0  # beyond this cost, one poor match says no more than another


@dataclass(frozen=True)
class DonorList:
    """The words of a donor, or of a witness: a language that only gives evidence of a donor's words.

    Tajik is a witness for Persian, because it writes the vowels that Persian leaves out.
    """

    words: WordList
    witness_for: Sequence[str] = ()  # labels; empty for a donor, whose name is its label
    concepts: dict[str, list[int]] = field(default_factory=dict)  # END nodes by meaning

    @cached_property
    def nodes_by_word(self) -> dict[str, list[int]]:
        return self.words.nodes_by_word()


def donor_list(words: Iterable[DonorWord], witness_for: Sequence[str] = ()) -> DonorList:
    if witness_for:  # its words are never shown
        return DonorList(build_wordlist(word._replace(word="") for word in words), tuple(witness_for))
    entries = list(words)
    donor = DonorList(build_wordlist(entries))
    concepts: dict[str, list[int]] = {}
    for entry in entries:
        if entry.concept:
            concepts.setdefault(entry.concept, []).extend(donor.nodes_by_word.get(entry.word, ()))
    return replace(donor, concepts=concepts)


def match_evidence(
    donor: DonorList, matcher: Matcher, words: Encoded, concepts: Sequence[str]
) -> tuple[NDArray[Any], Matches]:
    """Columns that say how well each word, or its beginning, matches a word of the list."""
    matches = matcher.match(words)
    best, second = np.minimum(matches.costs[:, :2], WORST).T
    lengths, found = np.diff(words.bounds), matches.nodes[:, 0] >= 0
    columns = [best, np.minimum(best, 0), np.minimum(best, 4), best / lengths]
    nodes = np.where(found, matches.nodes[:, 0], donor.words.ends[0])
    rarity = np.where(found, donor.words.trie.costs[nodes], np.log(len(donor.words)) + 1)
    is_name = donor.words.names[donor.words.words_at(nodes)[0]] & (best < 2)
    heads = np.minimum(matches.prefix_costs, WORST)
    heads[words.bounds[1:] - 1] = WORST
    head = np.minimum.reduceat(heads, words.bounds[:-1])
    places = np.where(heads == np.repeat(head, lengths), np.arange(len(heads)), len(heads))
    left_over = words.bounds[1:] - np.minimum.reduceat(places, words.bounds[:-1])
    columns += [second - best, rarity, rarity / lengths, is_name, head, left_over]
    if donor.concepts:
        costs = [
            min(
                (matcher.cost(node, words.word(number)) for node in donor.concepts.get(concept, ())),
                default=WORST,
            )
            for number, concept in enumerate(concepts or [""] * len(lengths))
        ]
        columns += [np.minimum(costs, limit) for limit in (8, 2, -2)]
    return np.array(columns).T, matches
