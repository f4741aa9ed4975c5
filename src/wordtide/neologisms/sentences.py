"""The example sentences of each candidate."""

from wordtide.neologisms.counting.script import SENTENCE_ENDS
from wordtide.neologisms.counting.usage import example_positions
from wordtide.neologisms.survey import Survey

_REACH = 180  # bytes on either side of where the word begins
_STOPS = [stop.encode() for stop in SENTENCE_ENDS]
_LONGEST_STOP = max(map(len, _STOPS))


def examples(found: Survey) -> list[list[str]]:
    """For each row, its different sentences, best first."""
    rows, positions = example_positions(found.marks)
    sentences = [""] * len(rows)
    for index, before, after in found.text.around(positions, _REACH + _LONGEST_STOP):
        sentences[index] = _sentence(before, after)
    by_row: list[list[str]] = [[] for _ in found.words]
    for row, sentence in zip(rows.tolist(), sentences, strict=True):
        if sentence not in by_row[row]:
            by_row[row].append(sentence)
    return by_row


def _sentence(before: bytes, after: bytes) -> str:
    """With … wherever a long one is cut."""
    after, closing = after[:_REACH], "…"
    for stop in _STOPS:
        before = before.rpartition(stop)[2]
        if (at := after.find(stop)) >= 0:
            after, closing = after[: at + len(stop)], ""
    opening = "…" * (len(before) > _REACH)
    return (opening + (before[-_REACH:] + after).decode(errors="ignore") + closing).strip()
