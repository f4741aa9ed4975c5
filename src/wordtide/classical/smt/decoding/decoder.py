"""Gather what a system can write for a batch of sentences, and search among it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Floats, Ints, Ragged, bounds_from, bounds_of
from wordtide.classical.modern import PILLOW
from wordtide.classical.smt import keys
from wordtide.classical.smt.decoding.beam_search import Scorers, search
from wordtide.classical.smt.decoding.built import AFFIXES, Builder, BuiltOptions
from wordtide.classical.smt.decoding.demands import demands_of
from wordtide.classical.smt.decoding.graphs import Graph
from wordtide.classical.smt.decoding.steps import OWN_SYMBOL, Options, Steps, WordSteps, outer_kanji
from wordtide.classical.smt.features import BALANCES, COLUMN, STATIC
from wordtide.classical.smt.network import Precomputer
from wordtide.classical.smt.phrases.table import LONGEST_PHRASE, PhraseTable
from wordtide.classical.smt.phrases.wordings import sense_name
from wordtide.classical.smt.sentence import Annotation, Sentence
from wordtide.classical.smt.system import System
from wordtide.languages.classical_japanese.grammar import honorific_kind
from wordtide.languages.classical_japanese.words import Word

_WELL_ATTESTED = 6  # a key with this many translations of its own needs none built
# The longest phrases of the table come first, since they set the beam's floor soonest. Then come the built
# options, and the glossary's of each length.
_LENGTHS = np.array([*range(LONGEST_PHRASE, 0, -1), 1, *range(1, LONGEST_PHRASE + 1)])
_ALL = slice(None)


@dataclass(frozen=True)
class Lattice:
    """The search graphs of a batch, and what is needed to read and rescore them."""

    graphs: list[Graph]
    options: Options
    features: Floats  # by option
    table: PhraseTable
    units: Ragged  # by option, for those from the table
    built: BuiltOptions  # the other options, which come after

    def written(self, option: int) -> list[list[str]]:
        """The target words for each source word of an option."""
        if (beyond := option - len(self.units.bounds) + 1) >= 0:
            return self.built.units(beyond)
        words, rows = self.table.words, self.table.unit_words
        return [[words[word] for word in rows.row(unit).tolist()] for unit in self.units.row(option).tolist()]

    def arc_features(self, graph: Graph, arcs: Ints | slice = _ALL) -> Floats:
        return np.hstack([self.features[graph.options[arcs]], graph.context[arcs]])


class Decoder:
    """A system, with a memory of what it has worked out about words."""

    def __init__(self, system: System) -> None:
        self.system = system
        self._builder, self._steps = Builder(system.renderings), WordSteps(system)
        self._network = Precomputer(system.network)
        self._key_id = lru_cache(1 << 15)(self._look_up_key)

    def search(self, sentences: Sequence[Sentence], style: int, weights: Floats) -> Lattice:
        """No sentence may be empty."""
        system, words = self.system, [word for sentence in sentences for word in sentence.words]
        annotations = list(
            map(self._trusted, words, (each for sentence in sentences for each in sentence.annotations))
        )
        table_blocks, sizes, units, features = self._from_table(words, annotations, style)
        attested = np.append(sizes, 0)[table_blocks[:, 0]] >= _WELL_ATTESTED
        blocks, numbers = self._builder.blocks(words, annotations, attested.tolist())
        built = BuiltOptions.of(blocks)
        features = _unbalanced(np.vstack([features, built.features]))
        options = Options(
            np.hstack([table_blocks[:, ::-1], np.where(numbers < 0, -1, numbers + len(sizes))]),
            _LENGTHS,
            bounds_from(np.append(sizes, [len(block.options) for block in blocks])),
            features @ weights[:STATIC],
            *self._taken(units, built),
            _kanji_to_keep(words, annotations),
        )
        symbols = options.steps[np.flatnonzero(np.bincount(options.taken.values)), OWN_SYMBOL]
        network = self._network(system.network.source(sentences, [style] * len(sentences)), symbols)
        general = system.general
        scorers = Scorers(
            network, system.own.ngrams, general.ngrams, general.bigrams, demands_of(annotations)
        )
        spans = pairwise(bounds_of(sentence.words for sentence in sentences).tolist())
        graphs = [search(options, scorers, weights[STATIC:], *span) for span in spans]
        return Lattice(graphs, options, features, system.table, units, built)

    def _trusted(self, word: Word, note: Annotation) -> Annotation:
        """Without an unreliable gloss. But a false friend's first sense is better than the word itself."""
        gloss = note.gloss
        if not gloss or gloss.is_users or (gloss.false_friend and not gloss.cued):
            return note
        return note._replace(gloss=None) if sense_name(word, gloss) in self.system.unreliable_senses else note

    def _look_up_key(self, word: Word) -> int:
        return self.system.table.keys.get(keys.key(word, self.system.renderings.spellings), -1)

    def _from_table(
        self, words: Sequence[Word], annotations: Sequence[Annotation], style: int
    ) -> tuple[Ints, Ints, Ragged, Floats]:
        """The block of each phrase, as [positions, lengths]; then what `PhraseTable.options` gives."""
        table, noted = self.system.table, zip(words, annotations, strict=True)
        key_ids = np.array([-1 if _is_settled(word, note) else self._key_id(word) for word, note in noted])
        found = table.find(key_ids)  # phrases that cross sentences are found, but never reached
        nodes, first, blocks = np.unique(np.append(-1, found), return_index=True, return_inverse=True)
        starts = (first[1:] - 1) // found.shape[1]
        return blocks[1:].reshape(found.shape) - 1, *table.options(nodes[1:], starts, key_ids, style)

    def _taken(self, units: Ragged, built: BuiltOptions) -> tuple[Ragged, NDArray[np.bool_], Steps]:
        """`Options.taken`, `floored` and `steps`, for the table's options and then the built ones."""
        written = self.system.table.unit_words.take(units.values)
        from_table, advance = self._steps.with_advances(written, units.bounds), self._steps.advance
        ends = np.repeat(built.written.bounds[1:], built.lengths)
        rows = np.insert(built.written.values + advance + 1, ends, advance)
        floored = np.insert(built.floored, ends, np.repeat(built.lengths > 1, built.lengths))
        sizes = np.append(np.diff(from_table.bounds), np.diff(built.written.bounds) + built.lengths)
        steps = [self._steps.of_word(word.surface, word.word_class) for word in built.words]
        of_table = self._steps.of_table(written.values)
        return (
            Ragged.of_lengths(np.concatenate([from_table.values, rows], dtype=np.int32), sizes),
            np.pad(floored, (len(from_table.values), 0)),
            np.vstack([of_table, np.array(steps, np.int32).reshape(-1, of_table.shape[1])]),
        )


def _is_settled(word: Word, note: Annotation) -> bool:
    """Whether the table has no say in it."""
    return word.pos == PILLOW or bool(note.gloss and note.gloss.is_users)


@lru_cache(1 << 14)
def _telling_kanji(word: Word) -> tuple[int, int]:
    is_kept = word.pos in AFFIXES or not (word.is_grammar or honorific_kind(word))
    return outer_kanji(word.surface * is_kept)


def _kanji_to_keep(words: Sequence[Word], annotations: Sequence[Annotation]) -> Ints:
    """[positions, 2]: the outer kanji, which a translation should keep unless the glossary has others."""
    kanji = np.array(list(map(_telling_kanji, words)))
    for at, each in enumerate(annotations):
        if each.gloss and chr(kanji[at, 0]) not in each.gloss.chosen[0]:
            kanji[at : at + each.gloss.length] = 0
    return kanji


def _unbalanced(features: Floats) -> Floats:
    for balance, name in BALANCES.items():
        features[:, COLUMN[f"{name}_lost"]] = np.maximum(-features[:, COLUMN[balance]], 0)
        features[:, COLUMN[f"{name}_added"]] = np.maximum(features[:, COLUMN[balance]], 0)
        features[:, COLUMN[balance]] = 0
    return features
