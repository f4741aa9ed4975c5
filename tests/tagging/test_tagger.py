from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordtide import tagging
from wordtide.arrays import bounds_of
from wordtide.tagging.decoding import Weights


def random_tagger(seed, length, size=3):
    random = np.random.default_rng(seed)
    weights = Weights(
        np.arange(0, (length + 1) * size, size, dtype=np.int32),
        np.tile(np.arange(size, dtype=np.uint16), length),
        random.normal(0, 3, length * size).astype(np.float32),
    )
    transitions = random.normal(0, 1, (size + 1, size + 1)).astype(np.float32)
    tagger = tagging.Tagger(np.arange(1, length + 1, dtype=np.uint32), weights, transitions)
    return tagger, tagger.keys[:, None].copy()


@given(st.integers(0, 10_000), st.integers(1, 5))
@settings(max_examples=60, deadline=None, derandomize=True)
def test_decoding_agrees_with_trying_every_path(seed, length):
    tagger, features = random_tagger(seed, length)
    paths = np.array(list(product(range(3), repeat=length)))
    framed = np.pad(paths, ((0, 0), (1, 1)), constant_values=3)
    scores = tagger.weights.values.reshape(length, 3)[np.arange(length), paths].sum(axis=1)
    scores += tagger.transitions[framed[:, :-1], framed[:, 1:]].sum(axis=1)
    shares = np.exp(scores) / np.exp(scores).sum()
    expected = np.einsum("p,ptl->tl", shares, np.eye(3)[paths])
    bounds = np.array([0, 0, length])

    assert tagger.tag(features, bounds).tolist() == paths[scores.argmax()].tolist()
    assert tagger.probabilities(features, bounds) == pytest.approx(expected, abs=2e-3)


def test_positions_alone_are_sequences_of_one():
    tagger, features = random_tagger(0, 5)
    assert tagger.probabilities_alone(features) == pytest.approx(
        tagger.probabilities(features, np.arange(6)), abs=1e-5
    )


def test_learns_many_labels_from_windows_and_survives_storage():
    values = np.random.default_rng(0).integers(0, 40, 6000)
    bounds = np.arange(0, 6001, 20)
    labels = np.roll(values, 1)
    labels[bounds[:-1]] = 40
    features = tagging.window_features([values], bounds, [[], [(0, 0)], [(0, -1)]])
    tagger = tagging.train(features[:5000], labels[:5000], bounds[:251])
    stored = tagging.Tagger.from_arrays(tagger.pruned(0.05).arrays("pos."), "pos.")

    assert stored.tag(features[5000:], bounds[:51]).tolist() == labels[5000:].tolist()


def test_transitions_carry_a_label_over_uninformative_positions():
    sentences = [[["a"], [], []], [["b", "extra"], [], []]] * 30
    features = tagging.string_features([row for sentence in sentences for row in sentence])
    labels = [0, 0, 0, 1, 1, 1] * 30
    bounds = bounds_of(sentences)
    tagger = tagging.train(features, labels, bounds)

    assert tagger.tag(features, bounds).tolist() == labels
    assert not tagger.tag(features, bounds, bias=[0, -1e4]).any()


def test_bounds_that_miss_positions_are_refused():
    tagger, features = random_tagger(0, 4)
    with pytest.raises(ValueError, match="bounds"):
        tagger.tag(features, np.array([0, 9]))
