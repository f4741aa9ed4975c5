"""From a corpus to vectors: vocabulary, sampling tables, and pieces of work for the threads."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wordtide.corpus import Corpus
from wordtide.errors import InputError
from wordtide.progress import track
from wordtide.shards import map_shards
from wordtide.vectors.options import Options
from wordtide.vectors.space import Indices, Matrix, Vectors

_PIECE_TOKENS = 50_000
_LAST_RATE = 1e-4  # of the first, as in word2vec


@dataclass(frozen=True, eq=False)
class Text:
    """A corpus, or the lines of it that have the numbers in `chosen`."""

    corpus: Corpus
    chosen: Indices | None = None

    @cached_property
    def lines(self) -> Indices:
        """(lines, 2): where each line's tokens start and end."""
        starts = self.corpus.line_starts
        spans = np.stack([starts[:-1], starts[1:]], axis=1)
        return spans if self.chosen is None else spans[self.chosen]

    @cached_property
    def counts(self) -> Indices:
        if self.chosen is None:
            return self.corpus.counts
        from wordtide.vectors.kernel import count_words

        counts: Indices = count_words(self.corpus.tokens, self.lines, len(self.corpus.counts))
        return counts


def learn(text: Text, options: Options, start: Vectors | None = None) -> Vectors:
    """Train on `text`, from random vectors or from `start`, whose words all stay."""
    from wordtide.vectors import kernel

    words, rows = _vocabulary(text, options.min_count, start)
    used = rows >= 0
    counts = np.zeros(len(words), np.int64)
    counts[rows[used]] = text.counts[used]
    if np.count_nonzero(counts) < 2:
        raise InputError(
            f"Fewer than two words occur {options.min_count} times in these {text.counts.sum():,} tokens. "
            "Give more text, or a lower --min-count."
        )
    random = np.random.default_rng(options.seed)
    inputs, outputs = _first_weights(len(words), options.dim, random, start)
    keep = np.where(used, _keep_thresholds(counts, options.sample)[rows], np.uint32(0))
    negatives = kernel.alias_table(counts**0.75)
    first_rate = options.alpha or (0.05 if options.cbow else 0.025)
    tokens, pieces = text.corpus.tokens, _pieces(text.lines)
    total = options.epochs * int(text.counts.sum())

    def rate(done: int) -> float:
        return first_rate * max(1 - done / total, _LAST_RATE)

    def jobs() -> Iterator[tuple[Indices, float, float, NDArray[np.uint64]]]:
        done = 0
        for _ in range(options.epochs):
            # In a new order each time, or the corpus's last genre would have the last word.
            for number in random.permutation(len(pieces)):
                before, done = done, done + int(np.diff(pieces[number]).sum())
                yield (
                    pieces[number],
                    rate(before),
                    rate(done),
                    random.integers(2**63, size=2, dtype=np.uint64),
                )

    def run(job: tuple[Indices, float, float, NDArray[np.uint64]]) -> None:
        lines, high, low, seeds = job
        kept = kernel.subsample(tokens, lines, rows, keep, seeds[0])
        shape = options.window, options.negative, options.cbow
        kernel.train_words(kept, inputs, outputs, negatives, *shape, high, low, seeds[1])

    work = map_shards(run, jobs(), workers=options.threads, threads=True)
    for _ in track(work, "Training vectors", options.epochs * len(pieces)):
        pass
    if not np.isfinite(inputs.sum()):
        raise InputError(f"Training diverged at a learning rate of {first_rate}. Give a lower --alpha.")
    if start is not None and start.counts is not None:
        counts[: len(start)] += start.counts
    settings = {**text.corpus.settings, **asdict(options), "alpha": first_rate}
    return Vectors(words, inputs[:, : options.dim], counts, outputs[:, : options.dim], settings)


def _vocabulary(text: Text, min_count: int, start: Vectors | None) -> tuple[list[str], NDArray[np.int32]]:
    """The words, new ones by falling frequency, and each corpus id's row (-1 for none)."""
    known, counts = text.corpus.words, text.counts
    rows = np.full(len(known), -1, np.int32)
    words = list(start.words) if start else []
    if start:
        rows[:] = [start.index.get(word, -1) for word in known]
    new = np.flatnonzero((counts >= min_count) & (rows < 0))
    new = new[np.argsort(-counts[new], kind="stable")]
    rows[new] = len(words) + np.arange(len(new))
    return words + [known[index] for index in new.tolist()], rows


def _first_weights(size: int, dim: int, random: np.random.Generator, start: Vectors | None) -> list[Matrix]:
    from wordtide.vectors.kernel import aligned_rows

    # NumPy, unlike Numba, asks for huge pages, which spare random access its page-table walks.
    inputs, outputs = weights = [aligned_rows.py_func(size, dim) for _ in range(2)]
    random.random(out=inputs, dtype=np.float32)
    inputs -= 0.5
    inputs *= 2 / dim
    inputs[:, dim:] = 0
    if start:
        inputs[: len(start), :dim] = start.matrix
        if start.outputs is not None:
            outputs[: len(start), :dim] = start.outputs
    return weights


def _keep_thresholds(counts: Indices, sample: float) -> NDArray[np.uint32]:
    """word2vec's chance that each use of a word is kept, out of 2³²."""
    ratio = (sample or 1) * counts.sum() / np.maximum(counts, 1)
    thresholds: NDArray[np.uint32] = (np.minimum(np.sqrt(ratio) + ratio, 1) * 0xFFFFFFFF).astype(np.uint32)
    return thresholds


def _pieces(lines: Indices) -> list[Indices]:
    """Runs of whole lines, each of about the same number of tokens."""
    reached = np.cumsum(lines[:, 1] - lines[:, 0]) // _PIECE_TOKENS
    return np.split(lines, np.flatnonzero(np.diff(reached)) + 1)
