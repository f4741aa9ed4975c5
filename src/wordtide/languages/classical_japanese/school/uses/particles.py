"""The class and use of each particle."""

from collections.abc import Callable, Sequence
from itertools import islice

from wordtide.languages.classical_japanese.connection import (
    ATTRIBUTIVE,
    CONTINUATIVE,
    COPULA,
    FINAL,
    IMPERATIVE,
    IRREALIS,
)
from wordtide.languages.classical_japanese.school import word_classes as classes
from wordtide.languages.classical_japanese.school.binding import BINDERS, CONJECTURES
from wordtide.languages.classical_japanese.school.clauses import (
    STOPS,
    between,
    clause_of,
    ends_sentence,
    following,
    head_of,
    is_negated,
    is_negative,
    is_question_word,
    next_content,
    preceding,
)
from wordtide.languages.classical_japanese.school.uses import case_particles, questions
from wordtide.languages.classical_japanese.school.uses.genitive import genitive_use
from wordtide.languages.classical_japanese.school.words import NOMINALS, SchoolWord, Use

_ONE_USE = {
    "格助詞": {
        "へ": "方向", "から": "起点", "とて": "引用", "つ": "連体修飾格", "をば": "対象", "して": "手段",
        "ゆ": "起点", "で": "場所",
    },
    "接続助詞": {
        "て": "単純接続", "して": "単純接続", "で": "打消接続", "ど": "逆接確定", "ども": "逆接確定",
        "とも": "逆接仮定", "と": "逆接仮定", "ものを": "逆接確定", "ものの": "逆接確定",
        "も": "逆接確定", "ものから": "逆接確定", "ものゆゑ": "逆接確定", "なへに": "並行",
    },
    "係助詞": {
        "なむ": "強意", "こそ": "強意",
    },
    "副助詞": {
        "すら": "類推", "さへ": "添加", "のみ": "限定", "ばかり": "程度", "まで": "限度", "し": "強意",
        "しも": "強意", "づつ": "割合", "ほど": "程度", "ばし": "強意", "やら": "不確実", "やらん": "不確実",
        "か": "不確実", "や": "並列",
    },
    "終助詞": {
        "かな": "詠嘆", "かも": "詠嘆", "か": "詠嘆", "は": "詠嘆", "も": "詠嘆", "ばや": "自己の願望",
        "しが": "自己の願望", "てしがな": "自己の願望", "にしがな": "自己の願望", "てしが": "自己の願望",
        "なむ": "他への願望", "ね": "他への願望", "もが": "願望", "もがな": "願望", "もがも": "願望",
        "がな": "願望",
        "そ": "禁止", "かし": "念押し", "ぞ": "念押し", "ものを": "詠嘆",
    },
    "間投助詞": {
        "や": "詠嘆", "よ": "詠嘆", "を": "詠嘆",
    },
}  # fmt: skip
# After these, what follows is found out rather than caused.
_LEADING_ON = classes.PERCEIVING - {"見える", "知る"} | classes.SAYING | classes.GOING
_TAKING_COMPLEMENT = classes.BEING | classes.BECOMING | classes.THINKING | {"見える", "無い"}
_WISHES = ("ばや", "もがな", "てしがな", "にしがな")


def decide_classes(words: Sequence[SchoolWord]) -> None:
    """Where school grammar classes a particle otherwise than UniDic does. Comes before 係り結び."""
    for word in words:
        before, after = word.before, word.after
        match word.particle:
            case "や" if word.pos != "副助詞" and questions.is_exclamation(word):
                word.pos = "間投助詞"
            case "よ":
                word.pos = "間投助詞"
            case "を" if word.pos == "終助詞" or after.after.lemma == "み" or _sighs(word):
                word.pos = "間投助詞"
            case "か" | "も" if _ends_poem(word):
                word.pos = "終助詞"
            case "も" if _concedes(word):
                word.pos = "接続助詞"
            case "か" if before.pos != "代名詞" or word.pos != "副助詞":
                word.pos = "係助詞"
            case "は" if before.form == ATTRIBUTIVE and after.surface in STOPS and not word.verse:
                word.pos = "終助詞"
            case "が" if before.auxiliary in ("き", "けり", "つ") and after.surface == "、":
                word.pos = "接続助詞"
            case "ものを" if ends_sentence(word) or (word.verse and not after.verse):
                word.pos = "終助詞"
            case "に" | "を" if word.pos == "格助詞" and _joins_clauses(word):
                word.pos = "接続助詞"


def _sighs(word: SchoolWord) -> bool:
    """覚めざらましを: nothing follows to take an object."""
    is_last = word.after.surface in STOPS or (word.verse and not word.after.verse)
    return word.before.auxiliary == "まし" and is_last


