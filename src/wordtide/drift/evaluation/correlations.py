"""drift eval: the experiments of Takamura et al. (2017, §4) on any model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from wordtide import stats
from wordtide.drift import paper
from wordtide.drift.api import listed_form, pair_row
from wordtide.drift.evaluation.corrections import read_corrections
from wordtide.drift.evaluation.dice import english_lemmas, lemma, overlaps, words_in
from wordtide.drift.loanwords import Pair, counted_form, read_pairs
from wordtide.drift.model import DriftModel, ModelSource, load, source_row
from wordtide.drift.senses.judge import Judge
from wordtide.errors import InputError
from wordtide.files import FilePath, name_of, read_table
from wordtide.languages import normalise
from wordtide.results import Table
from wordtide.results.plots import figure, svg

_COLUMNS = ("test", "model", "score", "pairs", "pearson", "pearson_p", "spearman", "spearman_p", "partial")
_LEAST_SENTENCES = 5
_LEAST_LEARNER_COUNT = 30

Gold = dict[tuple[str, str], float]


@dataclass(repr=False)
class Evaluation(Table):
    """Correlations with Dice, and the paper's other tables for the first model."""

    tables: list[Table] = field(default_factory=list)
    points: dict[str, list[tuple[float, float]]] = field(default_factory=dict)  # test: (cosine, Dice)

    template = "drift_eval.html"

    def text(self, limit: int | None = None) -> str:
        parts = [super().text(limit)] if self.rows else []
        return "\n\n".join([*parts, *(f"{table.title}\n{table.text()}" for table in self.tables)])

    def plot(self) -> Any:
        """The paper's Figure 1, as a matplotlib figure."""
        if not self.points:
            raise InputError("There is no Dice to plot. Give --dice, --parallel or --learner.")
        drawing, axes = figure(len(self.points))
        for panel, (test, points) in zip(axes, self.points.items(), strict=True):
            x, y = np.array(points).T
            ends = np.array([x.min(), x.max()])
            panel.scatter(x, y, s=8, alpha=0.5)
            panel.plot(ends, np.polyval(np.polyfit(x, y, 1), ends), color="black")
            panel.set(title=test, xlabel="cosine", ylabel="Dice")
        return drawing

    def plot_svg(self) -> str:
        return svg(self.plot())


def eval(
    models: Sequence[ModelSource] = (),
    *,
    dice: FilePath | None = None,
    parallel: FilePath | None = None,
    learner: FilePath | None = None,
    pivots: FilePath | None = None,
    pairs: FilePath | None = None,
    native: str = "Japanese",
    lang: str = "ja",
    source_lang: str = "en",
    encoding: str | None = None,
) -> Evaluation:
    """Correlate each model (by default the bundled one) with Dice; several models give Table 1's grid.

    `dice` has loanword, source and dice. `parallel` has a column for each language. `learner` has
    corrections. `pivots` has loanword, source, pivot_english and pivot_japanese. `pairs` replaces the
    first model's own list of loanwords.
    """
    opened = [load(model) for model in models or [None]]
    judge = Judge.of(opened[0], ())
    given = read_pairs(pairs, encoding) if pairs else None
    scored = _by_drift(judge, given)
    listed = [(counted_form(word), source.lower()) for word, source in scored if source.isalpha()]
    tests: dict[str, Gold] = {}
    if dice is not None:
        tests["listed Dice"] = _read_dice(dice, encoding)
    if parallel is not None:
        table = read_table(parallel, [lang, source_lang], encoding=encoding)
        sentences = ((row[lang], row[source_lang]) for row in table)
        found = overlaps(sentences, listed, words_in(lang), words_in(source_lang))
        tests["parallel text"] = {pair: n.dice for pair, n in found.items() if n.first >= _LEAST_SENTENCES}
    if learner is not None:
        tests["learner corrections"] = _learner_dice(learner, listed, native, encoding)
    result = Evaluation(_COLUMNS, [], opened[0].signature, "Drift evaluation")
    for (test, gold), model in product(tests.items(), opened):
        rows, points = _measure(model, gold, test)
        result.rows = [*result.rows, *rows]
        result.points.setdefault(test, points)
    result.tables = [
        *(paper.known_changes(opened[0], pivots, encoding) if pivots else ()),
        *paper.ranking_ends(
            scored, lambda word, source: pair_row(judge, word, source) if given else judge.word_row(word)
        ),
    ]
    return result


def _by_drift(judge: Judge, given: list[Pair] | None) -> list[Pair]:
    """The pairs that have a drift, in the order of `rank`, which would take long to judge them all."""
    model = judge.model
    pairs = given or [(word, judge.compared_source(word)) for word in model.borrower.words if word in judge]
    forms = [listed_form(judge, word) if given else word for word, _ in pairs]
    places = [
        (model.borrower.index.get(form), source_row(model.donor.index, source), at)
        for at, (form, (_, source)) in enumerate(zip(forms, pairs, strict=True))
    ]
    words, sources, ats = np.array([each for each in places if None not in each], np.int64).reshape(-1, 3).T
    return [pairs[at] for at in ats[np.argsort(-model.compare(words, sources)[1], kind="stable")].tolist()]


def _read_dice(path: FilePath, encoding: str | None) -> Gold:
    gold = {}
    for row in read_table(path, ["loanword", "source", "dice"], encoding=encoding):
        try:
            value = float(normalise(row["dice"]).text.replace(",", "."))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise InputError(f"{name_of(path)}, line {row.line}: Dice is {row['dice']!r}, not a number.")
        gold[row["loanword"], row["source"]] = value
    return gold


def _learner_dice(path: FilePath, pairs: list[tuple[str, str]], native: str, encoding: str | None) -> Gold:
    """How seldom each source word is corrected away (§4.6)."""
    lemmas = {source: lemma(source) for _, source in pairs}
    same = [(word, word) for word in lemmas.values()]
    found = overlaps(read_corrections(path, native, encoding), same, english_lemmas, english_lemmas)
    counts = {pair: found[lemmas[pair[1]], lemmas[pair[1]]] for pair in pairs}
    return {pair: n.dice for pair, n in counts.items() if n.first >= _LEAST_LEARNER_COUNT}


def _measure(
    model: DriftModel, gold: Gold, test: str
) -> tuple[list[dict[str, Any]], list[tuple[float, float]]]:
    places = [
        (model.borrower.index.get(counted_form(word)), source_row(model.donor.index, source), value)
        for (word, source), value in gold.items()
    ]
    known = [place for place in places if None not in place]
    if len({value for *_, value in known}) < 3:
        raise InputError(
            f"Only {len(known)} pairs have both vectors and a Dice value from the {test}. Give more."
        )
    words, sources, values = map(np.array, zip(*known, strict=True))
    cosines, drifts = model.compare(words, sources)
    controls = [model.borrower.counts[words], model.donor.counts[sources]]
    scores = {"cosine": cosines} | ({"-drift": -drifts} if any(model.settings["hubness_weights"]) else {})
    rows = []
    for name, score in scores.items():
        figures = *stats.pearson(score, values), *stats.spearman(score, values)
        cells = (
            test,
            model.settings.get("model"),
            name,
            len(known),
            *figures,
            stats.partial_spearman(score, values, controls),
        )
        rows.append(dict(zip(_COLUMNS, cells, strict=True)))
    return rows, list(zip(cosines.tolist(), values.tolist(), strict=True))
