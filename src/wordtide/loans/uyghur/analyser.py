"""From an Uyghur word as written to its stem, and so to its origin."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from wordtide.languages.uyghur import bare, latin, spell
from wordtide.languages.uyghur.script import is_spelling
from wordtide.languages.uyghur.stems import Segmentation
from wordtide.languages.uyghur.suffixes import COPULA, split_ending, stems_before
from wordtide.loans.origins import BY_MODEL, FOREIGN, LOAN, NONE, Analysis, Origin
from wordtide.loans.uyghur.etymologist import Etymologist, Stem, with_stem

HEADWORD = 100.0  # how much likelier a word is to be uninflected in a list than in a text
LONGEST = 60
_SHORT = 3  # letters, of a stem that many words resemble by chance
_CACHED_WORDS = 400_000


@dataclass
class Analyser:
    """Works on each distinct word once."""

    etymologist: Etymologist
    headwords: bool  # words are taken to be uninflected unless they plainly have an ending
    _analyses: dict[str, Analysis] = field(default_factory=dict, repr=False)
    _origins: dict[Stem, tuple[Origin, float]] = field(default_factory=dict, repr=False)

    def is_full(self) -> bool:
        return len(self._analyses) > _CACHED_WORDS

    def analyse(self, words: Sequence[str]) -> list[Analysis]:
        options = {word: self._segmentations(spell(word)) for word in set(words).difference(self._analyses)}
        self.etymologist.predict(x.stem for each in options.values() for x in each if not x.verb)
        chosen = {word: self._likeliest(each) for word, each in options.items() if each}
        stems = list({(each.stem, each.verb) for each in chosen.values()}.difference(self._origins))
        for key, (origin, name_odds) in zip(stems, self.etymologist.origins(stems), strict=True):
            if self._is_chance(key, origin):
                origin = with_stem(Origin(""), *key)
            self._origins[key] = origin, name_odds
        for word, (stem, ending, verb, _, known) in chosen.items():
            origin, name_odds = self._origins[stem, verb]
            self._analyses[word] = Analysis(origin, _suffixes(ending, verb), known, name_odds)
        for word in options.keys() - chosen.keys():
            foreign = Origin(word, FOREIGN, evidence="not Uyghur letters")
            self._analyses[word] = Analysis(foreign, in_vocabulary=False)
        return [self._analyses[word] for word in words]

    def _is_chance(self, stem: Stem, origin: Origin) -> bool:
        """The list has the short loans that texts use. Other short stems are mostly pieces of words."""
        if self.headwords or len(stem[0]) > _SHORT or origin.evidence != BY_MODEL or origin.kind != LOAN:
            return False
        is_sure = any(origin.probability * source.probability > 0.85 for source in origin.sources)
        return self.etymologist.has_built_in_list and not is_sure

    def _segmentations(self, spelling: str) -> list[Segmentation]:
        stemmer, listed = self.etymologist.stemmer, self.etymologist.etymologies
        if len(spelling) > LONGEST or not is_spelling(spelling):
            return []
        if bare(spelling) in listed or " " in spelling or "-" in spelling:
            return [Segmentation(spelling, "", False, 1.0, True)]
        if copula := COPULA.match(spelling):
            return [Segmentation(copula[0], spelling[copula.end() :], True, 1.0, True)]
        found = stemmer.segmentations(spelling, HEADWORD if self.headwords else 1.0, listed)
        attested = [self._unpossessed(each) for each in found if each.known][:1]
        if attested and found[0].known and self._is_listed_loan(attested[0].stem) and not found[0].verb:
            return attested  # no other split can look more borrowed
        return attested + [each for each in found if not each.known or (self.headwords and not each.ending)]

    def _unpossessed(self, found: Segmentation) -> Segmentation:
        """Some listed nouns so seldom stand bare that the stemmer keeps their possessive: ismi, of isim."""
        listed = self.etymologist.etymologies
        if found.verb or not found.stem.endswith("i") or bare(found.stem) in listed or self.headwords:
            return found
        suffix = "si" if found.stem.endswith("isi") else "i"
        for stem, _ in stems_before(found.stem.removesuffix(suffix), suffix):
            if len(stem) > _SHORT and self._is_listed_loan(stem):
                return found._replace(stem=stem, ending=suffix + found.ending)
        return found

    def _is_listed_loan(self, stem: str) -> bool:
        known = self.etymologist.etymologies.get(bare(stem))
        return known is not None and bool(known.source) and not known.name and known.label != NONE

    def _likeliest(self, options: list[Segmentation]) -> Segmentation:
        """The best attested split, unless a new stem (or a list's whole word) looks far more borrowed."""

        def weight(option: Segmentation) -> float:
            native = 1.0 if option.verb else self.etymologist.native_probability(option.stem)
            return option.probability / (0.01 + native) ** 2

        return max(options, key=weight) if len(options) > 1 else options[0]


@lru_cache(maxsize=1 << 14)
def _suffixes(ending: str, verb: bool) -> str:
    return "-".join(map(latin, split_ending(ending, verb)))
