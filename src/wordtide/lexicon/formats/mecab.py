"""Entries as the CSV that MeCab compiles into a user dictionary."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

from wordtide.languages.japanese.script import katakana
from wordtide.lexicon.entries import NAME, Entry

# The context ids of unidic-lite 1.0.8, with each form's ending.
_COST, _UNKNOWN = 4000, "*"
_NOUNS = {
    NAME: (4786, "名詞,固有名詞,一般,*"),
    "vs": (5133, "名詞,普通名詞,サ変可能,*"),
    "adj-na": (5673, "形状詞,一般,*,*"),
    "n": (5146, "名詞,普通名詞,一般,*"),
}
_INFLECTING = {
    ("v5r", "る"): ("動詞,一般,*,*", "五段-ラ行", [
        ("る", 1415, "終止形-一般"), ("る", 1422, "連体形-一般"), ("っ", 1432, "連用形-促音便"),
        ("ら", 1409, "未然形-一般"), ("り", 1429, "連用形-一般"), ("れ", 1397, "仮定形-一般"),
        ("れ", 1403, "命令形"), ("ろう", 1406, "意志推量形"),
    ]),
    ("adj-i", "い"): ("形容詞,一般,*,*", "形容詞", [
        ("い", 5166, "終止形-一般"), ("い", 5172, "連体形-一般"), ("く", 5176, "連用形-一般"),
        ("かっ", 5178, "連用形-促音便"), ("けれ", 5160, "仮定形-一般"),
    ]),
}  # fmt: skip


def write_mecab(stream: TextIO, entries: Iterable[Entry]) -> None:
    """In UniDic 2.1's layout, with a row for each form of a verb or adjective."""
    writer = csv.writer(stream, lineterminator="\n")
    for entry in entries:
        word = entry.forms[0]
        readings = [each for each in entry.readings if each != word] or entry.readings
        reading = katakana(readings[0]) if readings else _UNKNOWN
        codes = [code for sense in entry.senses for code in sense.pos]
        for surface, context, pos, pattern, form, sound in _forms(word, reading, codes):
            features = [pattern, form, reading, word, surface, sound, word, reading, *"*****"]
            features += [sound, reading, sound, reading, *"*****"]
            writer.writerow([surface, context, context, _COST, *pos.split(","), *features])


def _forms(word: str, reading: str, codes: Sequence[str]) -> Iterable[tuple[str, int, str, str, str, str]]:
    for (code, last), (pos, pattern, forms) in _INFLECTING.items():
        if code in codes and word.endswith(last):
            return [
                (word[:-1] + ending, context, pos, pattern, form, _inflected(reading, ending))
                for ending, context, form in forms
            ]
    context, pos = next((noun for code, noun in _NOUNS.items() if code in codes), _NOUNS["n"])
    return [(word, context, pos, "*", "*", reading)]


def _inflected(reading: str, ending: str) -> str:
    return reading if reading == _UNKNOWN else reading[:-1] + katakana(ending)
