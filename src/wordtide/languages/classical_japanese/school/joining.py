"""From UniDic's short units to the words of school grammar: a compound verb or a 形容動詞 is one word."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from wordtide.languages.classical_japanese import grammar
from wordtide.languages.classical_japanese.connection import (
    ATTRIBUTIVE,
    CONTINUATIVE,
    COPULA,
    STEM,
    auxiliary_name,
)
from wordtide.languages.classical_japanese.repair.costs import count_keys, usual_homophone
from wordtide.languages.classical_japanese.repair.letters import REVERSED
from wordtide.languages.classical_japanese.school import readings
from wordtide.languages.classical_japanese.school.corrections import corrected
from wordtide.languages.classical_japanese.school.phrases import Phrases, WordList, is_modified
from wordtide.languages.classical_japanese.school.word_classes import SINO_STEMS, SUBSIDIARY_VERBS
from wordtide.languages.classical_japanese.school.words import NO_UNIT, PREDICATES, SchoolWord
from wordtide.languages.classical_japanese.spelling import KANJI, has_kanji
from wordtide.languages.classical_japanese.words import Analysis, Word, text_of

_VERBAL_NOUN = re.compile(f"[{SINO_STEMS}]|(?![一二三])[{KANJI}]{{2}}")
_PARTICLE_BASES = {
    "哉": "かな", "さえ": "さへ", "ずつ": "づつ", "わ": "は", "しか": "しが", "やらむ": "やらん",
    "てしかな": "てしがな", "にしかな": "にしがな",
}  # fmt: skip
_SEPARATE_AFFIXES = {"御", "共", "達", "等", "故", "み", "がり", *REVERSED}
_NEVER_SECOND = {*SUBSIDIARY_VERBS, "為る", "有る", "宣う", "思す", "てふ"}
_NEVER_FIRST = {*SUBSIDIARY_VERBS - {"申す", "聞こえる", "おわす"}, "然る", "斯かる"}
_OBJECTS_OF_SU = {"心地", "気色", "気配", "足音", "人々"}
_FREE_ADJECTIVES = {"無い", "多い", "良い", "少ない"}
_PLACE_ENDINGS = frozenset("山川河寺院門国守潟嶺浦島野坂宮江")
_VOICED = frozenset("がぎぐげござじずぜぞだぢづでどばびぶべぼ")
_COMMON_NOUN = 12  # uses in the corpus: そらに is 空に, though そらなり is a word


class Joiner:
    def __init__(
        self,
        listed: WordList,
        adjectival_nouns: Collection[str],
        counts: Mapping[str, int],
        usual_lemmas: Mapping[str, str],
    ) -> None:
        self._phrases, self._adjectival, self._counts = Phrases(listed), adjectival_nouns, counts
        self._usual = lru_cache(maxsize=1 << 16)(partial(usual_homophone, counts, usual_lemmas))
        self._describe = lru_cache(maxsize=1 << 16)(self._description)

    def words(self, analysis: Analysis, cuts: Collection[int] = ()) -> list[SchoolWord]:
        """No word crosses into a unit whose index is in `cuts`."""
        units, spans = corrected(map(self._usual, analysis.words)), analysis.spans
        parts, starts = [], [0]  # the units with each listed phrase as one, and where each starts
        for limit in (*sorted(cuts), len(spans)):
            while starts[-1] < limit:
                end, part = self._phrases.longest(units, starts[-1], limit)
                parts.append(part)
                starts.append(end)
        parts += [NO_UNIT, NO_UNIT]
        words, first = [], 0
        while starts[first] < len(spans):
            last, pos = first + 1, grammar.school_pos(parts[first].pos)
            while starts[last] not in cuts and (joined := self._joined_pos(parts, first, last, pos)):
                last, pos = last + 1, joined
            start, end = starts[first], starts[last]
            fields = self._describe(tuple(parts[first:last]), tuple(units[start:end]), pos)
            words.append(SchoolWord(*fields, spans[start][0], spans[end - 1][1]))  # type: ignore[call-arg]
            first = last
        return words

    def _joined_pos(self, parts: Sequence[Word], first: int, at: int, pos: str) -> str:
        """What the word so far becomes if the part at `at` belongs to it; empty if it does not."""
        last, part = parts[at - 1], parts[at]
        if part.is_symbol or pos == "記号" or pos.endswith("助詞"):
            return ""
        if pos == "助動詞":  # ごとくなり
            return pos if last.lemma == "ごとし" and _is_copula(part) and last.surface[-1] == "く" else ""
        if pos == "接頭辞":
            return "" if last.lemma in _SEPARATE_AFFIXES or part.is_grammar else grammar.school_pos(part.pos)
        if part.pos == "接尾辞":
            return _suffixed_pos(last, part)
        if part.is_grammar:
            return "" if last.form else self._pos_with_ending(parts, first, at, pos)
        if part.pos == "動詞":
            return "動詞" if _is_compound_verb(parts, first, at, pos) else ""
        if part.pos == "形容詞":  # 心騒がし, もの遠し
            is_prefixed = (
                last.lemma in ("心", "物") and at - first == 1 and part.lemma not in _FREE_ADJECTIVES
            )
            return "形容詞" if is_prefixed and not is_modified(parts[first - 1]) and pos == "名詞" else ""
        return "名詞" if part.pos.startswith("名詞") and _is_compound_noun(last, part) else ""

    def _pos_with_ending(self, parts: Sequence[Word], first: int, at: int, pos: str) -> str:
        """形容動詞, if なり, に or たり is the ending of one."""
        ending = parts[at]
        is_ni = ending.surface == "に"
        if ending.surface == "と" and pos == "形容動詞" and has_kanji(parts[at - 1].surface[-1]):  # 朦朧と
            return pos if parts[at + 1].lemma in ("為る", "して") else ""
        if pos not in ("形容動詞", "名詞", "副詞") or not (is_ni or ending.pos == "助動詞"):
            return ""
        stem, listed = text_of(parts[first:at]), self._phrases.listed
        if ending.lemma == "たり":  # 堂々たり, 漠然たり
            is_stem = pos != "名詞" or stem.endswith(("々", "然")) or bool(listed(f"{stem}たり"))
        elif not (is_ni or _is_copula(ending)):
            is_stem = False
        elif pos == "形容動詞":
            is_stem = True
        else:
            is_stem = self._is_adjectival_noun(stem, parts[first - 1], parts[at - 1], ending)
        return "形容動詞" if is_stem else ""

    def _is_adjectival_noun(self, stem: str, before: Word, noun: Word, ending: Word) -> bool:
        """あはれ and 無念 are nouns too, and ことなり is seldom 異なり."""
        if before.form.startswith(ATTRIBUTIVE) or before.pos in ("接頭辞", "連体詞"):
            return False
        is_listed, is_adjectival = bool(self._phrases.listed(f"{stem}なり")), stem in self._adjectival
        if stem.endswith("顔") and len(stem) > 2:  # したり顔, かこち顔
            return True
        is_distinct = len(stem) > 2 or self._counts.get(count_keys(noun)[1], 0) < _COMMON_NOUN
        if is_modified(before):  # の may mark its subject
            return (
                is_listed
                and is_distinct
                and len(stem) > 1
                and not (ending.surface == "に" and has_kanji(stem[-1]))
            )
        if _is_copula(ending):
            return is_listed or is_adjectival
        is_graded = before.pos in ("副詞", "形容詞")  # いと無念に
        return is_distinct and (
            is_listed or (is_adjectival and (is_graded or len(stem) == 2 or stem.endswith(("さま", "ざま"))))
        )

    def _description(self, parts: tuple[Word, ...], units: tuple[Word, ...], pos: str) -> tuple[Any, ...]:
        """The leading fields of SchoolWord."""
        last = parts[-1]
        surface = text_of(parts)
        stem = surface.removesuffix(last.surface)
        base, conjugation, particle, auxiliary = surface, "", "", ""
        form, _, change = last.form.partition("-") if pos in (*PREDICATES, "助動詞") else ("", "", "")
        if pos == "形容動詞":
            base, conjugation, form = _adjectival(stem, last)
        elif pos.endswith("助詞"):
            base = particle = _PARTICLE_BASES.get(last.lemma, last.lemma)
        elif form:
            base, conjugation = stem + grammar.dictionary_form(last), grammar.conjugation_class(last)
            auxiliary = auxiliary_name(parts[0]) if pos == "助動詞" else ""
        listed = next((each for each in self._phrases.listed(base) if each[:2] == (pos, conjugation)), None)
        is_read = (
            len(units) == 1 and last.reading and (pos != "名詞" or readings.is_attested(last, self._counts))
        )
        reading = ""
        if listed and (listed.is_fixed or not is_read):
            reading = readings.listed_reading(surface, base, listed.kana, units[-1])
        reading = reading or readings.units_reading(units, self._counts)
        change = change if change.endswith("音便") else ""
        guessed = pos in ("動詞", "形容詞") and not last.reading and not listed
        return (
            surface, pos, base, reading, last.lemma, conjugation, form, change, particle, auxiliary, guessed,
            parts, units,
        )  # fmt: skip


def _is_copula(unit: Word) -> bool:
    return unit.pos == "助動詞" and auxiliary_name(unit) == COPULA


def _suffixed_pos(last: Word, suffix: Word) -> str:
    if suffix.form:
        return "形容詞" if "形容詞" in suffix.conjugation else "動詞"
    if suffix.lemma in ("気", "勝ち"):
        return "形容動詞"
    is_free = last.pos in ("副詞", "接続詞", "代名詞") or last.form.startswith(ATTRIBUTIVE)
    return "" if is_free or suffix.lemma in _SEPARATE_AFFIXES else "名詞"


def _is_compound_verb(parts: Sequence[Word], first: int, at: int, pos: str) -> bool:
    before, last, verb = parts[first - 1], parts[at - 1], parts[at]
    if verb.lemma == "為る" and pos == "名詞":  # 対面す, 念ず; but 心地す and よき歌す have a noun
        is_sino = last.pos == "名詞" and at - first == 1 and _VERBAL_NOUN.fullmatch(last.surface) is not None
        is_object = (
            last.lemma in _OBJECTS_OF_SU or before.lemma == "御" or before.form.startswith(ATTRIBUTIVE)
        )
        return verb.surface[0] in "ぜじず" or (is_sino and not is_object)
    if pos == "名詞" and verb.surface[0] in _VOICED and verb.reading[:1] not in _VOICED:  # 垢づく
        return True
    if pos != "動詞" or not last.form.startswith(CONTINUATIVE):
        return False
    verbs = sum(part.pos == "動詞" for part in parts[first:at])
    return verbs <= 1 and last.lemma not in _NEVER_FIRST and verb.lemma not in _NEVER_SECOND


def _is_compound_noun(first: Word, second: Word) -> bool:
    if first.pos == "名詞-数詞":
        return second.pos == first.pos or readings.is_counter(second.surface)
    if first.form.startswith(STEM):  # 高山, but 同じ人
        return first.pos == "形容詞" and first.surface[-1] not in "しじ"
    return first.pos == "名詞-固有名詞" and second.surface in _PLACE_ENDINGS


def _adjectival(stem: str, ending: Word) -> tuple[str, str, str]:
    """The base, class and form of a 形容動詞."""
    if not ending.pos.startswith("助"):
        return f"{stem}{ending.surface}なり", "ナリ活用", STEM
    form = ending.form.partition("-")[0] or CONTINUATIVE
    return (
        (f"{stem}たり", "タリ活用", form)
        if ending.lemma in ("たり", "と")
        else (f"{stem}なり", "ナリ活用", form)
    )
