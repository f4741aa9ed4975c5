"""train: a translator from the user's own sentence pairs."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from wordtide.classical import model as models
from wordtide.classical.modern import ModernWord, modern_words
from wordtide.classical.pairs import Pair, read_pairs
from wordtide.classical.paper.presets import Preset, scheduled
from wordtide.classical.parsing import load_parser
from wordtide.classical.pieces import absolute, has_japanese
from wordtide.classical.smt.features import FEATURES
from wordtide.classical.smt.sentence import Sentence
from wordtide.classical.storage import KIND, VERSION, prefixed
from wordtide.classical.styles import StylePicker
from wordtide.classical.translation.annotation import annotated
from wordtide.errors import InputError, check_choice, require
from wordtide.files import FilePath, Inputs
from wordtide.languages.classical_japanese.analyser import Analyser
from wordtide.models import check_model_folder, save_model
from wordtide.results import Row, Table

log = logging.getLogger(__name__)

METHODS = ("phrases", "lstm")
MOST_STYLES = 8  # a phrase pair has one byte for the styles that it was seen in
_LEAST_PAIRS = 20
_LONGEST_PAIR = 800  # characters on a side
_MOST_DEV, _MOST_TUNED = 500, 1500
_EPOCHS = 3  # from the bundled network, these do better than eight from nothing
_FEW_PAIRS = 5000

Cut = tuple[list[Sentence], list[list[ModernWord]]]


def cut_pairs(
    pairs: Sequence[Pair], analyser: Analyser, dictionary: str | None = None, *, parsed: bool = True
) -> Cut:
    analyses = analyser.analyse_all((pair.source for pair in pairs), dictionary)
    sources = [
        annotated(load_parser().parse(each, analyser.lexicon)) if parsed else Sentence.unparsed(each)
        for each in analyses
    ]
    return sources, [modern_words(pair.target.replace("\n", " ")) for pair in pairs]


def word_pairs(pairs: Sequence[Pair], dictionary: str | None = None) -> list[tuple[list[str], list[str]]]:
    """As the paper's system reads and writes them."""
    sides = zip(*cut_pairs(pairs, models.load().analyser, dictionary, parsed=False), strict=True)
    return [([word.surface for word in old.words], [word.surface for word in new]) for old, new in sides]


def _usable(pairs: Sequence[Pair]) -> list[Pair]:
    kept = [
        pair for pair in pairs if all(has_japanese(side) and len(side) <= _LONGEST_PAIR for side in pair[:2])
    ]
    if len(kept) < len(pairs):
        log.warning(
            "Left out %d pairs that are not Japanese or pass %d characters; `classical align` cuts passages.",
            len(pairs) - len(kept),
            _LONGEST_PAIR,
        )
    return kept


def _train_phrases(
    pairs: list[Pair],
    dev: list[Pair],
    output: FilePath,
    dictionary: str | None,
    epochs: int | None,
    seed: int,
) -> None:
    from wordtide.classical.smt.alignment.bitext import align_bitext
    from wordtide.classical.smt.training.network import NetworkSize
    from wordtide.classical.smt.training.system import SystemSize, train_system
    from wordtide.classical.smt.training.tuning import tune

    base = models.load()
    periods = [period for period, _ in Counter(pair.period for pair in pairs).most_common()]
    if len(periods) > MOST_STYLES:
        raise InputError(
            f"The pairs name {len(periods)} periods, and a model has at most {MOST_STYLES}. Merge some."
        )
    bitext = align_bitext(
        *cut_pairs(pairs, base.analyser, dictionary), [periods.index(pair.period) for pair in pairs]
    )
    size = SystemSize(network=NetworkSize(epochs=epochs or _EPOCHS))
    court = base.decoder(base.styles["genji"].system).system
    system = train_system(bitext, [1.0] * len(periods), base.general, size, seed=seed, start=court)
    styles: dict[str, models.Style] = {}
    start = dict(FEATURES)
    for number, period in enumerate(periods):
        own_dev = [pair for pair in dev if pair.period == period or len(periods) == 1]
        if not own_dev:
            log.warning("No dev pair has the period %r, so its weights are not tuned.", period)
        sources, targets = cut_pairs(own_dev[:_MOST_TUNED], base.analyser, dictionary)
        references = [[word.surface for word in words] for words in targets]
        weights = tune(system, number, sources, references, start) if sources else start
        styles[period or "default"] = models.Style("main", number, weights)
        start = start if number else weights
    picker = StylePicker.train(
        [[pair.source for pair in pairs if pair.period == period] for period in periods]
    )
    models.save(output, base.analyser, picker, styles, {"main": system})


