"""The wordings on offer for a content word: the glossary's, the word itself, and what translators wrote."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wordtide.classical.modern import PILLOW, full_width, modernised
from wordtide.classical.parsing import SchoolWord, Sense
from wordtide.classical.parsing.index import SPELLING
from wordtide.classical.parsing.knowledge import load_knowledge
from wordtide.classical.transfer.paradigms import NOUN, PARADIGMS, UNINFLECTED, Wording, wording_of
from wordtide.classical.transfer.templates import SLOT, attached
from wordtide.classical.translation.annotation import is_bundled
from wordtide.languages.classical_japanese.grammar import dictionary_form
from wordtide.languages.classical_japanese.school.words import NOMINALS, PREDICATES
from wordtide.languages.classical_japanese.spelling import has_kanji, modern_kana
from wordtide.languages.classical_japanese.words import Word

Learnt = Mapping[str, Sequence[tuple[str, int]]]  # by `name_of`: wordings, and how often each was written
READ = "?"  # as a kind: whatever the wording turns out to be
ITSELF, PATTERN = "itself", "連語"
_SU = ("する", "サ行変格"), ("じる", "一段")
_OWN_KINDS = {"サ行変格": "する", "一段": "一段", "形容詞": "形容詞"}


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

    @classmethod
    def of(cls, word: SchoolWord, *, is_subsidiary: bool, is_pattern: bool) -> "Lexeme":
        if word.sense and is_pattern:
            return cls(
                word.sense.headword, PATTERN, (), word.sense, word.senses, word.sense_by_cue, is_subsidiary
            )
        sense, senses = (None, ()) if word.pattern else (word.sense, word.senses)
        return cls(name_of(word), word.pos, word.units, sense, senses, word.sense_by_cue, is_subsidiary)


def name_of(word: SchoolWord) -> str:
    """A word in kana has its lemma too, for the homophones that the analyser tells apart."""
    return f"{word.base} {word.pos}{'' if has_kanji(word.base) else word.lemma}"


def _respelt(units: Sequence[Word]) -> str:
    return "".join(
        modern_kana(unit.surface, long_vowels=False) if unit.form else modernised(unit)[0] for unit in units
    )


def _itself(pos: str, units: Sequence[Word]) -> tuple[str, str]:
    """The word in today's spelling, and how it inflects."""
    if pos in ("記号", PILLOW):
        return "".join(
            full_width(unit.surface) if pos == "記号" else unit.surface for unit in units
        ), UNINFLECTED
    last = units[-1]
    if pos == "形容動詞":
        stem = _respelt(units[:-1] if last.pos.startswith("助") else units)
        return (f"{stem}とする", "する") if last.lemma in ("たり", "と") else (f"{stem}だ", "形容動詞")
    if last.lemma == "同じい":
        return "同じだ", "同じ"
    if pos not in PREDICATES:
        return _respelt(units), NOUN if pos in (*NOMINALS, "接尾辞") else UNINFLECTED
    base, kind = (
        _SU[last.surface[0] in "ぜじず"] if last.lemma == "為る" else modernised(last._replace(pos=pos))
    )
    text = _respelt(units[:-1]) + base
    kind = _OWN_KINDS.get(kind, f"五段{text[-1]}")
    return text, kind if kind in PARADIGMS and text.endswith(PARADIGMS[kind]["cited"]) else UNINFLECTED


def _verb_senses(unit: Word) -> tuple[Sense, ...]:
    entries = load_knowledge().glossary.find(SPELLING, dictionary_form(unit))
    return next((entry.senses for entry in entries if entry.pos == "動詞"), ())


class Vocabulary:
    def __init__(self, learnt: Learnt, modern: Mapping[str, str]) -> None:
        """`modern` holds the words in common use today, each with the particles that it goes with."""
        self.learnt, self.modern = learnt, modern
        self.options = lru_cache(1 << 15)(self._options)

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
        text, kind = _itself(pos, units)
        misleads = any(sense.false_friend or sense.honorific for sense in lexeme.senses)
        standing = "misleads" if misleads else "listed" if lexeme.senses else "free"
        is_current = text.removesuffix("だ") in self.modern
        sense = -1 if misleads else 0
        yield Option(text, f"{ITSELF} {standing} {is_current} {has_kanji(text)}", sense, kind)
        if len(units) == 1 and not has_kanji(text) and units[0].lemma in self.modern and len(text) > 1:
            yield Option(units[0].lemma, f"lemma {standing} {is_current}", sense, fixed_kind(pos))
        if pos == "動詞" and len(units) > 1 and not is_current:
            for way, wording in self._from_parts(units):
                yield Option(wording, f"parts {way} {standing}", sense)

    def _usual(self, unit: Word) -> str:
        senses = _verb_senses(unit)
        usual = next(
            (sense.wording for sense in senses if "!" not in sense.cues and SLOT not in sense.text), ""
        )
        learnt = self.learnt.get(
            f"{dictionary_form(unit)} 動詞{'' if has_kanji(unit.surface) else unit.lemma}"
        )
        return learnt[0][0] if learnt else usual or modernised(unit)[0]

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
        learnt = self.learnt.get(lexeme.name, ())
        total = sum(count for _, count in learnt)
        for number, (text, count) in enumerate(learnt):
            origin = f"written {min(count.bit_length(), 4)} {3 * count // total} {bool(lexeme.senses)}"
            yield Option(text, origin, -2 - number, fixed_kind(lexeme.pos))


def fixed_kind(pos: str) -> str | None:
    return READ if pos == PATTERN else None if pos in PREDICATES else NOUN if pos in NOMINALS else UNINFLECTED
