"""UniDic's analysis in the terms of school grammar (学校文法)."""

from collections.abc import Sequence
from functools import lru_cache

from wordtide.languages.classical_japanese.conjugation import modern_base, paradigm, split_ending
from wordtide.languages.classical_japanese.spelling import has_kanji, modern_kana
from wordtide.languages.classical_japanese.words import Word

NO_WORD = Word("", "", "", "", "", "")
_AUXILIARY_BASES = {
    "れる": "る",
    "られる": "らる",
    "せる": "す",
    "させる": "さす",
    "しめる": "しむ",
    "たい": "たし",
}
_AUXILIARY_CLASSES = {
    "き": "特殊型", "ず": "特殊型", "まし": "特殊型", "じ": "無変化型", "らし": "無変化型", "けり": "ラ変型",
    "り": "ラ変型", "めり": "ラ変型", "たり": "ラ変型", "なり": "ラ変型", "つ": "下二段型", "ぬ": "ナ変型",
    "む": "四段型", "らむ": "四段型", "けむ": "四段型", "むず": "サ変型", "べし": "形容詞型",
    "まじ": "形容詞型", "ごとし": "形容詞型", "まほし": "形容詞型",
    "たい": "形容詞型", **dict.fromkeys(["れる", "られる", "せる", "させる", "しめる"], "下二段型"),
}  # fmt: skip
_MEANINGS = {
    "き": "過去", "けり": "過去", "つ": "完了", "ぬ": "完了", "たり": "完了・存続", "り": "完了・存続",
    "ず": "打消", "む": "推量・意志", "むず": "推量・意志", "らむ": "現在推量", "けむ": "過去推量",
    "べし": "推量・当然・可能", "らし": "推定", "めり": "推定・婉曲", "まし": "反実仮想",
    "じ": "打消推量・打消意志", "まじ": "打消推量・打消当然", "まほし": "希望", "たい": "希望",
    "ごとし": "比況", "れる": "受身・尊敬", "られる": "受身・尊敬", "せる": "使役", "させる": "使役",
    "しめる": "使役", "けらし": "過去推定", "まうし": "打消希望", "ゆ": "受身・自発", "た": "過去",
    "ます": "丁寧",
}  # fmt: skip
_PARTICLES = {
    "係助詞": {"ぞ": "強意", "なむ": "強意", "こそ": "強意", "や": "疑問・反語", "か": "疑問・反語"},
    "接続助詞": {"で": "打消接続", "ど": "逆接", "ども": "逆接", "とも": "逆接仮定", "つつ": "反復・継続"},
    "副助詞": {
        "だに": "類推・最小限", "すら": "類推", "さえ": "添加", "のみ": "限定", "ばかり": "程度",
        "し": "強意", "しも": "強意",
    },
    "終助詞": {
        "哉": "詠嘆", "ばや": "自己の願望", "なむ": "他への願望", "もが": "願望", "そ": "禁止",
        "かし": "念押し",
    },
}  # fmt: skip
_HONORIFICS = {
    "尊敬": "給う おわす おわします 御座す 御座します 宣う 宣わす 思す 思ほす 思し召す 召す 御覧ずる 仰せる "
    "聞こし召す 大殿籠もる 遣わす 賜わす",
    "謙譲": "奉る 申す 参る 参らす 参らせる 詣でる 罷る 罷でる 承る 仕る 奏する 啓する 賜る 存ずる "
    "聞こえさせる",
    "丁寧・謙譲": "侍る 候う 侍う",
}
_HONORIFIC_OF = {lemma: kind for kind, lemmas in _HONORIFICS.items() for lemma in lemmas.split()}
_FEELING_VERBS = {"思う", "思す", "泣く", "偲ぶ", "嘆く", "眺める", "驚く", "知る", "出でる", "遣る"}
_SIX_FORMS = ("未然", "連用", "終止", "連体", "已然", "命令")
# Verbs with no stem, whose kanji is read differently in each of the six forms.
_KANJI_ONLY = {
    "来る": "こきくくくこ",
    "得る": "ええうううえ",
    "経る": "へへふふふへ",
    "寝る": "ねねぬぬぬね",
    "為る": "せしすすすせ",
}
_ADJECTIVAL_NOUNS = {"哀れ", "徒然", "更", "盛ん", "自由", "神聖", "無下", "不便"}


def is_adjectival(stem: Word, ending: Word) -> bool:
    """Whether school grammar takes two words together as one 形容動詞."""
    is_stem = (
        stem.pos == "形状詞"
        or stem.lemma in _ADJECTIVAL_NOUNS
        or (stem.pos == "接尾辞" and stem.surface in ("げ", "がち"))
    )
    return is_stem and ending.conjugation.endswith("断定")


