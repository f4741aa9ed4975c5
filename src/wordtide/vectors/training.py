"""From a corpus to vectors: vocabulary, sampling tables, and pieces of work for the threads."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.corpus import Corpus
from wordtide.errors import InputError
from wordtide.progress import track
from wordtide.shards import available_cores, map_shards
from wordtide.vectors.kernel import train_words
from wordtide.vectors.options import Options
from wordtide.vectors.sampling import AliasTable, Negatives, keep_probabilities, subsample
from wordtide.vectors.simd import aligned_rows
from wordtide.vectors.space import Indices, Matrix, Vectors

_PIECE_TOKENS = 50_000
_LAST_RATE = 1e-4  # of the first, as in word2vec

Rows = NDArray[np.int32]


class _Piece(NamedTuple):
    """A run of whole lines, and how to read its corpus's word ids."""

    tokens: NDArray[np.int32]
    starts: Indices
    rows: Rows
    keep: NDArray[np.uint32]


class _Job(NamedTuple):
    piece: _Piece
    negatives: AliasTable
    rates: tuple[float, float]
    seeds: NDArray[np.uint64]


def learn(corpora: Sequence[Corpus], options: Options, start: Vectors | None = None) -> Vectors:
    """Train on all the corpora at once, from random vectors or from `start`, whose words all stay."""
    words, counts = _vocabulary(corpora, options.min_count, start)
    size = sum(corpus.token_count for corpus in corpora)
    if np.count_nonzero(counts) < 2:
        raise InputError(
            f"Fewer than two words occur {options.min_count} times in these {size:,} tokens. "
            "Give more text, or a lower --min-count."
        )
    random, epochs = np.random.default_rng(options.seed), options.epochs_over(size)
    inputs, outputs = _first_weights(len(words), options.dim, random, start)
    settings = {**corpora[0].settings, "tokens": size, **asdict(options), "epochs": epochs}
    trained = Vectors(words, inputs[:, : options.dim], counts, outputs[:, : options.dim], settings)
    negatives = Negatives(counts, options.threads or available_cores())
    first_rate = settings["alpha"] = options.alpha or (0.05 if options.cbow else 0.025)
    pieces = [piece for corpus in corpora for piece in _pieces(corpus, trained, counts, options.sample)]

    def rate(done: int) -> float:
        return first_rate * max(1 - (done / (epochs * size)) ** 2, _LAST_RATE)

    def jobs() -> Iterator[_Job]:
        done, tables = 0, itertools.cycle(negatives.tables)
        for _ in range(epochs):
            # In a new order each time, or the corpus's last genre would have the last word.
            for number in random.permutation(len(pieces)):
                piece = pieces[number]
                before, done = done, done + int(piece.starts[-1] - piece.starts[0])
                seeds = random.integers(2**63, size=2, dtype=np.uint64)
                yield _Job(piece, next(tables), (rate(before), rate(done)), seeds)

    def run(job: _Job) -> None:
        words = subsample(*job.piece, job.seeds[0])
        train_words(
            words, negatives.rows[words], inputs, outputs, job.negatives, options, job.rates, job.seeds[1]
        )

    work = map_shards(run, jobs(), workers=options.threads, threads=True)
    with negatives.arranged(outputs):
        for _ in track(work, "Training vectors", epochs * len(pieces)):
            pass
    if not np.isfinite(inputs.sum()):
        raise InputError(f"Training diverged at a learning rate of {first_rate}. Give a lower --alpha.")
    if start is not None and start.counts is not None:
        counts[: len(start)] += start.counts
    return trained


def corpus_rows(corpus: Corpus, vectors: Vectors) -> Rows:
    """For each of the corpus's word ids its row, or -1."""
    return np.fromiter(map(vectors.index.get, corpus.words, itertools.repeat(-1)), np.int32)


def _vocabulary(
    corpora: Sequence[Corpus], min_count: int, start: Vectors | None
) -> tuple[list[str], Indices]:
    """The words, new ones by falling frequency, and how often the corpora have each."""
    seen: Counter[str] = Counter()
    for corpus in corpora:
        seen.update(dict(zip(corpus.words, corpus.counts.tolist(), strict=True)))
    new = [word for word, count in seen.items() if count >= min_count and not (start and word in start)]
    words = [*(start.words if start else ()), *sorted(new, key=seen.__getitem__, reverse=True)]
    return words, np.array([seen[word] for word in words], np.int64)


def _first_weights(size: int, dim: int, random: np.random.Generator, start: Vectors | None) -> list[Matrix]:
    inputs, outputs = weights = [aligned_rows(size, dim) for _ in range(2)]
    random.random(out=inputs, dtype=np.float32)
    inputs -= 0.5
    inputs *= 2 / dim
    inputs[:, dim:] = 0
    if start:
        inputs[: len(start), :dim] = start.matrix
        if start.outputs is not None:
            outputs[: len(start), :dim] = start.outputs
    return weights


def _pieces(corpus: Corpus, vectors: Vectors, counts: Indices, sample: float) -> list[_Piece]:
    rows, starts = corpus_rows(corpus, vectors), corpus.line_starts
    keep = np.where(rows >= 0, keep_probabilities(counts, sample)[rows], np.uint32(0))
    cuts = np.unique([*np.searchsorted(starts, np.arange(0, starts[-1], _PIECE_TOKENS)), len(starts) - 1])
    return [
        _Piece(corpus.tokens, starts[first : last + 1], rows, keep)
        for first, last in itertools.pairwise(cuts)
    ]