def _train_lstm(
    pairs: list[Pair], dev: list[Pair], output: FilePath, dictionary: str | None,
    sizes: Preset, vectors: FilePath | None, seed: int,
) -> Row:  # fmt: skip
    require("torch", "neural")
    from wordtide.classical.paper.training import train_lstm
    from wordtide.vectors import load

    start = None if vectors is None else load(vectors)
    checkpoint = Path(f"{Path(output).absolute()}.checkpoint")
    words, dev_words = word_pairs(pairs, dictionary), word_pairs(dev, dictionary)
    best = train_lstm(words, dev_words, sizes, checkpoint, vectors=start, seed=seed)[0]
    arrays = prefixed("analyser.", models.load().analyser.arrays()) | prefixed("lstm.", best.weights)
    save_model(output, KIND, VERSION, {"method": "lstm", "preset": asdict(sizes), "step": best.step}, arrays)
    return {"step": best.step, "dev_bleu": round(best.dev_bleu, 2)}


def train(
    inputs: Inputs,
    output: FilePath,
    *,
    dev: Inputs | None = None,
    method: str = "phrases",
    epochs: int | None = None,
    preset: str = "paper",
    steps: int | None = None,
    validate_every: int | None = None,
    patience: int | None = None,
    vectors: FilePath | None = None,
    dictionary: FilePath | None = None,
    seed: int = 1,
    encoding: str | None = None,
) -> Table:
    """Train on tables of source and target. Without `dev`, a tenth, or about 500, are held out.

    `epochs` is for the phrases method. `preset`, `steps`, `validate_every`, `patience` and `vectors` are for
    the lstm method, which keeps a checkpoint in OUTPUT.checkpoint and resumes from it.
    """
    check_choice("method", method, METHODS)
    sizes = scheduled(preset, steps, validate_every, patience)
    if method != "lstm" and (vectors or sizes != Preset()):
        raise InputError(
            "--preset, --steps, --validate-every, --patience and --vectors are for the paper's system. "
            "Add --method lstm."
        )
    if method == "lstm" and epochs:
        raise InputError("The lstm method counts steps, not epochs. Use --steps.")
    check_model_folder(output, KIND)
    pairs = _usable(read_pairs(inputs, encoding))
    if len(pairs) < _LEAST_PAIRS:
        raise InputError(
            f"Training needs at least {_LEAST_PAIRS} sentence pairs, and there are {len(pairs)}."
        )
    if dev is None:
        every = max(10, len(pairs) // _MOST_DEV)
        held_out = pairs[every - 1 :: every]
        del pairs[every - 1 :: every]
    else:
        held_out = _usable(read_pairs(dev, encoding))
    row: dict[str, object] = {
        "model": str(output),
        "method": method,
        "pairs": len(pairs),
        "dev_pairs": len(held_out),
    }
    if method == "lstm":
        row |= _train_lstm(pairs, held_out, output, absolute(dictionary), sizes, vectors, seed)
    else:
        _train_phrases(pairs, held_out, output, absolute(dictionary), epochs, seed)
    advice = "It knows only these pairs. Compare it with the bundled model by `classical eval`."
    return Table(list(row), [row], {"seed": seed}, "Trained translator", [advice] * (len(pairs) < _FEW_PAIRS))
