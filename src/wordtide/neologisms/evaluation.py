"""`neologisms eval`: hide a tenth of the dictionary, and see how well each method finds it again."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from wordtide.errors import InputError
from wordtide.files import Inputs
from wordtide.lexicon import load_lexicon
from wordtide.lexicon.loading import Paths
from wordtide.models import Folder
from wordtide.neologisms.classifier import Classifier
from wordtide.neologisms.finding import open_text
from wordtide.neologisms.kinds import checked_kinds, shapes_for
from wordtide.neologisms.listing import Request, list_survey
from wordtide.neologisms.ranking import METHODS, check_method
from wordtide.neologisms.survey import default_min_count, survey
from wordtide.neologisms.training import learn
from wordtide.results import Row, Table

TENTHS = 10


def is_hidden(word: str, hide: int) -> bool:
    return zlib.crc32(word.encode()) % TENTHS == hide


def eval(
    inputs: Inputs,
    *,
    kind: Iterable[str] | str | None = None,
    method: Iterable[str] | None = None,
    lexicon: Paths = None,
    hide: int = 0,
    retrain: bool = False,
    frames: str = "all",
    min_count: int | None = None,
    model: Folder | None = None,
    encoding: str | None = None,
    column: str | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
) -> Table:
    """Average precision, by kind and method, of the list that `find` prints when the words whose CRC-32
    ends in the digit `hide` are taken out of the lexicon. `retrain` also keeps them out of training."""
    kinds, methods = checked_kinds(kind), [method] if isinstance(method, str) else list(method or METHODS)
    for each in methods:
        check_method(each, frames)
    if not 0 <= hide < TENTHS:
        raise InputError(f"--hide takes a digit from 0 to 9, not {hide}.")
    whole = load_lexicon(lexicon)
    hidden = {word for word in whole.headwords if is_hidden(word, hide)}
    reduced = whole.without(hidden)
    with open_text(inputs, encoding, column, scheduler, workers) as text:
        threshold = min_count or default_min_count(text.size)
        classifier = learn(text, reduced, threshold) if retrain else Classifier.load(model)
        surveyed = survey(text, reduced, shapes_for(kinds), threshold, with_recorded="svm" in methods)
        unrecorded = surveyed.select(np.flatnonzero([word not in reduced for word in surveyed.words]))
        request = Request(kinds, threshold, "model", frames, True, False, frozenset(), None, classifier)
        lists = {}
        for each in methods:
            asked = (
                request if each == "model" else replace(request, method=each, demote=False, classifier=None)
            )
            lists[each] = list_survey(
                surveyed if each == "svm" else unrecorded, asked, with_evidence=False
            ).rows
    rows = [row for each in kinds if (row := _measured(each, lists, hidden))]
    if not rows:
        raise InputError(
            f"No hidden word occurs {threshold} times in this text. Give more text (3 MB would do)."
        )
    settings = request.settings(whole) | {"method": methods, "hide": hide, "retrain": retrain}
    return Table(list(rows[0]), rows, settings, "Hidden words: average precision")


def _measured(kind: str, lists: Mapping[str, Iterable[Row]], hidden: set[str]) -> Row | None:
    from sklearn.metrics import average_precision_score

    result: dict[str, object] = {"kind": kind}
    for method, ranked in lists.items():
        rows = [row for row in ranked if kind in (row["kind"], row["formation"])]
        truth = [row["word"] in hidden for row in rows]
        if not any(truth):
            return None
        result.update(candidates=len(rows), hidden=sum(truth))
        result[method] = float(average_precision_score(truth, [row["score"] for row in rows]))
    return result
