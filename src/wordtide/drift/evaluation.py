"""drift eval: the experiments of Takamura et al. (2017, §4) on any model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from wordtide import stats
from wordtide.drift.dice import english_lemmas, lemma, overlaps, words_in
from wordtide.drift.learners import read_corrections
from wordtide.drift.lookup import pivot_cosines, rank, show
from wordtide.drift.model import DriftModel, ModelSource, load, source_row
from wordtide.drift.pairs import counted_form
from wordtide.errors import InputError
from wordtide.files import FilePath, name_of, read_table
from wordtide.files.tables import Column
from wordtide.languages import normalise
from wordtide.results import Row, Table
from wordtide.results.plots import figure, svg

_COLUMNS = ("test", "model", "score", "pairs", "pearson", "pearson_p", "spearman", "spearman_p", "partial")
_ENDS = 20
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
    ranking = (
        rank(pairs, flagged=True, model=opened[0], encoding=encoding)
        if pairs or opened[0].loanwords
        else None
    )
    scored = [row for row in ranking.rows if row["drift"] is not None] if ranking else []
    listed = [
        (counted_form(row["loanword"]), row["source"].lower()) for row in scored if row["source"].isalpha()
    ]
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
    measured = [
        (test, model, *_measure(model, gold, test)) for test, gold in tests.items() for model in opened
    ]
    result.rows = [
        {"test": test, "model": model.settings.get("model")} | row
        for test, model, rows, _ in measured
        for row in rows
    ]
    result.points = {test: points for test, model, _, points in measured if model is opened[0]}
    result.tables = [*(_known_changes(opened[0], pivots, encoding) if pivots else ()), *_ends(scored)]
    return result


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
        cells = name, len(known), *figures, stats.partial_spearman(score, values, controls)
        rows.append(dict(zip(_COLUMNS[2:], cells, strict=True)))
    return rows, list(zip(cosines.tolist(), values.tolist(), strict=True))


def _known_changes(model: DriftModel, path: FilePath, encoding: str | None) -> list[Table]:
    """Tables 2 and 3. Both differences are positive when the model sees the known change."""
    columns: list[Column] = [
        ("loanword", "japanese"),
        ("source", "english"),
        "pivot_english",
        "pivot_japanese",
    ]
    differences, lists = [], list[Row]()
    for row in read_table(path, columns, encoding=encoding):
        word, source = counted_form(row["loanword"]), row["source"]
        leads = {}
        for name, sign in (("english", 1), ("japanese", -1)):
            cosines = pivot_cosines(model, word, source, row[f"pivot_{name}"])
            known = None not in cosines.values()
            leads[f"{name}_lead"] = sign * (cosines["source"] - cosines["loanword"]) if known else None
        differences.append({**row, **leads})
        lists += show(word, source=source, top=5, model=model).rows
    return [
        Table([*differences[0]] if differences else [], differences, title="Pivot words"),
        Table(("source", "source_neighbours", "loanword", "loanword_neighbours"), lists, title="Neighbours"),
    ]


def _ends(ranking: Sequence[Row]) -> list[Table]:
    """Table 4, unweeded as in the paper."""
    columns = ("loanword", "source", "cosine", "drift", "flags")
    ends = {"Furthest": ranking[:_ENDS], "Closest": ranking[::-1][:_ENDS]}
    return [Table(columns, rows, title=f"{name} pairs") for name, rows in ends.items() if rows]