def honorific_kind(word: Word) -> str:
    return (
        "謙譲" if word.lemma == "給う" and "下二段" in word.conjugation else _HONORIFIC_OF.get(word.lemma, "")
    )


def part_of_speech(word: Word) -> str:
    if word.pos.startswith("助詞"):
        return word.pos.partition("-")[2].replace("準体助詞", "格助詞") or word.pos
    return {"形状詞": "形容動詞", "補助記号": "記号"}.get(word.pos, word.pos.partition("-")[0])


@lru_cache(maxsize=1 << 15)
def dictionary_form(word: Word) -> str:
    if word.pos == "助動詞":
        return _AUXILIARY_BASES.get(word.lemma, word.lemma)
    if word.lemma in _KANJI_ONLY and has_kanji(word.surface):
        return word.surface[0]
    if parts := split_ending(word.surface, word.conjugation, word.form):
        return parts.stem + parts.final
    if word.conjugation.startswith("文語") and has_kanji(word.surface[-1]):  # the kanji hides the ending
        final = dict(paradigm(word.conjugation)).get("終止形-一般", "")
        return word.surface + final
    return word.lemma if word.form else word.surface


def conjugation_class(word: Word) -> str:
    if word.pos == "助動詞":
        return "形容動詞型" if word.conjugation.endswith("断定") else _AUXILIARY_CLASSES.get(word.lemma, "")
    kind, _, row = word.conjugation.removeprefix("文語").partition("-")
    if not kind:
        return ""
    return f"{row}活用" if kind == "形容詞" and row else f"{row}{kind}活用"


def form_name(word: Word, after: Word) -> str:
    form, _, change = word.form.partition("-")
    if form == "命令形" and after.lemma == "り":  # UniDic's choice; textbooks say 已然形
        return "已然形"
    return f"{form}（{change}）" if change.endswith("音便") else form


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
    if word.lemma in _KANJI_ONLY:
        readings = dict(zip(_SIX_FORMS, _KANJI_ONLY[word.lemma], strict=True))
        return readings.get(word.form[:2], readings["命令"]) + word.surface[1:]
    if parts is None:
        return ""
    modern_ending = modern_base("", word.conjugation)[0]
    stem = word.reading[: -len(modern_ending) or None]
    return stem + modern_kana("・" + parts.ending, long_vowels=False)[1:]


def function(words: Sequence[Word], at: int) -> str:
    """What an auxiliary, particle or honorific verb does here; the choices, where grammar cannot tell."""
    word, before = words[at], words[at - 1] if at else NO_WORD
    after, next_but_one = [*words[at + 1 : at + 3], NO_WORD, NO_WORD][:2]
    if word.pos == "助動詞":
        return _auxiliary(before, word, after, next_but_one)
    if word.lemma == "ば" and before.form:
        return "順接仮定" if before.form.startswith("未然") else "順接確定"
    if word.pos == "動詞":
        follows_verb = before.form.startswith("連用") and before.pos != "形容詞"
        return "謙譲" if word.lemma == "聞こえる" and follows_verb else honorific_kind(word)
    return _PARTICLES.get(part_of_speech(word), {}).get(word.lemma, "")


def _auxiliary(before: Word, word: Word, after: Word, next_but_one: Word) -> str:
    if word.conjugation.endswith(("断定", "伝聞")):
        return "断定" if word.conjugation.endswith("断定") else "伝聞・推定"
    match word.lemma:
        case "れる" | "られる" if after.lemma in ("ず", "で", "じ", "まじ"):
            return "可能"
        case "れる" | "られる" if before.lemma in _FEELING_VERBS:
            return "自発"
        case "れる" | "られる" if before.lemma == "仰せる":
            return "尊敬"
        case "せる" | "させる" | "しめる" if _HONORIFIC_OF.get(after.lemma) == "尊敬":
            return "尊敬・使役"
        case "つ" | "ぬ" if after.lemma in ("む", "べし", "らむ", "まし"):
            return "強意"
        case "けり" if before.conjugation.endswith("断定"):
            return "詠嘆"
        case "む" if after.pos.startswith("名詞"):
            return "婉曲"
        case "む" if after.lemma == "とて" or (after.lemma, next_but_one.lemma) in (
            ("と", "為る"),
            ("と", "思う"),
        ):
            return "意志"
        case "べし" if after.lemma == "ず":
            return "可能・命令"
    return _MEANINGS.get(word.lemma, "")
