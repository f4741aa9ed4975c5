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
    clause_of,
    end_of,
    ends_sentence,
    following,
    head_of,
    is_negated,
    is_person,
    is_quoted,
    next_content,
    preceding,
    skip_focus,
    starts_noun,
)
from wordtide.languages.classical_japanese.school.uses import modals, necessity
from wordtide.languages.classical_japanese.school.words import NOMINALS, SchoolWord, Use

_ONE_MEANING = {
    "き": "過去", "ず": "打消", "らし": "推定", "まほし": "希望", "たし": "希望", "まうし": "打消希望",
    "けらし": "過去推定", "べらなり": "推量", TARI_COPULA: "断定", "た": "過去", "ます": "丁寧", "う": "意志",
    "まい": "打消推量", "じゃ": "断定", "です": "断定", "ない": "打消", "なんだ": "打消過去",
}  # fmt: skip
_UNBIDDEN = ("のみ", "おのづから", "すずろに", "そぞろに", "ふと", "まづ")
# Verbs whose に marks a goal or a hearer, not someone made to act.
_TAKING_NI = classes.SAYING | classes.INTRANSITIVE | classes.GIVING | classes.COMPARING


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


def _agent(word: SchoolWord) -> SchoolWord | None:
    """Who or what stands with に before the verb."""
    for each in arguments_of(word):
        noun = each.before
        if each.particle == "に" and each.pos == "格助詞" and not noun.form:
            is_setting = (
                noun.lemma in classes.PLACES
                or noun.lemma in classes.TIMES
                or noun.lemma in ("様", "心", "侭", "為")
            )
            if is_person(noun) or not (is_setting or noun.parts[0].pos == "名詞-数詞"):
                return noun
    return None


def _has_object(word: SchoolWord) -> bool:
    return any(each.particle in ("を", "をば") and each.pos == "格助詞" for each in arguments_of(word))


def _ru(word: SchoolWord) -> Use:
    verb, agent = head_of(word), _agent(word)
    is_feeling = verb.is_among(classes.FEELING) or verb.base.endswith(("見やる", "御覧じやる"))
    if word.before.subsidiary and word.before.lemma == "申す" and not word.after.subsidiary:
        return Use("尊敬", "敬語「申す」に付く")
    if word.before.meaning == "使役" and not agent:
        return Use("尊敬", "使役の助動詞に続く", "受身")
    if agent and is_person(agent) and not verb.honorific and not verb.is_among(classes.GOING):
        return Use("受身", f"動作の主が「{agent.surface}に」と示されている")
    if verb.lemma in ("言う", "呼ぶ") and word.after.honorific == "丁寧":
        return Use("受身", "「…と言はれ候ふ」の形（呼ばれている）", "尊敬")
    if verb.honorific and not is_feeling and not is_negated(word):
        return Use("尊敬", f"敬語「{verb.base}」に付く", "" if verb.honorific == "尊敬" else "受身")
    if is_negated(word) and not word.after.subsidiary:
        if verb.lemma in ("知る", "言う", "見る") and word.after.auxiliary == "じ":
            return Use("受身", "人にそうされまいとする", "可能")
        if verb.lemma in classes.SUFFERED:
            return Use("受身", f"「{verb.base}」という動作を受ける", "可能")
        if _is_told_of_a_lord(word):
            return Use("尊敬", "同じ文のほかの動作にも尊敬の助動詞が付く", "可能")
        return Use("可能", "打消を伴う", "自発" if is_feeling else "受身")
    if verb.lemma == "有る":
        return Use("可能", "「あり」に付く（〜ていられる）", "尊敬")
    is_intended = word.after.auxiliary in ("む", "じ") and (is_quoted(word.after) or word.verse)
    if is_intended and not _has_object(word):
        return Use("受身", "人にそうされようとする", "自発" if is_feeling else "尊敬")
    if is_feeling or (verb.lemma in ("知る", "見る") and not agent and not is_negated(word)):
        return Use(
            "自発",
            f"心の動きを表す「{verb.base}」に付く",
            "尊敬" if verb.honorific else "" if is_feeling else "受身",
        )
    if unbidden := next((each for each in arguments_of(word)[:3] if each.surface in _UNBIDDEN), None):
        return Use("自発", f"「{unbidden.surface}」を受ける", "受身")
    if word.after.subsidiary and word.after.honorific != "丁寧":
        return Use("受身", f"「{word.after.base}」が続く「{word.base}」は尊敬にならない", "自発")
    if verb.lemma in classes.INVOLUNTARY - classes.INTRANSITIVE and not agent:
        return Use("自発", f"意志で行えない「{verb.base}」に付く", "受身")
    if word.form == IMPERATIVE:
        return Use("尊敬", "命令形で相手の動作に付く")
    if verb.lemma in classes.INTRANSITIVE or (verb.lemma in ("持つ", "為る") and not agent):
        return Use("尊敬", f"「{verb.base}」は受身になりにくい", "自発")
    arguments = arguments_of(word)
    has_object = _has_object(word)
    if agent and not has_object:
        return Use("受身", f"「{agent.surface}に」を受ける", "尊敬")
    if verb.lemma in ("言う", "呼ぶ", "名付ける") and _is_called(word):
        return Use("受身", "「…と言はる」で、そう呼ばれることを述べる", "尊敬")
    if verb.lemma in classes.SUFFERED and word.after.particle == "て":
        return Use("受身", f"「{verb.base}」という動作を受ける", "尊敬")
    if word.after.auxiliary == "けり" and not verb.is_among(classes.SUFFERED) and _is_deliberate(verb):
        return Use("尊敬", "動作の主が示されず、人の行いを語る", "受身")
    if (
        has_object
        or any(each.particle in ("と", "など") for each in arguments)
        or verb.lemma in classes.SAYING
    ):
        return Use("尊敬", "目的語か引用があり、動作の主が主語のままである", "受身")
    return Use("受身", "他動詞に付き、目的語がない", "尊敬")


