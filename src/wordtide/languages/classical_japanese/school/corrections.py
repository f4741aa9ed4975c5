"""Where a school grammar tags a short unit otherwise than UniDic or the analyser does."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

from wordtide.languages.classical_japanese import grammar
from wordtide.languages.classical_japanese.connection import (
    ATTRIBUTIVE,
    CONTINUATIVE,
    FINAL,
    IMPERATIVE,
    IRREALIS,
    REALIS,
    STEM,
)
from wordtide.languages.classical_japanese.repair.splits import TE
from wordtide.languages.classical_japanese.school import copula
from wordtide.languages.classical_japanese.school.word_classes import (
    BEING,
    COMPARING,
    GOING,
    PLACES,
    REPORTING,
    SINO_STEMS,
    SUBSIDIARY_VERBS,
)
from wordtide.languages.classical_japanese.school.words import NO_UNIT
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

_INSIDE = Word("うち", "内", "名詞", "うち", "", "")
_EMPHATIC_SHI = Word("し", "し", "助詞-副助詞", "し", "", "")
_GENITIVE_TSU = Word("つ", "つ", "助詞-格助詞", "つ", "", "")
_FINAL_NA = Word("な", "な", "助詞-終助詞", "な", "", "")
_WISHING_NE = Word("ね", "ね", "助詞-終助詞", "ね", "", "")
_FROM_YU = Word("ゆ", "ゆ", "助詞-格助詞", "ゆ", "", "")
_PASSIVE_YU = Word("ゆ", "ゆ", "助動詞", "ゆ", "文語下二段-ヤ行", f"{FINAL}-一般")
_COPULA_TARI = Word("たり", "たり", "助動詞", "たり", "文語助動詞-タリ-断定", f"{FINAL}-一般")
_LOATH = Word("まうし", "まうし", "助動詞", "まうし", "文語形容詞-ク", f"{FINAL}-一般")
_SO = Word("さ", "然", "副詞", "さ", "", "")
_THIS = Word("之", "此れ", "代名詞", "これ", "", "")
_TO_WHERE = Word("がり", "がり", "接尾辞", "がり", "", "")
_SIDE = Word("がた", "方", "接尾辞", "がた", "", "")
_MANNER = Word("よう", "様", "名詞", "よう", "", "")
_REPORT = Word("よし", "由", "名詞", "よし", "", "")
_PERSON = Word("ひと", "人", "名詞", "ひと", "", "")
_IF_PAST = Word("せ", "き", "助動詞", "き", "文語助動詞-キ", "未然形-一般")
# 四段 verbs whose transitive twin, a 下二段, has the same 終止形.
_TWINS = {"付く": "付ける", "立つ": "立てる", "向かう": "向かえる", "添う": "添える", "続く": "続ける"}
_AFTER_SU = ("出だす", "出でる", "成す", "果てる", "置く", "添える", "掛ける", "合う", "居る", "立てる")
_CLASSES = {
    "蹴る": "文語下一段-カ行",
    "死ぬ": "文語ナ行変格",
    "往ぬ": "文語ナ行変格",
    "給ぶ": "文語四段-バ行",
    "然り": "文語ラ行変格",
}
# Adverbs that are still adjectives where いと grades them.
_GRADED = {
    stem + ending: Word(
        stem + ending, lemma, "形容詞", stem + "い", "文語形容詞-ク", f"{CONTINUATIVE}-{form}"
    )
    for stem, lemma in (("よ", "良い"), ("いた", "痛い"))
    for ending, form in (("く", "一般"), ("う", "ウ音便"))
}
_ADJECTIVAL_ENDINGS = ("やか", "らか", "ろか", "よか")


def corrected(tagged: Iterable[Word]) -> list[Word]:
    """The same cuts, followed by two of NO_UNIT, which a rule may also read at index -1."""
    units = [*map(_in_school_class, tagged), NO_UNIT, NO_UNIT]
    for at, unit in enumerate(units):
        if unit.surface == "に" and _is_sufficing(units, at):
            suffices = units[at + 1]._replace(lemma="足る", pos="動詞", conjugation="文語四段-ラ行")
            units[at : at + 2] = copula.PARTICLE_NI, suffices
        elif unit.surface == "に" and (unit == copula.PARTICLE_NI or unit.lemma == "なり"):
            units[at] = copula.ni(units, at)
        elif unit.surface == "に" and unit.pos == "助詞-接続助詞" and _is_governing(units[at + 1]):
            units[at] = copula.PARTICLE_NI
            units[at] = copula.ni(units, at)
        elif unit.surface == "で":
            units[at] = (
                TE._replace(surface="で") if units[at - 1].form.endswith("音便") else copula.de(units, at)
            )
        elif unit.surface == "つ" and unit.pos == "助動詞" and units[at - 1].pos == "名詞":  # 下つ闇
            units[at] = _GENITIVE_TSU
        elif unit.form.startswith(STEM) and has_kanji(unit.surface[-1]) and units[at + 1].surface == "を":
            units[at] = Word(unit.surface, unit.surface, "名詞", "", "", "")  # 賢を見る
        elif unit.pos == "副詞" and unit.surface in _GRADED and units[at - 1].surface in ("いと", "いみじう"):
            units[at] = _GRADED[unit.surface]
        elif unit.surface in ("がり", "ひと", "よし", "よう"):
            units[at] = _homograph(units[at - 1], unit, units[at + 1])
        elif unit.lemma == "難い":
            units[at] = _hard(units[at - 1], unit, units[at + 1])
        elif unit.pos == "名詞":
            units[at] = _noun(units[at - 1], unit, units[at + 1])
        elif unit.lemma == "打ち" and units[at - 1].surface == "の" and units[at + 1].pos != "動詞":
            units[at] = _INSIDE  # 心のうち涼し
        elif unit.pos == "動詞":
            verb = _transitive(units, at) if unit.lemma in _TWINS else unit
            units[at] = _verb(units[at - 1], verb, units[at + 1])
        elif unit.lemma == "なり" and unit.pos == "助動詞" and _is_becoming(units, at):
            units[at] = Word(unit.surface, "成る", "動詞", "なる", "文語四段-ラ行", unit.form)
        elif unit.surface == "な" and unit.lemma == "なり" and units[at + 1].pos != "助動詞":
            # The copula drops its る only in なめり and ななり.
            is_final = units[at - 1].form.startswith((FINAL, ATTRIBUTIVE))
            units[at] = _FINAL_NA if is_final else unit
        elif unit.surface == "し" and units[at - 1].lemma == "つ" and units[at + 1].lemma == "無い":
            units[at - 1 : at + 1] = TE, _EMPHATIC_SHI  # 絶えてしなくば
        elif unit.lemma == "など" and _asks_why(units, at):
            units[at] = unit._replace(pos="副詞")
        elif unit.surface == "さ" and unit.pos == "接尾辞" and units[at - 1].lemma == "など":
            units[at] = _SO
        elif unit.surface == "たり" and unit.pos == "助詞-副助詞" and units[at - 1].pos == "名詞":  # 君たり
            units[at] = _COPULA_TARI
        elif unit.surface == "ね" and _is_wishing(units, at):
            units[at] = _WISHING_NE
        elif unit.surface == "もて" and unit.pos == "接頭辞" and units[at + 1].pos != "動詞":
            units[at] = unit._replace(pos="接続詞")  # 財をもて礼とす
        elif unit.surface == "之" and unit.is_grammar and not _joins_nouns(units[at - 1], units[at + 1]):
            units[at] = _THIS
    return units


def _is_sufficing(units: Sequence[Word], at: int) -> bool:
    """言ふにたらず: the に of にたり follows a 連用形."""
    is_tari = units[at + 1].lemma == "たり" and units[at + 1].pos == "助動詞"
    return is_tari and units[at - 1].form.startswith((FINAL, ATTRIBUTIVE))


def _homograph(before: Word, word: Word, after: Word) -> Word:
    match word.surface:
        case "がり" if _is_visited(before, after):
            return _TO_WHERE
        case "ひと" if after.pos in ("助詞-係助詞", "助詞-格助詞"):  # 一 would need a counter
            return _PERSON
        case "よし" if before.surface == "候":
            return _REPORT
        case "よう" if word.pos == "副詞" and before.form.startswith(ATTRIBUTIVE):  # 違はぬよう
            return _MANNER
    return word


def _is_visited(before: Word, after: Word) -> bool:
    """有常がり行く, but あはれがり行く."""
    is_person = before.pos.startswith(("名詞", "代名詞", "接尾辞")) or has_kanji(before.surface[-1:])
    return is_person and before.lemma != "哀れ" and (after.lemma in GOING or after.lemma in ("遣る", "へ"))


def _hard(before: Word, word: Word, after: Word) -> Word:
    """難し is a suffix after a verb. Before a particle or the copula, がた is 方: 飽きがたに."""
    if word.surface == "がた" and after.pos.startswith("助") and after.surface != "の":
        return _SIDE
    is_suffix = before.pos == "動詞" and before.form.startswith((CONTINUATIVE, IRREALIS))
    return word._replace(pos="接尾辞") if is_suffix else word


def _joins_nouns(before: Word, after: Word) -> bool:
    """Elsewhere 之 is これ, as in 漢文."""
    return not (before.is_symbol or after.is_symbol or after.pos.startswith("助"))


def _asks_why(units: Sequence[Word], at: int) -> bool:
    """など is "why" where nothing before it is there to be quoted."""
    before, after = units[at - 1], units[at + 1]
    if before.surface not in ("", "「", "『", "、", "。") or after.lemma in REPORTING:
        return False
    if before.surface in ("「", "『") or (before == NO_UNIT and after.pos in ("副詞", "助詞-係助詞")):
        return True
    if before.surface == "、" and not units[at - 2].pos.startswith(("助詞-接続助詞", "助詞-格助詞")):
        return False
    clause = takewhile(lambda unit: not unit.is_symbol and unit.lemma != "て", units[at + 1 : at + 12])
    return any(unit.lemma in ("ぞ", "か", "らむ", "けむ") for unit in clause)


def _is_wishing(units: Sequence[Word], at: int) -> bool:
    """名告らさね: the ね of ず ends a sentence only after こそ, and that of ぬ follows the 連用形."""
    verb = units[at - 1]
    is_irrealis = verb.form.startswith(IRREALIS) and "四段" in verb.conjugation
    is_last = units[at + 1].surface in ("", "。", "」")
    return is_irrealis and is_last and all(unit.lemma != "こそ" for unit in units[max(0, at - 80) : at])


def _is_governing(word: Word) -> bool:
    """Whether a に just before it is its own, and ends no clause: 言ふにあらず, 進めるに同じ."""
    if word.pos == "動詞" and word.surface in ("しく", "しか"):  # 逃ぐるにしくはなし
        return True
    return word.lemma in BEING or word.lemma in COMPARING or word.lemma in ("至る", "及ぶ", "因る", "足る")


def _is_becoming(units: Sequence[Word], at: int) -> bool:
    """蝶とはなる, 秋になれば: the copula follows no に, and と only to close a sentence."""
    nari, host = units[at], units[at - 1 - (units[at - 1].pos == "助詞-係助詞")]
    if len(nari.surface) != 2 or nari.surface == "なん" or host.pos != "助詞-格助詞":
        return False
    return host.surface == "に" or (host.surface == "と" and nari.surface == "なる")


def _noun(before: Word, noun: Word, after: Word) -> Word:
    if noun.surface == "ゆ" and before.form.startswith(IRREALIS):  # 知らゆ
        return _PASSIVE_YU
    if noun.surface == "ゆ" and before.pos.startswith(("名詞", "代名詞")) and not after.pos.startswith("助"):
        return _FROM_YU  # 田子の浦ゆ
    if noun.surface == "間" and before.form.startswith(ATTRIBUTIVE) and after.surface == "、":
        return noun._replace(reading="あいだ")
    is_cried = (
        noun.lemma == "哀れ" and before.surface in ("", "「", "『", "。") and after.surface in ("、", "。")
    )
    return noun._replace(pos="感動詞") if is_cried else noun


def _verb(before: Word, verb: Word, after: Word) -> Word:
    if verb.lemma == "折る" and verb.surface.startswith("を") and _is_staying(before, after):
        return verb._replace(lemma="居る", conjugation="文語ラ行変格")
    if verb.lemma == "然る" and before.lemma in ("夕", "春", "秋") and after.lemma == "ば":  # 夕されば
        return verb._replace(lemma="去る", conjugation="文語四段-ラ行")
    if verb.lemma == "斯かる" and (before.pos == "動詞" or before.surface == "に"):  # 取りかかる
        is_such = verb.form.startswith(ATTRIBUTIVE) and after.pos.startswith(("名詞", "接頭辞"))
        return verb if is_such else verb._replace(lemma="掛かる", conjugation="文語四段-ラ行")
    if verb.lemma == "繰る" and verb.surface in ("くる", "くれ") and before.pos == "動詞":  # 越えくれば
        return verb._replace(lemma="来る", conjugation="文語カ行変格")
    if verb.surface == "せ" and before.form.startswith(CONTINUATIVE) and after.lemma == "ば":  # 知りせば
        return _IF_PAST if before.surface[-1] not in "くうに" else verb
    if verb.surface in ("討つ", "打つ") and after.pos == "動詞" and after.lemma not in BEING:  # 討つ取る
        return verb._replace(form=f"{CONTINUATIVE}-促音便")
    if verb.surface == "まうし" and after.surface in ("。", "と") and "四段" not in before.conjugation:
        return _LOATH if before.pos == "動詞" else verb  # 見まうし: 申し would close nothing
    if verb.surface == "し" and _is_emphatic(before, after):
        return _EMPHATIC_SHI
    if verb.form == f"{CONTINUATIVE}-一般" and (
        _stands_as_noun(before, after) or _is_had(before, verb, after)
    ):
        return verb._replace(pos="名詞", conjugation="", form="", reading=grammar.reading(verb))
    if (
        verb.form in (f"{REALIS}-一般", IMPERATIVE) and after.surface == "の" and after.is_grammar
    ):  # 向かへの岸
        return Word(verb.surface, verb.surface, "名詞", grammar.reading(verb), "", "")
    return verb


def _is_staying(before: Word, after: Word) -> bool:
    """をり in kana is "be" after て, a place or another verb, and 折る after its object."""
    return before.lemma in ("て", "つつ", "に") or (
        before.form.startswith(CONTINUATIVE) and after.lemma != "て"
    )


def _is_emphatic(before: Word, after: Word) -> bool:
    """名にし負はば, ひとりし思へば: the verb す would need て or an auxiliary before the next predicate."""
    if after.lemma in SUBSIDIARY_VERBS or after.lemma in _AFTER_SU:
        return False
    if before.surface in ("に", "と"):
        return after.pos == "動詞"
    is_host = before.surface == "を" or before.pos == "代名詞" or before.lemma in ("一人", "独り", "時")
    return is_host and after.lemma in ("思う", "見る", "無い", "有る", "悲しい", "恋しい", "思ほえる")


def _transitive(units: Sequence[Word], at: int) -> Word:
    """刀を立つ, 文を書きつく."""
    verb = units[at]
    if not verb.form.startswith(FINAL) or "四段" not in verb.conjugation:
        return verb
    before = units[at - 1]
    is_taken = before.surface == "を" and units[at - 2].lemma not in PLACES
    if is_taken or (verb.lemma == "付く" and before.lemma in ("書く", "結ぶ", "見る", "聞く")):
        reading = _TWINS[verb.lemma].replace(verb.lemma[:-1], verb.reading[:-1])
        conjugation = verb.conjugation.replace("四段", "下二段")
        return verb._replace(lemma=_TWINS[verb.lemma], reading=reading, conjugation=conjugation)
    return verb


@lru_cache(maxsize=1 << 16)
def _in_school_class(unit: Word) -> Word:
    if unit.pos == "動詞":
        if unit.conjugation == "文語上二段-ザ行":  # 感ず and 信ず are サ変 until modern times
            return unit._replace(conjugation="文語サ行変格")
        is_sino = unit.surface[0] in SINO_STEMS and unit.surface[0] not in "帰記"  # or かへす, しるす
        if is_sino and unit.conjugation == "文語四段-サ行" and unit.surface[1:] in ("し", "す"):  # 期す
            return unit._replace(conjugation="文語サ行変格")
        if (unit.surface, unit.lemma) in (("あつ", "合う"), ("あつ", "会う"), ("あっ", "合う")):
            return Word(unit.surface, "有る", "動詞", "ある", "文語ラ行変格", unit.form)
        if unit.lemma == "居る" and unit.reading == "おる":
            return unit._replace(conjugation="文語ラ行変格")
        return unit._replace(conjugation=_CLASSES.get(unit.lemma, unit.conjugation))
    if unit.pos == "副詞" and unit.surface.endswith("しく") and len(unit.surface) > 2:  # まさしく
        lemma, reading = unit.lemma[:-1] + "い", unit.reading[:-1] + "い"
        return Word(unit.surface, lemma, "形容詞", reading, "文語形容詞-シク", f"{CONTINUATIVE}-一般")
    if unit.pos == "名詞" and len(unit.surface) > 3 and unit.surface.endswith(_ADJECTIVAL_ENDINGS):
        return unit._replace(pos="形状詞")
    return unit


def _is_had(before: Word, verb: Word, after: Word) -> bool:
    """習ひあること, 御尋ねあり, たばかりなし."""
    return (
        after.lemma in ("有る", "無い")
        and len(verb.surface) > 1
        and before.pos != "動詞"
        and verb.lemma not in BEING
    )


def _stands_as_noun(before: Word, after: Word) -> bool:
    """A 連用形 before a case particle, or after 御: 恵みを, 御慈しみも."""
    if after.pos == "助詞-格助詞" and after.surface in ("の", "が", "を"):
        return before.pos != "動詞"
    if before.surface == "の" and before.is_grammar and after.surface in ("より", "や", "へ"):
        return True
    return before.lemma == "御" and after.pos in ("助詞-係助詞", "助詞-格助詞")
