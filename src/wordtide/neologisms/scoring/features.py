"""A row of numbers for each candidate. None comes from a tokeniser, which knows only recorded words."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from wordtide.arrays import Array
from wordtide.neologisms.candidates.extraction import Candidates
from wordtide.neologisms.candidates.kinds import SHAPES
from wordtide.neologisms.counting import cues
from wordtide.neologisms.paper.frames import frames_seen
from wordtide.neologisms.scoring.formation import Families, formation_features

_BATCH = 50_000
_USES_PER_CONTEXT = 2  # uses counted for each different context


def feature_batches(found: Candidates) -> Iterator[tuple[Candidates, Array]]:
    """The candidates in order with their features, a bounded number at a time."""
    if not found.words:
        return
    families, rows = Families.of(found), np.arange(len(found.words))
    for start in range(0, len(rows), _BATCH):
        part = found if len(rows) <= _BATCH else found.select(rows[start : start + _BATCH])
        blocks = chain(_usage_features(part), formation_features(part, families))
        yield part, np.column_stack([block.astype(np.float32, copy=False) for block in blocks])


def _usage_features(found: Candidates) -> Iterator[Array]:
    counters = found.counters.astype(np.float32)
    counts = np.maximum(counters[:, cues.COUNT], 1)
    yield np.array(found.shapes)[:, None] == np.array(SHAPES)
    yield np.log([len(word) for word in found.words])
    yield np.full(len(counts), np.log(max(found.frequencies.characters, 1)))
    spread = [
        np.minimum(counts, _USES_PER_CONTEXT * found.contexts),
        found.contexts,
        counters[:, cues.PASSAGES],
        np.bitwise_count(found.stats["regions"]),
        np.minimum(found.distinct("left_variety"), 200),
        np.minimum(found.distinct("right_variety"), 200),
        frames_seen(found.counters),
        np.count_nonzero(counters[:, cues.LEFT : cues.RIGHT], axis=1),
        np.count_nonzero(counters[:, cues.RIGHT : cues.LEFT_PAIR], axis=1),
    ]
    logs = np.log1p(np.column_stack(spread))
    yield logs
    yield logs[:, 1:] - logs[:, :1]
    bound = counters[:, cues.TITLED : cues.LEFT]
    yield np.log1p(bound)
    yield np.sqrt(bound / (counts + bound.sum(axis=1))[:, None])
    yield np.sqrt(counters[:, cues.QUOTED : cues.TITLED] / counts[:, None])
    yield np.sqrt(counters[:, cues.LEFT : cues.FRAME] / counts[:, None])
    yield counters[:, cues.FRAME :].sum(axis=1) / counts
    for side in (counters[:, cues.LEFT : cues.RIGHT], counters[:, cues.RIGHT : cues.LEFT_PAIR]):
        yield side.max(axis=1) / counts
