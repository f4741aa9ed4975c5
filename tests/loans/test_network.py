import random
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch")

import torch

from wordtide import InputError, neural
from wordtide.loans.formats.conll import Sentence
from wordtide.loans.paper import training
from wordtide.loans.paper.features import WordFeatures
from wordtide.loans.paper.network import PRESETS, Stack
from wordtide.vectors import Vectors

NATIVE, LOANS = ["kami", "tuna", "wiki", "mana"], ["stelo", "fedos"]
FEATURES = WordFeatures.learn(NATIVE, {"don": LOANS}, None)
chance = random.Random(0)
TEXT = [
    Sentence(words, ["S-don" if word in LOANS else "O" for word in words])
    for words in (chance.choices(NATIVE + LOANS, k=chance.randint(1, 3)) for _ in range(8))
]


def train(preset="paper", sentences=TEXT, checkpoint=None, **changes):
    sizes = replace(PRESETS[preset], state=4, **changes)
    return training.train_network(sentences, TEXT, FEATURES, sizes, checkpoint=checkpoint)


def test_a_word_alone_gets_the_state_that_the_lstm_would_give_it():
    stack, inputs = Stack(5, 7, 2, batch_first=True, dropout=0.5).eval(), torch.randn(3, 2, 5)
    assert torch.allclose(stack(inputs[:, :1]), stack(inputs)[:, :1], atol=1e-6)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path, monkeypatch, preset):
    monkeypatch.setattr(training, "_f1", lambda *_: 0.0)  # the last epoch is kept
    train(preset, checkpoint=tmp_path / "run", epochs=1)
    resumed, whole = (train(preset, checkpoint=each, epochs=3) for each in (tmp_path / "run", None))
    np.testing.assert_equal(resumed.stored()[1], whole.stored()[1])
    with pytest.raises(InputError, match="other data or settings"):
        train(preset, TEXT[1:], tmp_path / "run", epochs=3)


def test_training_stops_early_and_keeps_the_best_epoch(monkeypatch):
    scores, seen = [0.2, 0.5, 0.4, 0.3, 0.9], []

    def f1(model, _):
        seen.append(neural.weight_arrays(model.network, ""))
        return scores[len(seen) - 1]

    monkeypatch.setattr(training, "_f1", f1)
    model = train(patience=2)
    assert len(seen) == 4
    np.testing.assert_equal(neural.weight_arrays(model.network, ""), seen[1])


@pytest.mark.parametrize("plain", [False, True])
def test_an_epoch_runs_wholly_on_the_default_device(monkeypatch, plain):
    """The meta device stands in for a GPU: it takes no tensor from main memory, and gives no values back."""
    monkeypatch.setattr(neural, "default_device", lambda: torch.device("meta"))
    known = Vectors(NATIVE, np.eye(4, dtype=np.float32))
    model = training._untrained(TEXT, FEATURES, PRESETS["small"], ("ps", "pos", "hlm"), known, plain)
    batches = training._labelled_batches(model, TEXT[:3])
    training._train_epoch(model.network, torch.optim.SGD(model.network.parameters()), batches)
    tensors = [model.network.characters.weight.grad, *batches[0][0], batches[0][1]]
    assert {each.device.type for each in tensors} == {"meta"}
