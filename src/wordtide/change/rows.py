"""A comparison as rows: one word's verdict, its neighbours, and its history period by period."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from wordtide.change.comparison import Comparison
from wordtide.change.controls import Cells, Mask, sample
from wordtide.change.evidence.clusters import cluster
from wordtide.change.evidence.quotes import sentences
from wordtide.change.evidence.senses import Senses
from wordtide.change.lexemes import CONTENT
from wordtide.change.vocabulary import Uses, Vocabulary, Word
from wordtide.corpus import date_text
from wordtide.vectors.space import Indices, Matrix, best, unit

TOO_LITTLE = "too little evidence"
COLUMNS = ("word", "change", "verdict", "distance", "noise", "since", "count_before", "count_after")
ADDED_COLUMNS = ("range_before", "range_after", "kind")

_NEIGHBOURS = 5
_WORDS_AT_ONCE = 256  # whose cosines with all others are held
_PERIOD_COUNT = 5  # uses in a period from which it gets neighbours
_CLUSTERED_USES = 600  # over all periods
_SENSES_APART = 0.52  # the cosine distance between two senses' topics

Row = dict[str, Any]


class Figures(NamedTuple):
    cut: int
    change: float
    distance: float
    noise: float
    is_changed: bool


def verdict_row(
    word: Word, figures: Figures | None, names: list[str], counts: Indices, ranges: Indices
) -> Row:
    """`counts` is by period, and `ranges` by side and cut. An unjudged word is cut where it is most even."""
    cut = figures.cut if figures else int(ranges.min(axis=0).argmax())
    return {
        "word": word.spelling,
        "change": figures and figures.change,
        "verdict": TOO_LITTLE if figures is None else "changed" if figures.is_changed else "stable",
        "distance": figures and figures.distance,
        "noise": figures and figures.noise,
        "since": names[cut + 1] if figures else "",
        "count_before": int(counts[: cut + 1].sum()),
        "count_after": int(counts[cut + 1 :].sum()),
        "range_before": int(ranges[0, cut]),
        "range_after": int(ranges[1, cut]),
        "kind": word.kind,
    }


def _figures(found: Comparison, row: int | None) -> Figures | None:
    if row is None or not found.judged[row]:
        return None
    change = float(found.change[row])
    return Figures(
        int(found.cut[row]), change, float(found.distance[row]), float(found.noise[row]), change > 1
    )


def ranked(found: Comparison, content_words: bool) -> list[Word]:
    """The judged words, the largest change first."""
    order = np.argsort(-found.change, kind="stable")[: np.count_nonzero(found.judged)]
    words = (found.words[row] for row in order.tolist())
    return [
        word
        for word in words
        if any(map(str.isalpha, word.spelling)) and (word.kind == CONTENT or not content_words)
    ]


def ranking(found: Comparison, words: Sequence[Word], min_count: int) -> list[Row]:
    names, counts, places = found.vocabulary.periods.names, found.usage.counts, found.rows
    rare = [word for word in words if word.key not in places]
    rows: dict[int, Row] = {
        at: verdict_row(word, _figures(found, at), names, counts[:, at], found.ranges[..., at])
        | {"near_before": [], "near_after": []}
        for word in words
        if (at := places.get(word.key)) is not None
    }
    judged = np.array([at for at in rows if found.judged[at]], np.int64)
    for cut in np.unique(found.cut[judged]).tolist():
        chosen, sides = judged[found.cut[judged] == cut], (slice(cut + 1), slice(cut + 1, None))
        usable = np.minimum(*(counts[side].sum(axis=0) for side in sides)) >= min_count
        for column, side in zip(("near_before", "near_after"), sides, strict=True):
            for at, near in zip(chosen.tolist(), _nearest(found, side, chosen, usable), strict=True):
                rows[at][column] = near
    unfollowed: Iterator[Row] = (
        _own_row(found, word)[0] | {"near_before": [], "near_after": []} for word in rare
    )
    return [*rows.values(), *unfollowed]


def _own_row(found: Comparison, word: Word) -> tuple[Row, Uses]:
    """Counted afresh, so it serves for a word too rare to be followed."""
    periods, (uses, counts) = found.vocabulary.periods, found.vocabulary.uses([word])
    ranges = Cells.of(uses, periods).ranges(*counts.shape)[..., 0]
    return verdict_row(
        word, _figures(found, found.rows.get(word.key)), periods.names, counts[:, 0], ranges
    ), uses


def _nearest(found: Comparison, periods: slice, words: Indices, usable: Mask) -> Iterator[list[str]]:
    """Each word's neighbours among the `usable` ones, by their contexts in the same stretch of time."""
    space = found.usage.means(periods)
    space -= space[usable].mean(axis=0)
    candidates = np.flatnonzero(usable & found.is_content)
    candidates = candidates if len(candidates) > _NEIGHBOURS else np.flatnonzero(usable)
    others, parts = unit(space[candidates]).T, np.array_split(words, 1 + len(words) // _WORDS_AT_ONCE)
    blocks = (unit(space[part]) @ others for part in parts)
    rows = (row for block in blocks for row in candidates[best(block, _NEIGHBOURS + 1)].tolist())
    for word, near in zip(words.tolist(), rows, strict=True):
        yield [found.words[other].spelling for other in near if other != word][:_NEIGHBOURS]


def history(found: Comparison, word: Word, min_count: int, seed: int) -> Iterator[Row]:
    periods, own = found.vocabulary.periods, found.rows.get(word.key)
    summary, uses = _own_row(found, word)
    sampled = sample(uses, periods, _CLUSTERED_USES // len(periods.names), seed)
    vectors, is_changed = found.contexts.topics(sampled), own is not None and found.change[own] > 1
    is_late = periods.labels[sampled["line"]] > found.cut[own] if is_changed else None
    senses = Senses(found.vocabulary, sampled, vectors, cluster(vectors, _SENSES_APART, is_late))
    start: Matrix | None = None
    for number, row in enumerate(period_rows(summary, uses, senses)):
        usable, period = found.usage.counts[number] >= min_count, slice(number, number + 1)
        if own is not None and row["count"] >= _PERIOD_COUNT and usable.sum() > _NEIGHBOURS:
            row["neighbours"] = next(_nearest(found, period, np.array([own]), usable))
            if row["count"] >= min_count:
                mean = found.usage.means(period)[own]
                start = mean if start is None else start
                row["moved"] = float(np.square(start - mean).sum() / found.scale)
        yield row


def period_rows(summary: Row, uses: Uses, senses: Senses) -> Iterator[Row]:
    """From the word's row in a ranking, and all its uses. `moved` and `neighbours` are left empty."""
    periods = senses.vocabulary.periods
    cells = Cells.of(uses, periods)
    shared = {name: cell for name, cell in summary.items() if not name.endswith(("_before", "_after"))}
    shared |= _first_use(senses.vocabulary, uses)
    for number, (name, size) in enumerate(zip(periods.names, periods.sizes.tolist(), strict=True)):
        sizes = cells.sizes[cells.periods == number]
        count = int(sizes.sum())
        own = {
            "word": summary["word"],
            "period": name,
            "count": count,
            "per_million": 1e6 * count / max(size, 1),
        }
        yield (
            own | {"moved": None, "neighbours": []} | shared | {"range": len(sizes)} | senses.evidence(number)
        )


def _first_use(vocabulary: Vocabulary, uses: Uses) -> dict[str, str]:
    if not len(uses):
        return {"first_seen": "", "first_use": ""}
    periods, lines = vocabulary.periods, uses["line"]
    first = np.lexsort((periods.dates[lines], periods.labels[lines]))[:1]
    line = lines[first[0]]
    when = date_text(int(periods.dates[line])) or periods.names[periods.labels[line]]
    return {"first_seen": when, "first_use": sentences(vocabulary, uses[first], marks=("", ""))[0]}
