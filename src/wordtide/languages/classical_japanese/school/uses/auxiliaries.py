"""One meaning for each auxiliary, with the reason that a teacher would give."""

from collections.abc import Callable, Sequence

from wordtide.languages.classical_japanese.connection import (
    ATTRIBUTIVE,
    AUXILIARIES,
    COPULA,
    FINAL,
    HEARSAY,
    IMPERATIVE,
    TARI_COPULA,
)
from wordtide.languages.classical_japanese.school import word_classes as classes
from wordtide.languages.classical_japanese.school.binding import BOUND, CONJECTURES
from wordtide.languages.classical_japanese.school.clauses import (
    CLOSING,
    COPULAS,
    arguments_of,
    end_of,
    ends_sentence,
    following,
    head_of,
    is_quoted,
    next_content,
    preceding,
    starts_noun,
)
from wordtide.languages.classical_japanese.school.uses import modals, necessity, voice
from wordtide.languages.classical_japanese.school.words import NOMINALS, SchoolWord, Use

_ONE_MEANING = {
    "き": "過去", "ず": "打消", "らし": "推定", "まほし": "希望", "たし": "希望", "まうし": "打消希望",
    "けらし": "過去推定", "べらなり": "推量", TARI_COPULA: "断定", "た": "過去", "ます": "丁寧", "う": "意志",
    "まい": "打消推量", "じゃ": "断定", "です": "断定", "ない": "打消", "なんだ": "打消過去",
}  # fmt: skip


def decide_auxiliaries(words: Sequence[SchoolWord]) -> None:
    for word in words:
        if word.auxiliary:
            rule = _RULES.get(word.auxiliary)
            use = rule(word) if rule else Use(_ONE_MEANING.get(word.auxiliary, ""))
            word.meaning, word.runner_up = use.meaning, use.runner_up
            word.reason = "。".join(filter(None, (_connection(word), use.reason, word.reason)))
            if use.meaning == "尊敬":
                word.honorific = "尊敬"


def _connection(word: SchoolWord) -> str:
    before = word.before
    if word.auxiliary not in AUXILIARIES or before.pos == "記号":
        return ""
    host = before.form or ("体言" if before.pos in NOMINALS else before.pos)
    return f"{host}「{before.surface}」に付く"


def _tsu(word: SchoolWord) -> Use:
    if word.after.auxiliary in CONJECTURES and word.after.auxiliary != "けむ":
        return Use("強意", f"推量の助動詞「{word.after.base}」が続く")
    if word.form == IMPERATIVE:
        return Use("強意", "命令形", "完了")
    twins = (word.after.after, word.before.before)
    is_paired = any((each.auxiliary, each.form) == (word.auxiliary, FINAL) for each in twins)
    if word.form == FINAL and is_paired and not word.verse:
        return Use("並列", f"「…{word.base}…{word.base}」と並べる")
    return Use("完了")


def _tari(word: SchoolWord) -> Use:
    verb, after = head_of(word), word.after
    if word.before.auxiliary == "ぬ":
        return Use("完了", "完了の「ぬ」に続く", "存続")
    if after.auxiliary == "む" and after.form == ATTRIBUTIVE and verb.lemma not in classes.MOMENTARY:
        return Use("存続", "「たらむ」の形で、そうである場合を述べる", "完了")
    is_spread = verb.lemma in ("渡る", "果てる", "勝る") and verb.is_among(classes.LASTING)  # 霞み渡る
    is_described = word.form == ATTRIBUTIVE and after.lemma not in classes.TIMES and not ends_sentence(word)
    is_result = verb.lemma in classes.ARRIVING and (is_described or word.auxiliary == "り")
    is_result = is_result or (verb.lemma == "見える" and word.form == FINAL)
    if verb.lemma in classes.LASTING or is_spread or is_result:
        return Use("存続", f"「{verb.base}」の状態が続いている（〜ている）")
    if verb.lemma in classes.MOMENTARY:
        return Use("完了", f"「{verb.base}」はその場で終わる動作（〜た）")
    if after.auxiliary in ("き", "けり", "つ", "けむ") or after.particle == "ば":
        return Use("完了", "過去の出来事を順に述べる（〜た）", "存続")
    is_exclaimed = after.particle in ("かな", "か", "は") and ends_sentence(after)
    if word.form == ATTRIBUTIVE and (after.lemma in ("時", "程") or is_exclaimed):
        return Use("完了", "起きたことを述べる（〜た）", "存続")
    if word.form == FINAL and word.before.meaning == "受身":
        return Use("存続", "受身に続く（〜てある）", "完了")
    if word.auxiliary == "り" or (word.form == ATTRIBUTIVE and not starts_noun(after)):
        return Use("存続", "「〜ている」と訳せる", "完了")
    if verb.lemma in classes.INVOLUNTARY or (word.form == ATTRIBUTIVE and not voice.takes_object(word)):
        return Use("存続", "結果が残っている（〜ている・〜てある）", "完了")
    return Use("完了", "「〜た」と訳せる", "存続")


