"""The phrase table: a trie of source keys, and for each of its nodes the runs of units that translate it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Floats, Ints, Ragged, bounds_from, ranges
from wordtide.classical.smt.features import COLUMN, QUARTERS, STATIC
from wordtide.classical.storage import Arrays, Stored
from wordtide.models import pack_strings, unpack_strings

LONGEST_PHRASE = 6
MOST_OPTIONS = 10  # of a phrase, the likeliest first. Twice as many add nothing to BLEU


@dataclass(frozen=True)
class PhraseTable:
    keys: dict[str, int]
    words: list[str]  # target words
    first_units: Ints  # by key; a key's units are together, the most frequent first
    unit_words: Ragged
    unit_features: NDArray[np.int8]
    codes: Ints  # by node, rising: (parent node + 1) * number of keys + key
    first_pairs: Ints  # by node
    pair_units: Ragged  # each unit by its rank among its key's
    pair_scores: NDArray[np.int8]  # [pairs, 3]: log p(target | source), log p(source | target), times seen
    pair_styles: NDArray[np.uint8]  # a bit for each style that has the pair

    def find(self, keys: Ints) -> Ints:
        """[positions, lengths]: the node of each phrase that starts there, or -1. An unknown key is -1."""
        nodes = np.full((len(keys), LONGEST_PHRASE), -1)
        starts, parents = np.arange(len(keys)), np.full(len(keys), -1)
        padded = np.append(keys, np.full(LONGEST_PHRASE, -1))
        for length in range(LONGEST_PHRASE):
            following = padded[starts + length]
            codes = (parents + 1) * len(self.keys) + following
            found = np.searchsorted(self.codes, codes).clip(max=len(self.codes) - 1)
            hit = (self.codes[found] == codes) & (following >= 0)
            starts, parents = starts[hit], found[hit]
            nodes[starts, length] = parents
        return nodes

    def options(self, nodes: Ints, starts: Ints, keys: Ints, style: int) -> tuple[Ints, Ragged, Floats]:
        """For nodes whose keys are in `keys` at `starts`: their numbers of options, units and features."""
        sizes = np.minimum(self.first_pairs[nodes + 1] - self.first_pairs[nodes], MOST_OPTIONS)
        pairs = ranges(self.first_pairs[nodes], sizes)
        ranks, bounds = self.pair_units.take(pairs)
        units = ranks + self.first_units[keys[ranges(np.repeat(starts, sizes), np.diff(bounds))]]
        features = np.zeros((len(pairs), STATIC), np.float32)
        if len(pairs):
            summed = np.add.reduceat(QUARTERS.decode(self.unit_features[units]), bounds[:-1])
            features[:, : summed.shape[1]] = summed
            features[:, COLUMN["stray"]] /= np.diff(bounds)  # the more context matches, the less the risk
        direct, inverse, seen = QUARTERS.decode(self.pair_scores[pairs]).T
        styles = self.pair_styles[pairs]
        named = {"direct": direct, "inverse": inverse, "once": seen == 1, "twice": seen == 2, "phrases": 1}
        for name, values in (named | {"own_style": styles >> style & 1, "main_style": styles & 1}).items():
            features[:, COLUMN[name]] = values
        return sizes, Ragged(units, bounds), features

    def arrays(self) -> Arrays:
        def narrow(values: NDArray[Any]) -> NDArray[Any]:
            return values.astype(np.min_scalar_type(values.max(initial=0)))

        parents, last_keys = np.divmod(self.codes, len(self.keys))
        return {
            "keys": pack_strings(self.keys),
            "words": pack_strings(self.words),
            "unit_counts": narrow(np.diff(self.first_units)),
            "unit_words": narrow(self.unit_words.values),
            "unit_lengths": narrow(np.diff(self.unit_words.bounds)),
            "unit_features": np.ascontiguousarray(self.unit_features.T),
            "child_counts": narrow(np.bincount(parents)),
            "last_keys": narrow(last_keys),
            "pair_counts": narrow(np.diff(self.first_pairs)),
            "pair_units": narrow(self.pair_units.values),
            "pair_lengths": narrow(np.diff(self.pair_units.bounds)),
            "pair_scores": np.ascontiguousarray(self.pair_scores.T),
            "pair_styles": self.pair_styles,
        }

    @classmethod
    def from_arrays(cls, arrays: Stored) -> Self:
        keys = {key: index for index, key in enumerate(unpack_strings(arrays["keys"]))}
        children = arrays["child_counts"]
        return cls(
            keys,
            unpack_strings(arrays["words"]),
            bounds_from(arrays["unit_counts"]),
            Ragged.of_lengths(arrays["unit_words"], arrays["unit_lengths"]),
            np.ascontiguousarray(arrays["unit_features"].T),
            np.repeat(np.arange(len(children)) * len(keys), children) + arrays["last_keys"],
            bounds_from(arrays["pair_counts"]),
            Ragged.of_lengths(arrays["pair_units"], arrays["pair_lengths"]),
            arrays["pair_scores"].T,
            arrays["pair_styles"],
        )
