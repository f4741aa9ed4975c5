import numpy as np
import pytest

from wordtide.arrays import softmax
from wordtide.neologisms.scoring.network import Network


def probabilities(layers, inputs):
    first, second, first_bias, second_bias = layers
    return softmax(np.maximum(inputs @ first + first_bias, 0) @ second + second_bias)


@pytest.mark.parametrize("layer", range(4))
def test_gradients_are_the_slope_of_the_penalised_loss(layer):
    random = np.random.default_rng(layer)
    network = Network.untrained(5, 3, 0.01, random)
    inputs, classes, weights = random.normal(size=(9, 5)), random.integers(3, size=9), 1 + random.random(9)
    direction = random.normal(size=network.layers[layer].shape)

    def loss(step):
        layers = [each + step * direction if at == layer else each for at, each in enumerate(network.layers)]
        penalty = 0.05 * sum(np.square(matrix, dtype=float).sum() for matrix in layers[:2])
        return (penalty - weights @ np.log(probabilities(layers, inputs)[range(9), classes])) / weights.sum()

    slope = (network.gradients(inputs, classes, weights)[layer] * direction).sum()
    assert slope == pytest.approx((loss(1e-6) - loss(-1e-6)) / 2e-6, rel=1e-4)


def test_it_learns_from_the_given_rows_alone():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(3000, 2)).astype(np.float32)
    truth = (inputs.prod(axis=1) > 0).astype(int)
    classes = np.where(np.arange(3000) < 1000, truth, 1 - truth)
    network = Network.untrained(2, 2, 0.01, random)
    for _ in range(10):
        network.epoch(inputs, classes, np.ones(3000, np.float32), np.arange(1000))
    assert np.mean(probabilities(network.layers, inputs).argmax(axis=1) == truth) > 0.95
