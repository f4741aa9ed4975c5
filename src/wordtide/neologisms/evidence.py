"""The columns that let an editor accept or reject a candidate at a glance."""

from typing import Any

import numpy as np

from wordtide.lexicon.clippings import NON_INITIAL
from wordtide.neologisms import trends
from wordtide.neologisms.counting import cues
from wordtide.neologisms.frames import frames_seen
from wordtide.neologisms.fullforms import Origin
from wordtide.neologisms.labels import Variant
from wordtide.neologisms.patterns import likely_reading
from wordtide.neologisms.sentences import examples
from wordtide.neologisms.survey import Survey


def evidence(
    found: Survey, origins: list[Origin | None], spellings: list[Variant | None]
) -> dict[str, list[Any]]:
    counters = found.counters
    columns: dict[str, list[Any]] = {
        "documents": counters[:, cues.DOCUMENTS].tolist(),
        "passages": counters[:, cues.PASSAGES].tolist(),
        "frames": frames_seen(counters).tolist(),
        "introduced": counters[:, cues.INTRODUCED].tolist(),
        "reading": [
            (spelling and found.grammar.reading(spelling.entry) if shape != "katakana" else "")
            or likely_reading(word, cut, found.grammar)
            for word, shape, cut, spelling in zip(
                found.words, found.shapes, found.splits.tolist(), spellings, strict=True
            )
        ],
        "pos": _parts_of_speech(found),
        "full_form": [origin.term if origin else "" for origin in origins],
        "full_form_basis": [_basis(origin) if origin else "" for origin in origins],
        "entry": [spelling.entry if spelling else "" for spelling in spellings],
        "share": [spelling.share if spelling else None for spelling in spellings],
    }
    if found.text.bytes_by_day:
        columns.update(first_date=trends.first_dates(found), trend=trends.trends(found))
    return columns | {"examples": examples(found)}


def _basis(origin: Origin) -> str:
    return ("nearby" if origin.nearby else "possible") + (
        ", non-initial" if origin.pattern == NON_INITIAL else ""
    )


def _parts_of_speech(found: Survey) -> list[str]:
    """JMdict's codes."""
    counters, shapes = found.counters, np.array(found.shapes)
    counts = np.maximum(found.counts, 1)
    suru = counters[:, [cues.right_pair_column(pair) for pair in ("する", "した", "しま", "され")]].sum(
        axis=1
    )
    other_na = counters[:, [cues.right_pair_column(pair) for pair in ("など", "ない")]].sum(
        axis=1, dtype=np.int64
    )
    na = counters[:, cues.right_column("な")] - other_na
    tests = [shapes == "verb", shapes == "adjective", suru >= 0.1 * counts, na >= 0.3 * counts]
    return list(np.select(tests, ["v5r", "adj-i", "n,vs", "adj-na"], "n").tolist())
