"""Train the paper's network."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from wordtide import neural, vectors
from wordtide.errors import InputError, check_choice
from wordtide.files import FilePath
from wordtide.languages.uyghur.pos import PosTagger
from wordtide.loans.evaluation import compare_spans, score_rows
from wordtide.loans.formats.conll import UNLABELLED, Sentence, spans_of
from wordtide.loans.origins import NONE
from wordtide.loans.paper.features import FEATURES, WordFeatures
from wordtide.loans.paper.model import PaperModel
from wordtide.loans.paper.network import PRESETS, UNKNOWN, WORD_SCALE, Batch, Preset
from wordtide.progress import track
from wordtide.sounds.alphabet import alphabet_of
from wordtide.sounds.wordlist import DonorWord

log = logging.getLogger(__name__)

_CHECKPOINT = "loans-checkpoint"
_GRADIENT_NORM = 5.0
_IGNORED = -100
_FEWEST_BATCHES = 40  # in an epoch, or a small text would get too few steps
_WORD_DROPOUT = 0.25  # otherwise the unknown word's vector, which every new loan has, is never trained


def train_network(
    sentences: Sequence[Sentence],
    dev: Sequence[Sentence],
    features: WordFeatures,
    preset: Preset,
    *,
    feature_names: Sequence[str] = FEATURES,
    embeddings: "vectors.Vectors | None" = None,
    plain: bool = False,
    checkpoint: Path | None = None,
    seed: int = 0,
) -> PaperModel:
    """Mini-batch descent with dropout, stopped early by F1 on `dev` (section 3.4.4).

    With a `checkpoint` folder, a run that was stopped goes on from its last whole epoch.
    """
    torch.manual_seed(seed)
    model = _untrained(sentences, features, preset, tuple(feature_names), embeddings, plain)
    network, batches = model.network, _labelled_batches(model, sentences)
    optimiser = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam}[preset.optimiser](
        network.parameters(), lr=preset.rate
    )
    scores: list[float] = []  # on dev, after each epoch
    best = neural.weight_arrays(network, "best.")
    saved = None
    if checkpoint:
        settings = sentences, dev, model.feature_names, replace(preset, epochs=0, patience=0)
        run = neural.fingerprint(settings, *best.values())
        saved = neural.Checkpoint(checkpoint, _CHECKPOINT, run, network, optimiser)
        if checkpoint.exists():
            stored = saved.restore()
            scores, best = stored.meta["dev_f1"], {name: stored.arrays[name] for name in best}
    for epoch in track(range(len(scores), preset.epochs), "Training the network"):
        if scores and max(scores[-preset.patience :]) < max(scores):
            break
        torch.manual_seed(seed << 32 | epoch)  # so that a resumed run draws the same order and dropout
        optimiser.param_groups[0]["lr"] = preset.rate / (1 + preset.decay * epoch)
        _train_epoch(network, optimiser, batches)
        scores.append(_f1(model, dev))
        log.info("Epoch %d: dev F1 %.3f", epoch + 1, scores[-1])
        if scores[-1] == max(scores):
            best = neural.weight_arrays(network, "best.")
        if saved:
            saved.save({"dev_f1": scores}, best)
    neural.load_weights(network, best, "best.")
    return model


def _untrained(
    sentences: Sequence[Sentence],
    features: WordFeatures,
    preset: Preset,
    feature_names: tuple[str, ...],
    embeddings: "vectors.Vectors | None",
    plain: bool,
) -> PaperModel:
    counts = Counter(word for sentence in sentences for word in sentence.words)
    pretrained = zip(embeddings.words, embeddings.matrix, strict=True) if embeddings else ()
    known = {features.form(word): row for word, row in pretrained}
    words = list(known) or sorted({features.form(word) for word, count in counts.items() if count > 1})
    labels = sorted({span.label for sentence in sentences for span in spans_of(sentence.tags)})
    preset = replace(preset, word_dim=embeddings.dim) if embeddings else preset
    characters = alphabet_of(map(features.form, counts))
    model = PaperModel(preset, feature_names, labels, characters, words, features, plain)
    if known:
        matrix, weights = np.array(list(known.values())), model.network.words.weight
        weights.requires_grad_(False)  # so that words outside the training text stay comparable
        weights[2:].copy_(torch.from_numpy(WORD_SCALE * matrix / matrix.std()))
    return model


def _labelled_batches(model: PaperModel, sentences: Sequence[Sentence]) -> list[tuple[Batch, Tensor]]:
    sentences = [each for each in sentences if set(each.tags) != {UNLABELLED}]
    size = min(model.preset.batch_words, sum(len(each.words) for each in sentences) // _FEWEST_BATCHES)
    tag_ids = {tag: number for number, tag in enumerate(model.tags)} | {UNLABELLED: _IGNORED}
    return [
        (batch, batch.forms.new_tensor([tag_ids[tag] for at in numbers for tag in sentences[at].tags]))
        for numbers, batch in model.batches([sentence.words for sentence in sentences], size)
    ]


def _train_epoch(
    network: nn.Module, optimiser: torch.optim.Optimizer, batches: Sequence[tuple[Batch, Tensor]]
) -> None:
    network.train()
    for number in torch.randperm(len(batches)).tolist():
        batch, gold = batches[number]
        hidden = torch.rand_like(batch.words, dtype=torch.float) < _WORD_DROPOUT
        scores = network(batch._replace(words=batch.words.masked_fill(hidden, UNKNOWN))).flatten(0, 1)
        optimiser.zero_grad()
        loss = nn.functional.cross_entropy(scores, gold, ignore_index=_IGNORED, reduction="sum")
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), _GRADIENT_NORM)
        optimiser.step()


def _f1(model: PaperModel, sentences: Sequence[Sentence]) -> float:
    *_, pooled, _ = score_rows(*compare_spans(model, sentences))
    return float(pooled["f1"])


def train_from_options(
    sentences: list[Sentence],
    dev: list[Sentence],
    lists: Mapping[str, Sequence[DonorWord]],
    pos: PosTagger | None,
    preset: str,
    feature_names: Sequence[str] | None,
    vectors_path: FilePath | None,
) -> PaperModel:
    """By default, every feature that the lists and the language allow; and every tenth sentence for `dev`."""
    donors = {name: [word.sounds for word in words] for name, words in lists.items() if name != NONE}
    possible = [name for name in FEATURES if (pos if name == "pos" else donors)]
    check_choice("preset", preset, PRESETS)
    if unusable := set(feature_names or ()) - set(possible):
        raise InputError(
            f"The feature {min(unusable)!r} cannot be used: "
            "ps and hlm need --donor lists, and pos needs --lang ug."
        )
    if not dev and len(sentences) >= 10:
        sentences, dev = [each for number, each in enumerate(sentences, 1) if number % 10], sentences[9::10]
    features = WordFeatures.learn((word for each in sentences for word in each.words), donors, pos)
    embeddings = vectors.load(vectors_path) if vectors_path else None
    chosen = possible if feature_names is None else feature_names
    return train_network(
        sentences, dev, features, PRESETS[preset], feature_names=chosen, embeddings=embeddings
    )
