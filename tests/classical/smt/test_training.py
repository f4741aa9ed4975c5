import copy

import numpy as np
import pytest

from wordtide.arrays import bounds_of
from wordtide.classical.smt.features import FEATURES
from wordtide.classical.smt.training.trainer import Trainer, steps_of
from wordtide.classical.smt.training.tuning import log_bleu, tune


@pytest.mark.parametrize(
    "name", ["source", "window", "window_bias", "encoded", "target", "history", "phase", "output", "bias"]
)
def test_the_networks_gradient_matches_finite_differences(bitext, system, name):
    network = copy.deepcopy(system.network)
    symbols = [system.own.symbol(word.surface, word.word_class) for words in bitext.targets for word in words]
    steps = steps_of(np.array(symbols), bitext.alignment.aligned_source, bounds_of(bitext.sources))
    trainer = Trainer(network, network.source(bitext.sentences, bitext.styles.tolist()), steps, 0.2, 0)

    def loss_and_gradients():
        trainer.random = np.random.default_rng(1)  # the same dropout and negative samples each time
        return trainer.gradients(np.arange(40))

    rows, gradient = loss_and_gradients()[1][name]
    gradient[0] *= name != "source"  # the row of "no factor" stays 0
    size = np.linalg.norm(gradient)
    losses = []
    for step in (1e-3, -2e-3):
        network.weights[name][rows] += step * gradient / size
        losses.append(loss_and_gradients()[0])
    assert (losses[0] - losses[1]) / 2e-3 == pytest.approx(size, rel=0.03)


@pytest.mark.parametrize("length", [900, 1000, 1100])
def test_the_gradient_of_bleu_matches_finite_differences(length):
    counts = np.array([600, 400, 250, 150, length, length - 50, length - 100, length - 150, 1000.0])
    slopes = [(log_bleu(counts + step)[0] - log_bleu(counts - step)[0]) / 0.02 for step in 0.01 * np.eye(9)]
    assert log_bleu(counts)[1][:-1] == pytest.approx(slopes[:-1], rel=1e-3, abs=1e-8)


def test_tuning_moves_only_the_weights_that_it_is_given(bitext, system):
    start = {name: FEATURES[name] for name in ("words", "direct", "built", "own_ngrams")}
    references = [[word.surface for word in words] for words in bitext.targets[:6]]
    tuned = tune(system, 0, bitext.sentences[:6], references, start)
    assert tuned.keys() == {*start, "consensus"}
    assert tuned["words"] != start["words"]
