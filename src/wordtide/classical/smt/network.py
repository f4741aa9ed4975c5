"""A joint model of translation and target language (after Devlin et al. 2014), cheap enough to guide search.

It reads a translation as steps: write a word, or advance to the next source word. Each step is predicted from
the source words around the present one and the last words written. It is trained to give scores that already
sum to one, so the decoder never computes a softmax.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Floats, Ints, quantise_rows
from wordtide.classical.smt import keys
from wordtide.classical.smt.sentence import Annotation, Sentence
from wordtide.classical.storage import Arrays, Stored
from wordtide.languages.classical_japanese.words import Word
from wordtide.models import pack_strings, unpack_strings

ADVANCE, START = 0, 1  # symbols that no word has
REACH = 4  # source words on each side
HISTORY = 3
PHASES = 8  # 0-3: words written for this source word, less one; 4-7: advances since the last word, less one
FIRST_PHASE = 4
NEXT_PHASE = np.array([[4, 4, 4, 4, 5, 6, 7, 7], [1, 2, 3, 3, 0, 0, 0, 0]])  # after an advance, after a word
WORD_FACTORS = 8
_ENCODED_AT_ONCE = 256  # words, whose windows then stay in the cache
Dropout = Callable[[Floats], Floats]
_CUES = {"ぞ", "なむ", "や", "か", "こそ", "え", "得", "な", "豈", "よも"}
_CUES |= {"如何", "如何で", "何", "何故", "何ど", "誰", "何時", "など"}
_POLITE = {"侍る", "候う", "侍う"}
_RESPECTFUL = {"給う", "御", "思す", "おわす", "宣う"}


def word_factors(word: Word) -> tuple[str, ...]:
    """From the most to the least specific."""
    ending = word.surface[-1] if word.form or word.pos.startswith("名") else ""
    kind = word.conjugation[:5] + ending
    return (
        f"s{word.surface}",
        f"l{keys.plain_lexeme(word)}",
        f"c{word.lemma[0]}",
        f"t{word.tag}",
        f"e{word.pos}{kind}",
    )


def parse_factors(annotation: Annotation) -> tuple[str, str, str]:
    sense = annotation.gloss.chosen[0] if annotation.gloss else ""
    return f"m{annotation.meaning}", f"r{annotation.role}", f"g{sense}"


def context_factors(words: Sequence[Word], style: int) -> list[tuple[str, str, str, str]]:
    """What matters beyond the window: speech, politeness, and words that bind the clause's end."""
    depth = lowest = 0
    for word in words:
        depth += (word.surface in "「『") - (word.surface in "」』")
        lowest = min(lowest, depth)
    depth, cue, respect, factors = -lowest, "", 9, []
    polite = any(word.lemma in _POLITE for word in words)
    thought = _closes_a_thought(words)
    for word, silent in zip(words, thought, strict=True):
        factors.append(
            (f"S{style}", f"Q{min(depth, 2)}{polite}{silent}", f"C{cue}", f"R{min(respect // 4, 4)}")
        )
        depth += (word.surface in "「『") - (word.surface in "」』")
        respect = 0 if word.lemma in _RESPECTFUL else respect + 1
        if word.surface in "。「」":
            cue = ""
        elif word.lemma in _CUES and word.pos in ("助詞-係助詞", "副詞", "代名詞", "形状詞"):
            cue = word.lemma
    return factors


def _closes_a_thought(words: Sequence[Word]) -> list[str]:
    """By word: whether the next closing bracket ends the line (speech) or not (often thought)."""
    marks, mark = [], "-"
    for at in range(len(words) - 1, -1, -1):
        if words[at].surface == "」":
            mark = "end" if at == len(words) - 1 else "inner"
        marks.append(mark)
    return marks[::-1]


class Source(NamedTuple):
    """Sentences end to end, with REACH rows of padding around each."""

    factors: Ints  # [rows, WORD_FACTORS]; 0 is no factor
    contexts: Ints  # [words, context factors]
    rows: Ints  # [words]


class Encoding(NamedTuple):
    windows: Floats  # [words, (2 * REACH + 2) * embedding]: the words around each, then its context
    hidden: Floats
    output: Floats  # [words, joint]


class Prediction(NamedTuple):
    past: Floats  # [steps, HISTORY * embedding]
    joint: Floats
    query: Floats
    outputs: Floats  # [candidates, embedding]
    scores: Floats  # [steps, candidates]


class Precomputed(NamedTuple):
    """`predict` with its matrix products done ahead (Devlin et al., section 2.4), for the search."""

    source: Floats  # [positions, joint]
    phases: Floats
    rows: Ints  # by symbol, in `tables`
    tables: Floats  # [rows, HISTORY + 1, joint]: a symbol at each place in the history, then as the output
    biases: Floats  # by symbol


