"""Train the joint network, from nothing or from another system's."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordtide.arrays import Floats, Ints, bounds_of
from wordtide.classical.smt.alignment.bitext import Bitext
from wordtide.classical.smt.network import (
    HISTORY,
    PHASES,
    REACH,
    Network,
    context_factors,
    parse_factors,
    word_factors,
)
from wordtide.classical.smt.training.trainer import BATCH, Steps, Trainer, steps_of
from wordtide.progress import track

log = logging.getLogger(__name__)

_LEAST_FACTOR_COUNT = 3
_STRETCH = 16  # source words; short stretches of many sentences make a varied batch
_STRETCHES_PER_BATCH = BATCH // _STRETCH


@dataclass(frozen=True)
class NetworkSize:
    source: int = 64
    target: int = 96
    encoder: int = 384
    joint: int = 320
    epochs: int = 8
    dropout: float = 0.2


def _untrained(bitext: Bitext, classes: Ints, steps: Steps, size: NetworkSize, seed: int) -> Network:
    counts: Counter[str] = Counter()
    for word, count in Counter(bitext.source_words()).items():
        counts.update(dict.fromkeys(word_factors(word), count))
    for note, count in Counter(
        each for sentence in bitext.sentences for each in sentence.annotations
    ).items():
        counts.update({name: count for name in parse_factors(note) if len(name) > 1})
    for words, style in zip(bitext.sources, bitext.styles.tolist(), strict=True):
        counts.update(name for names in context_factors(words, style) for name in names)
    names = [
        "",
        *(name for name, n in counts.items() if n >= _LEAST_FACTOR_COUNT * (4 if name[0] == "s" else 1)),
    ]
    random = np.random.default_rng(seed)

    def matrix(rows: int, columns: int, spread: float | None = None) -> Floats:
        return random.normal(0, rows**-0.5 if spread is None else spread, (rows, columns)).astype(np.float32)

    frequencies = (np.bincount(steps.symbols, minlength=len(classes)) + 0.5) / len(steps.symbols)
    weights = {
        "source": matrix(len(names), size.source, 0.05),
        "window": matrix((2 * REACH + 2) * size.source, size.encoder),
        "window_bias": matrix(1, size.encoder, 0),
        "encoded": matrix(size.encoder, size.joint),
        "target": matrix(len(classes), size.target, 0.05),
        "history": matrix(HISTORY * size.target, size.joint),
        "phase": matrix(PHASES, size.joint, 0.1),
        "output": matrix(size.joint, size.target),
        "bias": np.log(frequencies, dtype=np.float32)[:, None],
    }
    return Network({name: index for index, name in enumerate(names)}, classes, weights)


def _take_over(network: Network, old: Network, old_symbols: Ints) -> None:
    """Copy what `old` has learnt. A factor or symbol that it lacks starts at 0, and so changes nothing."""
    old_factors = np.array([old.factors.get(name, -1) for name in network.factors])
    for name, matrix in network.weights.items():
        rows = {"source": old_factors, "target": old_symbols, "bias": old_symbols}.get(
            name, np.arange(len(matrix))
        )
        if name != "bias":
            matrix[:] = 0
        matrix[rows >= 0] = old.weights[name][rows[rows >= 0]]


def train_network(
    bitext: Bitext,
    symbols: Ints,
    classes: Ints,
    style_weights: Sequence[float],
    size: NetworkSize,
    seed: int = 0,
    start: tuple[Network, Ints] | None = None,
) -> Network:
    """`symbols` are the bitext's target words. A style's weight is how often each epoch shows its text.

    `start` is a network of this size to go on from, with its number for each symbol, or -1.
    """
    bounds = bounds_of(bitext.sources)
    steps = steps_of(symbols, bitext.alignment.aligned_source, bounds)
    network = _untrained(bitext, classes, steps, size, seed)
    if start is not None:
        _take_over(network, *start)
    trainer = Trainer(
        network, network.source(bitext.sentences, bitext.styles.tolist()), steps, size.dropout, seed
    )
    shown = np.repeat(np.array(style_weights)[bitext.styles], np.diff(bounds))
    for epoch in track(range(size.epochs), "Training the network"):
        starts = np.arange(-trainer.random.integers(_STRETCH), bounds[-1], _STRETCH)
        times = (shown[starts.clip(0)] + trainer.random.random(len(starts))).astype(int)
        starts = trainer.random.permutation(np.repeat(starts, times))
        loss = 0.0
        for at in range(0, len(starts), _STRETCHES_PER_BATCH):
            positions = (starts[at : at + _STRETCHES_PER_BATCH, None] + np.arange(_STRETCH)).ravel()
            done = (epoch + at / len(starts)) / size.epochs
            rate_scale = min(0.05 + done * 50, 1, 1.5 * (1 - done))
            loss += trainer.learn(positions[(positions >= 0) & (positions < bounds[-1])], rate_scale)
        log.debug("epoch %d: %.3f nats a source word", epoch + 1, loss / max(len(starts) * _STRETCH, 1))
    return network
