"""の and が: subject (主格), modifier (連体修飾格) or apposition (同格)."""

from wordtide.languages.classical_japanese.connection import ATTRIBUTIVE, CONTINUATIVE, FINAL, STEM
from wordtide.languages.classical_japanese.school import word_classes as classes
from wordtide.languages.classical_japanese.school.clauses import (
    COPULAS,
    OPENING,
    STOPS,
    between,
    end_of,
    following,
    head_of,
    is_person,
    next_content,
    preceding,
    starts_noun,
)
from wordtide.languages.classical_japanese.school.words import NOMINALS, PREDICATES, SchoolWord, Use

SUBJECT, MODIFIER, APPOSITION = "主格", "連体修飾格", "同格"
_DEPENDENT_NOUNS = ("様", "侭", "儘", "為", "故", "まにまに", "許", "方", "如く", "がり")
_ADVERBIAL_NOUNS = ("数多", "皆", "色々", "先々", "多く", "沢山", "各々", "様々", "独り", "一人")
_DEMONSTRATIVES = ("こ", "そ", "か", "あ", "此", "其", "彼")


def genitive_use(word: SchoolWord) -> Use:
    noun, after = word.before, word.after
    is_position = noun.form == ATTRIBUTIVE and after.lemma in ("内", "中", "上", "下")
    if after.auxiliary == "ごとし" or after.lemma in _DEPENDENT_NOUNS or is_position:
        return Use(MODIFIER, f"「{after.surface}」に続く")
    if after.surface in ("いはく", "曰く", "言はく", "のたまはく", "申さく"):
        return Use(SUBJECT, f"「{after.surface}」の主語を示す（〜が）")
    is_cut_short = is_person(noun) and after.surface == "。" and word.speech  # 「これ、殿の。」
    if (after.particle or after.auxiliary in COPULAS or is_cut_short) and not word.ends_measure:
        return Use("準体格", "下の体言が省かれている（〜のもの）")
    if noun.lemma == "例" and not starts_noun(after) and after.form != ATTRIBUTIVE:
        return Use("連用修飾格", "「例の」が用言にかかる（いつものように）")
    predicate = next(filter(_is_predicate, following(word)), None)
    if predicate is None or _cannot_be_subject(word):
        return Use(MODIFIER, "下の体言にかかる")
    is_appositive = noun.form == ATTRIBUTIVE and word.particle == "の"  # 漢文調: 動かんとするの情
    if starts_noun(after) and (is_appositive or not (noun.form or _is_argument(word, predicate))):
        return Use(MODIFIER, f"体言「{(after.after if after.pos == '接頭辞' else after).surface}」にかかる")
    if predicate is after and after.after.particle in ("て", "で") and _ends_preface(word):
        return Use("比喩", "序詞の末にある（〜のように）", SUBJECT)
    if predicate is after and _is_verbal_noun(predicate):
        return Use(MODIFIER, f"体言として使われた「{after.surface}」にかかる", SUBJECT)
    return _before_a_predicate(word, predicate)


def _ends_preface(word: SchoolWord) -> bool:
    """A 序詞 commonly fills the first three 句: 瀬を早み｜岩にせかるる｜滝川の｜われても."""
    is_third = word.ends_measure and sum(each.ends_measure for each in preceding(word)) == 2
    return is_third and word.particle == "の" and not is_person(word.before)


def _is_predicate(word: SchoolWord) -> bool:
    return word.pos in PREDICATES or word.auxiliary in COPULAS


def _cannot_be_subject(word: SchoolWord) -> bool:
    """この, よりの, 忘れじの; or a place or time before a comma."""
    noun, after = word.before, word.after
    if (
        noun.surface in _DEMONSTRATIVES
        or noun.pos in ("格助詞", "接続助詞", "副詞")
        or noun.form in (STEM, FINAL)
    ):
        return True
    if noun.lemma == "所" and noun.before.pos == "動詞" and after.pos != "動詞" and after.surface != "、":
        return True  # 触るるところの益
    if noun.auxiliary in ("じ", "む") and word.particle == "の":
        return True
    if after.surface in STOPS or after.surface in OPENING:
        return not is_person(noun) or after.surface in STOPS
    is_setting = noun.lemma in classes.TIMES or (_is_name(noun) and not is_person(noun))
    return after.surface == "、" and is_setting and starts_noun(after.after)


def _is_name(noun: SchoolWord) -> bool:
    return noun.parts[0].pos == "名詞-固有名詞"


