"""活用形: where a spelling stands for several forms, what follows it decides."""

from collections.abc import Sequence
from functools import lru_cache

from wordtide.languages.classical_japanese import grammar
from wordtide.languages.classical_japanese.conjugation import paradigm, split_ending
from wordtide.languages.classical_japanese.connection import (
    ATTRIBUTIVE,
    AUXILIARIES,
    CONTINUATIVE,
    COPULA,
    FINAL,
    FORMS,
    HEARSAY,
    IMPERATIVE,
    IRREALIS,
    REALIS,
    STEM,
    auxiliary_name,
)
from wordtide.languages.classical_japanese.school.clauses import (
    STOPS,
    ends_sentence,
    is_person,
    next_content,
    starts_noun,
)
from wordtide.languages.classical_japanese.school.word_classes import BEING, FORMAL_NOUNS
from wordtide.languages.classical_japanese.school.words import SchoolWord
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

OLD_HONORIFIC_SU = "四段型"
_MODIFIED_NOUNS = FORMAL_NOUNS | {"人", "名", "身", "道", "君"}
_NOUN_FORMS = (ATTRIBUTIVE, CONTINUATIVE, STEM)
_CLOSING_FORMS = (FINAL, IMPERATIVE)
# The forms that each particle may follow, the likeliest first.
_BEFORE_PARTICLE = {
    **dict.fromkeys(("が", "の", "を", "をば", "に", "にて", "より", "から", "かな"), _NOUN_FORMS),
    **dict.fromkeys(("ぞ", "こそ", "は", "も", "まで", "だに", "のみ", "さへ"), _NOUN_FORMS),
    **dict.fromkeys(("ものを", "ものの", "ものから", "ものゆゑ", "やらん", "なへに"), (ATTRIBUTIVE,)),
    **dict.fromkeys(("ど", "ども", "ば"), (REALIS, IRREALIS, CONTINUATIVE)),
    "か": (*_NOUN_FORMS, REALIS),
    "や": (*_CLOSING_FORMS, CONTINUATIVE, REALIS, STEM),
    "かし": _CLOSING_FORMS,
    "な": (*_CLOSING_FORMS, IRREALIS),
    "とも": (FINAL, CONTINUATIVE),
    "そ": (CONTINUATIVE,),
    "て": (CONTINUATIVE,),
    "で": (IRREALIS,),
}


def possible_forms(word: SchoolWord) -> tuple[str, ...]:
    if word.auxiliary in ("ぬ", "ず"):  # which may have been exchanged since the unit was tagged
        return AUXILIARIES[word.auxiliary].forms.get(word.surface, (word.form,))
    return _forms_of(word.parts[-1]) or (word.form,)


@lru_cache(maxsize=1 << 15)
def _forms_of(unit: Word) -> tuple[str, ...]:
    if unit.pos == "助動詞":  # or the ending of a 形容動詞
        known = AUXILIARIES.get(auxiliary_name(unit))
        return known.forms.get(unit.surface, ()) if known else ()
    if unit.lemma in grammar.KANJI_ONLY and has_kanji(unit.surface[-1]):
        return (IRREALIS, CONTINUATIVE, FINAL)
    parts = split_ending(unit.surface, unit.conjugation, unit.form)
    if parts is None:
        return ()
    is_voiced = parts.final == "ず" and "サ行変格" in unit.conjugation
    endings = paradigm("文語ザ行変格" if is_voiced else unit.conjugation)
    found = {form.partition("-")[0] for form, ending in endings if ending == parts.ending}
    return tuple(form for form in (*FORMS, STEM) if form in found)


def decide_forms(words: Sequence[SchoolWord]) -> None:
    """A sentence ends in the 終止形 here. 係り結び may change that afterwards."""
    for word in words:
        if not word.form:
            continue
        if word.after.auxiliary == COPULA and _is_heard(word):
            hearsay = word.after
            hearsay.auxiliary, hearsay.conjugation = HEARSAY, AUXILIARIES[HEARSAY].conjugation
        if len(possible := possible_forms(word)) > 1:
            wanted = [form for form in _wanted_forms(word) if form in possible]
            if wanted and word.form not in wanted:
                _set_form(word, wanted[0])
        after = word.after.auxiliary
        if (word.auxiliary, word.form) == ("ぬ", FINAL) and starts_noun(word.after) and not word.ends_measure:
            change_auxiliary(word)  # only the ぬ of ず comes before a noun
        elif word.ends_measure and word.auxiliary == "ず" and _closes_measure(word):
            change_auxiliary(word)
        elif word.auxiliary == word.surface == "す" and starts_noun(word.after) and _may_honour(word):
            word.form, word.conjugation = ATTRIBUTIVE, OLD_HONORIFIC_SU
        elif after == "り" and word.form == IMPERATIVE:  # UniDic's choice; most textbooks say 已然形
            word.form = REALIS
        elif word.lemma == "同じい" and word.surface == word.base and starts_noun(word.after):
            word.form = ATTRIBUTIVE
        elif (
            after in ("めり", HEARSAY, "べし")
            and word.form == ATTRIBUTIVE
            and word.surface[-1] in "あかざたなん"
        ):
            word.sound_change = "撥音便"  # なめり, ざなり: the ん need not be written


