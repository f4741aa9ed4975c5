"""や, か and the question words: a question (疑問), a denial in the form of one (反語), or an exclamation."""

from collections.abc import Sequence

from wordtide.languages.classical_japanese.connection import (
    ATTRIBUTIVE,
    CONTINUATIVE,
    COPULA,
    FINAL,
    IMPERATIVE,
    REALIS,
)
from wordtide.languages.classical_japanese.school.binding import CONJECTURES, find_ending, is_final
from wordtide.languages.classical_japanese.school.clauses import (
    clause_of,
    ends_sentence,
    following,
    head_of,
    is_negative,
    is_question_word,
    is_quoted,
    preceding,
)
from wordtide.languages.classical_japanese.school.uses.predicates import has_honorific, is_involuntary
from wordtide.languages.classical_japanese.school.words import NOMINALS, SchoolWord, Use

RHETORICAL = "反語"
_ALWAYS_RHETORICAL = ("豈", "あに", "いづくんぞ", "なじかは", "いかでかは", "何かは", "なにかは")
_OFTEN_RHETORICAL = (
    "いかで",
    "いかでか",
    "などか",
    "何か",
    "なにか",
    "いかが",
    "なんでふ",
    "なでふ",
    "何ぞ",
    "なんぞ",
)


def is_exclamation(word: SchoolWord) -> bool:
    """The や of 古池や and of あなわびしや."""
    before, after = word.before, word.after
    if before.particle == "か" and before.before.particle == "と":  # とかや
        return True
    if after.particle == "は" or before.form == CONTINUATIVE or before.pos in ("格助詞", "接続助詞"):
        return False
    if before.pos in ("形容詞", "形容動詞", "感動詞"):
        return (before.lemma != "無い" and after.particle not in ("と", "など")) or before.pos == "感動詞"
    if before.pos == "終助詞" or before.form == IMPERATIVE:
        return True
    if before.particle == "ぞ":
        return not any(map(is_question_word, clause_of(before)))
    if after.particle == "など" and not before.form:  # 何やなど
        return True
    if before.form:  # 鳴くや霜夜の, 身にしむや｜亡き妻の
        is_stated = before.form == FINAL and (before.pos == "動詞" or not word.ends_measure)
        return word.verse and is_stated and before.lemma != "有る" and not ends_sentence(word)
    if is_final(word):
        return not before.particle
    ending = find_ending(word, ATTRIBUTIVE)
    if ending is None:
        return not any(each.auxiliary in CONJECTURES for each in following(word))
    return word.ends_measure and ending.auxiliary not in CONJECTURES


def question_use(word: SchoolWord) -> Use:
    before = word.before
    if before.pos in NOMINALS and word.after.pos in NOMINALS and word.after.after.particle == word.particle:
        return Use("疑問", "体言を並べて問う", nuance="並列")
    is_wondering = before.surface.endswith("ばかり") or (before.surface == "など" and not _is_denied(word))
    if word.after.particle == "は" and before.auxiliary != COPULA and not is_wondering:
        return Use(RHETORICAL, f"「{word.surface}は」の形")
    if word.partner is None and any(each.surface in ("あに", "豈") for each in preceding(word)):
        return Use(RHETORICAL, "「あに」と呼応する")
    if before.form == REALIS and before.auxiliary == "む":
        return Use(RHETORICAL, "「めや」の形")
    if before.auxiliary == "き" and before.before.lemma == "思う":
        return Use(RHETORICAL, "「思ひきや」の形")
    ending = next((each for each in following(word) if each.index == word.partner), before)
    if (
        ending is not before
        and ending.lemma == "有る"
        and before.lemma in ("何", "様", "事")
        and ending is word.after
    ):
        return Use(RHETORICAL, f"「{before.surface}{word.surface}ある」の形", "疑問")
    if before.auxiliary == COPULA or ending.auxiliary not in ("む", "べし") or ending.form == CONTINUATIVE:
        return Use("疑問")
    if ending is before:  # …むや, …べきか
        is_urged = before.before.auxiliary in ("つ", "ぬ") and word.speech and not is_involuntary(before)
        is_request = (
            before.meaning == "勧誘" or is_urged or has_honorific(before, "尊敬") or word.particle == "か"
        )
        if is_request:
            return Use("疑問", "文末にある", RHETORICAL)
        return Use(RHETORICAL, f"文末の「{before.surface}や」", "疑問")
    is_emphatic = word.particle == "か" and any(map(is_question_word, clause_of(word)[:3]))
    is_polite = (
        head_of(ending).honorific or ending.before.meaning == "尊敬" or ending.before.honorific == "丁寧"
    )
    is_guessed = (
        ending.lemma == "む" and head_of(ending).lemma == "有る" and is_quoted(ending)
    )  # 何事かあらむと思ふ
    is_enquiry = before.pos != "副詞" and (is_polite or is_guessed or before.lemma == "何時")
    if is_emphatic and not is_enquiry and (ending.meaning != "意志" or before.surface == "いかで"):
        return Use(RHETORICAL, f"疑問語と「{ending.surface}」にはさまれる", "疑問")
    return Use("疑問", runner_up=RHETORICAL if is_emphatic or ending.auxiliary == "べし" else "")


def _is_denied(word: SchoolWord) -> bool:
    """などかは…ざらむ is rhetorical; などかは…つる asks why."""
    return any(is_negative(each) or each.auxiliary in CONJECTURES for each in following(word))


def mark_rhetorical(words: Sequence[SchoolWord]) -> None:
    """On the particle or question word, and on the end of its predicate."""
    for word in words:
        if word.meaning == RHETORICAL:
            word.rhetorical = True
            if word.partner is not None or word.before.form:
                (word.before if word.partner is None else words[word.partner]).rhetorical = True
        elif word.pos == "副詞" and word.after.particle != "か" and (ending := _rhetorical_ending(word)):
            word.meaning, word.reason = RHETORICAL, f"「{ending.surface}」と呼応する"
            word.rhetorical = ending.rhetorical = True


def _rhetorical_ending(word: SchoolWord) -> SchoolWord | None:
    is_always = word.surface in _ALWAYS_RHETORICAL or (
        word.after.particle == "は" and word.surface.endswith("か")
    )
    if not is_always and word.surface not in _OFTEN_RHETORICAL:
        return None
    ending = find_ending(word, ATTRIBUTIVE)
    if ending is None or is_always:
        return ending
    is_wondering = word.surface == "いかが" and not is_negative(ending.before)
    is_wished = ending.meaning in ("意志", "適当") and (ending.auxiliary == "む" or word.surface == "いかが")
    is_denial = ending.auxiliary in ("む", "べし") and not is_wished
    return ending if is_denial and not is_wondering else None
