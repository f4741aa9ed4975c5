"""What the long repeat mark 〳〵 stands for. It does not say how much it repeats."""

import re
from collections.abc import Callable
from functools import lru_cache

from wordtide.languages.japanese.mecab import mecab
from wordtide.languages.japanese.script import voiced

LONGEST_REPEAT = 5
_UNKNOWN = "?"
_GRAMMAR = ("助詞", "助動詞")
# Two morae in three kana. Old print has large kana for the small ones: ごちや, ピヨン.
_CONTRACTED = re.compile("[きぎしじちぢにひびぴキギシジチヂニヒビピ][ゃゅょやゆよャュョヤユヨ][ぁ-ー]?$")


def copy_of(part: str, is_voiced: bool) -> str:
    return voiced(part[0]) + part[1:] if is_voiced else part


def word_making_copy(before: str, is_voiced: bool, is_word: Callable[[str], bool], shortest: int = 1) -> str:
    """The longest copy of the end of `before` that makes a word with it (ところどころ), or ""."""
    parts = (before[-length:] for length in range(LONGEST_REPEAT, shortest - 1, -1))
    return next((copy for part in parts if is_word(part + (copy := copy_of(part, is_voiced)))), "")


@lru_cache(maxsize=1 << 12)
def modern_copy(before: str, is_voiced: bool) -> str:
    """By the modern dictionary. `before` and the copy have two characters or more."""
    if copy := word_making_copy(before, is_voiced, _is_word, shortest=2):
        return copy
    return copy_of(_last_phrase(before) or before[-3 if _CONTRACTED.search(before) else -2 :], is_voiced)


def _last_phrase(text: str) -> str:
    """The last word with its particles (それは), if that is known and longer than the usual repeat."""
    phrase = ""
    for surface, pos in reversed(_words(text)):
        phrase = surface + phrase
        if pos not in _GRAMMAR:
            return phrase if pos != _UNKNOWN and 2 < len(phrase) <= LONGEST_REPEAT else ""
    return ""


def _is_word(text: str) -> bool:
    (_, pos), *rest = _words(text)
    return pos != _UNKNOWN and not rest


def _words(text: str) -> list[list[str]]:
    return [node.split("\v") for node in mecab(None, r"%m\v%f[0]", rf"%m\v{_UNKNOWN}").line_nodes(text)]
