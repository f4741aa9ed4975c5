"""One trained translator: its tables and models, and the options that they offer for a batch."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordtide.classical.phrasal import keys
from wordtide.classical.phrasal.decoder import Graph, Layers, Options, search
from wordtide.classical.phrasal.language_model import LanguageModel
from wordtide.classical.phrasal.network import ADVANCE, START, Floats, Ints, Network
from wordtide.classical.phrasal.renderings import Renderings
from wordtide.classical.phrasal.table import PhraseTable
from wordtide.classical.phrasal.units import (
    BALANCES,
    COLUMN,
    STATIC,
    UNIT_FEATURES,
    Ragged,
    describe,
    is_past,
)
from wordtide.classical.storage import prefixed, section
from wordtide.languages.classical_japanese.grammar import honorific_kind
from wordtide.languages.classical_japanese.spelling import KANJI
from wordtide.languages.classical_japanese.words import Word
from wordtide.models import pack_strings, unpack_strings
from wordtide.tagging import bounds_of

BEAM, MARGIN = 10, 4.0
_KANJI = re.compile(f"[{KANJI}]")
_WELL_ATTESTED = 14  # a key with this many translations of its own needs none built


class _BuiltBlock(NamedTuple):
    written: list[tuple[str, ...]]
    features: Floats
    steps: Ints  # as `Options.steps`, without its first column
    lengths: list[int]


@dataclass(frozen=True)
class Lattice:
    """The search graphs of a batch, and what is needed to read and rescore them."""

    graphs: list[Graph]
    options: Options
    features: Floats  # by option
    table: PhraseTable
    units: Ragged  # by option, for those from the table
    built: list[tuple[str, ...]]  # the words of the other options, which come after

    def written(self, option: int) -> list[Sequence[str]]:
        """The target words for each source word of an option."""
        if (beyond := option - len(self.units.bounds) + 1) >= 0:
            return [self.built[beyond]]
        words, rows = self.table.words, self.table.unit_words
        return [[words[word] for word in rows.row(unit).tolist()] for unit in self.units.row(option).tolist()]

    def arc_features(self, graph: Graph) -> Floats:
        return np.hstack([self.features[graph.options], graph.context])


@dataclass(frozen=True)
class System:
    spellings: frozenset[str]
    table: PhraseTable
    word_classes: list[str]  # of the table's words
    renderings: Renderings
    own: LanguageModel  # of this system's translations; the networks have the same symbols
    general: LanguageModel
    networks: Sequence[Network]

    def _symbols(self, surface: str, word_class: str, excused: bool = False) -> tuple[int, ...]:
        symbols = self.own.symbol(surface, word_class), self.general.symbol(surface, word_class)
        return *symbols, excused, *_kanji(surface)

    @cached_property
    def _unit_steps(self) -> Ragged:
        """Each unit's words as symbols, then ADVANCE."""
        symbols = np.array(list(map(self._symbols, self.table.words, self.word_classes)), np.int32).reshape(
            -1, 5
        )
        words, bounds = self.table.unit_words
        return Ragged(np.insert(symbols[words], bounds[1:], ADVANCE, axis=0), bounds + np.arange(len(bounds)))

    @cached_property
    def _built(self) -> Callable[[Word], _BuiltBlock]:
        return lru_cache(1 << 14)(self._build)

    def _build(self, word: Word) -> _BuiltBlock:
        lexeme = keys.lexeme(word, self.spellings)
        options = list(self.renderings.build(word, lexeme))
        # A word in kana that translators always replaced is likely a false friend, and gets no such help.
        excusable = not word.is_grammar and (
            _KANJI.search(word.surface) or lexeme not in self.renderings.by_lexeme
        )
        features = np.zeros((len(options), STATIC), np.float32)
        features[:, : len(UNIT_FEATURES)] = [describe(word, option.words) for option in options]
        columns = [COLUMN[name] for name in ("built", "built_rendering", "built_frame", "respelt")]
        features[:, columns] = [(1, *option[1:]) for option in options]
        steps = []
        for option in options:
            for each in option.words:
                excused = bool(excusable) and option.respelt and not each.is_grammar
                steps.append(self._symbols(each.surface, each.word_class, excused))
            steps.append((ADVANCE, 0, 0, 0, 0))
        written = [tuple(each.surface for each in option.words) for option in options]
        return _BuiltBlock(written, features, np.array(steps), [len(words) + 1 for words in written])

    def _layers(self, sentences: Sequence[Sequence[Word]], style: int, symbols: Ints) -> Layers:
        """The networks side by side as one wide layer, whose score is the mean of theirs."""
        styles = [style] * len(sentences)
        encoded = [each.encode(each.windows(each.source(sentences, styles)))[1] for each in self.networks]
        tables, biases = zip(*(each.tables(symbols) for each in self.networks), strict=True)
        joined = np.concatenate(tables, axis=2)
        joined[:, -1] /= len(tables)
        phases = np.hstack([each.weights["phase"] for each in self.networks])
        return Layers(np.hstack(encoded), phases, joined, np.mean(biases, axis=0))

    def search(self, sentences: Sequence[Sequence[Word]], style: int, weights: Floats) -> Lattice:
        """No sentence may be empty."""
        words, bounds = [word for sentence in sentences for word in sentence], bounds_of(sentences)
        key_of = {word: self.table.keys.get(keys.key(word, self.spellings), -1) for word in set(words)}
        kanji_of = {
            word: 0 if word.is_grammar or honorific_kind(word) else _kanji(word.surface)[0] for word in key_of
        }
        key_ids = np.array([key_of[word] for word in words])
        found = self.table.find(key_ids)  # phrases that cross sentences are found, but never reached
        nodes, first, blocks = np.unique(np.append(-1, found), return_index=True, return_inverse=True)
        sizes, units, features = self.table.options(
            nodes[1:], (first[1:] - 1) // found.shape[1], key_ids, style
        )
        blocks = blocks[1:].reshape(found.shape) - 1
        steps, unit_bounds = self._unit_steps.take(units.values)

        numbers: dict[Word, int] = {}
        attested = (np.append(sizes, 0)[blocks[:, 0]] >= _WELL_ATTESTED).tolist()
        built_blocks = [
            -1 if enough and not is_past(word) else len(sizes) + numbers.setdefault(word, len(numbers))
            for word, enough in zip(words, attested, strict=True)
        ]
        built = list(map(self._built, numbers))
        sizes = np.append(sizes, [len(block.written) for block in built]).astype(np.int64)
        features = _unbalanced(np.vstack([features, *(block.features for block in built)]))
        lengths = np.concatenate([np.diff(unit_bounds[units.bounds]), *(block.lengths for block in built)])
        all_steps = Ragged.of_lengths(np.vstack([steps, *(block.steps for block in built)]), lengths)

        in_use = np.bincount(np.append(all_steps.values[:, 0], [ADVANCE, START])) > 0
        rows = (np.cumsum(in_use) - 1)[all_steps.values[:, 0]]
        layers = self._layers(sentences, style, np.flatnonzero(in_use))
        options = Options(
            np.column_stack([built_blocks, blocks]),
            np.append(0, np.cumsum(sizes)),
            features @ weights[:STATIC],
            all_steps.bounds,
            np.column_stack([rows, all_steps.values]).astype(np.int32),
            np.array([kanji_of[word] for word in words]),
        )
        models = self.own.ngrams, self.general.ngrams, self.general.clashes
        graphs = [
            search(options, layers, *models, weights[STATIC:], start, stop, BEAM, MARGIN)
            for start, stop in zip(bounds[:-1].tolist(), bounds[1:].tolist(), strict=True)
        ]
        return Lattice(
            graphs,
            options,
            features,
            self.table,
            units,
            [words for block in built for words in block.written],
        )

    def arrays(self) -> dict[str, NDArray[Any]]:
        """All but the general language model, which systems share."""
        renderings = self.renderings
        frames = (
            f"{name}\t{frame}\t{share}"
            for name, each in renderings.frames.items()
            for frame, share in each.items()
        )
        networks: dict[str, NDArray[Any]] = {"networks": np.array(len(self.networks))}
        for index, network in enumerate(self.networks):
            networks |= prefixed(f"network{index}.", network.arrays())
        return {
            "spellings": pack_strings(sorted(self.spellings)),
            "word_classes": pack_strings(self.word_classes),
            "renderings": pack_strings(
                f"{lexeme}\t{counts}" for lexeme, counts in renderings.by_lexeme.items()
            ),
            "frames": pack_strings(frames),
            **prefixed("table.", self.table.arrays()),
            **prefixed("own.", self.own.arrays()),
            **networks,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], general: LanguageModel) -> Self:
        frames: dict[str, dict[str, float]] = {}
        for name, frame, share in (line.split("\t") for line in unpack_strings(arrays["frames"])):
            frames.setdefault(name, {})[frame] = float(share)
        by_lexeme = dict(line.split("\t", 1) for line in unpack_strings(arrays["renderings"]))
        return cls(
            frozenset(unpack_strings(arrays["spellings"])),
            PhraseTable.from_arrays(section(arrays, "table.")),
            unpack_strings(arrays["word_classes"]),
            Renderings(by_lexeme, frames),
            LanguageModel.from_arrays(section(arrays, "own.")),
            general,
            [Network.from_arrays(section(arrays, f"network{index}.")) for index in range(arrays["networks"])],
        )


def _kanji(surface: str) -> tuple[int, int]:
    """The codes of the first and the last; 0 if there is none."""
    found = _KANJI.findall(surface) or ["\0"]
    return ord(found[0]), ord(found[-1])


def _unbalanced(features: Floats) -> Floats:
    for balance, name in BALANCES.items():
        features[:, COLUMN[f"{name}_lost"]] = np.maximum(-features[:, COLUMN[balance]], 0)
        features[:, COLUMN[f"{name}_added"]] = np.maximum(features[:, COLUMN[balance]], 0)
        features[:, COLUMN[balance]] = 0
    return features
