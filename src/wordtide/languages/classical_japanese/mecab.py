"""Words as a UniDic dictionary for MeCab analyses them: the modern one, or a user's historical one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wordtide.errors import InputError
from wordtide.languages.classical_japanese.words import Word, short_pos
from wordtide.languages.japanese.mecab import feature_count, mecab
from wordtide.languages.japanese.script import hiragana

_UNIDIC_FIELDS = 13


class Node(NamedTuple):
    word: Word
    base: str  # the dictionary form in the word's own spelling
    origin: str  # UniDic's 語種: 和, 漢, 外, ...; empty for an unknown word


def node_of(surface: str, fields: Sequence[str]) -> Node:
    """From UniDic's feature columns, of which an unknown word has only the first six."""
    known = ["" if field == "*" else field for field in fields] + [""] * _UNIDIC_FIELDS
    lemma = known[7].partition("-")[0] or surface
    word = Word(surface, lemma, short_pos("-".join(known[:2])), hiragana(known[6]), known[4], known[5])
    return Node(word, known[10] or surface, known[12])


@lru_cache(maxsize=1 << 17)
def _parse_node(text: str) -> Node:
    surface, _, features = text.partition("\v")
    return node_of(surface, features.split(",", _UNIDIC_FIELDS))


class UniDic:
    def __init__(self, folder: str | None) -> None:
        self._tagger = mecab(folder, r"%m\v%H")
        if folder and feature_count(folder) < _UNIDIC_FIELDS:
            raise InputError(f"{folder} is not a UniDic dictionary. Give one such as 中古和文UniDic.")

    def nodes(self, text: str) -> list[Node]:
        """The words of one normalised line. Spaces are skipped."""
        return list(map(_parse_node, self._tagger.line_nodes(text)))


@lru_cache(maxsize=4)
def unidic(folder: str | None = None) -> UniDic:
    return UniDic(folder)