def _is_verbal_noun(verb: SchoolWord) -> bool:
    """花の散りやう, 師の教へには."""
    after = verb.after
    is_marked = (
        after.pos == "格助詞" or after.particle == "は" or (after.pos == "名詞" and len(after.surface) < 3)
    )
    return verb.pos == "動詞" and verb.form == CONTINUATIVE and is_marked and not verb.ends_measure


def _is_argument(word: SchoolWord, predicate: SchoolWord) -> bool:
    """Whether the noun after の belongs to the predicate: 人のもの言ふ, 鳥の我を呼ぶ, 雪の花と見ゆる."""
    noun, after = word.before, word.after
    if after.lemma in _ADVERBIAL_NOUNS and not after.after.particle and not after.after.auxiliary:
        return after.after.pos != "記号"
    if not is_person(noun) and noun.lemma not in classes.WEATHER:
        return False
    if _frames_a_clause(word, predicate) or _is_described_twice(word, predicate):
        return True
    if after.pos == "代名詞":
        return is_person(noun) and not after.after.auxiliary
    if predicate is after.after:  # bare before a verb, it is the object
        is_transitive = (
            predicate.lemma not in classes.INVOLUNTARY and predicate.lemma not in classes.INTRANSITIVE
        )
        return predicate.pos == "動詞" and is_transitive and after.lemma in classes.COMMON_OBJECTS
    # A subject in の needs a clause that stands as a noun.
    last = _clause_end(predicate)
    is_nominal = last.form == ATTRIBUTIVE and not last.binding and last.after.pos in ("格助詞", "係助詞")
    is_described = is_person(noun) and (noun.before.form == ATTRIBUTIVE or word.particle == "が")
    if (
        is_described
        and is_nominal
        and after.after.particle in ("を", "より")
        and after.lemma not in classes.FORMAL_NOUNS
    ):
        return True  # 老いたる人の杖をつくを
    is_goal = after.after.particle in ("へ", "より") or after.lemma in classes.WEATHER or _is_name(after)
    is_simile = last.after.after.auxiliary == "ごとし" or last.after.auxiliary == "ごとし"
    return predicate is after.after.after and (
        is_simile or (is_goal and (is_nominal or last.after.lemma == "事"))
    )


def _is_described_twice(word: SchoolWord, predicate: SchoolWord) -> bool:
    """白き鳥の嘴赤き、: the noun after の is the subject of an adjective that modifies nothing."""
    noun, last = word.before, _clause_end(predicate)
    is_headless = last.form == ATTRIBUTIVE and not last.binding and not starts_noun(last.after)
    is_bare = all(
        each.pos == "名詞" or each.particle == "と" for each in between(word.after, predicate.before)
    )
    is_described = is_person(noun) and noun.before.form == ATTRIBUTIVE
    return is_described and is_bare and is_headless and _describes(predicate)


def _frames_a_clause(word: SchoolWord, predicate: SchoolWord) -> bool:
    """商人の一銭を惜しむ心: one argument that nobody owns, and then the verb."""
    noun, head = word.before, word.after
    marker = head.after.particle
    if (
        predicate is not (head.after.after if marker else head.after)
        or predicate.pos != "動詞"
        or noun.pos == "代名詞"
    ):
        return False
    is_unowned = head.parts[0].pos == "名詞-数詞" or _is_name(head) or head.lemma in classes.UNOWNED
    is_unowned = is_unowned or (is_person(head) and is_person(noun) and head.lemma not in classes.KIN)
    return (
        is_unowned
        and marker in ("", "を", "に", "へ", "より", "と", "まで")
        and _clause_end(predicate).form != FINAL
    )


