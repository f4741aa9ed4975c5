"""に and で: the copula なり, or a particle."""

from collections.abc import Sequence

from wordtide.languages.classical_japanese.connection import ATTRIBUTIVE, CONTINUATIVE
from wordtide.languages.classical_japanese.repair.splits import COPULA_NI
from wordtide.languages.classical_japanese.school.phrases import has_object
from wordtide.languages.classical_japanese.school.word_classes import (
    BEING,
    MEANS,
    PLACE_ENDINGS,
    PLACES,
    TIMES,
    TITLES,
)
from wordtide.languages.classical_japanese.words import Word

PARTICLE_NI = Word("に", "に", "助詞-格助詞", "に", "", "")
_POLITE = ("侍る", "侍う", "候う")


def _past_focus(units: Sequence[Word], at: int) -> int:
    while units[at].pos in ("助詞-係助詞", "助詞-副助詞"):
        at += 1
    return at


def de(units: Sequence[Word], at: int) -> Word:
    """The later form of にて: 敵でありけり, 小兵で候ふ."""
    noun, verb = units[at - 1], units[_past_focus(units, at + 1)]
    is_copula = noun.pos.startswith(("名詞", "接尾辞")) and not noun.form and verb.lemma in BEING
    return COPULA_NI._replace(surface="で") if is_copula else units[at]


def _is_nite(units: Sequence[Word], at: int) -> bool:
    """Whether に and て make the particle of a place or a means."""
    noun, verb = units[at - 1 - (units[at - 1].lemma == "など")], units[_past_focus(units, at + 2)]
    is_named = noun.pos == "名詞-固有名詞" or (len(noun.surface) > 1 and noun.surface.endswith(PLACE_ENDINGS))
    is_setting = is_named or noun.lemma in PLACES or noun.lemma in MEANS or noun.lemma == "間"
    return is_setting and verb.lemma not in BEING and verb.surface != "。"


def ni(units: Sequence[Word], at: int) -> Word:
    """に is the copula where it reads as で(ある): にあらず, にやあらむ, にして."""
    noun, focus, end = units[at - 1], units[at + 1], _past_focus(units, at + 1)
    if focus.surface == "て" and not noun.form and not noun.is_symbol:
        return PARTICLE_NI if _is_nite(units, at) else COPULA_NI if noun.pos == "名詞" else units[at]
    verb, after = units[end], units[min(end + 1, len(units) - 1)]
    is_place = noun.lemma in PLACES or noun.pos == "名詞-固有名詞"
    if units[at].lemma == "なり":
        is_focused = focus.lemma in ("ぞ", "なむ", "こそ") or (is_place and focus.lemma in ("か", "や"))
        is_paused = verb.surface == "、" and after.lemma not in ("と", "とて", "など")
        has_verb = verb.pos == "動詞" and verb.lemma not in BEING and end > at + 1
        goes_on = (is_focused and (is_paused or has_verb)) or (
            has_verb and (is_place or noun.lemma in TIMES or focus.lemma == "も")
        )
        is_there = (
            is_place and verb.lemma in BEING and end == at + 1 and after.lemma not in ("ず", "で", "じ")
        )
        is_led_on = end == at + 1 and not (verb.is_grammar or verb.lemma in BEING or verb.lemma == "為る")
        goes_on = goes_on or (is_led_on and (noun.pos == "名詞" or bool(noun.form)))
        is_there = is_there or (verb.lemma in _POLITE and after.lemma == "給う")  # in attendance
        is_particle = verb.lemma in ("成る", "物する") or is_there or (goes_on and noun.lemma != "様")
        return PARTICLE_NI if is_particle else units[at]
    if noun.is_symbol or noun.form.startswith(CONTINUATIVE):
        return units[at]
    is_denied = verb.lemma == "有る" and after.lemma in ("ず", "で", "じ")
    if is_place:  # 通ふべき所にもあらず
        return COPULA_NI if is_denied and units[at - 2].form.startswith(ATTRIBUTIVE) else units[at]
    is_asked = verb.lemma in BEING and end > at + 1 and (focus.lemma != "も" or bool(noun.form))
    is_cut_short = focus.lemma in ("こそ", "や", "か") and verb.surface in ("。", "」")  # あらめ is left out
    is_polite = _is_polite_copula(noun, verb) and after.lemma != "給う"
    is_joined = (verb.surface, after.surface) == ("し", "て") and not has_object(units, at)
    is_joined = is_joined and (units[end + 2].is_symbol or units[end + 2].lemma == "と")
    is_copula = (
        is_denied or is_cut_short or (noun.lemma not in TIMES and (is_asked or is_polite or is_joined))
    )
    return COPULA_NI if is_copula else units[at]


def _is_polite_copula(noun: Word, verb: Word) -> bool:
    """法師に候ふ and 姫君におはす, but not 宮に候ふ, where one serves."""
    if noun.pos == "代名詞" or noun.surface.endswith(PLACE_ENDINGS) or noun.lemma == "位":
        return False
    return verb.lemma in ("おわす", "おわします") or (verb.lemma in _POLITE and noun.lemma not in TITLES)
