"""Particles that the analyser cuts up or runs together: やらん, なへに, なも, and とも against と with も."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile

from wordtide.languages.classical_japanese.connection import ATTRIBUTIVE, FINAL, IMPERATIVE, IRREALIS
from wordtide.languages.classical_japanese.repair.splits import MO, TO
from wordtide.languages.classical_japanese.school.word_classes import REPORTING
from wordtide.languages.classical_japanese.school.words import NO_UNIT
from wordtide.languages.classical_japanese.words import Word, bounds_in, text_of

_SPELT = re.compile("やら[んむ]|なへに|なも|とも|をこ|云々|勿れ")
_REACH = 10  # words


def recut_particles(words: Sequence[Word]) -> Iterator[tuple[int, int, list[Word]]]:
    """Ranges of words, each with those that should replace them."""
    bounds = bounds_in(words)
    for found in _SPELT.finditer(text_of(words)):
        first, last = (bisect_left(bounds, place) for place in found.span())
        if (bounds[first], bounds[last]) == found.span():
            rest = takewhile(lambda word: word.surface not in ("。", "」"), words[last : last + _REACH])
            host = words[first - 1] if first else NO_UNIT
            if new := _particles(found[0], host, words[first:last], list(rest)):
                yield first, last, new


def _particles(text: str, host: Word, parts: Sequence[Word], rest: Sequence[Word]) -> list[Word]:
    is_closed = host.form.startswith((FINAL, ATTRIBUTIVE))
    match text:
        case "やらん" | "やらむ" if is_closed or host.surface == "と":
            return [Word(text, "やらん", "助詞-副助詞", "やらん", "", "")]
        case "なへに" if is_closed:
            return [Word(text, text, "助詞-接続助詞", "なえに", "", "")]
        case "なも" if host.form.startswith(IRREALIS):  # the older form of the なむ of wishing
            return [Word(text, "なむ", "助詞-終助詞", text, "", "")]
        case "云々":
            return [Word(text, text, "名詞", "うんぬん", "", "")]
        case "勿れ":
            return [Word(text, "無い", "形容詞", "ない", "文語形容詞-ク", IMPERATIVE)]
        case "をこ" if host.surface in ("", "。", "「", "は", "も", "いと"):  # nothing for を to mark
            return [Word(text, "烏滸", "名詞", "おこ", "", "")]
        case "とも" if host.form.startswith(FINAL) and rest:
            if parts[0].pos == "助詞-接続助詞":
                return [TO, MO] if rest[0].lemma in REPORTING and host.pos == "助動詞" else []
            if _concedes(host, rest):
                return [Word(text, text, "助詞-接続助詞", text, "", "")]
    return []


def _concedes(host: Word, rest: Sequence[Word]) -> bool:
    """逃ぐとも逃がさじ: what follows is foretold or ordered, and reports nothing."""
    if host.pos != "動詞" and host.lemma not in ("つ", "ぬ", "れる", "られる", "せる", "させる"):
        return False
    predicate = next((word for word in rest if word.pos == "動詞" or word.lemma == "無い"), None)
    if predicate is None or predicate.lemma in REPORTING or predicate.lemma == "無い":
        return False
    return any(word.lemma in ("む", "じ", "べし", "まじ", "な") or word.form == "命令形" for word in rest)
