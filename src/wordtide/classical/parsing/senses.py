"""Choose among a word's senses by the glossary's cues."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from wordtide.classical.parsing.glossary import Entry
from wordtide.classical.parsing.index import sound_of
from wordtide.classical.parsing.lookup import Found, Lookup
from wordtide.languages.classical_japanese.connection import ATTRIBUTIVE, CONTINUATIVE, IMPERATIVE
from wordtide.languages.classical_japanese.school.clauses import (
    COPULAS,
    clause_of,
    end_of,
    following,
    is_negative,
    next_content,
)
from wordtide.languages.classical_japanese.school.word_classes import TIMES
from wordtide.languages.classical_japanese.school.words import SchoolWord, Sense
from wordtide.languages.classical_japanese.spelling import has_kanji

_NEAR, _VERY_NEAR = 12, 3  # words
_WISHES = ("意志", "自己の願望", "他への願望", "願望", "希望")


class _Cue(NamedTuple):
    name: str
    words: frozenset[str]
    kanji: frozenset[str]  # single kanji, which stand for any word written with them
    required: bool


@lru_cache(maxsize=1 << 13)
def _cues(text: str) -> list[_Cue]:
    cues = []
    for cue in text.split():
        name, _, listed = cue.removeprefix("!").partition(":")
        words = set(filter(None, listed.split(",")))
        sounds = {sound_of(word) for word in words if len(word) > 2 and not has_kanji(word)}
        kanji = {word for word in words if len(word) == 1 and has_kanji(word)}
        cues.append(_Cue(name, frozenset(words | sounds), frozenset(kanji), cue.startswith("!")))
    return cues


def choose_senses(words: Sequence[SchoolWord], lookup: Lookup) -> None:
    found = list(map(lookup.find, words))
    context = _Context(words, found)
    for word, each in zip(words, found, strict=True):
        if each.entry and not word.pattern and not _is_fragment(word):
            context.choose(word, word, each.entry)
        if not word.pattern and not word.auxiliary:
            for entry, matched in lookup.patterns(word):
                is_open = (len(matched) > 1 or not word.sense) and not _is_literal(matched)
                if is_open and context.choose(word, matched[-1], entry):
                    for member in matched:
                        member.pattern = tuple(each.index for each in matched)
                    break


def _is_literal(words: Sequence[SchoolWord]) -> bool:
    """No idiom, since a word before them depends on the first alone: 工の心を尽くす, かう思ふ人."""
    first, last, before = words[0], words[-1], words[0].before
    if first.pos == "名詞" and before.particle == "が" and before.before.pos == "代名詞":  # わが身の上
        return before.meaning == "連体修飾格"
    if first.pos == "名詞" and last.form:
        is_modified = before.meaning == "連体修飾格" or before.form == ATTRIBUTIVE or before.pos == "連体詞"
        return is_modified and not before.ends_measure
    if first.form and last.pos == "名詞":
        is_governed = before.particle in ("を", "に", "と", "など") or before.meaning == "主格"
        return first.subsidiary or (first.pos == "動詞" and (is_governed or _is_adverbial(before)))
    return False


def _is_adverbial(word: SchoolWord) -> bool:
    return word.surface in ("かう", "かく", "さ") or (word.form == CONTINUATIVE and word.pos != "動詞")


def _is_fragment(word: SchoolWord) -> bool:
    """A piece of a name or compound that the analyser did not know: 禄 in 安禄山, のり in のり物."""
    if word.repaired and len(word.surface) < 3 and word.pos == word.after.pos == "名詞":
        return len(word.after.surface) == 1 and has_kanji(word.after.surface)
    if word.pos != "名詞" or len(word.surface) > 1 or not has_kanji(word.surface):
        return False
    neighbours = (
        each for each in (word.before, word.after) if each.pos == "名詞" and each.lemma not in TIMES
    )
    return any(has_kanji(each.surface[0]) and has_kanji(each.surface[-1]) for each in neighbours)


class _Context(NamedTuple):
    words: Sequence[SchoolWord]
    found: Sequence[Found]

    def choose(self, word: SchoolWord, last: SchoolWord, entry: Entry) -> bool:
        """Give `word` the entry's best sense, if any has its conditions met. A pattern runs on to `last`."""
        if word.subsidiary and word.lemma == "有る" and word is last:  # にあらず says nothing of existing
            return False
        best: Sense | None = None
        most = -1.0
        for sense in entry.senses:
            score = self._score(word, last, sense) if sense.cues else 0.0
            if score >= 0 and word.honorific and word is last:  # grammar has already told 謙譲 from 丁寧
                score += 0.5 * (sense.honorific == word.honorific)
            if score > most:
                best, most = sense, score
        if best is None:
            word.senses = word.senses or (entry.senses if word is last else ())
            return False
        word.sense, word.senses, word.sense_by_cue = best, entry.senses, most >= 1
        if (
            word is last
            and word.pos == "動詞"
            and best.honorific
            and len({each.honorific for each in entry.senses}) == 1
        ):
            word.honorific = word.honorific or best.honorific
        elif word is last and word.pos == "動詞" and most >= 1 and word.lemma not in ("侍る", "侍う", "候う"):
            word.honorific = best.honorific or word.honorific
        return True

    def _score(self, word: SchoolWord, last: SchoolWord, sense: Sense) -> float:
        """-1 if a condition fails."""
        total = 0
        for cue in _cues(sense.cues):
            if cue.name == "near":
                score = self._near(word, last, cue)
            else:
                score = (3 if cue.name == "spelt" else 2) * self._holds(word, last, cue)
            if cue.required and not score:
                return -1
            total += score
        return total

    def _is_named(self, word: SchoolWord, cue: _Cue) -> bool:
        if word.index < 0:
            return False
        found = self.found[word.index]
        return not (cue.words.isdisjoint(found.names) and cue.kanji.isdisjoint(found.kanji))

    def _near(self, word: SchoolWord, last: SchoolWord, cue: _Cue) -> int:
        distances = []
        for side in (
            self.words[max(0, word.index - _NEAR) : word.index][::-1],
            self.words[last.index + 1 : last.index + 1 + _NEAR],
        ):
            for distance, other in enumerate(side, 1):
                if other.surface == "。" and other.after.surface not in ("」", "』"):
                    break
                # A cue such as ね or よ means the noun or verb, not the auxiliary or particle.
                if not ((other.particle or other.auxiliary) and len(other.surface) == 1) and self._is_named(
                    other, cue
                ):
                    distances.append(distance)
        return min(len(distances), 2) + (min(distances, default=_NEAR) <= _VERY_NEAR)

    def _holds(self, word: SchoolWord, last: SchoolWord, cue: _Cue) -> bool:
        match cue.name:
            case "prev":
                return self._is_named(word.before, cue) or word.before.form in cue.words
            case "next":
                return self._is_named(last.after, cue)
            case "spelt":
                return any(letters in word.surface for letters in cue.words)
            case "form":
                return last.form in cue.words
            case "adverbial":
                after = next_content(last)
                is_complement = after.subsidiary or after.lemma in (
                    "成る",
                    "有る",
                    "為る",
                    "覚える",
                    "思う",
                    "思す",
                    "見える",
                )
                modifies = not (
                    after.particle or after.auxiliary or last.after.pos == "記号" or after.pos == "記号"
                )
                return last.form == CONTINUATIVE and modifies and not is_complement
            case "subsidiary":
                return word.subsidiary or (word.before.form == CONTINUATIVE and word.before.pos == "動詞")
            case "negated":
                return any(is_negative(each) or each.meaning == "禁止" for each in _rest_of_clause(last))
            case "question":
                clause = (*clause_of(word), *_rest_of_clause(last))
                return any(
                    each.meaning in ("疑問", "反語") or each.auxiliary in ("らむ", "けむ") for each in clause
                )
            case "equated":
                return _is_equated(last)
            case "wish":
                return any(
                    each.meaning in _WISHES or each.form == IMPERATIVE for each in _rest_of_clause(last)
                )
        return word.verse if cue.name == "verse" else word.speech


def _is_equated(word: SchoolWord) -> bool:
    """Whether a complement comes next, as in 罪とす and 長しと思ふ, and no other act."""
    for each in _rest_of_clause(word):
        if each.particle == "と" and next_content(each).lemma in ("為る", "成す", "思う"):
            return each.before.pos != "動詞" and each.before.auxiliary in ("", *COPULAS, "べし")
        if each.pos == "接続助詞":
            break
    return False


def _rest_of_clause(word: SchoolWord) -> list[SchoolWord]:
    """Up to the next conjunctive or quoting particle. A verb's clause ends with its auxiliaries."""
    rest = []
    closing = end_of(word).after if word.pos == "動詞" else None
    for each in islice(following(word), _NEAR + _VERY_NEAR):
        rest.append(each)
        is_joint = each.pos == "接続助詞" and each.particle not in ("て", "つつ")
        if (
            (each is closing and each.pos not in ("係助詞", "副助詞"))
            or is_joint
            or (each.particle in ("と", "とて") and each.before.form)
        ):
            break
    return rest
