"""Unidirectional LSTMs with global attention and input feeding (Luong et al. 2015)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from wordtide import neural
from wordtide.classical.paper.presets import Preset
from wordtide.vectors import Vectors

PAD, UNKNOWN, BEGIN, END = range(4)
_SPECIAL = ["<pad>", "<unk>", "<s>", "</s>"]


def vocabulary(sentences: Iterable[Sequence[str]], size: int) -> list[str]:
    counts = Counter(word for sentence in sentences for word in sentence)
    return _SPECIAL + [word for word, _ in counts.most_common(size)]


def _padded(rows: Sequence[list[int]]) -> Tensor:
    longest = max(map(len, rows))
    return torch.tensor([row + [PAD] * (longest - len(row)) for row in rows])


def _numbered(sentences: Sequence[Sequence[str]], ids: Mapping[str, int]) -> list[list[int]]:
    return [[ids.get(word, UNKNOWN) for word in words] for words in sentences]


class Memory(NamedTuple):
    """The encoded source."""

    states: Tensor  # [batch, source, hidden]
    keys: Tensor  # W_a times each state, for the "general" score (eq. 8)
    padding: Tensor  # [batch, 1, source], added to the scores: 0 at a word, and -inf past the end


class State(NamedTuple):
    """The decoder's. The rows of one sentence's hypotheses lie together."""

    hidden: list[Tensor]  # by layer, [rows, hidden]
    cells: list[Tensor]
    attentional: Tensor  # [rows, hidden], fed to the next step (section 3.3)

    def select(self, rows: Tensor) -> "State":
        return State(
            [each[rows] for each in self.hidden], [each[rows] for each in self.cells], self.attentional[rows]
        )


class EncoderDecoder(nn.Module):
    def __init__(self, preset: Preset, source_words: list[str], target_words: list[str]) -> None:
        super().__init__()
        self.preset, self.source_words, self.target_words = preset, source_words, target_words
        self.source_ids, self.target_ids = (
            {word: index for index, word in enumerate(words)} for words in (source_words, target_words)
        )
        size, hidden = preset.embedding, preset.hidden
        self.source_embedding = nn.Embedding(len(source_words), size)
        self.target_embedding = nn.Embedding(len(target_words), size)
        self.encoder = nn.LSTM(size, hidden, preset.layers, batch_first=True, dropout=preset.dropout)
        self.decoder = nn.ModuleList(
            nn.LSTMCell(hidden if layer else size + hidden, hidden) for layer in range(preset.layers)
        )
        self.score = nn.Linear(hidden, hidden, bias=False)
        self.combine = nn.Linear(2 * hidden, hidden, bias=False)
        self.generate = nn.Linear(hidden, len(target_words))
        self.dropout = nn.Dropout(preset.dropout)
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -0.1, 0.1)

    @torch.no_grad()
    def use_vectors(self, vectors: Vectors) -> None:
        """Start both embedding layers from word vectors. A word that has none keeps its random row."""
        for ids, layer in (
            (self.source_ids, self.source_embedding),
            (self.target_ids, self.target_embedding),
        ):
            known = [word for word in ids if word in vectors]
            rows = torch.tensor(vectors.matrix[vectors.rows(known)], device=layer.weight.device)
            layer.weight[[ids[word] for word in known]] = rows

    def _sent(self, tensor: Tensor) -> Tensor:
        """On the model's device. The host does not wait for the work that is queued there."""
        return tensor.to(neural.device_of(self), non_blocking=True)

    def encode(self, sentences: Sequence[Sequence[str]]) -> tuple[Memory, State]:
        source = self._sent(_padded(_numbered(sentences, self.source_ids)))
        lengths = torch.tensor(list(map(len, sentences)))
        embedded = self.source_embedding(source)
        if lengths.min() == lengths.max():  # several times faster than a packed sequence
            states, (hidden, cells) = self.encoder(embedded)
        else:
            packed = nn.utils.rnn.pack_padded_sequence(
                embedded, lengths, batch_first=True, enforce_sorted=False
            )
            packed, (hidden, cells) = self.encoder(packed)
            states = nn.utils.rnn.pad_packed_sequence(packed, batch_first=True)[0]
        memory = Memory(states, self.score(states), torch.where(source == PAD, -torch.inf, 0)[:, None])
        return memory, State(list(hidden), list(cells), torch.zeros_like(hidden[0]))

    def step(self, embedded: Tensor, state: State, memory: Memory) -> State:
        """`embedded` is the previous target word of each row."""
        output, hidden, cells = torch.cat([embedded, state.attentional], 1), [], []
        for layer, cell in enumerate(self.decoder):
            output, kept = cell(
                self.dropout(output) if layer else output, (state.hidden[layer], state.cells[layer])
            )
            hidden.append(output)
            cells.append(kept)
        queries = output.view(len(memory.keys), -1, output.shape[1])  # [batch, hypotheses, hidden]
        context = memory.padding.baddbmm(queries, memory.keys.mT).softmax(2) @ memory.states  # eq. 7
        attentional = torch.tanh(self.combine(torch.cat([context.flatten(0, 1), output], 1)))  # eq. 5
        return State(hidden, cells, self.dropout(attentional))

    def loss(self, sources: Sequence[Sequence[str]], targets: Sequence[Sequence[str]]) -> Tensor:
        """Cross-entropy for each sentence, on average."""
        memory, state = self.encode(sources)
        rows = _numbered(targets, self.target_ids)
        previous, gold = _padded([[BEGIN, *row] for row in rows]), _padded([[*row, END] for row in rows])
        real = (gold.flatten() != PAD).nonzero()[:, 0]  # on the host, since a device would be waited for
        outputs = []
        for embedded in self.target_embedding(self._sent(previous)).unbind(1):
            state = self.step(embedded, state, memory)
            outputs.append(state.attentional)
        logits = self.generate(
            torch.stack(outputs, 1).flatten(0, 1).index_select(0, self._sent(real))
        )  # eq. 6
        total = nn.functional.cross_entropy(logits, self._sent(gold.flatten()[real]), reduction="sum")
        return total / len(sources)
