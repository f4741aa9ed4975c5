"""A word of classical Japanese, analysed as UniDic does it."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple, Protocol


class Word(NamedTuple):
    surface: str  # in regular spelling: new kanji, repeat marks written out
    lemma: str  # UniDic's, which is the modern form where there is one: 給う for たまふ
    pos: str  # such as 名詞, 動詞 or 助詞-係助詞
    reading: str  # of the lemma, in hiragana; empty if it is not known
    conjugation: str  # such as 文語四段-ハ行; empty if the word does not inflect
    form: str  # such as 連用形-ウ音便

    @property
    def is_symbol(self) -> bool:
        return self.pos == "補助記号"

    @property
    def is_grammar(self) -> bool:
        return self.pos.startswith(("助", "補助記号", "接頭辞", "接尾辞"))

    @property
    def tag(self) -> str:
        """What context must decide. The rest follows from the tag and the spelling."""
        kind = ""
        if self.pos == "助動詞":
            kind = self.conjugation if self.conjugation.startswith("文語助動詞") else ""
        elif self.pos == "動詞":
            kind = "四段" if "四段" in self.conjugation or "五段" in self.conjugation else ""
        return f"{self.pos} {kind} {self.form}"


class Analysis(NamedTuple):
    """The words of a line, and where each starts and ends in the line as it was written."""

    words: list[Word]
    spans: list[tuple[int, int]]


class Written(Protocol):
    @property
    def surface(self) -> str: ...


def text_of(words: Iterable[Written]) -> str:
    return "".join([word.surface for word in words])


def bounds_in(words: Iterable[Written]) -> list[int]:
    """Where each word starts when they are run together, and then the end."""
    return list(accumulate([len(word.surface) for word in words], initial=0))


def short_pos(pos: str) -> str:
    """UniDic's hyphenated part of speech, cut to the distinctions that grammar needs."""
    levels = pos.split("-")
    if levels[0] == "助詞" or pos.startswith(("名詞-固有名詞", "名詞-数詞")):
        return "-".join(levels[:2])
    return "補助記号" if levels[0] in ("記号", "空白") else levels[0]
