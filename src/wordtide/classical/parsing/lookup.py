"""Find a parsed word, or a run of them, in the glossary, whatever its spelling."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from wordtide.classical.parsing.glossary import NEGATIVE, Entry
from wordtide.classical.parsing.index import OPENING, SOUND, SPELLING, Glossary, sound_of, stretches_of
from wordtide.languages.classical_japanese import grammar
from wordtide.languages.classical_japanese.connection import ATTRIBUTIVE, IRREALIS, is_phrase
from wordtide.languages.classical_japanese.school.clauses import following, is_negative
from wordtide.languages.classical_japanese.school.words import SchoolWord
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

_UNINFLECTED = ("名詞", "代名詞", "副詞", "連体詞", "接続詞", "感動詞", "連語")
_OPENING_ADVERBS = ("副詞", "代名詞", "感動詞", "接続詞")
_LONGEST_GAP = 12  # words


class Found(NamedTuple):
    entry: Entry | None
    names: frozenset[str]  # every spelling by which a cue may name the word
    kanji: str  # of its spelling and its lemma


class Lookup:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self._may_open = lru_cache(maxsize=1 << 16)(self._opens)
        self._found = lru_cache(maxsize=1 << 16)(self._find)

    def find(self, word: SchoolWord) -> Found:
        return self._found(word.parts, word.base, word.pos, word.conjugation, word.reading)

    def _find(self, units: tuple[Word, ...], base: str, pos: str, conjugation: str, reading: str) -> Found:
        lemma = "".join(unit.lemma for unit in units)
        kanji = "".join(filter(has_kanji, base + lemma))
        names = {base, lemma, "".join(unit.surface for unit in units)}
        is_name = units[0].pos in ("名詞-固有名詞", "名詞-数詞") and len(units) == 1 and has_kanji(base)
        if is_name or pos.endswith(("助詞", "助動詞", "記号", "接尾辞", "接頭辞")):
            return Found(None, frozenset(names), "")
        sound = sound_of(_base_reading(units, base, pos, reading))
        candidates = [*self._glossary.find(SPELLING, base), *self._glossary.find(SOUND, sound)]
        scored = [(_fit(entry, base, pos, conjugation, sound, kanji), entry) for entry in candidates]
        fit, entry = max(scored, key=lambda pair: pair[0], default=(0, None))
        if entry is None or fit <= 0:
            if len(units) == 2 and units[0].pos == "接頭辞" and pos == "動詞":  # うち驚く is 驚く
                return self._found(units[1:], base.removeprefix(units[0].surface), pos, conjugation, "")
            return Found(None, frozenset({*names, sound}), kanji)
        return Found(entry, frozenset({*names, sound, *entry.spellings}), kanji)

    def patterns(self, word: SchoolWord) -> list[tuple[Entry, list[SchoolWord]]]:
        """Those that start at this word, with their words, the longest first."""
        found = [*self._listed_patterns(word)] if self._may_open(word.surface, word.base) else []
        if word.form in (IRREALIS, ATTRIBUTIVE) or word.pos in _OPENING_ADVERBS or word.after.surface == "の":
            found += self._listed_phrases(word)
        return sorted(found, key=lambda pair: -len(pair[1])) if found else found

    def _opens(self, surface: str, base: str) -> bool:
        return self._glossary.begins(OPENING, surface) or self._glossary.begins(OPENING, base)

    def _listed_patterns(self, word: SchoolWord) -> Iterator[tuple[Entry, list[SchoolWord]]]:
        for text, spellings, run in _runs(word):
            for spelling in spellings:
                for entry in self._glossary.find(OPENING, spelling):
                    if _may_start(word, entry) and (matched := _completed(run, stretches_of(entry)[1:])):
                        yield entry, matched
            if not self._glossary.begins(OPENING, text):
                break

    def _listed_phrases(self, word: SchoolWord) -> Iterator[tuple[Entry, list[SchoolWord]]]:
        text, run = word.surface, [word]
        while (word := word.after).pos != "記号" and self._glossary.begins(SPELLING, text):
            run = [*run, word]
            for entry in self._glossary.find(SPELLING, text + word.base):
                if _is_listed_phrase(entry, run):
                    yield entry, run
            text += word.surface


def _may_start(word: SchoolWord, pattern: Entry) -> bool:
    """The particle of 腰をこの is no part of をこ."""
    return word.particle != "を" or pattern.headword.split()[0] == word.surface


def _is_listed_phrase(entry: Entry, words: Sequence[SchoolWord]) -> bool:
    """A word of the glossary that the parse keeps in parts is matched as a pattern."""
    last = words[-1]
    if entry.pos in ("副詞", "接続詞", "感動詞"):  # ちつとも, こまごまと, とてもかくても
        is_long = sum(len(word.surface) for word in words) > 3
        return is_long and words[0].pos in _OPENING_ADVERBS and not last.auxiliary
    is_alike = last.pos == entry.pos or (entry.pos == "動詞" and last.auxiliary in ("す", "さす"))
    is_honorific = entry.pos == "動詞" and last.meaning == "尊敬"  # 取らせ給ふ need not give anything
    units = [unit for word in words for unit in word.units]
    return is_alike and not is_honorific and words[1].meaning != "主格" and is_phrase(units)


def _base_reading(units: Sequence[Word], base: str, pos: str, reading: str) -> str:
    if not has_kanji(base):
        return base
    if pos in _UNINFLECTED:
        return reading
    stem, last = "".join(map(grammar.reading, units[:-1])), units[-1]
    if pos == "形容動詞":
        return stem + (
            base[-2:] if last.is_grammar and last.pos != "接尾辞" else grammar.reading(last) + "なり"
        )
    return stem + grammar.reading(last._replace(surface=grammar.dictionary_form(last), form="終止形-一般"))


def _fit(entry: Entry, base: str, pos: str, conjugation: str, sound: str, kanji: str) -> int:
    """Above 0 if the entry is this word. Homophones are told apart by class and kanji."""
    is_akin = entry.pos in _UNINFLECTED and pos in _UNINFLECTED and len(sound) > 2 and len(base) > 1
    if entry.pos != pos and not is_akin:
        return 0
    same_sound, same_class = sound_of(entry.headword) == sound, entry.conjugation == conjugation
    if not same_class and entry.pos == "動詞" and entry.conjugation[2:] != conjugation[2:]:
        return 0
    listed = set(filter(has_kanji, "".join(entry.spellings)))
    shares_kanji = not listed.isdisjoint(kanji)
    if has_kanji(base):
        is_spelt = base in entry.spellings and (same_sound or pos != "名詞" or len(base) > 1 or not sound)
        is_simple = pos in ("動詞", "形容詞") and len(base) < 4
        if is_spelt and is_simple and sound and not same_sound:  # 細し is seldom くはし
            is_spelt = base[0] == next(filter(has_kanji, entry.spellings))[0]
        is_word = is_spelt or (same_sound and set(filter(has_kanji, base)) <= listed)
    else:
        is_word = shares_kanji or not (listed and kanji) or len(base) > (2 if pos in ("動詞", "名詞") else 1)
    return is_word * (1 + same_class + same_sound + 2 * shares_kanji + (entry.pos == pos))


def _runs(word: SchoolWord) -> Iterator[tuple[str, list[str], list[SchoolWord]]]:
    """Ever longer runs from this word: the text, how a pattern may spell it, and the words."""
    text = ""
    words: list[SchoolWord] = []
    while word.pos != "記号":
        words = [*words, word]
        spellings = [text + word.surface]
        if word.base != word.surface:
            spellings.append(text + word.base)
        if is_negative(word):
            spellings.append(text + NEGATIVE)
        text, word = spellings[0], word.after
        yield text, spellings, words


def _match(word: SchoolWord, stretch: frozenset[str]) -> list[SchoolWord]:
    for text, spellings, words in _runs(word):
        if not stretch.isdisjoint(spellings):
            return words
        if not any(spelling.startswith(text) for spelling in stretch):
            break
    return []


def _completed(matched: list[SchoolWord], stretches: Sequence[frozenset[str]]) -> list[SchoolWord]:
    """With the words that follow each gap; empty if one is missing."""
    for stretch in stretches:
        rest = islice(following(matched[-1]), _LONGEST_GAP)
        if not (more := next(filter(None, (_match(each, stretch) for each in rest)), None)):
            return []
        matched = [*matched, *more]
    return matched
