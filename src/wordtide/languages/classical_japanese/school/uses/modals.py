"""The auxiliaries of conjecture and will: む, じ, らむ, けむ, まし."""

from wordtide.languages.classical_japanese.connection import IRREALIS, REALIS
from wordtide.languages.classical_japanese.school.binding import BOUND
from wordtide.languages.classical_japanese.school.clauses import (
    clause_of,
    head_of,
    is_question_word,
    is_quoted,
    next_content,
    preceding,
    starts_noun,
)
from wordtide.languages.classical_japanese.school.uses.predicates import (
    has_honorific,
    has_inner_subject,
    is_aim,
    is_asked,
    is_attributive,
    is_involuntary,
    is_resolve,
    person_of,
)
from wordtide.languages.classical_japanese.school.word_classes import BEING
from wordtide.languages.classical_japanese.school.words import SchoolWord, Use

_WHY = ("など", "などか", "なぞ", "何ぞ", "なに", "何", "いかで", "いかでか", "などて")


def mu(word: SchoolWord) -> Use:
    after, head = word.after, head_of(word)
    if is_attributive(word) and not (word.ends_measure and not starts_noun(after)):
        if starts_noun(after):
            return Use(
                "婉曲",
                f"連体形で体言「{after.surface}」に続く",
                "仮定" if after.lemma in ("時", "折", "後") else "",
            )
        if head.lemma == "為る" and head.before.lemma == "何":
            return Use("意志", "「何せむに」の形", "推量")
        if after.particle in ("は", "に", "こそ") and after.after.particle != "も":
            return Use("仮定", f"連体形で「{after.surface}」に続く", "婉曲")
        if after.surface != "、" or not is_asked(word):
            return Use("婉曲", "文中の連体形", "仮定")
    person = person_of(word)
    if word.auxiliary == "むず" and after.auxiliary == "らむ":
        return Use("推量", "「むずらむ」の形")
    if word.form == REALIS and after.particle == "や":
        return Use("推量", "反語の「めや」の形", "意志")
    if _is_longed_for(word):
        return Use("意志", "「いかで」「いつしか」と呼応して願いを表す", "推量")
    if is_involuntary(word) and not is_aim(word):
        return Use("推量", f"「{head.base}」は意志で行えない")
    is_urging = (word.form == REALIS and word.binding == BOUND) or (
        after.particle == "や" and word.before.auxiliary in ("つ", "ぬ")
    )
    if is_urging and (person == 2 or (person == 3 and has_honorific(word, "尊敬"))):
        return Use("勧誘", "相手の動作に「こそ…め」「てむや」「なむや」の形で付く", "適当")
    if is_urging and after.particle == "や" and word.before.auxiliary == "つ" and not person:
        return Use("勧誘", "「てむや」の形で、相手に求める", "推量")
    # In 男は…むと思ふ the subject is that of 思ふ.
    is_acted_on = after.particle == "とて" or next_content(after).lemma == "為る"
    is_thinker = (
        is_resolve(word) and (is_acted_on or not has_honorific(word, "尊敬")) and not has_inner_subject(word)
    )
    if person == 3 and not is_thinker:
        return Use("推量", "主語が三人称（尊敬語が付くか、主語が示されている）")
    if is_asked(word):
        asking = [each.surface for each in clause_of(word) if is_question_word(each)]
        if (asking and (head.lemma == "為る" or asking[0] == "いかが")) or person == 1:
            return Use("意志", "自分の動作を自問する", "推量")
        return Use("推量", "疑問・反語の文を結ぶ", "意志")
    if is_resolve(word):
        return Use("意志", f"「{word.surface}{after.surface}」の形で、しようとすることを示す")
    if person == 1:
        return Use("意志", "主語が一人称（謙譲語が付くか、主語が示されている）")
    if person == 2:
        return Use("推量", "主語が二人称", "勧誘")
    if word.binding == BOUND and not (word.speech or word.verse or is_quoted(word)):
        return Use("推量", "地の文で、主語が示されていない", "意志")
    return Use("意志", "話し手自身の動作に付く", "推量")


def _is_longed_for(word: SchoolWord) -> bool:
    """いかで…む with no か, and not of a state or of someone honoured: "if only I could"."""
    head = head_of(word)
    if (
        head.pos != "動詞"
        or head.lemma in BEING
        or has_honorific(word, "尊敬")
        or word.before.auxiliary == "ず"
    ):
        return False
    clause = clause_of(word, through_te=True)
    return any(each.surface in ("いかで", "いつしか") and each.after.particle != "か" for each in clause)


def ji(word: SchoolWord) -> Use:
    if any(each.surface in ("え", "よも") for each in clause_of(word)):
        return Use("打消推量", "副詞「え」「よも」と呼応する")
    if is_involuntary(word) and not (is_aim(word) and head_of(word).lemma != "有る"):
        return Use(
            "打消推量", f"「{head_of(word).base}」は意志で行えない", "打消意志" if is_resolve(word) else ""
        )
    if person_of(word) > 1:
        return Use("打消推量", "主語が一人称でない")
    return Use("打消意志", "話し手自身の動作に付く", "" if is_resolve(word) else "打消推量")


def ramu(word: SchoolWord) -> Use:
    if is_attributive(word) and not word.ends_measure and word.after.surface != "、":
        return Use("婉曲", "文中の連体形", "伝聞")
    if any(each.surface in _WHY and each.after.pos != "格助詞" for each in clause_of(word, through_te=True)):
        return Use("現在の原因推量", "理由を問う語と呼応する", "現在推量")
    return Use("現在推量", "目の前にないことを推し量る", "現在の原因推量" if word.verse else "")


def kemu(word: SchoolWord) -> Use:
    is_parenthesis = (
        word.after.particle == "を"
        or word.after.pos == "接続助詞"
        or (word.after.surface == "、" and is_asked(word))
    )
    if is_attributive(word) and not is_parenthesis:
        return Use("過去伝聞", "文中の連体形", "過去の婉曲")
    return Use("過去推量", "文や挿入句を結ぶ")


def mashi(word: SchoolWord) -> Use:
    for each in preceding(word):
        host = each.before
        if each.particle in ("ば", "は") and (host.form == IRREALIS or host.surface in ("ず", "なく")):
            return Use("反実仮想", f"仮定の「{host.surface}{each.surface}」を受ける")
    is_condition = word.after.particle == "ば"
    if not is_condition and is_asked(word) and not is_involuntary(word):
        return Use("ためらいの意志", "疑問の語と呼応する", "反実仮想")
    return Use("反実仮想", "事実に反することを思い描く", "" if is_condition else "実現不可能な希望")
