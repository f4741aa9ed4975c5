"""A closer look at the likely words: their example sentences, read with the lexicon and a tokeniser.

It can only doubt a word.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from wordtide.arrays import Array
from wordtide.languages.japanese.script import is_katakana
from wordtide.lexicon import Lexicon, traits, unidic
from wordtide.neologisms.candidates.extraction import Candidates
from wordtide.neologisms.candidates.kinds import INFLECTING
from wordtide.neologisms.candidates.morphemes import morphemes_at
from wordtide.neologisms.counting import cues
from wordtide.neologisms.evidence.examples import examples

_MOSTLY = 0.6
_REACH = 4  # characters of a longer entry before the word
_KANA = [chr(code) for code in range(ord("ぁ"), ord("ゖ"))]
_FOLLOWING = {
    column: [kana for kana in _KANA if cues.right_columns(kana) == {column}]
    for column in cues.right_columns(_KANA)
}
_RESPELLED = ("名詞-普通名詞", "形状詞", "副詞", "接頭辞", "接尾辞")


class Doubt(NamedTuple):
    label: str  # variant, fragment, phrase or name
    entry: str = ""  # the recorded word that it is a spelling or a piece of


def inspect(found: Candidates, chosen: Array) -> dict[str, Doubt]:
    """The doubts about the rows of this mask."""
    some = found.select(np.flatnonzero(chosen & ~np.isin(found.shapes, [*INFLECTING, "term"])))
    if not some.words:
        return {}
    lexicon, columns = found.lexicon, np.array([*_FOLLOWING])
    following = some.counters[:, columns]
    usual = np.where(following.max(axis=1) >= _MOSTLY * some.counts, columns[following.argmax(axis=1)], -1)
    doubts = {}
    for word, column, sentences in zip(some.words, usual.tolist(), examples(some), strict=True):
        uses = [(sentence, at) for sentence in sentences if (at := _free_use(word, sentence)) >= 0]
        if entry := _longer_entry(word, _FOLLOWING.get(column, []), uses, lexicon):
            doubts[word] = Doubt("fragment", entry)
        elif entry := _usual_spelling(word, lexicon):
            doubts[word] = Doubt("variant", entry)
        elif label := _by_morphemes(word, uses):
            doubts[word] = Doubt(label)
    return doubts


def _free_use(word: str, sentence: str) -> int:
    """Where the word stands with no more kanji after it; failing that, where it last stands."""
    at = sentence.find(word)
    while sentence[at + len(word) :][:1] >= "一" and (later := sentence.find(word, at + 1)) >= 0:
        at = later
    return at


def _longer_entry(word: str, usual_next: list[str], uses: list[tuple[str, int]], lexicon: Lexicon) -> str:
    """The entry that most uses are a piece of: 一概 of 一概に, 差婚 of 年の差婚."""
    for kana in usual_next:
        if lexicon.has_word(word + kana) and kana not in "のをがはもでな":
            return word + kana
        for entry in lexicon.words.iterkeys(word + kana):
            if (
                any(sentence.startswith(entry[:-1], at) for sentence, at in uses)
                and len(entry) > len(word) + 2
            ):
                return str(entry)
    before = Counter(sentence[at - 1] for sentence, at in uses if at and sentence[at - 1] >= "ぁ")
    shared = [(sentence, at) for sentence, at in uses if at and before[sentence[at - 1]] > 1]
    longer = [
        [
            entry
            for reach in range(1, min(at, _REACH) + 1)
            if lexicon.has_word(entry := sentence[at - reach : at] + word)
        ]
        for sentence, at in shared
    ]
    return longer[0][-1] if longer and all(longer) else ""


def _usual_spelling(word: str, lexicon: Lexicon) -> str:
    """The entry that it becomes when a morpheme is spelled as its lemma: 附帯決議, ネコ耳, イヤミ."""
    at = 0
    for surface, pos, lemma, *_ in unidic.nodes(word):
        spelled = word[:at] + lemma.partition("-")[0] + word[at + len(surface) :]
        at += len(surface)
        is_entry = lemma and spelled != word and pos.startswith(_RESPELLED) and lexicon.has_word(spelled)
        if is_entry and (spelled not in lexicon.words or lexicon.traits(spelled) & traits.HEADWORD):
            return spelled
    return ""


def _by_morphemes(word: str, uses: list[tuple[str, int]]) -> str:
    """What the first use shows, if most of the others agree."""
    labels = (_label_of_use(word, *use) for use in uses)
    first = next(labels, "")
    return first if first and 2 * (1 + sum(label == first for label in labels)) > len(uses) else ""


def _label_of_use(word: str, sentence: str, at: int) -> str:
    parts = morphemes_at(sentence, at, at + len(word))
    if not parts or sum(len(part.surface) for part in parts) > len(word):
        return "" if is_katakana(word) else "fragment"  # MeCab cuts unknown katakana anywhere
    if len(parts) > 1 and any(part.pos.startswith(("代名詞", "接続詞", "連体詞", "助")) for part in parts):
        return "phrase"
    is_name = all("固有名詞" in part.pos for part in parts)
    return "name" if is_name else ""
