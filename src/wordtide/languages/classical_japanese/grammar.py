"""One of UniDic's short units in the terms of school grammar (学校文法)."""

from functools import cache, lru_cache

from wordtide.languages.classical_japanese.conjugation import final_ending, modern_base, split_ending
from wordtide.languages.classical_japanese.connection import AUXILIARIES, auxiliary_name
from wordtide.languages.classical_japanese.spelling import has_kanji, modern_kana
from wordtide.languages.classical_japanese.words import Word

_HONORIFICS = {
    "尊敬": "給う おわす おわします 御座す 御座します 宣う 宣わす 思す 思ほす 思し召す 召す 御覧ずる 仰せる "
    "聞こし召す 大殿籠もる 遣わす 賜わす",
    "謙譲": "奉る 申す 参る 参らす 参らせる 詣でる 罷る 罷でる 承る 仕る 奏する 啓する 賜る 存ずる "
    "聞こえさせる",
    "丁寧・謙譲": "侍る 候う 侍う",
}
_HONORIFIC_OF = {lemma: kind for kind, lemmas in _HONORIFICS.items() for lemma in lemmas.split()}
_SIX_FORMS = ("未然", "連用", "終止", "連体", "已然", "命令")
# Verbs with no stem, whose kanji is read differently in each of the six forms.
KANJI_ONLY = {
    "来る": "こきくくくこ",
    "得る": "ええうううえ",
    "経る": "へへふふふへ",
    "寝る": "ねねぬぬぬね",
    "為る": "せしすすすせ",
}


def honorific_kind(word: Word) -> str:
    return (
        "謙譲" if word.lemma == "給う" and "下二段" in word.conjugation else _HONORIFIC_OF.get(word.lemma, "")
    )


@cache
def school_pos(pos: str) -> str:
    if pos.startswith("助詞"):
        return pos.partition("-")[2].replace("準体助詞", "格助詞") or pos
    return {"形状詞": "形容動詞", "補助記号": "記号"}.get(pos, pos.partition("-")[0])


@lru_cache(maxsize=1 << 15)
def dictionary_form(word: Word) -> str:
    if word.pos == "助動詞":
        known = AUXILIARIES.get(auxiliary_name(word))
        return known.base if known else word.lemma
    if word.lemma in KANJI_ONLY and has_kanji(word.surface):
        return word.surface[0]
    if word.surface.endswith("来") and "カ行変格" in word.conjugation:
        return word.surface
    if parts := split_ending(word.surface, word.conjugation, word.form):
        return parts.stem + parts.final
    if word.conjugation.startswith("文語") and has_kanji(word.surface[-1]):  # the kanji hides the ending
        return _bare_stem(word) + ("ず" if word.lemma.endswith("ずる") else final_ending(word.conjugation))
    return word.lemma if word.form else word.surface


def _bare_stem(word: Word) -> str:
    """The lemma's, for a word that is written as in 漢文: 有之, 被下."""
    surface, lemma = word.surface, word.lemma
    is_plain = len(surface) == 1 or (surface[0] == lemma[0] and surface[-1] in lemma)
    return surface if is_plain else lemma.removesuffix(modern_base("", word.conjugation)[0])


def conjugation_class(word: Word) -> str:
    if word.pos == "助動詞":
        known = AUXILIARIES.get(auxiliary_name(word))
        return known.conjugation if known else ""
    kind, _, row = word.conjugation.removeprefix("文語").partition("-")
    if not kind:
        return ""
    return f"{row}活用" if kind == "形容詞" and row else f"{row}{kind}活用"


@lru_cache(maxsize=1 << 15)
def reading(word: Word) -> str:
    """In modern kana; empty if a kanji's reading is not known."""
    if word.pos.startswith("助詞") or word.pos == "助動詞":
        spelt = modern_kana(word.surface, word.reading, long_vowels=word.pos == "助動詞")
        if has_kanji(spelt):
            return spelt.replace("如", "ごと") if word.form else word.reading
        if word.surface in ("を", "をば"):
            return word.surface
        return spelt.replace("む", "ん") if "む" in word.lemma else spelt
    if not has_kanji(word.surface):
        return "" if word.is_symbol else modern_kana(word.surface, word.reading)
    if not word.form or not word.reading:
        return word.reading
    parts = split_ending(word.surface, word.conjugation, word.form)
    if word.lemma in KANJI_ONLY:
        readings = dict(zip(_SIX_FORMS, KANJI_ONLY[word.lemma], strict=True))
        return readings.get(word.form[:2], readings["命令"]) + word.surface[1:]
    if parts is None:
        return ""
    modern_ending = modern_base("", word.conjugation)[0]
    stem = word.reading[: -len(modern_ending) or None]
    return stem + modern_kana("・" + parts.ending, long_vowels=False)[1:]
