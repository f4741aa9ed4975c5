"""From a line's phrases to its row of the result: the translation, its sentences and their confidence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from wordtide.classical import pieces
from wordtide.classical.phrase import Phrase
from wordtide.classical.translation import doubt
from wordtide.languages.classical_japanese.spelling import AFTER_STOP

_SENTENCE_END = re.compile(f"{AFTER_STOP}[」』]*$")


@dataclass
class Line:
    """What the pieces of one line came to. With no phrases, it is copied."""

    text: str
    style: str
    phrases: list[Phrase] = field(default_factory=list)
    poem: list[str] = field(default_factory=list)
    words: list[dict[str, Any]] = field(default_factory=list)  # rows of the parse, if asked for


def _sentences(line: str, phrases: Sequence[Phrase]) -> Iterator[Sequence[Phrase]]:
    first = 0
    for at, phrase in enumerate(phrases, 1):
        if at == len(phrases) or _SENTENCE_END.search(line, phrase.start + 1, phrase.end):
            yield phrases[first:at]
            first = at


def _with_brackets(phrase: Phrase) -> str:
    done, rest = "", phrase.target
    for unknown in phrase.unknown:
        before, _, rest = rest.partition(unknown.written)
        done += f"{before}〔{unknown.written}〕"
    return done + rest


def _unknown_words(line: str, phrases: Sequence[Phrase]) -> list[str]:
    return [line[each.start : each.end] for phrase in phrases for each in phrase.unknown]


def _link(line: str, phrase: Phrase, target: str, target_end: int) -> dict[str, Any]:
    return {
        "source": line[phrase.start : phrase.end],
        "start": phrase.start,
        "end": phrase.end,
        "target": target,
        "target_start": target_end - len(target),
        "target_end": target_end,
        "unknown": _unknown_words(line, [phrase]),
        "alternatives": phrase.alternatives,
    }


def line_row(line: Line, *, links: bool, mark_unknown: bool) -> dict[str, Any]:
    text = line.text
    phrases = line.phrases or [Phrase(0, len(text), pieces.visible(text))] * bool(text)
    parts: list[str] = []
    sentences: list[dict[str, Any]] = []
    doubtful: list[str] = []
    words = line.words[::-1]
    done = length = 0
    for sentence in _sentences(text, phrases):
        hazards = list(map(doubt.hazard, sentence))
        marked, linked = doubt.doubtful(hazards), []
        for at, phrase in enumerate(sentence):
            gap = pieces.spaces_in(text[done : phrase.start])
            target = _with_brackets(phrase) if mark_unknown else phrase.target
            parts += gap, target
            done, length = phrase.end, length + len(gap) + len(target)
            if at in marked:
                doubtful.append(text[phrase.start : phrase.end].strip("、。「」『』"))
            if links:
                judged = {"confidence": doubt.confidence([hazards[at]]), "unsure": at in marked}
                linked.append(_link(text, phrase, target, length) | judged)
        sentences.append({"confidence": doubt.confidence(hazards), "unsure": bool(marked), "phrases": linked})
        while words and words[-1]["start"] < done:
            sentences[-1].setdefault("words", []).append(words.pop())
    is_scored = any(phrase.signs for phrase in phrases)
    row = {
        "source": text,
        "translation": "".join(parts),
        "period": line.style,
        "confidence": min(each["confidence"] for each in sentences) if is_scored else None,
        "unsure": bool(doubtful),
        "unknown": _unknown_words(text, phrases),
        "doubtful": doubtful,
        "poem": line.poem,
    }
    return row | {"sentences": sentences} if links else row
