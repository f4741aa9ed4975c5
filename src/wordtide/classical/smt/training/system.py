"""From an aligned bitext to a system."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from wordtide.classical.smt.alignment.bitext import Bitext
from wordtide.classical.smt.language_model import LanguageModel
from wordtide.classical.smt.phrases.extraction import extract
from wordtide.classical.smt.phrases.renderings import Renderings
from wordtide.classical.smt.phrases.strays import stray_words
from wordtide.classical.smt.phrases.wordings import unreliable_senses
from wordtide.classical.smt.system import System
from wordtide.classical.smt.training.network import NetworkSize, train_network


@dataclass(frozen=True)
class SystemSize:
    rare_phrases_up_to: int = 3  # source words
    least_word_count: int = 2
    ngram_counts: Sequence[int] = (1, 1, 2)
    network: NetworkSize = field(default_factory=NetworkSize)


def train_system(
    bitext: Bitext,
    style_weights: Sequence[float],
    general: LanguageModel,
    size: SystemSize,
    *,
    seed: int = 0,
    start: System | None = None,
) -> System:
    """With `start`, the network goes on from that system's, which must have the same size."""
    counts = Counter(chain.from_iterable(bitext.targets))
    classes = {word.surface: word.word_class for word, _ in reversed(counts.most_common())}
    own = LanguageModel.train(bitext.targets, size.least_word_count, 4, size.ngram_counts)
    ids = {word: own.symbol(word.surface, word.word_class) for word in counts}
    symbols = np.fromiter(map(ids.__getitem__, chain.from_iterable(bitext.targets)), np.int64)
    shared = np.array([own.symbols[classes.get(name, name)] for name in own.symbols])
    old = None
    if start is not None:
        old = start.network, np.array([start.own.symbols.get(name, -1) for name in own.symbols])
    network = train_network(bitext, symbols, shared, style_weights, size.network, seed, old)
    strays = stray_words(bitext, style_weights)
    table = extract(bitext, style_weights, strays, size.rare_phrases_up_to)
    renderings = Renderings.learn(bitext, style_weights, strays)
    unreliable = unreliable_senses(bitext, int(np.argmax(style_weights)))
    return System(
        table, [classes[word] for word in table.words], renderings, own, general, network, unreliable
    )
