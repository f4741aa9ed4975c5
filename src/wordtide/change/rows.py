"""A comparison as rows: one word's verdict, its neighbours, and its history period by period."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from wordtide.change.comparison import Comparison, centred
from wordtide.change.periods import Periods
from wordtide.corpus import date_text
from wordtide.vectors.space import Indices, Matrix, best, similarity_blocks, unit

_NEIGHBOURS = 5
_PERIOD_COUNT = 5  # uses in a period from which it gets neighbours
COLUMNS = ("word", "change", "verdict", "distance", "noise", "since", "count_before", "count_after")


def verdict_row(found: Comparison, word: int) -> dict[str, Any]:
    cut, counts, judged = found.cut[word], found.usage.counts[:, word], found.judged[word]
    figures = found.change[word], found.distance[word], found.noise[word]
    change, distance, noise = (float(figure) if judged else None for figure in figures)
    since = found.periods.names[cut + 1] if judged else ""
    cells = (
        change,
        found.verdict(word),
        distance,
        noise,
        since,
        int(counts[: cut + 1].sum()),
        int(counts[cut + 1 :].sum()),
    )
    return dict(zip(COLUMNS, (found.vectors.words[word], *cells), strict=True))


def nearest(found: Comparison, space: Matrix, words: Indices, usable: Any) -> Iterator[list[str]]:
    """Each word's neighbours among the `usable` ones, by their contexts in the same stretch of time."""
    names = found.vectors.words
    candidates = np.array([row for row in np.flatnonzero(usable) if names[row].isalnum()], np.int64)
    blocks = similarity_blocks(unit(space[words]), unit(space[candidates]))
    rows = (row for block in blocks for row in candidates[best(block, _NEIGHBOURS + 1)].tolist())
    for word, near in zip(words.tolist(), rows, strict=True):
        yield [names[other] for other in near if other != word][:_NEIGHBOURS]


def history(found: Comparison, typed: str, min_count: int) -> Iterator[dict[str, Any]]:
    periods = found.periods
    cutter = periods.corpora[0].tokenizer
    word = cutter.word(cutter.clean(typed).strip())
    lines = _lines_with(periods, word)
    counts = np.bincount(periods.labels[lines] + 1, minlength=len(periods.names) + 1)[1:]
    own = found.vectors.index.get(word, len(found.judged))
    followed = own < len(found.judged)
    summary = (
        verdict_row(found, own)
        if followed
        else dict.fromkeys(COLUMNS) | {"word": word, "verdict": "too little evidence"}
    )
    summary = {name: summary[name] for name in COLUMNS if not name.startswith("count")} | _first_use(
        periods, lines, word
    )
    start = None
    for number, (name, size) in enumerate(zip(periods.names, periods.sizes.tolist(), strict=True)):
        means, _, totals = found.usage.pooled(slice(number, number + 1))
        count, usable = int(counts[number]), totals >= min_count
        near, moved = [], None
        if followed and count >= _PERIOD_COUNT and usable.sum() > _NEIGHBOURS:
            space = centred(means, usable)
            near = next(nearest(found, space, np.array([own]), usable))
            if count >= min_count:
                start = space[own] if start is None else start
                moved = float(np.square(start - space[own]).sum() / found.scale)
        own_cells = {
            "period": name,
            "count": count,
            "per_million": 1e6 * count / max(size, 1),
            "moved": moved,
        }
        yield {"word": word} | own_cells | {"neighbours": near} | summary


def _lines_with(periods: Periods, word: str) -> Indices:
    """The line of each use, numbered through all the corpora."""
    lines, first = [np.zeros(0, np.int64)], 0
    for corpus in periods.corpora:
        if (word_id := corpus.word_id(word)) is not None:
            lines.append(
                first
                - 1
                + np.searchsorted(corpus.line_starts, np.flatnonzero(corpus.tokens == word_id), "right")
            )
        first += corpus.line_count
    return np.concatenate(lines)


def _first_use(periods: Periods, lines: Indices, word: str) -> dict[str, str]:
    lines = lines[periods.labels[lines] >= 0]
    if not len(lines):
        return {"first_seen": "", "first_use": ""}
    line = int(lines[np.lexsort((periods.dates[lines], periods.labels[lines]))[0]])
    when = date_text(int(periods.dates[line])) or periods.names[periods.labels[line]]
    for shard in (shard for corpus in periods.corpora for shard in corpus.shards):
        if line < shard.line_count:
            break
        line -= shard.line_count
    text, cutter = shard.line(line), periods.corpora[0].tokenizer
    at = next((token.start for token in cutter.tokens(text) if token.word == word), 0)
    return {"first_seen": when, "first_use": text[max(0, at - 30) : at + 40]}
