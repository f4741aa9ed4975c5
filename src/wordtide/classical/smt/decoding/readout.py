"""Read a search graph as phrases, with their signs of error and their alternatives."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import pairwise

import numpy as np

from wordtide.classical.modern import PILLOW, full_width, modernised
from wordtide.classical.phrase import Phrase, Unknown
from wordtide.classical.smt.decoding.alternatives import alternatives
from wordtide.classical.smt.decoding.decoder import Decoder, Lattice
from wordtide.classical.smt.decoding.graphs import Graph, posteriors
from wordtide.classical.smt.decoding.mbr import mbr_path
from wordtide.classical.smt.decoding.signs import SIGNS, arc_signs, word_signs
from wordtide.classical.smt.features import COLUMN, STATIC, weight_vector
from wordtide.classical.smt.sentence import OPENING, Sentence
from wordtide.classical.smt.system import System
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word


def _opens_phrase(before: Word, word: Word) -> bool:
    """For text that was not parsed."""
    if before.pos == "接頭辞" or before.surface in OPENING:
        return False
    if word.is_grammar:
        return word.pos == "接頭辞" or word.surface in OPENING
    continues_verb = (
        word.pos in ("動詞", "形容詞") and before.form.startswith("連用") and before.pos != "形容詞"
    )
    compound = before.pos.startswith("名詞") and (word.pos.startswith("名詞") or word.lemma == "為る")
    return not (continues_verb or compound)


def _cuts(sentence: Sentence, written: Sequence[str]) -> list[int]:
    """The word at which each phrase starts, then the number of words."""
    words, spans, annotations = sentence
    cuts, is_parsed = [0], annotations[0].demand is not None
    for at in range(1, len(words)):
        spaced = spans[at][0] > spans[at - 1][1]
        opens = annotations[at].demand is not None if is_parsed else _opens_phrase(words[at - 1], words[at])
        if spaced or (opens and any(written[cuts[-1] : at])):
            cuts.append(at)
    return [*cuts, len(words)]


def _is_unknown(system: System, word: Word) -> bool:
    """Neither translated in training nor in common use today."""
    if word.is_symbol or word.pos == PILLOW or word.surface.isascii() or word in system.renderings:
        return False
    return modernised(word)[0] not in system.general.symbols


class _Reader:
    """Reads the graphs of one lattice."""

    def __init__(self, system: System, lattice: Lattice, weights: Mapping[str, float]) -> None:
        self.system, self.lattice = system, lattice
        self.weights, self.mbr_threshold = weight_vector(weights), weights.get("consensus", 0)
        self.word_signs = cache(partial(word_signs, system.renderings))
        # An option's text for each of its source words.
        self.texts = cache(
            lambda option: ["".join(map(full_width, unit)) for unit in lattice.written(option)]
        )

    def phrases(self, graph: Graph, sentence: Sentence, with_alternatives: bool) -> list[Phrase]:
        scores = self.lattice.options.scores[graph.options] + graph.context @ self.weights[STATIC:]
        arc_probs = posteriors(graph, scores)
        path, shared = mbr_path(graph, self.lattice.options, scores, arc_probs, self.mbr_threshold)
        features = self.lattice.arc_features(graph, path)
        written = [text for option in graph.options[path].tolist() for text in self.texts(option)]
        unknown = self._unknown(graph, path[features[:, COLUMN["respelt"]] > 0].tolist(), sentence)
        cuts = _cuts(sentence, written)

        lengths = graph.positions[graph.heads[path]] - graph.positions[graph.tails[path]]
        by_arc = arc_signs(features, shared) / lengths[:, None]
        by_word = np.array(list(map(self.word_signs, sentence.words, sentence.annotations)))
        signs = np.add.reduceat(np.hstack([by_word, np.repeat(by_arc, lengths, 0)]), cuts[:-1]).tolist()
        phrases = []
        for (first, last), values in zip(pairwise(cuts), signs, strict=True):
            found = [unknown[at] for at in range(first, last) if at in unknown]
            phrases.append(
                Phrase(
                    sentence.spans[first][0],
                    sentence.spans[last - 1][1],
                    "".join(written[first:last]),
                    dict(zip(SIGNS, values, strict=True)),
                    found,
                )
            )
        if with_alternatives:
            others = alternatives(graph, arc_probs, path, self.texts, cuts)
            for phrase, texts in zip(phrases, others, strict=True):
                phrase.alternatives = texts
        return phrases

    def _unknown(self, graph: Graph, respelt: Sequence[int], sentence: Sentence) -> dict[int, Unknown]:
        """By position, the unknown words as the `respelt` arcs write them, without their particles."""
        unknown = {}
        for arc in respelt:
            at = int(graph.positions[graph.tails[arc]])
            if _is_unknown(self.system, sentence.words[at]):
                [written] = self.lattice.written(graph.options[arc])
                itself = max(written, key=lambda text: (has_kanji(text), len(text)))
                unknown[at] = Unknown(*sentence.spans[at], itself)
        return unknown


def translate_phrases(
    decoder: Decoder,
    sentences: Sequence[Sentence],
    style: int,
    weights: Mapping[str, float],
    with_alternatives: bool,
) -> list[list[Phrase]]:
    """The phrases of each sentence, none of which may be empty."""
    lattice = decoder.search(sentences, style, weight_vector(weights))
    reader = _Reader(decoder.system, lattice, weights)
    return [reader.phrases(*pair, with_alternatives) for pair in zip(lattice.graphs, sentences, strict=True)]
