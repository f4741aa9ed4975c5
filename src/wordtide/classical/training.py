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
from wordtide.classical.smt.system import System
from wordtide.classical.storage import KIND, VERSION, prefixed
from wordtide.classical.styles import StylePicker
from wordtide.classical.translation.annotation import annotated
from wordtide.errors import InputError, check_choice, require
from wordtide.files import FilePath, Inputs
from wordtide.languages.classical_japanese.analyser import Analyser
from wordtide.models import check_model_folder, save_model
from wordtide.results import Row, Table
from wordtide.shards import collector_paused

log = logging.getLogger(__name__)

METHODS = ("phrases", "lstm")
MOST_STYLES = 8  # a phrase pair has one byte for the styles that it was seen in
_LEAST_PAIRS = 20
_LONGEST_PAIR = 800  # characters on a side
_MOST_DEV, _MOST_TUNED = 500, 1500
_EPOCHS = 1  # the network starts from the bundled one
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


def _enough_to_tune(dev: Sequence[Pair]) -> list[Pair]:
    periods = dict.fromkeys(pair.period for pair in dev)
    return [
        pair for period in periods for pair in [each for each in dev if each.period == period][:_MOST_TUNED]
    ]


def _train_phrases(
    pairs: list[Pair], dev: list[Pair], output: FilePath, dictionary: str | None,
    epochs: int, seed: int, *, learns_dev: bool,
) -> None:  # fmt: skip
    """With `learns_dev`, the dev pairs join the phrase table once the weights are tuned."""
    from wordtide.classical.smt.alignment.bitext import align_bitext
    from wordtide.classical.smt.training.network import NetworkSize
    from wordtide.classical.smt.training.system import SystemSize, recounted, train_system

    base, dev = models.load(), _enough_to_tune(dev)
    learnt = pairs + dev if learns_dev else pairs
    periods = [period for period, _ in Counter(pair.period for pair in learnt).most_common()]
    if len(periods) > MOST_STYLES:
        raise InputError(
            f"The pairs name {len(periods)} periods, and a model has at most {MOST_STYLES}. Merge some."
        )
    sources, targets = cut_pairs(pairs + dev, base.analyser, dictionary)
    numbers = [periods.index(pair.period) for pair in learnt]
    dropout = NetworkSize.dropout if epochs > 1 else 0.0  # one pass sees nothing twice
    size = SystemSize(network=NetworkSize(epochs=epochs, dropout=dropout))
    court, evenly = base.decoder(base.styles["genji"].system).system, [1.0] * len(periods)
    with collector_paused():
        bitext = align_bitext(sources[: len(learnt)], targets[: len(learnt)], numbers)
        system = train_system(bitext.head(len(pairs)), evenly, base.general, size, seed=seed, start=court)
        styles = _tuned_styles(system, periods, dev, (sources[len(pairs) :], targets[len(pairs) :]))
        if learns_dev:
            system = recounted(system, bitext, evenly, size)
    picker = StylePicker.train(
        [[pair.source for pair in learnt if pair.period == period] for period in periods]
    )
    models.save(output, base.analyser, picker, styles, {"main": system})


def _tuned_styles(
    system: System, periods: Sequence[str], dev: Sequence[Pair], cut: Cut
) -> dict[str, models.Style]:
    """The others start from the weights of the first period."""
    from wordtide.classical.smt.training.tuning import tune

    styles: dict[str, models.Style] = {}
    start, (sentences, targets) = dict(FEATURES), cut
    for number, period in enumerate(periods):
        rows = [row for row, pair in enumerate(dev) if pair.period == period or len(periods) == 1]
        if not rows:
            log.warning("No dev pair has the period %r, so its weights are not tuned.", period)
        sources = [sentences[row] for row in rows]
        references = [[word.surface for word in targets[row]] for row in rows]
        weights = tune(system, number, sources, references, start) if rows else start
        styles[period or "default"] = models.Style("main", number, weights)
        start = start if number else weights
    return styles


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
    """Train on tables of source and target. Without `dev`, a tenth, or about 500, are held out for tuning.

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
        _train_phrases(
            pairs, held_out, output, absolute(dictionary), epochs or _EPOCHS, seed, learns_dev=dev is None
        )
    advice = "It knows only these pairs. Compare it with the bundled model by `classical eval`."
    return Table(list(row), [row], {"seed": seed}, "Trained translator", [advice] * (len(pairs) < _FEW_PAIRS))