@dataclass(frozen=True)
class Network:
    factors: dict[str, int]
    classes: Ints  # for each symbol, the symbol of its class, whose embedding it shares
    weights: dict[str, Floats]

    @cached_property
    def _factor_ids(self) -> Callable[[Word, Annotation], list[int]]:
        @lru_cache(1 << 16)
        def ids(word: Word, annotation: Annotation) -> list[int]:
            return [self.factors.get(name, 0) for name in (*word_factors(word), *parse_factors(annotation))]

        return ids

    def source(self, sentences: Sequence[Sentence], styles: Sequence[int]) -> Source:
        lengths = [len(sentence.words) for sentence in sentences]
        rows = np.arange(sum(lengths)) + REACH * np.repeat(np.arange(1, len(lengths) + 1), lengths)
        factors = np.zeros((rows[-1] + REACH + 1, WORD_FACTORS), np.int64)
        factors[rows] = [
            self._factor_ids(*each)
            for words, _, notes in sentences
            for each in zip(words, notes, strict=True)
        ]
        contexts = [
            self.factors.get(name, 0)
            for sentence, style in zip(sentences, styles, strict=True)
            for names in context_factors(sentence.words, style)
            for name in names
        ]
        return Source(factors, np.array(contexts).reshape(len(rows), -1), rows)

    def encode(self, source: Source, dropout: Dropout = np.asarray) -> Encoding:
        """The first half of the forward pass, which does not depend on what has been written."""
        table = self.weights["source"]
        around = table[source.factors].sum(1)[source.rows[:, None] + np.arange(-REACH, REACH + 1)]
        windows = dropout(np.hstack([around.reshape(len(around), -1), table[source.contexts].sum(1)]))
        hidden = np.maximum(windows @ self.weights["window"] + self.weights["window_bias"], 0)
        return Encoding(windows, hidden, hidden @ self.weights["encoded"])

    def predict(
        self, encoded: Floats, histories: Ints, phases: Ints, candidates: Ints, dropout: Dropout = np.asarray
    ) -> Prediction:
        """The second half: each step's score for each of the candidate symbols."""
        past = dropout(self.embed(histories).reshape(len(phases), -1))
        joint = dropout(
            np.maximum(encoded + past @ self.weights["history"] + self.weights["phase"][phases], 0)
        )
        query, outputs = joint @ self.weights["output"], self.embed(candidates)
        return Prediction(
            past, joint, query, outputs, query @ outputs.T + self.weights["bias"][candidates, 0]
        )

    def embed(self, symbols: Ints) -> Floats:
        return np.asarray(self.weights["target"][symbols] + self.weights["target"][self.classes[symbols]])

    def arrays(self) -> Arrays:
        """Weights as bytes, with a scale for each row."""
        arrays: Arrays = {"factors": pack_strings(self.factors)}
        arrays["classes"] = self.classes.astype(np.uint32)
        for name, matrix in self.weights.items():
            levels, scales = quantise_rows(matrix, 63)
            arrays[f"levels.{name}"], arrays[f"scale.{name}"] = levels, scales.astype(np.float16)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Stored) -> Self:
        names = [name.removeprefix("levels.") for name in arrays if name.startswith("levels.")]
        return cls(
            {name: index for index, name in enumerate(unpack_strings(arrays["factors"]))},
            arrays["classes"].astype(np.int64),
            {name: arrays[f"levels.{name}"] * arrays[f"scale.{name}"].astype(np.float32) for name in names},
        )


class Precomputer:
    """Works out a symbol's rows when a batch first has it, and keeps them."""

    def __init__(self, network: Network) -> None:
        self._network, weights = network, network.weights
        self._projection = np.hstack([*np.split(weights["history"], HISTORY), weights["output"].T])
        self._rows = np.full(len(network.classes), -1)
        # Rows are filled in order, so the memory of the others is never touched.
        self._tables = np.empty((len(self._rows), self._projection.shape[1]), np.float32)
        self._lock = threading.Lock()

    def __call__(self, source: Source, symbols: NDArray[np.integer]) -> Precomputed:
        network, wanted = self._network, np.flatnonzero(np.bincount(np.append(symbols, START)))
        with self._lock:
            new, filled = wanted[self._rows[wanted] < 0], self._rows.max() + 1
            np.matmul(network.embed(new), self._projection, out=self._tables[filled : filled + len(new)])
            self._rows[new] = filled + np.arange(len(new))
        tables = self._tables.reshape(len(self._rows), HISTORY + 1, -1)
        phases, biases = network.weights["phase"], network.weights["bias"].ravel()
        return Precomputed(self._encoded(source), phases, self._rows, tables, biases)

    def _encoded(self, source: Source) -> Floats:
        encoded = np.empty((len(source.rows), self._network.weights["encoded"].shape[1]), np.float32)
        for first in range(0, len(encoded), _ENCODED_AT_ONCE):
            part = slice(first, first + _ENCODED_AT_ONCE)
            rows = source.rows[part]
            low, high = rows[0] - REACH, rows[-1] + REACH + 1
            encoded[part] = self._network.encode(
                Source(source.factors[low:high], source.contexts[part], rows - low)
            ).output
        return encoded
