"""`neologisms eval`: hide a tenth of the dictionary, and see how well each method finds it again."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from wordtide.arrays import Array
from wordtide.errors import InputError
from wordtide.files import Inputs
from wordtide.lexicon import load_lexicon
from wordtide.lexicon.loading import Paths
from wordtide.models import Folder
from wordtide.neologisms.candidates.extraction import Candidates, default_min_count, extract
from wordtide.neologisms.candidates.kinds import FORMATIONS, checked_kinds, shapes_for
from wordtide.neologisms.counting.text import open_text
from wordtide.neologisms.evidence.full_forms import full_forms
from wordtide.neologisms.options import METHODS, Options, check_method, check_positive
from wordtide.neologisms.scoring.classifier import Classifier
from wordtide.neologisms.scoring.inspection import inspect
from wordtide.neologisms.scoring.labels import WORD, text_labels
from wordtide.neologisms.scoring.methods import Scores, demoted, score
from wordtide.neologisms.scoring.training import learn
from wordtide.results import Table

TENTHS = 10


def eval(
    inputs: Inputs,
    *,
    kind: Iterable[str] | str | None = None,
    method: Iterable[str] | None = None,
    lexicon: Paths = None,
    hide: int = 0,
    retrain: bool = False,
    demote: bool = True,
    frames: str = "all",
    min_count: int | None = None,
    model: Folder | None = None,
    encoding: str | None = None,
    column: str | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
) -> Table:
    """Average precision, by kind and method, of the list that `find` prints when the words whose CRC-32
    ends in the digit `hide` are taken out of the lexicon. `retrain` also keeps them out of training.

    With `demote`, the same rules put numerals, names and the like last in every method's list.
    """
    from sklearn.metrics import average_precision_score

    kinds, methods = checked_kinds(kind), [method] if isinstance(method, str) else list(method or METHODS)
    for each in methods:
        check_method(each, frames)
    check_positive(min_count=min_count)
    if not 0 <= hide < TENTHS:
        raise InputError(f"--hide takes a digit from 0 to 9, not {hide}.")
    whole = load_lexicon(lexicon)
    hidden = {word for word in whole.headwords if zlib.crc32(word.encode()) % TENTHS == hide}
    reduced = whole.without(hidden)
    with open_text(inputs, encoding, column, scheduler, workers) as text:
        min_count, classifier = min_count or default_min_count(text.size), None
        if "model" in methods:
            networks = learn([text], reduced, min_count) if retrain else Classifier.load(model)
            classifier = replace(networks, acceptance=None)  # its word lists have the hidden words
        options = {each: Options(kinds, each, frames, None, demote) for each in METHODS}
        options["model"] = Options(kinds, "model", frames, classifier, demote)
        everything = extract(text, reduced, shapes_for(kinds), min_count, with_recorded="svm" in methods)
        found = everything.select(np.flatnonzero(~everything.recorded))
        truth = np.array([word in hidden for word in found.words], np.bool_)
        formations = found.formations(full_forms(found) if FORMATIONS.keys() & kinds else ())
        members = {kind: np.isin(formations if kind in FORMATIONS else found.shapes, kind) for kind in kinds}
        if not any(truth[chosen].any() for chosen in members.values()):
            raise InputError(
                f"No hidden word occurs {min_count} times in this text. Give more text (3 MB would do)."
            )
        scored = {each: score(everything if each == "svm" else found, options[each])[1] for each in methods}
        scores = _demoted(found, scored) if demote else {each: scored[each].values for each in methods}
    rows = [
        {"kind": kind, "candidates": int(chosen.sum()), "hidden": int(truth[chosen].sum())}
        | {each: float(average_precision_score(truth[chosen], scores[each][chosen])) for each in methods}
        for kind, chosen in members.items()
        if truth[chosen].any()
    ]
    settings = options["model"].settings(found)
    settings.update(lexicon=whole.title, method=methods, hide=hide, retrain=retrain)
    return Table(list(rows[0]), rows, settings, "Hidden words: average precision")


def _demoted(found: Candidates, scored: dict[str, Scores]) -> dict[str, Array]:
    """Inspection can only doubt a word, so it is done once, on what passes for one by any method."""
    passes = {method: text_labels(found, scores, {}, {}) == WORD for method, scores in scored.items()}
    doubts = inspect(found, np.logical_or.reduce([*passes.values()]))
    doubted = np.array([word in doubts for word in found.words], np.bool_)
    return {method: demoted(scored[method].values, ~passes[method] | doubted) for method in scored}