def _before_a_predicate(word: SchoolWord, predicate: SchoolWord) -> Use:
    noun, last = word.before, _clause_end(predicate)
    after = last.after
    verb = head_of(last) if predicate.pos != "動詞" and predicate.form == CONTINUATIVE else predicate
    subject = Use(SUBJECT, f"述語「{verb.surface}」の主語を示す（〜が）")
    if noun.form:
        return subject
    if (
        word.after.surface == "、"
        and starts_noun(word.after.after)
        and last.form == FINAL
        and not is_person(noun)
    ):
        return Use(MODIFIER, "下の体言にかかる", SUBJECT)  # a subject in の needs a 連体形 or a clause
    if last.form != ATTRIBUTIVE or last.binding:
        return subject
    if predicate is word.after and predicate.pos in ("形容詞", "形容動詞") and _is_described(noun, predicate):
        return Use(MODIFIER, f"体言「{predicate.after.surface}」にかかる", SUBJECT)
    if starts_noun(after):
        is_quality = (
            predicate.pos != "動詞" and after.lemma not in classes.FORMAL_NOUNS and not is_person(after)
        )
        is_single = last is end_of(predicate) and word.after.surface != "、"
        is_region = _is_name(noun) and after.lemma in classes.PLACES - classes.FORMAL_NOUNS
        is_epithet = predicate is word.after and predicate.pos == "形容詞" and after.lemma in ("事", "方")
        if is_single and (
            (is_epithet and predicate.lemma != "無い")
            or is_region
            or _is_measure(noun)
            or (is_quality and _is_owner(noun))
        ):
            return Use(MODIFIER, f"体言「{after.surface}」にかかる", SUBJECT)
        return subject._replace(runner_up=MODIFIER if is_quality else "")
    if word.particle == "が" or after.surface in STOPS or after.auxiliary or after.pos == "終助詞":
        return subject
    score = _apposition_score(word, last)
    if score >= 3:
        return Use(APPOSITION, f"連体形「{last.surface}」の下に「{noun.surface}」を補える（〜で）", SUBJECT)
    return subject._replace(runner_up=APPOSITION if score >= 2 else "")


def _is_described(noun: SchoolWord, adjective: SchoolWord) -> bool:
    """桂川の深き所, 二人の幼き者: the adjective belongs to the noun after it."""
    head = adjective.after
    is_concrete = head.lemma in classes.PLACES or is_person(head) or head.lemma in ("夜", "物")
    is_setting = _is_name(noun) or noun.lemma in classes.PLACES or noun.parts[0].pos == "名詞-数詞"
    return adjective.form == ATTRIBUTIVE and adjective.lemma != "無い" and is_concrete and is_setting


def _is_measure(noun: SchoolWord) -> bool:
    """An amount or a time, which does nothing: 一杯の濁れる酒, 秋の暮るる空."""
    is_time = noun.lemma in classes.TIMES and noun.lemma not in ("夜", "日", "年", "世", "春", "秋", "月日")
    return is_time or noun.particle == "ばかり" or (noun.parts[0].pos == "名詞-数詞" and not is_person(noun))


def _is_owner(noun: SchoolWord) -> bool:
    """都の古き寺, 人のつらき心."""
    return noun.lemma in classes.PLACES or is_person(noun) or _is_name(noun) or noun.particle == "など"


def _clause_end(predicate: SchoolWord) -> SchoolWord:
    """Past the predicates that 連用形 and て chain on."""
    last = end_of(predicate)
    while last.form == CONTINUATIVE or last.after.particle == "ばかり":
        rest = filter(_is_predicate, following(last))
        if (found := next(rest, None)) is None or found.index - predicate.index > 20:
            break
        last = end_of(found)
    return last


def _apposition_score(word: SchoolWord, last: SchoolWord) -> float:
    """同格 describes one thing twice: 白き鳥の、嘴と脚と赤き. The second description is a state."""
    noun, after = word.before, last.after
    is_heading = head_of(last).lemma in classes.SAYING  # ある人の詠める、
    if noun.pos not in ("名詞", "接尾辞") or noun.lemma in classes.FORMAL_NOUNS or is_heading:
        return 0
    inside, consumer = list(between(word.after, last)), next_content(after if after.particle else last)
    has_own_subject = any(
        each.pos in NOMINALS and each.after.particle in ("", "も", "など", "は") and not each.after.auxiliary
        for each in inside
    )
    for_it = (
        _describes(last) or last.auxiliary in ("たり", "り", "ず"),
        any(map(_describes, inside)),
        _describes(last) and last is not word.after,
        has_own_subject,
        noun.before.form == ATTRIBUTIVE,
        0.5 * (word.after.surface == "、"),
        after.particle in ("を", "に", "して", "にて") or after.surface == "、",
        2.5 * (after.particle == "が" or after.pos == "動詞"),  # the clause is itself a subject or an object
    )
    against = (
        1.5 * (noun.lemma in classes.NATURE),
        consumer.is_among(classes.PERCEIVING) or consumer.pos in ("形容詞", "形容動詞"),
        2 * (noun.before.before.surface in _DEMONSTRATIVES),
        after.pos in ("接続助詞", "係助詞") and noun.before.form != ATTRIBUTIVE,
        last is word.after,
    )
    return sum(for_it) - sum(against)


def _describes(word: SchoolWord) -> bool:
    return word.pos in ("形容詞", "形容動詞") or word.auxiliary in COPULAS