def _keri(word: SchoolWord) -> Use:
    after = word.after
    is_exclaimed = after.pos in ("終助詞", "間投助詞")
    closes = is_exclaimed or ends_sentence(word) or word.binding == BOUND or word.form == FINAL
    if word.verse:
        return Use("詠嘆", "和歌・俳句の中にある") if closes else Use("過去", "句の途中にある", "詠嘆")
    if word.before.auxiliary == "べし" and closes:
        return Use("詠嘆", "「べかりけり」の形で、今気づいたことを述べる", "過去")
    if not closes:
        return Use("過去")
    binder = next((each for each in preceding(word) if each.partner == word.index), None)
    if binder and binder.particle == "なむ":
        return Use("過去", "「なむ…ける」は伝え聞いたことを語る")
    if after.particle in ("かな", "よ", "や") and is_exclaimed:
        return Use("詠嘆", f"感動の「{after.surface}」が続く", "過去")
    ends_speech = is_quoted(word) or after.surface in CLOSING or after.after.surface in CLOSING
    is_reported = after.particle == "と" and next_content(after).lemma in ("聞く", "承る", "伝える", "")
    if ends_speech and not is_reported and (word.speech or any(each.form for each in following(word))):
        return Use("詠嘆", "会話・心中で、今気づいたことを述べる", "過去")
    if binder and binder.particle == "こそ" and binder.before.pos in ("形容詞", "形容動詞"):
        return Use("詠嘆", "感想を「こそ…けれ」で述べる", "過去")
    if word.before.auxiliary == COPULA:
        if any(
            each.lemma in ("見る", "思う", "尋ねる") and each.after.particle == "ば"
            for each in preceding(word)
        ):
            return Use("詠嘆", "「見れば…なりけり」の形で、気づきを述べる", "過去")
        if word.speech or (word.form == FINAL and any(each.particle == "ば" for each in preceding(word))):
            return Use("詠嘆", "「なりけり」の形", "過去")
        return Use("過去", "地の文にある", "詠嘆")
    return Use("過去", runner_up="詠嘆" if word.speech else "")


def _nari(word: SchoolWord) -> Use:
    noun = word.before
    is_place = noun.is_among(classes.PLACES) or (noun.pos == "名詞" and noun.parts[0].pos == "名詞-固有名詞")
    last = end_of(word)  # そこなりける岩
    modifies = last.form == ATTRIBUTIVE and starts_noun(last.after) and word.surface in ("なる", "なり")
    if is_place and modifies and last.after.lemma not in classes.FORMAL_NOUNS - classes.PLACES:
        return Use("存在", "場所を表す語に付き、体言に続く（〜にある）", "断定")
    if word.surface == "に":
        return Use("断定", "「にあり」「にて」「にや」などの形で「である」と訳せる")
    return Use("断定")


def _hearsay(word: SchoolWord) -> Use:
    head = head_of(word)
    if head.is_among(classes.SOUNDING) or any(each.lemma in ("音", "声") for each in arguments_of(word)[:2]):
        return Use("推定", "音や声から判断している")
    if head.auxiliary in COPULAS or (
        head.subsidiary or (word.before.subsidiary and word.before.lemma == "有る")
    ):
        return Use("推定", "聞いたことから判断している", "伝聞")
    return Use("伝聞", "人から聞いたことを述べる", "推定")


def _gotoshi(word: SchoolWord) -> Use:
    is_example = word.form == ATTRIBUTIVE and word.before.pos == "名詞" and end_of(word) is word
    return Use("例示", "体言に直接付く", "比況") if is_example else Use("比況")


_RULES: dict[str, Callable[[SchoolWord], Use]] = {
    "る": voice.ru, "らる": voice.ru, "ゆ": voice.ru, "らゆ": voice.ru, "す": voice.su, "さす": voice.su,
    "しむ": voice.su, "つ": _tsu, "ぬ": _tsu,
    "たり": _tari, "り": _tari, "けり": _keri, COPULA: _nari, HEARSAY: _hearsay, "ごとし": _gotoshi,
    "めり": lambda word: Use("推定", "見たことから判断している", "婉曲"),
    "む": modals.mu, "むず": modals.mu, "じ": modals.ji, "べし": necessity.beshi, "まじ": necessity.maji,
    "らむ": modals.ramu, "けむ": modals.kemu, "まし": modals.mashi,
}  # fmt: skip
