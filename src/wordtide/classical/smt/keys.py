"""Names under which the translator knows source words, so that たまふ and 給ふ are one word."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from typing import TypeVar

import numpy as np

from wordtide.arrays import Ints
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word
from wordtide.languages.tokens import number

_OWN_SPELLING_FROM = 6

Item = TypeVar("Item", bound=Hashable)


def numbered(items: Iterable[Item]) -> tuple[list[Item], Ints]:
    """The distinct items in order of appearance, and each item's index among them."""
    distinct, ids = number([list(items)])
    return distinct, ids.astype(np.int64)


def plain_lexeme(word: Word) -> str:
    if word.pos == "名詞-固有名詞" and has_kanji(word.surface):
        return f"{word.surface} 名詞"
    if word.form:
        # The class tells the two なり and たり apart, and the humble 給ふ from the respectful one.
        kind = word.tag.split(" ")[1] if word.pos == "助動詞" or word.lemma == "給う" else ""
        return f"{word.lemma} {word.pos}{word.reading}{kind}"
    return f"{word.lemma} {word.pos if word.is_grammar else '名詞' if word.pos[0] == '名' else '語'}"


def spelt_lexeme(word: Word) -> str:
    """UniDic files 帰る under 返る, and a translation must tell them apart."""
    first = word.surface[0]
    return plain_lexeme(word) + (first if has_kanji(first) and first != word.lemma[0] else "")


def common_spellings(words: Iterable[Word]) -> list[str]:
    counts: Counter[str] = Counter()
    for word, times in Counter(words).items():
        if spelt_lexeme(word) != plain_lexeme(word):
            counts[spelt_lexeme(word)] += times
    return [name for name, times in counts.items() if times >= _OWN_SPELLING_FROM]


def lexeme(word: Word, spellings: Collection[str]) -> str:
    return spelt if (spelt := spelt_lexeme(word)) in spellings else plain_lexeme(word)


def short_form(word: Word) -> str:
    return word.form[:2] + word.form[3:] * word.form.endswith(("補助", "ニ"))


def key(word: Word, spellings: Collection[str]) -> str:
    return f"{lexeme(word, spellings)} {short_form(word)}"