def _may_honour(word: SchoolWord) -> bool:
    """菜摘ます児: the causative would be する before a noun."""
    return is_person(word.after) and not word.after.after.form


def _closes_measure(word: SchoolWord) -> bool:
    """Whether a ぬ that ends a 句 is 完了, though a noun follows: 肩過ぎぬ｜君ならずして."""
    adverb = word.before.before
    is_denied = (
        adverb.surface in ("まだ", "いまだ", "え", "だに", "つゆ", "に", "人")
        or word.before.lemma == "敢える"
    )
    return word.surface == "ぬ" and not is_denied and word.after.lemma not in _MODIFIED_NOUNS - {"君"}


def _is_heard(word: SchoolWord) -> bool:
    """Whether the なり after it is 伝聞・推定: after a 撥音便, or in a poem after a verb of sound."""
    if word.after.surface not in ("なり", "なる", "なれ"):
        return False
    if word.form == ATTRIBUTIVE and word.surface[-1] in "あざかん" and word.auxiliary != "む":
        return True
    is_sound = word.lemma in ("鳴く", "鳴る", "響く", "打つ", "呼ぶ", "言う", "騒ぐ")
    return word.verse and is_sound and word.after.after.auxiliary != "けり"


def _set_form(word: SchoolWord, form: str) -> None:
    word.form, last = form, word.parts[-1]
    if last.lemma in grammar.KANJI_ONLY and has_kanji(last.surface[-1]):  # 来 is こ, き or く
        word.reading = word.reading[:-1] + grammar.reading(last._replace(form=form))


def _wanted_forms(word: SchoolWord) -> tuple[str, ...]:
    """Any of these will do; the first is the likeliest."""
    after = word.after
    if known := AUXILIARIES.get(after.auxiliary):
        if after.auxiliary in ("き", "り") and word.conjugation.startswith(("サ行変格", "カ行変格")):
            return (IRREALIS, CONTINUATIVE)
        return (known.follows,)
    if ends_sentence(word):
        if word.before.surface == "あな" or (word.form == STEM and word.before.pos == "感動詞"):  # あなかしこ
            return (STEM,)
        is_cut_short = word.form == CONTINUATIVE and after.surface not in STOPS and not word.auxiliary
        return () if is_cut_short else _CLOSING_FORMS
    if word.auxiliary == "じ" and not starts_noun(after) and after.particle != "ものを":
        return (FINAL,)
    if after.particle == "そ" and word.conjugation.startswith(("サ行変格", "カ行変格")):
        return (IRREALIS,)
    is_exclaimed = after.particle == "や" or (after.particle == "も" and after.ends_measure)
    if word.form == STEM and is_exclaimed and word.before.pos != "感動詞":  # かなしも, but あなかなしや
        return (FINAL,)
    if after.particle in ("とも", "ばかり") and word.pos == "動詞":
        return (FINAL,)
    if word.auxiliary == "ず" and (after.particle == "とも" or next_content(word).lemma in BEING):
        return (CONTINUATIVE, ATTRIBUTIVE)  # ずとも, ずやあらむ
    if after.particle:
        return _BEFORE_PARTICLE.get(after.particle, ())
    if word.ends_measure:
        is_resolved = word.auxiliary == "む" and after.lemma not in _MODIFIED_NOUNS and after.pos != "代名詞"
        is_closed = is_resolved or word.auxiliary in ("ず", "らむ") or word.form in (REALIS, STEM)
        return _CLOSING_FORMS if is_closed else _NOUN_FORMS if _may_modify(word) else ()
    if starts_noun(after) or after.lemma == "毎":
        return (ATTRIBUTIVE, CONTINUATIVE, *((IMPERATIVE,) if word.verse else ()))
    return (CONTINUATIVE,) if after.surface == "、" and word.auxiliary == "ず" else ()


def _may_modify(word: SchoolWord) -> bool:
    """A bare verb seldom closes a 句 before a noun: 岩にしみ入る｜蝉の声."""
    return word.form == FINAL and word.pos == "動詞" and word.after.verse and starts_noun(word.after)


def as_other_auxiliary(word: SchoolWord) -> tuple[str, str, str] | None:
    """ぬ and ね are ず after the 未然形 and ぬ after the 連用形. Where the verb could be in either form,
    the reading that the word does not have: the auxiliary, its form and the verb's form."""
    if word.surface not in ("ぬ", "ね") or word.auxiliary not in ("ず", "ぬ") or not word.before.form:
        return None
    name = "ぬ" if word.auxiliary == "ず" else "ず"
    other = AUXILIARIES[name]
    fits = other.follows in possible_forms(word.before)
    return (name, other.forms[word.surface][0], other.follows) if fits else None


def change_auxiliary(word: SchoolWord) -> None:
    if other := as_other_auxiliary(word):
        word.auxiliary, word.form, verb_form = other
        _set_form(word.before, verb_form)
        word.base = word.lemma = word.auxiliary
        word.conjugation = AUXILIARIES[word.auxiliary].conjugation