def _joins_clauses(word: SchoolWord) -> bool:
    """After a 連体形 and before a pause, unless the next verb takes the clause as its object."""
    before = word.before
    if before.form != ATTRIBUTIVE or not (word.after.surface == "、" or word.ends_measure):
        return False
    if word.particle == "に":
        return before.auxiliary in ("けり", "き", "ず") or before.pos == "動詞"
    verb = next((each for each in following(word) if each.pos == "動詞"), word)
    is_taken = verb.is_among(classes.PERCEIVING) or verb.index - word.index < 4
    return not is_taken and before.auxiliary in ("けり", "き", "ず", "べし", "けむ", "ぬ", "まし")


def _concedes(word: SchoolWord) -> bool:
    """説くも、王応ぜず: the next verb has no use for the clause as its subject or object."""
    if word.before.form != ATTRIBUTIVE or word.after.surface != "、" or word.verse:
        return False
    rest = list(following(word))
    verb = next((each for each in rest if each.form and not each.auxiliary), word)
    is_listed = any(each.particle == "も" and each.before.form == ATTRIBUTIVE for each in rest)
    is_judged = any(each.auxiliary == COPULA for each in rest) or verb.lemma in _TAKING_COMPLEMENT
    return verb.pos == "動詞" and is_negated(verb) and not (is_listed or is_judged)


def _ends_poem(word: SchoolWord) -> bool:
    """月かも, かなしも."""
    last, before = word.after if word.after.particle == "も" else word, word.before
    is_last = word.verse and last.ends_measure and not last.after.verse
    return is_last and (before.pos in (*NOMINALS, "終助詞") or before.form in (FINAL, ATTRIBUTIVE))


def decide_particles(words: Sequence[SchoolWord]) -> None:
    for word in words:
        if word.particle:
            rule = _RULES.get((word.pos, word.particle))
            use = rule(word) if rule else Use(_ONE_USE.get(word.pos, {}).get(word.particle, ""))
            word.meaning, word.reason, word.runner_up, word.nuance = use
            if word.partner is not None:
                ending = f"結びは{BINDERS[word.particle]}「{words[word.partner].surface}」"
                word.reason = f"{word.reason}。{ending}".lstrip("。")
    questions.mark_rhetorical(words)


def _ba(word: SchoolWord) -> Use:
    before, head = word.before, head_of(word.before)
    if before.form in (IRREALIS, CONTINUATIVE):
        return Use("順接仮定", f"{before.form}に付く（もし〜ならば）")
    if before.surface == "ざれ" and _is_general_denial(list(following(word))):
        return Use("順接確定", "已然形に付く（〜なければいつも）", nuance="恒常条件")
    is_plain = all(each.auxiliary not in ("ず", "べし", "まじ", "ぬ") for each in between(head, before))
    is_done = (
        head.lemma not in classes.BEING and not head.is_among(classes.INVOLUNTARY) and not before.auxiliary
    )
    if head.pos == "動詞" and is_plain and (is_done or head.is_among(_LEADING_ON)):
        return Use("順接確定", "已然形に付く（〜と・〜たところ）", nuance="偶然条件")
    return Use("順接確定", "已然形に付く（〜ので）", nuance="原因・理由")


def _is_general_denial(rest: Sequence[SchoolWord]) -> bool:
    """学ばざれば知らず: one short clause, with no tense or person, ends the sentence in ず."""
    is_told = any(
        each.auxiliary in ("き", "けり", "つ") or each.honorific or each.pos == "接続助詞" for each in rest
    )
    return bool(rest) and rest[-1].auxiliary == "ず" and not is_told


def _wa(word: SchoolWord) -> Use:
    """恋しくは来よ and 行かずは…む state a condition; 深くは思はず and 悲しくはあれど do not."""
    host, verb = word.before, next_content(word)
    is_adjectival = host.surface.endswith("く") and (host.pos == "形容詞" or host.conjugation == "形容詞型")
    if host.form != CONTINUATIVE or not (is_adjectival or host.auxiliary == "ず"):
        return Use("提示")
    is_state = host.lemma in ("無い", "良い") or host.conjugation != "ク活用"  # 多くは, 近くは are adverbs
    is_complement = verb.lemma in _TAKING_COMPLEMENT or (verb.pos == "動詞" and is_negated(verb))
    is_bound = is_complement and verb is word.after and host.auxiliary != "ず"
    if is_state and not is_bound and any(map(_is_unreal, following(word))):
        return Use("順接仮定", f"連用形「{host.surface}」に付く（もし〜ならば）", "提示")
    return Use("提示")


