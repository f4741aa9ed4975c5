"""The wordings on offer for a content word: the glossary's, the word itself, and what translators wrote."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wordtide.classical.modern import modernised
from wordtide.classical.parsing import SchoolWord, Sense
from wordtide.classical.parsing.glossary import PATTERN
from wordtide.classical.parsing.index import SPELLING
from wordtide.classical.parsing.knowledge import load_knowledge
from wordtide.classical.transfer.generation.paradigms import NOUN, UNINFLECTED, Wording, wording_of
from wordtide.classical.transfer.generation.respelling import respelt
from wordtide.classical.transfer.generation.templates import SLOT, attached
from wordtide.classical.transfer.usage import Learnt, name_of
from wordtide.classical.translation.annotation import is_bundled
from wordtide.languages.classical_japanese.grammar import conjugation_class, dictionary_form
from wordtide.languages.classical_japanese.school.words import NOMINALS, PREDICATES
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

READ = "?"  # as a kind: whatever the wording turns out to be
ITSELF = "itself"
UNKNOWN = f"{ITSELF} free False"  # the origin of a word that is neither in the glossary nor in use today


class Option(NamedTuple):
    wording: str
    origin: str  # what it has in common with options of other words
    sense: int = 0  # options of one sense mean the same
    kind: str | None = None  # how it inflects, where that is known without reading it
    is_template: bool = False

    def after(self, host: Wording) -> Wording | None:
        if self.is_template:
            return attached(host, self.wording)
        if self.kind in (NOUN, UNINFLECTED):
            return Wording(self.wording, self.kind)
        read = wording_of(self.wording)
        if self.kind == READ:
            return read
        if self.kind is None and read.kind == NOUN:  # an adjective that has become an adverb: たいそう
            return Wording(self.wording)
        is_misread = self.kind is not None and read.kind in (NOUN, UNINFLECTED, "た", "んだ")
        return Wording(self.wording, self.kind or UNINFLECTED) if is_misread else read


class Lexeme(NamedTuple):
    """All of a word that its options depend on."""

    name: str
    pos: str
    units: tuple[Word, ...]
    sense: Sense | None
    senses: tuple[Sense, ...]
    is_cued: bool
    is_subsidiary: bool
    is_scrap: bool = False  # so short, and so hard to cut, that its lemma is a guess

    @classmethod
    def of(cls, word: SchoolWord, *, is_subsidiary: bool, is_pattern: bool) -> "Lexeme":
        if word.sense and is_pattern:
            return cls(
                word.sense.headword, PATTERN, (), word.sense, word.senses, word.sense_by_cue, is_subsidiary
            )
        sense, senses = (None, ()) if word.pattern else (word.sense, word.senses)
        name = name_of(word.base, word.pos, word.lemma)
        is_scrap = word.repaired and word.pos == "名詞" and len(word.surface) < 3
        return cls(name, word.pos, word.units, sense, senses, word.sense_by_cue, is_subsidiary, is_scrap)


def _verb_senses(unit: Word) -> tuple[Sense, ...]:
    entries = load_knowledge().glossary.find(SPELLING, dictionary_form(unit))
    return next((entry.senses for entry in entries if entry.conjugation == conjugation_class(unit)), ())


class Vocabulary:
    def __init__(self, learnt: Learnt, modern: Mapping[str, str]) -> None:
        self.learnt, self.modern = learnt, modern
        self.options = lru_cache(1 << 15)(self._options)
        self.times_seen = lru_cache(1 << 15)(self._times_seen)

    def _times_seen(self, name: str) -> int:
        return sum(count for _, count in self.learnt.get(name, ()))

    def _options(self, lexeme: Lexeme) -> tuple[Option, ...]:
        """The likeliest first. A user's own entry is the only one."""
        options = list(self._listed(lexeme))
        if lexeme.sense and options and not is_bundled(lexeme.sense):
            return (options[0],)
        if not (lexeme.is_subsidiary and any(option.is_template for option in options)):
            options += self._derived(lexeme) if lexeme.units else ()
            options += self._written(lexeme)
        distinct: dict[str, Option] = {}
        for option in options:
            first = distinct.setdefault(option.wording, option)
            if first is not option and option.origin.startswith(ITSELF):
                distinct[option.wording] = first._replace(origin=f"{first.origin} {ITSELF}")
        return tuple(distinct.values())

    def _listed(self, lexeme: Lexeme) -> Iterator[Option]:
        others = (each for each in lexeme.senses if each != lexeme.sense and "!" not in each.cues)
        for number, sense in enumerate([lexeme.sense, *others] if lexeme.sense else others):
            role = "other" if sense != lexeme.sense else "cued" if lexeme.is_cued else "first"
            for rank, text in enumerate(sense.wordings):
                if text and (SLOT not in text or lexeme.is_subsidiary or lexeme.pos == PATTERN):
                    yield Option(text, f"{role} {min(rank, 2)}", number, fixed_kind(lexeme.pos), SLOT in text)

    def _derived(self, lexeme: Lexeme) -> Iterator[Option]:
        pos, units = lexeme.pos, lexeme.units
        text, kind, _ = respelt(pos, units)
        misleads = any(sense.false_friend or sense.honorific for sense in lexeme.senses)
        standing = "misleads" if misleads else "listed" if lexeme.senses else "free"
        is_current = text.removesuffix("だ") in self.modern
        sense = -1 if misleads else 0
        yield Option(text, f"{ITSELF} {standing} {is_current} {has_kanji(text)}", sense, kind)
        is_kana = len(units) == 1 and len(text) > 1 and not has_kanji(text)
        if is_kana and units[0].lemma in self.modern and not lexeme.is_scrap:
            yield Option(units[0].lemma, f"lemma {standing} {is_current}", sense, fixed_kind(pos))
        if pos == "動詞" and len(units) > 1 and not is_current:
            for way, wording in self._from_parts(units):
                yield Option(wording, f"parts {way} {standing}", sense)

    def _usual(self, unit: Word) -> str:
        senses = _verb_senses(unit)
        usual = (each.wording for each in senses if "!" not in each.cues and SLOT not in each.text)
        learnt = self.learnt.get(name_of(dictionary_form(unit), "動詞", unit.lemma))
        return learnt[0][0] if learnt else next(usual, modernised(unit)[0])

    def _from_parts(self, units: Sequence[Word]) -> Iterator[tuple[str, str]]:
        """A compound verb: without its prefix, or as its two verbs in a row."""
        *lead, first, second = units
        if second.pos != "動詞" or any(unit.pos != "接頭辞" for unit in lead):
            return
        if first.pos == "接頭辞":
            yield "prefix", self._usual(second)
        elif first.pos == "動詞":
            host = wording_of(self._usual(first))
            aspects = (sense.wording for sense in _verb_senses(second))
            for wording in filter(None, (attached(host, each) for each in aspects if SLOT in each)):
                yield "aspect", wording.text
            yield "te", host.form("te") + self._usual(second)
            yield "joined", host.form("stem") + self._usual(second)

    def _written(self, lexeme: Lexeme) -> Iterator[Option]:
        total = self.times_seen(lexeme.name)
        for number, (text, count) in enumerate(self.learnt.get(lexeme.name, ())):
            origin = f"written {min(count.bit_length(), 4)} {3 * count // total} {bool(lexeme.senses)}"
            if lexeme.pos != "動詞" or not has_kanji(text[-1:]):  # a bare stem cannot be inflected
                yield Option(text, origin, -2 - number, fixed_kind(lexeme.pos))


def fixed_kind(pos: str) -> str | None:
    """How any wording for a word of this class inflects, as `Option.kind` has it."""
    if pos in PREDICATES:
        return None
    return READ if pos == PATTERN else NOUN if pos in NOMINALS else UNINFLECTED
