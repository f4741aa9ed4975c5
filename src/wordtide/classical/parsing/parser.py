"""From the analyser's short units to the school parse, stage by stage."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from wordtide.classical.parsing.glossary import read_glossary
from wordtide.classical.parsing.knowledge import Knowledge, ListedWords, load_knowledge
from wordtide.classical.parsing.lookup import Lookup
from wordtide.classical.parsing.metre import Verse, find_verses
from wordtide.classical.parsing.poetics import PILLOW, Pillow, Poem, Poetics
from wordtide.classical.parsing.senses import choose_senses
from wordtide.files import FilePath
from wordtide.languages.classical_japanese.lexicon import Lexicon
from wordtide.languages.classical_japanese.repair.repairer import Repairer, with_splits
from wordtide.languages.classical_japanese.school import binding, clauses, forms, honorifics
from wordtide.languages.classical_japanese.school.joining import Joiner
from wordtide.languages.classical_japanese.school.uses import auxiliaries, particles
from wordtide.languages.classical_japanese.school.words import SchoolWord, link
from wordtide.languages.classical_japanese.words import Analysis, bounds_in, text_of


@dataclass(frozen=True)
class Parse:
    words: list[SchoolWord]  # with the punctuation
    poems: list[Poem]


class Parser:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._joiner = Joiner(
            ListedWords(knowledge), knowledge.adjectival_nouns, knowledge.counts, knowledge.usual_lemmas
        )
        self._lookup = Lookup(knowledge.glossary)
        self._poetics = Poetics(knowledge.pillow_words, knowledge.pivot_words)
        self._repairer: tuple[Lexicon, Repairer] | None = None

    def parse(self, analysis: Analysis, lexicon: Lexicon) -> Parse:
        """`lexicon` is the word list of the analyser that made the analysis."""
        if self._repairer is None or self._repairer[0] is not lexicon:
            self._repairer = lexicon, Repairer(self._knowledge.counts, [lexicon, *self._knowledge.lexicons])
        repairer = self._repairer[1]
        units = repairer.repaired(analysis)
        verses = list(find_verses(units))
        pillows = list(self._poetics.pillows(text_of(units.words)))
        cuts = {cut for verse in verses for cut in verse.cuts} | {cut for each in pillows for cut in each[:2]}
        if cuts:
            units = repairer.cut_at(units, cuts)
        units = with_splits(units)
        bounds = bounds_in(units.words)
        words = self._joiner.words(units, {bisect_left(bounds, cut) for cut in cuts})
        if units is not analysis:
            _mark_repairs(words, analysis)
        for pillow in pillows:
            words = _with_pillow(words, pillow)
        link(words)
        measures = [_measures(words, verse) for verse in verses]
        self._decide(words)
        poems = [
            self._poetics.poem(verse.kind, words, ranges, _pillows_in(words, pillows, verse))
            for verse, ranges in zip(verses, measures, strict=True)
        ]
        return Parse(words, poems)

    def _decide(self, words: Sequence[SchoolWord]) -> None:
        """Each stage fills fields of its own, from those that the earlier ones filled."""
        clauses.mark_speech(words)
        forms.decide_forms(words)
        clauses.mark_subsidiaries(words)
        particles.decide_classes(words)
        binding.bind(words)
        honorifics.decide_kinds(words)
        auxiliaries.decide_auxiliaries(words)
        particles.decide_particles(words)
        choose_senses(words, self._lookup)
        honorifics.decide_directions(words)


def _mark_repairs(words: Sequence[SchoolWord], original: Analysis) -> None:
    kept, place = dict(zip(bounds_in(original.words), original.words, strict=False)), 0
    for word in words:
        for unit in word.units:
            word.repaired = word.repaired or kept.get(place) != unit
            place += len(unit.surface)


def _with_pillow(words: list[SchoolWord], pillow: Pillow) -> list[SchoolWord]:
    bounds = bounds_in(words)
    first, last = bisect_left(bounds, pillow.start), bisect_left(bounds, pillow.end)
    parts = words[first:last]
    if not parts:
        return words
    surface = text_of(parts)
    whole = SchoolWord(
        surface, PILLOW, surface, pillow.reading, surface, start=parts[0].start, end=parts[-1].end
    )
    whole.parts = whole.units = tuple(unit for part in parts for unit in part.units)
    whole.repaired = any(part.repaired for part in parts)
    return [*words[:first], whole, *words[last:]]


def _measures(words: Sequence[SchoolWord], verse: Verse) -> list[range]:
    """The words of each 句, which are marked as verse."""
    bounds = bounds_in(words)
    starts = dict.fromkeys(bisect_left(bounds, cut) for cut in verse.cuts)
    measures = [range(first, last) for first, last in pairwise(starts)]
    for measure in measures:
        for at in measure:
            words[at].verse = True
        words[measure[-1]].ends_measure = True
    return measures


def _pillows_in(
    words: Sequence[SchoolWord], pillows: Sequence[Pillow], verse: Verse
) -> list[tuple[int, int]]:
    bounds = bounds_in(words)
    inside = (each for each in pillows if verse.cuts[0] <= each.start < verse.cuts[-1])
    return [(bisect_left(bounds, each.start), bisect_right(bounds, each.head) - 1) for each in inside]


@lru_cache(maxsize=2)
def _load(glossary: Path | None, modified: int) -> Parser:
    knowledge = load_knowledge()
    return Parser(knowledge if glossary is None else knowledge.overridden(read_glossary(glossary)))


def load_parser(glossary: FilePath | None = None) -> Parser:
    """A word in the `glossary` file replaces the bundled entry of that headword and class."""
    path = None if glossary is None else Path(glossary).absolute()
    return _load(path, path.stat().st_mtime_ns if path and path.is_file() else 0)
