"""From counted candidates to the list: score, label, rank, add evidence. No stage alters another's output."""

from collections.abc import Container
from typing import Any

import numpy as np

from wordtide.arrays import Array
from wordtide.corpus.store import date_text
from wordtide.neologisms.candidates.extraction import Candidates, Counted
from wordtide.neologisms.counting.text import ShardedText, date_of
from wordtide.neologisms.evidence.columns import evidence
from wordtide.neologisms.evidence.full_forms import dictionary_full_forms, full_forms
from wordtide.neologisms.evidence.trends import growth
from wordtide.neologisms.options import Options
from wordtide.neologisms.paper.frames import frames_seen
from wordtide.neologisms.results import Columns, Neologisms
from wordtide.neologisms.scoring.inspection import inspect
from wordtide.neologisms.scoring.labels import RECORDED, WORD, ngram_labels, text_labels
from wordtide.neologisms.scoring.methods import (
    demoted,
    paper_scores,
    score,
    weighted_by_growth,
)

_ENOUGH_CHARACTERS = 1_000_000
_READ_WITH_CARE = 500  # rows; further down, what is not labelled a word gets a quick guess at its reading
_BATCH = 20_000  # rows whose counters are copied at once


def rank_text(found: Candidates, options: Options, since: int, background: ShardedText | None) -> Neologisms:
    found, scores = score(found, options)
    expansions = full_forms(found)
    rise = growth(found, since, background) if since or background else None
    doubts = inspect(found, ~scores.weak)
    labels = text_labels(found, scores, doubts, expansions, rise)
    values = weighted_by_growth(scores.values, rise.lower_bound) if rise else scores.values
    rows, columns, total = _rank(found, values, labels, expansions, options)
    if rise:
        columns |= {"earlier": rise.earlier[rows].tolist(), "growth": rise.ratio[rows].tolist()}
    unlikely = (labels != WORD) & (not found.listed)
    unlikely[rows[:_READ_WITH_CARE]] = False
    for batch in np.array_split(rows, 1 + len(rows) // _BATCH):
        for name, cells in evidence(found.select(batch), expansions, doubts, unlikely[batch]).items():
            columns.setdefault(name, []).extend(cells)
    settings = options.settings(found) | _text_settings(found.frequencies.characters, since, background)
    notes = [] if settings["enough_text"] else [_too_small(settings["characters"])]
    return Neologisms.of(columns, total, settings, notes)


def rank_ngrams(found: Counted, options: Options) -> Neologisms:
    """N-gram counts have frames, and no other evidence."""
    found, scores = paper_scores(found, options)
    terms = dictionary_full_forms(found)
    rows, columns, total = _rank(found, scores.values, ngram_labels(found, scores), terms, options)
    columns["frames"] = frames_seen(found.counters[rows], options.frame_set).tolist()
    columns["full_form"] = [terms.get(word, "") for word in columns["word"]]
    return Neologisms.of(columns, total, options.settings(found) | {"input": "n-grams"}, [])


def _rank(
    found: Counted, values: Array, labels: Array, shortened: Container[str], options: Options
) -> tuple[Array, Columns, int]:
    """The rows to show, best first; their first columns; and how many there would be without `top`."""
    if options.demote:
        values = demoted(values, (labels != WORD) & (labels != RECORDED))
    formations, too_rare = found.formations(shortened), found.counts < found.min_count
    by_shape, by_formation = np.isin(found.shapes, options.kinds), np.isin(formations, options.kinds)
    wanted = np.array([word not in options.decided for word in found.words], np.bool_)
    if not found.listed:
        wanted &= (by_shape | by_formation) & (labels != RECORDED)
    order = np.lexsort((-found.counts, -values, too_rare))
    rows = order[wanted[order]][: options.top]
    columns = {
        "word": np.array(found.words, object),
        # A word that was asked for by its formation alone goes by that name.
        "kind": np.where(by_formation & ~by_shape, formations, np.array(found.shapes, object)),
        "score": np.where(too_rare, np.array(None), values),
        "count": found.counts,
        "label": labels,
        "formation": formations,
    }
    return rows, {name: column[rows].tolist() for name, column in columns.items()}, int(wanted.sum())


def _text_settings(characters: int, since: int, background: ShardedText | None) -> dict[str, Any]:
    settings: dict[str, Any] = {"characters": characters, "enough_text": characters >= _ENOUGH_CHARACTERS}
    if since:
        settings["since"] = date_text(date_of(since))
    if background:
        settings["background_bytes"] = background.size
    return settings


def _too_small(characters: int) -> str:
    return (
        f"This text is too small to judge all its words: it has {characters:,} Japanese characters, so "
        f"few new words recur in it. About {_ENOUGH_CHARACTERS:,} (3 MB) would do, and ten million are "
        "better. For the unrecorded words of a short text, use `wordtide scan`."
    )