def _is_called(word: SchoolWord) -> bool:
    """色好みと言はるる限り: a name, not a speech, comes before と."""
    quote = next((each for each in arguments_of(word)[:3] if each.particle == "と"), None)
    return quote is not None and quote.before.pos in NOMINALS


def _is_deliberate(verb: SchoolWord) -> bool:
    """Nothing is named to suffer it: the verb is Sino-Japanese, or follows another act."""
    before = skip_focus(verb.before.before if verb.before.surface == "、" else verb.before)
    return verb.conjugation.startswith("サ行変格") or before.particle in ("て", "つつ", "とて")


def _is_told_of_a_lord(word: SchoolWord) -> bool:
    """Medieval prose marks each act of one subject with る: 名字をばあらはされず、…入れられける."""
    has_object = _has_object(word)
    return has_object and any(
        each.auxiliary in ("る", "らる") and not is_negated(each) for each in following(word)
    )


def _su(word: SchoolWord) -> Use:
    after, head = word.after, head_of(word)
    if word.before.auxiliary in ("る", "らる") and after.subsidiary:
        return Use("尊敬", "受身・自発の助動詞に続く")
    if after.honorific != "尊敬" and after.auxiliary != "らる":
        return Use("使役", "尊敬語が続かない")
    is_summoned = head.lemma in ("侍う", "候う") and not any(map(_is_topic, clause_of(word)))
    if head.lemma in ("取る", "持つ", "遣る") or is_summoned:
        return Use("使役", f"「{head.surface}{word.base}」は人にさせる動作", "尊敬")
    if not head.honorific and not head.is_among(classes.INTRANSITIVE):
        if means := next(filter(_names_a_servant, clause_of(word, through_te=True)[:8]), None):
            return Use(
                "使役", f"「{means.surface.removesuffix('て')}て」で、させる相手が示されている", "尊敬"
            )
        agent = _agent(word)
        if agent and is_person(agent) and head.lemma not in _TAKING_NI:
            return Use("使役", f"させる相手が「{agent.surface}に」と示されている", "尊敬")
    return Use("尊敬", f"尊敬語「{after.base}」が続き、させる相手がいない")


def _is_topic(word: SchoolWord) -> bool:
    return (
        word.particle == "は"
        and word.before.pos == "名詞"
        and word.before.surface.endswith(("殿", "宮", "院"))
    )


def _names_a_servant(word: SchoolWord) -> bool:
    """人して, 人を召して."""
    if word.particle == "して":
        return is_person(word.before)
    if word.pos != "動詞" or word.after.particle != "て":
        return False
    servant = word.before.before if word.before.particle == "を" else word.before
    return word.is_among(classes.CAUSING) or (word.surface == "し" and is_person(servant))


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
    if verb.lemma in classes.INVOLUNTARY or (word.form == ATTRIBUTIVE and not _has_object(word)):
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
    "る": _ru, "らる": _ru, "ゆ": _ru, "す": _su, "さす": _su, "しむ": _su, "つ": _tsu, "ぬ": _tsu,
    "たり": _tari, "り": _tari, "けり": _keri, COPULA: _nari, HEARSAY: _hearsay, "ごとし": _gotoshi,
    "めり": lambda word: Use("推定", "見たことから判断している", "婉曲"),
    "む": modals.mu, "むず": modals.mu, "じ": modals.ji, "べし": necessity.beshi, "まじ": necessity.maji,
    "らむ": modals.ramu, "けむ": modals.kemu, "まし": modals.mashi,
}  # fmt: skip
