"""Words that a table lists whole, though UniDic cuts them up: 世の中, 心憂し, されど, もがな."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, Protocol

from wordtide.languages.classical_japanese import grammar
from wordtide.languages.classical_japanese.connection import ATTRIBUTIVE, CONTINUATIVE, is_phrase
from wordtide.languages.classical_japanese.school.word_classes import MEANS, PEOPLE
from wordtide.languages.classical_japanese.words import Word

_LONGEST, _CAUSATIVE_WITHIN = 5, 20  # units
_LEMMAS = {"参る": "参らせる", "奉る": "奉らせる", "聞こえる": "聞こえさせる"}  # with す or さす


class Listed(NamedTuple):
    pos: str
    conjugation: str
    kana: (
        str  # of the dictionary form: historical, or modern and in katakana where the rules would misread it
    )
    is_fixed: bool  # its parts are this word wherever they meet, and this is its reading


class WordList(Protocol):
    def spelt(self, spelling: str, /) -> list[Listed]:
        """The words whose dictionary form this is."""

    def is_fixed(self, spelling: str, /) -> bool: ...

    def begins(self, text: str, /) -> bool:
        """Whether some dictionary form starts so."""


class Phrases:
    def __init__(self, listed: WordList) -> None:
        self.listed, self._begins = lru_cache(1 << 16)(listed.spelt), lru_cache(1 << 16)(listed.begins)
        self._is_fixed = listed.is_fixed

    def longest(self, units: Sequence[Word], first: int, limit: int) -> tuple[int, Word]:
        """Where the longest listed word that starts at `first` ends, and that word as one unit."""
        found, stem = (first + 1, units[first]), ""
        for at in range(first, min(limit, first + _LONGEST)):
            if (stem or self._is_fixed(units[at].surface)) and (whole := self._word(units, first, at, stem)):
                found = at + 1, whole
            stem += units[at].surface
            if units[at + 1].is_symbol or not self._begins(stem):
                break
        return found

    def _word(self, units: Sequence[Word], first: int, last: int, stem: str) -> Word | None:
        """The listed word that these units make. `stem` is their text without the last."""
        end = units[last]
        if stem == "し" and end.surface == "て" and (pos := _shite(units, first)):
            return Word("して", "して", pos, "", "", "")
        for listed in self.listed(stem + end.surface):
            if not listed.conjugation and _is_uninflected_word(listed, units, first, last):
                return _whole(listed, units[first : last + 1])
            if listed.is_fixed:
                break
        for listed in self.listed(stem + grammar.dictionary_form(end)) if stem and end.form else ():
            if listed.conjugation and _is_inflected_word(listed, units, first, last):
                return _whole(listed, units[first : last + 1])
        return None


def is_modified(before: Word) -> bool:
    """Whether the word after this one must be a noun."""
    return before.form.startswith(ATTRIBUTIVE) or (before.surface in ("の", "が") and before.is_grammar)


def has_object(units: Sequence[Word], at: int) -> bool:
    """Whether を stands just before the word before this one: 足を高くして has the verb す."""
    return any(unit.surface == "を" for unit in units[max(0, at - 3) : at])


def _whole(listed: Listed, units: Sequence[Word]) -> Word:
    first, last = units[0], units[-1]
    surface = "".join(unit.surface for unit in units)
    stem = surface.removesuffix(last.surface)
    if not listed.conjugation:
        pos = f"助詞-{listed.pos}" if listed.pos.endswith("助詞") else listed.pos
        return last if len(units) == 1 and last.pos == pos else Word(surface, surface, pos, "", "", "")
    lemma = _LEMMAS.get(first.lemma, stem + last.lemma) if last.pos == "助動詞" else stem + last.lemma
    reading = "".join(map(grammar.reading, units[:-1])) + last.reading
    if last.lemma == "ぬ":
        return Word(surface, "往ぬ", listed.pos, "いぬ", "文語ナ行変格", last.form)
    return Word(surface, lemma, listed.pos, reading, last.conjugation, last.form)


def _is_inflected_word(listed: Listed, units: Sequence[Word], first: int, last: int) -> bool:
    before, head, end = units[first - 1], units[first], units[last]
    if (head.is_grammar and head.pos != "接頭辞") or (
        not listed.is_fixed and is_phrase(units[first : last + 1])
    ):
        return False
    is_loose = head.lemma == "事" or not (listed.is_fixed or head.lemma == "物")
    is_noun = is_modified(before) if is_loose else before.form.startswith(ATTRIBUTIVE)
    if head.pos == "名詞" and is_noun:  # 言ふ限りなし has the noun 限り
        return False
    if end.lemma == "ぬ" and end.pos == "助動詞":  # いにけり: "sit" would be ゐ
        return head.surface == "い" and listed.conjugation == "ナ行変格活用"
    is_humbling = head.lemma in ("奉る", "聞こえる") and before.form.startswith(CONTINUATIVE)
    if is_humbling and end.pos == "助動詞" and units[last + 1].lemma == "給う":
        return False  # 見たてまつらせたまふ: せたまふ honours the subject
    if listed.pos == "形容詞":
        return end.pos == "形容詞" or end.lemma == "まほし"
    if (
        head.pos == "動詞" and end.pos == "動詞" and last == first + 1
    ):  # joined as any compound verb, which keeps its parts
        return False
    return listed.conjugation == grammar.conjugation_class(end._replace(pos="動詞"))


def _is_uninflected_word(listed: Listed, units: Sequence[Word], first: int, last: int) -> bool:
    """Whether units that spell a listed word are that word: 夕されば holds no されば, その事に no ことに."""
    before, head, end, after = units[first - 1], units[first], units[last], units[last + 1]
    if listed.pos.endswith("助詞"):
        return first < last and _is_compound_particle(listed, before, head, end, after)
    if head.pos.startswith(("助", "接尾辞")) and listed.pos != "連語":
        return False
    if listed.pos == "名詞":
        is_noun = first < last and end.pos.startswith(("名詞", "接尾辞", "形状詞")) and not end.form
        return is_noun and (listed.is_fixed or not is_phrase(units[first : last + 1]))
    if not listed.is_fixed or (end.form and after.pos == "助動詞"):
        return False
    if listed.pos == "接続詞":
        return before.is_symbol or before.pos == "感動詞"
    if listed.pos == "連体詞":
        starts_phrase = before.is_symbol or before.lemma in ("は", "も", "ば", "ど", "を")
        return starts_phrase and after.pos.startswith(("名詞", "接頭辞")) and before.pos != "助動詞"
    if listed.pos == "副詞" and first < last and _keeps_its_parts(units[last - 1], end, after):
        return False
    if listed.pos == "副詞" and head.lemma in (
        "兼ねる",
        "極める",
    ):  # かねて, unless it has an object or a verb
        return before.surface not in ("を", "も") and not before.form.startswith(CONTINUATIVE)
    if listed.pos == "副詞" and head.pos == "動詞":  # 絶えて, unless something has ceased
        return before.is_symbol or before.pos in ("副詞", "接続詞", "助詞-接続助詞")
    return not (
        head.pos == "名詞" and (is_modified(before) or before.pos == "接頭辞") and listed.pos == "副詞"
    )


def _keeps_its_parts(before_end: Word, end: Word, after: Word) -> bool:
    """The か of いかでか binds, the ぞ of 何ぞ。 asks, and the に of まことにて is the copula."""
    if end.surface == "ぞ":
        return after.surface in ("。", "と", "」")
    is_asking = end.pos == "助詞-係助詞" and end.surface == "か" and before_end.surface != "し"  # いつしか
    return is_asking or (end.lemma == "なり" and after.lemma in ("て", "や", "か"))


def _shite(units: Sequence[Word], at: int) -> str:
    """The class of the particle して; empty where it is the verb す and て, as in 声して."""
    before = units[at - 1]
    if units[at].lemma != "為る":
        return ""
    if before.lemma in ("より", "一人", "二人") or before.lemma in PEOPLE or before.lemma in MEANS:
        return "助詞-格助詞"
    if before.surface == "を" and _is_made_to_act(units, at):
        return "助詞-格助詞"
    is_state = before.form.startswith(CONTINUATIVE) and before.pos != "動詞"
    is_state = is_state or (before.surface == "と" and units[at - 2].pos == "形状詞")  # 朦朧として
    return "助詞-接続助詞" if is_state and (before.lemma == "ず" or not has_object(units, at)) else ""


def _is_made_to_act(units: Sequence[Word], at: int) -> bool:
    """人をして読ましむ: a causative follows in the sentence."""
    causatives = ("しめる", "せる", "させる") if units[at - 2].lemma in PEOPLE else ("しめる",)
    rest = takewhile(lambda unit: unit.surface != "。", units[at + 2 : at + _CAUSATIVE_WITHIN])
    return any(unit.lemma in causatives for unit in rest)


def _is_compound_particle(listed: Listed, before: Word, head: Word, end: Word, after: Word) -> bool:
    if head.lemma in ("為る", "ど"):
        return head.lemma == "ど"
    if listed.pos == "格助詞":  # にて, if its に is not the copula
        return head.pos == "助詞-格助詞"
    if listed.pos == "副助詞" and end.pos == "助動詞":  # 伊勢やらん, but 文をやらん
        return (
            before.form.startswith(ATTRIBUTIVE)
            or before.pos.startswith(("名詞", "代名詞"))
            or before.surface == "と"
        )
    if head.pos == "名詞":  # ものを, unless もの is an object
        closes = after.is_symbol or after.lemma in ("と", "とて", "など") or end.pos != "助詞-格助詞"
        closes = (closes and before.lemma != "言う") or (
            before.lemma in ("まし", "ず", "有る") and after.pos != "動詞"
        )
        closes = closes and not (end.surface == "の" and after.pos.startswith("名詞"))  # あるものの枝
        return before.form.startswith(ATTRIBUTIVE) and (closes or end.surface in ("から", "ゆゑ"))
    return listed.pos == "終助詞" and (after.is_symbol or after.is_grammar or head.lemma == "もが")
