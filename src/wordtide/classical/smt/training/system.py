"""From an aligned bitext to a system."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from wordtide.classical.smt.alignment.bitext import Bitext
from wordtide.classical.smt.language_model import LanguageModel
from wordtide.classical.smt.network import Network
from wordtide.classical.smt.phrases.extraction import extract
from wordtide.classical.smt.phrases.renderings import Renderings
from wordtide.classical.smt.phrases.strays import stray_words
from wordtide.classical.smt.phrases.wordings import unreliable_senses
from wordtide.classical.smt.system import System
from wordtide.classical.smt.training.network import NetworkSize, train_network

_ORDER = 4


@dataclass(frozen=True)
class SystemSize:
    rare_phrases_up_to: int = 3  # source words
    least_word_count: int = 2
    ngram_counts: Sequence[int] = (1, 1, 2)
    network: NetworkSize = field(default_factory=NetworkSize)


def _word_classes(bitext: Bitext) -> dict[str, str]:
    """The commonest class of each target word."""
    counts = Counter(chain.from_iterable(bitext.targets))
    return {word.surface: word.word_class for word, _ in reversed(counts.most_common())}


def _counted(
    bitext: Bitext, style_weights: Sequence[float], size: SystemSize,
    own: LanguageModel, general: LanguageModel, network: Network,
) -> System:  # fmt: skip
    strays, classes = stray_words(bitext, style_weights), _word_classes(bitext)
    table = extract(bitext, style_weights, strays, size.rare_phrases_up_to)
    renderings = Renderings.learn(bitext, style_weights, strays)
    unreliable = unreliable_senses(bitext, int(np.argmax(style_weights)))
    return System(
        table, [classes[word] for word in table.words], renderings, own, general, network, unreliable
    )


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
    classes = _word_classes(bitext)
    own = LanguageModel.train(bitext.targets, size.least_word_count, _ORDER, size.ngram_counts)
    symbols = own.encode(bitext.targets).values
    shared = np.array([own.symbols[classes.get(name, name)] for name in own.symbols])
    old = None
    if start is not None:
        old = start.network, np.array([start.own.symbols.get(name, -1) for name in own.symbols])
    network = train_network(bitext, symbols, shared, style_weights, size.network, seed, old)
    return _counted(bitext, style_weights, size, own, general, network)


def recounted(system: System, bitext: Bitext, style_weights: Sequence[float], size: SystemSize) -> System:
    """With the phrases and n-grams of more text. The network stays, and so do its symbols."""
    own = system.own.recounted(bitext.targets, _ORDER, size.ngram_counts)
    return _counted(bitext, style_weights, size, own, system.general, system.network)