def _is_unreal(word: SchoolWord) -> bool:
    is_modal = word.auxiliary in (*CONJECTURES, "じ", "まじ") or word.particle in _WISHES
    return is_modal or word.form == IMPERATIVE


def _conjunction(word: SchoolWord) -> Use:
    """に, を and が after the 連体形."""
    before, head = word.before, head_of(word.before)
    is_event = head.pos == "動詞" and not is_negative(before)
    if word.particle == "に" and is_event and (head.is_among(_LEADING_ON) or head.is_among(classes.THINKING)):
        return Use("単純接続", "連体形に付く（〜と・〜たところ）", "順接")
    rest = list(islice(following(word), 12))
    is_contrary = any(
        each.pos == "副詞" and each.surface in ("なほ", "など", "いかで", "まして") for each in rest
    )
    if word.particle != "に" or is_contrary or before.auxiliary in ("べし", "む") or not rest:
        return Use("逆接", "連体形に付く（〜のに・〜が）", "単純接続" if word.particle == "が" else "順接")
    if not is_event:
        return Use("順接", "連体形に付き、状態が理由になる（〜ので）", "逆接")
    return Use("単純接続", "連体形に付く（〜と・〜たところ）", "逆接")


def _tsutsu(word: SchoolWord) -> Use:
    if word.verse and not word.after.verse:
        return Use("詠嘆", "歌の末にある（つつ止め）", "継続")
    if head_of(word.before).is_among(classes.LASTING):
        return Use("継続", runner_up="反復")
    return Use("反復", runner_up="継続")


def _zo(word: SchoolWord) -> Use:
    """At the end of a question: 誰ぞ, いかに言ふぞ."""
    asks = word.partner is None and (ends_sentence(word) or word.after.particle == "や")
    if asks and any(map(is_question_word, islice(preceding(word), 8))):
        return Use("疑問", "疑問語を受けて文末にある", "強意")
    return Use("強意")


def _nagara(word: SchoolWord) -> Use:
    if word.before.pos == "名詞" and word.before.lemma not in ("身", "心", "事", "物"):
        return Use("状態", "体言に付く（〜のまま）", "逆接")
    is_action = word.before.pos == "動詞" and word.before.lemma not in ("知る", "思う", "言う", "有る")
    return Use("並行", runner_up="逆接") if is_action else Use("逆接", runner_up="状態")


def _mo(word: SchoolWord) -> Use:
    if any(each.particle == "も" for each in (*islice(following(word), 4), *clause_of(word)[:4])):
        return Use("並列")
    is_denied = is_negative(word.after) or is_negated(word.after)
    return Use("添加", runner_up="強意") if word.before.pos in NOMINALS and not is_denied else Use("強意")


def _dani(word: SchoolWord) -> Use:
    for each in following(word):
        is_wish = each.particle in _WISHES or (each.particle, each.pos) == ("なむ", "終助詞")
        is_condition = each.particle == "ば" and each.before.form == IRREALIS
        if is_wish or is_condition or each.form == IMPERATIVE or each.meaning == "意志":
            return Use("最小限", "願望・命令・意志・仮定と呼応する（せめて〜だけでも）")
    return Use("類推", "軽いものを挙げる（〜さえ）")


def _nado(word: SchoolWord) -> Use:
    return Use("例示" if word.before.pos in (*NOMINALS, "接尾辞", "格助詞") else "引用")


def _na(word: SchoolWord) -> Use:
    before = word.before
    if before.form == IRREALIS:
        return Use("自己の願望", "未然形に付く")
    is_action = before.pos == "動詞" or (before.conjugation == "下二段型" and before.auxiliary != "つ")
    return Use("禁止", "動詞の終止形に付く") if is_action else Use("詠嘆")


_RULES: dict[tuple[str, str], Callable[[SchoolWord], Use]] = {
    ("格助詞", "の"): genitive_use, ("格助詞", "が"): genitive_use, ("格助詞", "に"): case_particles.ni,
    ("格助詞", "と"): case_particles.to, ("格助詞", "を"): case_particles.wo,
    ("格助詞", "より"): case_particles.yori, ("格助詞", "にて"): case_particles.nite,
    ("接続助詞", "ば"): _ba, ("接続助詞", "に"): _conjunction, ("接続助詞", "を"): _conjunction,
    ("接続助詞", "が"): _conjunction, ("接続助詞", "つつ"): _tsutsu, ("接続助詞", "ながら"): _nagara,
    ("係助詞", "や"): questions.question_use, ("係助詞", "か"): questions.question_use, ("係助詞", "も"): _mo,
    ("副助詞", "だに"): _dani, ("副助詞", "など"): _nado, ("終助詞", "な"): _na, ("係助詞", "ぞ"): _zo,
    ("係助詞", "は"): _wa,
}  # fmt: skip
