"""The BiLSTM-CNN of sections 3.1 to 3.4, and the plain RNN that it is compared with."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

PADDING, UNKNOWN = 0, 1
# From torch's own starting weights, word vectors drown the letters and each layer weakens its input, so
# plain SGD tags nothing for many epochs. These standard deviations were chosen on dev.
WORD_SCALE, _FILTER_SCALE = 0.3, 0.22


@dataclass(frozen=True)
class Preset:
    """The paper gives the first four (section 3.4.3) and the optimiser. The rest are our choice."""

    window: int = 5
    filters: int = 40
    state: int = 300
    dropout: float = 0.5
    layers: int = 2
    character_dim: int = 25
    word_dim: int = 100
    pos_dim: int = 8
    optimiser: str = "sgd"
    rate: float = 0.15
    decay: float = 0.15  # the rate of epoch t is rate / (1 + decay * t)
    batch_words: int = 200
    epochs: int = 80
    patience: int = 8


PRESETS = {
    "paper": Preset(),
    "small": Preset(
        state=32,
        dropout=0.25,
        character_dim=16,
        word_dim=32,
        optimiser="adam",
        rate=0.006,
        decay=0.0,
        batch_words=600,
        epochs=5,
        patience=3,
    ),
}


class Sizes(NamedTuple):
    characters: int
    words: int
    parts_of_speech: int
    donors: int
    tags: int


class Batch(NamedTuple):
    """Sentences of one length (section 3.4.4), with the inputs of each distinct word given once."""

    characters: Tensor  # [forms, letters]
    words: Tensor  # [forms]
    similarity: Tensor  # [forms, donors]
    likelihoods: Tensor  # [forms, 1 + donors]
    forms: Tensor  # [sentences, length], rows of the above
    pos: Tensor  # [sentences, length]


def _scale_inputs(layers: nn.RNNBase, gain: float) -> None:
    for weights, *_ in layers.all_weights:
        nn.init.normal_(weights, std=gain / weights.shape[1] ** 0.5)


class Stack(nn.LSTM):
    """Stacked LSTMs that read in one direction."""

    def forward(self, inputs: Tensor) -> Tensor:  # type: ignore[override]
        """[sentences, length, state]"""
        return super().forward(inputs)[0] if inputs.shape[1] > 1 else self._first_step(inputs)

    def _first_step(self, inputs: Tensor) -> Tensor:
        """The state starts at zero, so a word alone needs no recurrent weights: half of the work."""
        for layer, (weights, _, input_bias, state_bias) in enumerate(self.all_weights):
            inputs = nn.functional.dropout(inputs, self.dropout, self.training and layer > 0)
            gates = nn.functional.linear(inputs, weights, input_bias + state_bias)
            input_gate, _, cell, output_gate = gates.chunk(4, dim=2)
            inputs = output_gate.sigmoid() * (input_gate.sigmoid() * cell.tanh()).tanh()
        return inputs


class Network(nn.Module):
    def __init__(self, preset: Preset, sizes: Sizes, features: tuple[str, ...]) -> None:
        super().__init__()
        self.features = features
        self.characters = nn.Embedding(sizes.characters, preset.character_dim, padding_idx=PADDING)
        reach = (3 / preset.character_dim) ** 0.5  # section 3.3.1
        nn.init.uniform_(self.characters.weight[1:], -reach, reach)
        self.convolution = nn.Conv1d(
            preset.character_dim, preset.filters, preset.window, padding=preset.window // 2
        )
        nn.init.normal_(self.convolution.weight, std=_FILTER_SCALE)
        self.words = nn.Embedding(sizes.words, preset.word_dim)
        nn.init.normal_(self.words.weight, std=WORD_SCALE)
        self.pos = nn.Embedding(sizes.parts_of_speech, preset.pos_dim)
        self.lambdas = nn.Parameter(torch.ones(2, sizes.donors))
        widths = {"ps": sizes.donors, "hlm": sizes.donors, "pos": preset.pos_dim}
        width = preset.filters + preset.word_dim + sum(widths[name] for name in features)
        self.dropout = nn.Dropout(preset.dropout)
        # Figure 1: two separate stacks, which meet only when their log probabilities are added.
        stacks = [
            Stack(width, preset.state, preset.layers, batch_first=True, dropout=preset.dropout)
            for _ in range(2)
        ]
        for stack in stacks:
            _scale_inputs(stack, gain=2)  # gates start half shut
        self.directions = nn.ModuleList(stacks)
        self.outputs = nn.ModuleList(nn.Linear(preset.state, sizes.tags) for _ in range(2))

    def forward(self, batch: Batch) -> Tensor:
        """[sentences, length, tags]"""
        windows = self.convolution(
            self.characters(batch.characters).transpose(1, 2)
        )  # [forms, filters, letters]
        spelling = windows.masked_fill((batch.characters == PADDING)[:, None], -1e4).amax(dim=2)
        parts = [self.dropout(torch.cat([spelling, self.words(batch.words)], dim=1))]
        if "ps" in self.features:
            parts.append(batch.similarity)
        if "hlm" in self.features:
            # Equation 1, read as λ1 (1 - p_uyg) + λ2 p_dnr: high for a word unlike Uyghur and like the donor.
            recipient, donors = batch.likelihoods[:, :1], batch.likelihoods[:, 1:]
            parts.append(self.lambdas[0] * (1 - recipient) + self.lambdas[1] * donors)
        inputs = torch.cat(parts, dim=1)[batch.forms]  # [sentences, length, width]
        if "pos" in self.features:
            inputs = torch.cat([inputs, self.pos(batch.pos)], dim=2)
        states = self.directions[0](inputs), self.directions[1](inputs.flip(1)).flip(1)
        ahead, behind = (
            torch.log_softmax(output(self.dropout(state)), dim=2)
            for output, state in zip(self.outputs, states, strict=True)
        )
        return ahead + behind


class PlainRnn(nn.Module):
    """The RNN baseline: one Elman network reads a word's letters, and another the sentence's words."""

    def __init__(self, preset: Preset, sizes: Sizes) -> None:
        super().__init__()
        self.characters = nn.Embedding(sizes.characters, preset.character_dim, padding_idx=PADDING)
        self.words = nn.Embedding(sizes.words, preset.word_dim)
        self.spelling = nn.RNN(preset.character_dim, preset.filters, batch_first=True)
        self.sentence = nn.RNN(preset.filters + preset.word_dim, preset.state, batch_first=True)
        nn.init.normal_(self.words.weight, std=WORD_SCALE)
        for layers in (self.spelling, self.sentence):
            _scale_inputs(layers, gain=1)
        self.dropout = nn.Dropout(preset.dropout)
        self.output = nn.Linear(preset.state, sizes.tags)

    def forward(self, batch: Batch) -> Tensor:
        last = (batch.characters != PADDING).sum(dim=1) - 1
        states = self.spelling(self.characters(batch.characters))[0]
        spelling = states.take_along_dim(last[:, None, None], dim=1).squeeze(1)
        inputs = self.dropout(torch.cat([spelling, self.words(batch.words)], dim=1))[batch.forms]
        return torch.log_softmax(self.output(self.sentence(inputs)[0]), dim=2)
