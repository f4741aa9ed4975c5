"""Readings in brackets after kanji, as textbooks, subtitles and Aozora Bunko print them: 翁（おきな）."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from wordtide.files.patterns import deferred
from wordtide.languages.japanese.script import KANJI, hiragana
from wordtide.languages.pasted.unidic import known_words

_KANA = "[ぁ-ゖァ-ヺーゝゞヽヾ〳-〵]"
_HIRAGANA = "[ぁ-ゖーゝゞ〳-〵]"
_KANJI = deferred(f"[{KANJI}〆ヶ\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Katakana in round brackets is as often a loanword that glosses the kanji, and is a word of the text.
_WORDS = f"{_HIRAGANA}{{1,24}}(?:[ ・\u3000]{_HIRAGANA}{{1,12}})?"  # a name has two
_BRACKETS = deferred(f"[(（《〈〔【［](?:(?<=《)({_KANA}{{1,24}})|({_WORDS}))[)）》〉〕】］]")
_RUBY = deferred(f"《({_KANA}{{1,24}})()》")
_BASE = deferred(f"[{KANJI}〆ヶ][{KANJI}〆ヶの \u3000]*$")
_SELECTORS = deferred("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_OKURIGANA = deferred("[ぁ-ゖ]{0,3}")
_LONGEST_BASE = 10
_MOST_SPELLINGS = 200
_LEAST_LIKENESS = 0.7
_NEIGHBOURS = 3
# Old and new kana spell a sound differently, and a sound changes in a compound.
_SAME_SOUND = str.maketrans(
    "ゐゑをぁぃぅぇぉゃゅょゎっひふへほわ", "いえおあいうえおやゆよはついうえおは", "\u3099\u309aー・ \u3000"
)
_OLD_SPELLINGS = {
    "くは": "か", "あう": "おう", "かう": "こう", "さう": "そう", "たう": "とう", "なう": "のう",
    "はう": "おう", "まう": "もう", "やう": "よう", "らう": "ろう", "えう": "よう", "けう": "きよう",
    "せう": "しよう", "てう": "ちよう", "めう": "みよう", "れう": "りよう", "きう": "きゆう",
    "しう": "しゆう", "ちう": "ちゆう", "りう": "りゆう",
}  # fmt: skip
_OLD_SPELLING = deferred("|".join(_OLD_SPELLINGS))


def bracketed_readings(text: str, *, ruby_only: bool = False) -> Iterator[tuple[int, int]]:
    """The spans of kana that sound like the kanji before them; with `ruby_only`, just those in 《 》.

    The dictionary lacks the readings of many names, so kana of the right length also count where
    the same brackets nearby hold readings.
    """
    found = []
    for match in (_RUBY if ruby_only else _BRACKETS).finditer(text):
        if not (match.start() and _KANJI.match(text, match.start() - 1)):
            continue
        before = _SELECTORS.sub("", text[max(match.start() - _LONGEST_BASE, 0) : match.start()])
        if base := _BASE.search(before):
            kana, after = match[1] or match[2], _OKURIGANA.match(text, match.end())
            if len(kana) <= 3 * len(base[0]) + 2:
                found.append((match, _sounds_like(base[0], after[0] if after else "", kana)))
    done = 0
    for at, (match, sure) in enumerate(found):
        if sure or _is_like_its_neighbours(match, found[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]):
            bar = text.rfind("｜", max(match.start() - _LONGEST_BASE, done), match.start())
            if match[1] and bar >= 0:  # where the ruby's base starts
                yield bar, bar + 1
            yield match.span()
            done = match.end()


def _is_like_its_neighbours(match: re.Match[str], near: list[tuple[re.Match[str], bool]]) -> bool:
    votes = [sure for other, sure in near if other is not match and bool(other[1]) == bool(match[1])]
    return match[0] == hiragana(match[0]) and sum(votes) >= max(2, 0.6 * len(votes))


@lru_cache(maxsize=1 << 14)
def _sounds_like(base: str, okurigana: str, kana: str) -> bool:
    """Whether the kana read some last part of `base`."""
    from rapidfuzz.distance import Indel

    words = known_words(base + okurigana)
    tails: dict[int, set[str]] = {len(base): {""}}  # the readings of base[start:]
    for start in reversed(range(len(base))):
        found = set(tails[start + 1]) if base[start].isspace() else set()
        for word in (each for each in words if each.start == start):
            beyond = max(word.end - len(base), 0)  # okurigana, which the brackets leave out
            reading = hiragana(word.reading[: len(word.reading) - beyond])
            found |= {reading + tail for tail in tails[word.end - beyond]}
        tails[start] = set(sorted(found or tails[start + 1])[:_MOST_SPELLINGS])
    sound = _sound(hiragana(kana))
    return any(
        Indel.normalized_similarity(sound, _sound(reading)) >= _LEAST_LIKENESS
        for readings in tails.values()
        for reading in readings
    )


def _sound(kana: str) -> str:
    plain = unicodedata.normalize("NFD", kana).translate(_SAME_SOUND)
    return _OLD_SPELLING.sub(lambda old: _OLD_SPELLINGS[old[0]], plain)
