"""Beam search with one model, or with an ensemble that averages its members' probabilities."""

from collections.abc import Sequence
from functools import reduce

import torch
from torch import Tensor

from wordtide.classical.paper.lstm import BEGIN, END, PAD, EncoderDecoder, Memory, State

_BATCH = 32


def translate_words(
    models: Sequence[EncoderDecoder],
    sentences: Sequence[Sequence[str]],
    *,
    beam: int | None = None,
    limits: Sequence[int] | None = None,
) -> list[list[str]]:
    """`limits` are the most words to write for each sentence. The models share their target words."""
    limits = limits or [2 * len(words) + 10 for words in sentences]
    order = sorted((row for row, words in enumerate(sentences) if words), key=lambda row: len(sentences[row]))
    results: list[list[str]] = [[] for _ in sentences]
    for model in models:
        model.eval()
    for start in range(0, len(order), _BATCH):
        rows = order[start : start + _BATCH]
        batch = [sentences[row] for row in rows], [limits[row] for row in rows]
        for row, ids in zip(rows, _search(models, *batch, beam or models[0].preset.beam), strict=True):
            results[row] = [models[0].target_words[index] for index in ids]
    return results


def _next_words(models: Sequence[EncoderDecoder], states: Sequence[State]) -> Tensor:
    """[rows, target words] log probabilities."""
    logits: list[Tensor] = [
        model.generate(state.attentional) for model, state in zip(models, states, strict=True)
    ]
    if len(logits) == 1:
        return logits[0].log_softmax(1)
    return reduce(Tensor.add_, (each.softmax(1) for each in logits)).div_(len(logits)).log_()


@torch.inference_mode()
def _search(
    models: Sequence[EncoderDecoder], sentences: Sequence[Sequence[str]], limits: Sequence[int], beam: int
) -> list[list[int]]:
    """All of it stays on the device, which is waited for once a step: to learn which sentences go on."""
    memories, states = map(list, zip(*(model.encode(sentences) for model in models), strict=True))
    device = memories[0].keys.device
    active, left = torch.arange(len(sentences), device=device), torch.tensor(limits, device=device)
    rows = active.repeat_interleave(beam)
    written = torch.full((len(rows), 1), BEGIN, device=device)  # [active * beam, steps]
    totals = torch.full((len(active), beam), -torch.inf, device=device)
    totals[:, 0] = 0
    best = torch.full((len(active),), -torch.inf, device=device)
    results = torch.full((len(active), max(limits) + 1), PAD, device=device)  # the best that have ended
    unwritable = torch.tensor([PAD, BEGIN, END], device=device)
    while len(active):
        states = [
            model.step(model.target_embedding(written[:, -1]), state.select(rows), memory)
            for model, state, memory in zip(models, states, memories, strict=True)
        ]
        logs = _next_words(models, states)
        # Finished translations compete by their mean log probability, or the shortest would always win.
        ended, ending = ((totals + logs[:, END].view(-1, beam)) / written.shape[1]).max(1)
        finished = written.view(len(active), beam, -1).take_along_dim(ending[:, None, None], 1)[:, 0]
        so_far = results[:, : written.shape[1]]
        so_far[active] = finished.where((ended > best)[:, None], so_far[active])
        best, left = torch.maximum(best, ended), left - 1
        logs.index_fill_(1, unwritable, -torch.inf)
        top, words = logs.topk(min(beam, logs.shape[1]))
        totals, chosen = (totals.view(-1, 1) + top).view(len(active), -1).topk(beam)
        going = ((left >= 0) & (totals[:, 0] / written.shape[1] > best)).nonzero()[:, 0]
        rows = (going[:, None] * beam + chosen[going] // top.shape[1]).flatten()
        written = torch.cat(
            [written[rows], words.view(len(active), -1).gather(1, chosen)[going].view(-1, 1)], 1
        )
        if len(going) < len(active):
            memories = [Memory(*(part[going] for part in memory)) for memory in memories]
        active, left, totals, best = active[going], left[going], totals[going], best[going]
    return [[word for word in row if word != PAD] for row in results[:, 1:].tolist()]
