"""接続: which form each auxiliary and particle attaches to, and the auxiliaries' own paradigms."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

FORMS = ("未然形", "連用形", "終止形", "連体形", "已然形", "命令形")
IRREALIS, CONTINUATIVE, FINAL, ATTRIBUTIVE, REALIS, IMPERATIVE = FORMS
STEM = "語幹"
COPULA, HEARSAY, TARI_COPULA = "なり断定", "なり伝聞", "たり断定"

# Name, type, the form that it follows, and its six forms.
_TABLE = """
る 下二段型 未然形 れ れ る るる るれ れよ
らる 下二段型 未然形 られ られ らる らるる らるれ られよ
ゆ 下二段型 未然形 え え ゆ ゆる ゆれ -
らゆ 下二段型 未然形 らえ - - - - -
す 下二段型 未然形 せ せ す する すれ せよ
さす 下二段型 未然形 させ させ さす さする さすれ させよ
しむ 下二段型 未然形 しめ しめ しむ しむる しむれ しめよ
ず 特殊型 未然形 ざら ず,ざり,ざつ ず ぬ,ざる,ざん,ざ ね,ざれ ざれ
む 四段型 未然形 - - む,ん,う む,ん,う め -
むず サ変型 未然形 - - むず,んず,うず むずる,んずる,うずる むずれ,んずれ,うずれ -
じ 無変化型 未然形 - - じ じ じ -
まし 特殊型 未然形 ましか,ませ - まし まし ましか -
まほし 形容詞型 未然形 まほしから まほしく,まほしかり,まほしう まほし まほしき,まほしかる まほしけれ -
まうし 形容詞型 未然形 - まうく まうし まうき まうけれ -
き 特殊型 連用形 せ - き し しか -
けり ラ変型 連用形 けら - けり,げり ける,げる けれ,げれ -
けらし 無変化型 連用形 - - けらし けらし - -
つ 下二段型 連用形 て て,てん つ つる つれ てよ
ぬ ナ変型 連用形 な に ぬ ぬる ぬれ ね
たり ラ変型 連用形 たら たり,だり たり,だり たる,だる,たん,た たれ,だれ たれ
けむ 四段型 連用形 - - けむ,けん けむ,けん けめ -
たし 形容詞型 連用形 たから たく,たかり,たう たし たき,たかる たけれ -
らむ 四段型 終止形 - - らむ,らん らむ,らん らめ -
らし 無変化型 終止形 - - らし らし らし -
めり ラ変型 終止形 - めり めり める めれ -
べし 形容詞型 終止形 べから べく,べかり,べう べし べき,べかる,べかん,べか,べい べけれ -
べらなり 形容動詞型 終止形 - べらに べらなり べらなる べらなれ -
まじ 形容詞型 終止形 まじから まじく,まじかり,まじう まじ,まい まじき,まじかる,まじかん,まじか,まじい まじけれ -
なり伝聞 ラ変型 終止形 - なり なり なる なれ -
り ラ変型 已然形 ら り り る れ れ
なり断定 形容動詞型 連体形 なら なり,に なり なる,なん,な なれ なれ
たり断定 形容動詞型 - たら たり,と たり たる たれ たれ
ごとし 形容詞型 連体形 - ごとく,如く ごとし,如し ごとき,如き - -
"""  # noqa: E501
_LEMMAS = {
    "れる": "る", "られる": "らる", "せる": "す", "させる": "さす", "しめる": "しむ", "たい": "たし",
    "う": "む", "まい": "まじ",
}  # fmt: skip
_PARTICLES_FOLLOW = {
    ("助詞-接続助詞", "て"): (CONTINUATIVE,), ("助詞-接続助詞", "つつ"): (CONTINUATIVE,),
    ("助詞-接続助詞", "で"): (IRREALIS,), ("助詞-接続助詞", "ば"): (REALIS, IRREALIS),
    ("助詞-接続助詞", "ど"): (REALIS,), ("助詞-接続助詞", "ども"): (REALIS,),
    ("助詞-接続助詞", "に"): (ATTRIBUTIVE,), ("助詞-接続助詞", "を"): (ATTRIBUTIVE,),
    ("助詞-接続助詞", "が"): (ATTRIBUTIVE,), ("助詞-接続助詞", "とも"): (FINAL, CONTINUATIVE, ATTRIBUTIVE),
    ("助詞-終助詞", "ばや"): (IRREALIS,), ("助詞-終助詞", "なむ"): (IRREALIS,),
    ("助詞-終助詞", "そ"): (CONTINUATIVE, IRREALIS), ("助詞-終助詞", "しか"): (CONTINUATIVE,),
}  # fmt: skip
# Predicates that keep company of their own, by the lemma that stands for each group.
_FAMILIES = {
    lemma: group.split()[0]
    for group in (
        "給う 給ぶ 給える", "奉る 参らせる 申す 聞こえる", "為る", "有る", "成る",
        "侍る 候う 侍う おわす おわします 御座す 御座します", "言う 宣う", "思う 思す", "無い",
    )
    for lemma in group.split()
}  # fmt: skip
# Forms that are made for what follows them: 書い(て), あん(なり), よかり(けり).
_BEFORE_TE, _BEFORE_MERI, _BEFORE_AUXILIARY = "て", "めり", "助動詞"
# Words of one kana, which never stand free: そ(の), た(ぞ), き(て).
_BEFORE_PARTICLE, _BEFORE_ZO, _BEFORE_ENDING = "助詞", "ぞ", "助"
_BEFORE_MO = "も"  # a prefix that も may part from its verb: うち(も寝ず)
_AFTER_A_STEM = ("接尾辞", "補助記号", "助詞", "名詞", "形容詞")


class Auxiliary(NamedTuple):
    base: str
    conjugation: str
    follows: str
    forms: dict[str, tuple[str, ...]]  # by surface


def _auxiliary(name: str, conjugation: str, follows: str, *cells: str) -> Auxiliary:
    spelt = {form: cell.split(",") for form, cell in zip(FORMS, cells, strict=True) if cell != "-"}
    forms = {
        surface: tuple(form for form in spelt if surface in spelt[form])
        for surfaces in spelt.values()
        for surface in surfaces
    }
    return Auxiliary(name.removesuffix("断定").removesuffix("伝聞"), conjugation, follows, forms)


AUXILIARIES = {line.split()[0]: _auxiliary(*line.split()) for line in _TABLE.strip().split("\n")}


def auxiliary_name(word: Word) -> str:
    """Its key in AUXILIARIES, if it is a classical auxiliary."""
    if word.lemma in ("なり", "たり") and word.conjugation.endswith(("断定", "伝聞")):
        return word.lemma + word.conjugation[-2:]
    return _LEMMAS.get(word.lemma, word.lemma)


class State(NamedTuple):
    """As much of a word as its neighbours depend on."""

    pos: str
    name: str  # of a particle or auxiliary; for a verb, 四段, サ変 and so on
    form: str
    family: str = ""
    needs: str = ""  # what must follow
    follows_noun: bool = False  # 人(ども), 念(ず)

    @property
    def key(self) -> str:
        """Under which it is counted."""
        return " ".join(self[:4])

    @property
    def opening(self) -> str:
        """As much of it as the word before can foretell."""
        return f"{self.pos} {self.family}" if self.pos in ("動詞", "形容詞") else self.key


EDGE = State("補助記号", "", "")


@lru_cache(maxsize=1 << 16)
def state_of(word: Word) -> State:
    form = word.form.partition("-")[0]
    if word.pos == "助動詞":
        return State(word.pos, auxiliary_name(word), form, needs=_needs(word))
    if word.pos.startswith("助詞"):
        return State(word.pos, word.lemma, "")
    if word.is_symbol:
        return State(word.pos, word.surface if word.surface in ("、", "」", "』") else "", "")
    if not form:
        is_plural = word.pos == "接尾辞" and word.lemma in ("共", "等", "達")
        return State(word.pos, "", "", needs=_uninflected_needs(word), follows_noun=is_plural)
    family, needs = _FAMILIES.get(word.lemma, ""), _needs(word)
    if "形容詞" in word.conjugation:
        return State("形容詞" if word.pos != "接尾辞" else word.pos, "形容詞", form, family, needs)
    kind = word.conjugation.removeprefix("文語")[:2].replace("行", "変").replace("五", "四")
    kind = kind if kind.endswith(("変", "段")) else "二段"
    return State(word.pos, kind, form, family, needs, word.lemma == "為る" and word.surface[0] in "ぜじず")


def _needs(word: Word) -> str:
    form, _, change = word.form.partition("-")
    if form == CONTINUATIVE and word.pos == "動詞" and change.endswith("音便"):
        return _BEFORE_TE
    if word.surface == "き" and word.pos == "動詞":
        return _BEFORE_ENDING
    if change == "撥音便" and form != CONTINUATIVE and not word.lemma.endswith("む"):
        return _BEFORE_MERI
    return _BEFORE_AUXILIARY if change == "補助" and form == CONTINUATIVE and word.lemma != "多い" else ""


def _uninflected_needs(word: Word) -> str:
    if word.pos == "代名詞" and len(word.surface) == 1 and "ぁ" <= word.surface <= "ん":
        return _BEFORE_ZO if word.lemma in ("誰", "何") else _BEFORE_PARTICLE
    return _BEFORE_MO if (word.pos, word.lemma) == ("接頭辞", "打ち") else ""


def _takes_prefix(word: State) -> bool:
    return not word.pos.startswith(("助", "接尾辞"))


def _meets(needs: str, word: State) -> bool:
    if needs == _BEFORE_TE:
        return word.pos == "動詞" or word.name in ("て", "で", "たり", "た", "つ")
    if needs in (_BEFORE_PARTICLE, _BEFORE_ZO):
        return word.name in ("の", "が", "は", "を", "も") or (
            needs == _BEFORE_ZO and word.name in ("ぞ", "そ")
        )
    if needs == _BEFORE_MO:
        return word.name == "も" or _takes_prefix(word)
    if needs == _BEFORE_ENDING:
        return word.pos in ("助動詞", "動詞") or word.name in ("て", "つつ", "そ", "や", "も")
    return word.pos == "助動詞" and (needs != _BEFORE_MERI or word.name in ("めり", HEARSAY, COPULA, "べし"))


@cache
def connects(before: State, word: State) -> bool:
    """Whether grammar lets `word` follow `before`."""
    if before.needs and not _meets(before.needs, word):
        return False
    if word.pos == "助動詞":
        return _takes_auxiliary(before, word.name)
    if forms := _PARTICLES_FOLLOW.get((word.pos, word.name)):
        is_conditional = word.name == "ば" and before.name in ("形容詞", "ず", "べし")  # なくば, ずば
        is_voiced = word.name == "で" and before.name == "四段"  # 読んで
        return before.form in forms or (before.form == CONTINUATIVE and (is_conditional or is_voiced))
    if before.form == IRREALIS:
        return word.pos == "接尾辞" and word.form != ""
    if word.name in ("つ", "へ") and word.pos == "助詞-格助詞":  # 沖つ波, but ゆくへ
        return not before.form
    if word.pos == "接尾辞" and word.form:
        return not before.pos.startswith(("助詞", "副詞", "補助記号"))
    if word.pos == "接尾辞" and (before.form in (REALIS, IMPERATIVE) or before.pos == "助詞-係助詞"):
        return False
    if word.follows_noun and (before.form or before.pos.startswith("助詞")):
        return word.pos == "接尾辞" and (before.form == ATTRIBUTIVE or before.name == "など")
    if before.pos == "接頭辞":
        return before.needs == _BEFORE_MO or _takes_prefix(word)  # _meets has judged that one
    if (before.name, before.form) == ("ごとし", STEM):  # an adverb in 夢のごと思ほゆ; ごとに is "each time"
        return word.name not in ("に", "を") and word.pos != "助詞-接続助詞"
    if before.form == STEM or before.pos == "形状詞":
        return word.pos.startswith(_AFTER_A_STEM) and word.pos != "助詞-接続助詞" and word.name != "を"
    if before.form in (REALIS, IMPERATIVE) and word.pos == "助詞-格助詞":
        return word.name in ("と", "とて")
    return before != EDGE or not word.pos.startswith(("助詞-接続助詞", "助詞-終助詞", "接尾辞"))


def is_phrase(units: Sequence[Word]) -> bool:
    """Whether schools keep apart what a dictionary may list whole: 天の下, 行く春, 得さす."""
    if len(units) < 2:
        return False
    if units[-2].form.startswith(ATTRIBUTIVE) and units[-1].pos == "名詞":
        return True
    if len(units) > 2 and units[1].surface == "の" and units[-1].pos == "名詞":  # but をのこ and このごろ
        return has_kanji(units[0].surface) or (units[0].pos == "代名詞" and units[2].surface != "ごろ")
    if units[-1].surface == "がり" and not units[-1].form:
        return has_kanji(units[0].surface)
    if units[-2].pos == "動詞" and units[-1].pos == "助詞-接続助詞":
        return True
    verb = next((at for at, unit in enumerate(units[:-1]) if unit.pos == "動詞"), None)
    is_causative = verb is not None and state_of(units[verb + 1])[:2] in (
        ("助動詞", "す"),
        ("助動詞", "さす"),
    )
    return is_causative or (units[0].pos == "代名詞" and units[1].surface == "が")


def _takes_auxiliary(before: State, name: str) -> bool:
    if name not in AUXILIARIES:
        return bool(before.form)
    if name in (COPULA, TARI_COPULA, "ごとし"):
        return before != EDGE and before.form not in (IRREALIS, REALIS, IMPERATIVE)
    follows, is_verb = AUXILIARIES[name].follows, before.pos != "助動詞"
    match name:
        case "り":
            return (before.name, before.form) in (("四段", IMPERATIVE), ("四段", REALIS), ("サ変", IRREALIS))
        case "る" | "す" | "らる" | "さす" if is_verb and before.form == IRREALIS:
            return (before.name in ("四段", "ナ変", "ラ変")) == (name in ("る", "す"))
        case "る" | "す" if before.name == "り":  # こめられ has らる
            return False
        case "き" if before.name in ("サ変", "カ変"):
            return before.form in (IRREALIS, CONTINUATIVE)
    if follows == FINAL and before.form == ATTRIBUTIVE:
        return before.name in ("ラ変", "形容詞") or not is_verb
    return before.form == follows
