"""Train the encoder-decoder with Adam, keep the models with the best dev BLEU, and resume after a stop."""

import itertools
import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from wordtide import neural
from wordtide.classical.evaluation import bleu, scorers
from wordtide.classical.paper.beam import translate_words
from wordtide.classical.paper.lstm import EncoderDecoder, vocabulary
from wordtide.classical.paper.presets import Preset
from wordtide.classical.storage import Arrays, Section, Stored, prefixed
from wordtide.errors import InputError
from wordtide.models import pack_strings, unpack_strings
from wordtide.progress import track
from wordtide.vectors import Vectors

log = logging.getLogger(__name__)

WordPair = tuple[Sequence[str], Sequence[str]]

_CHECKPOINT = "classical-checkpoint"
MODELS_KEPT = 3  # the paper's "ensemble at one time" takes the top three
_GRADIENT_NORM = 5.0


class Selected(NamedTuple):
    dev_bleu: float
    step: int
    weights: Stored


def model_arrays(model: EncoderDecoder) -> Arrays:
    words = {
        "source_words": pack_strings(model.source_words),
        "target_words": pack_strings(model.target_words),
    }
    return words | neural.weight_arrays(model, "weights.")


def model_from(preset: Preset, arrays: Stored) -> EncoderDecoder:
    model = EncoderDecoder(
        preset, unpack_strings(arrays["source_words"]), unpack_strings(arrays["target_words"])
    )
    neural.load_weights(model, arrays, "weights.")
    return model.to(neural.default_device())


def within_limit(pair: WordPair, preset: Preset) -> bool:
    return all(0 < len(side) <= preset.longest for side in pair)


def _batches(pairs: Sequence[WordPair], size: int, seed: int) -> Iterator[list[WordPair]]:
    """Endless batches of sentences of like length, in an order that the seed alone decides."""
    random = np.random.default_rng(seed)
    lengths = np.array([len(source) + len(target) / 1000 for source, target in pairs])
    while True:
        order = np.argsort(lengths + random.random(len(pairs)) / 200)
        for start in random.permutation(np.arange(0, len(pairs), size)):
            yield [pairs[row] for row in order[start : start + size]]


def _save(checkpoint: neural.Checkpoint, step: int, selected: Sequence[Selected]) -> None:
    arrays: Arrays = {}
    for each in selected:
        arrays |= prefixed(f"step{each.step}.", each.weights)
    checkpoint.save({"step": step, "selected": [each[:2] for each in selected]}, arrays)


def _resume(checkpoint: neural.Checkpoint) -> tuple[int, list[Selected]]:
    """The last step taken, and the best models so far."""
    stored = checkpoint.restore()
    log.info("Resuming %s at step %d.", checkpoint.folder, stored.meta["step"])
    return stored.meta["step"], [
        Selected(score, step, dict(Section(stored.arrays, f"step{step}.")))
        for score, step in stored.meta["selected"]
    ]


def _update(model: EncoderDecoder, optimiser: torch.optim.Optimizer, batch: Sequence[WordPair]) -> None:
    model.train()
    optimiser.zero_grad()
    torch.autograd.backward(model.loss([source for source, _ in batch], [target for _, target in batch]))
    torch.nn.utils.clip_grad_norm_(model.parameters(), _GRADIENT_NORM)
    optimiser.step()


def _dev_bleu(model: EncoderDecoder, dev: Sequence[WordPair]) -> float:
    found = translate_words([model], [source for source, _ in dev])
    return bleu(list(map("".join, found)), ["".join(target) for _, target in dev])


def train_lstm(
    pairs: Sequence[WordPair],
    dev: Sequence[WordPair],
    preset: Preset,
    folder: Path,
    *,
    vectors: Vectors | None = None,
    seed: int = 1,
) -> list[Selected]:
    """The best models by dev BLEU, the best first. A run resumes from its checkpoint in `folder`."""
    scorers()  # a missing extra is reported now, and not at the first validation
    pairs, dev = ([pair for pair in part if within_limit(pair, preset)] for part in (pairs, dev))
    if not pairs or not dev:
        raise InputError(
            f"Training and dev each need pairs of at most {preset.longest} words. Try a larger preset."
        )
    if vectors is not None and vectors.dim != preset.embedding:
        raise InputError(
            f"The vectors have {vectors.dim} dimensions, and this preset needs {preset.embedding}. "
            f"Make them with `wordtide classical adapt --dim {preset.embedding}`."
        )
    torch.manual_seed(seed)
    model = EncoderDecoder(
        preset, *(vocabulary(side, preset.vocabulary) for side in zip(*pairs, strict=True))
    )
    if vectors is not None:
        model.use_vectors(vectors)
    model.to(neural.default_device())
    optimiser = torch.optim.Adam(model.parameters(), preset.rate, fused=True)
    sizes = asdict(preset) | {"steps": None}
    del sizes["patience"]  # a run may be taken further than was first asked
    run = neural.fingerprint((pairs, dev, seed, sizes), *([] if vectors is None else [vectors.matrix]))
    checkpoint = neural.Checkpoint(folder, _CHECKPOINT, run, model, optimiser)
    done, selected = _resume(checkpoint) if folder.exists() else (0, [])
    batches = itertools.islice(_batches(pairs, preset.batch, seed), done, max(done, preset.steps))
    for step, batch in enumerate(track(batches, "Training the LSTM", preset.steps - done), done + 1):
        if selected and preset.patience and step - selected[0].step > preset.patience * preset.validate_every:
            log.info("Stopped at step %d: dev BLEU was best at step %d.", step - 1, selected[0].step)
            break
        torch.manual_seed(seed << 32 | step)  # so that a resumed run draws the same dropout
        _update(model, optimiser, batch)
        if step % preset.validate_every == 0 or step == preset.steps:
            latest = Selected(_dev_bleu(model, dev), step, model_arrays(model))
            log.info("Step %d: dev BLEU %.2f", step, latest.dev_bleu)
            selected = sorted([*selected, latest], key=lambda each: each[:2], reverse=True)[:MODELS_KEPT]
            _save(checkpoint, step, selected)
    return selected
