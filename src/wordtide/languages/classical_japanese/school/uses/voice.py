"""る, らる, す, さす and しむ: who acts, and whether they are honoured."""

from wordtide.languages.classical_japanese.connection import (
    IMPERATIVE,
)
from wordtide.languages.classical_japanese.school import word_classes as classes
from wordtide.languages.classical_japanese.school.clauses import (
    arguments_of,
    clause_of,
    following,
    head_of,
    is_negated,
    is_person,
    is_quoted,
    skip_focus,
)
from wordtide.languages.classical_japanese.school.forms import OLD_HONORIFIC_SU
from wordtide.languages.classical_japanese.school.words import NOMINALS, SchoolWord, Use

_UNBIDDEN = ("のみ", "おのづから", "すずろに", "そぞろに", "ふと", "まづ")
# Verbs whose に marks a goal or a hearer, not someone made to act.
_TAKING_NI = classes.SAYING | classes.INTRANSITIVE | classes.GIVING | classes.COMPARING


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


def takes_object(word: SchoolWord) -> bool:
    return any(each.particle in ("を", "をば") and each.pos == "格助詞" for each in arguments_of(word))


def ru(word: SchoolWord) -> Use:
    verb, agent = head_of(word), _agent(word)
    is_feeling = verb.is_among(classes.FEELING) or verb.base.endswith(("見やる", "御覧じやる"))
    is_feeling = is_feeling and verb.lemma not in classes.SAYING  # 思し仰せらる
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
    if is_intended and not takes_object(word):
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
    has_object = takes_object(word)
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
    has_object = takes_object(word)
    return has_object and any(
        each.auxiliary in ("る", "らる") and not is_negated(each) for each in following(word)
    )


def su(word: SchoolWord) -> Use:
    after, head = word.after, head_of(word)
    if word.conjugation == OLD_HONORIFIC_SU:
        return Use("尊敬", "四段型に活用する上代の「す」")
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
