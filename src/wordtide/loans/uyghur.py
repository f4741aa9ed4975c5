"""The Uyghur model: from a word as written to its stem, and from the stem to its origin."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.languages.uyghur import arabic, bare, ipa, latin, spell
from wordtide.languages.uyghur.names import has_name_parts
from wordtide.languages.uyghur.pos import PosTagger
from wordtide.languages.uyghur.script import is_spelling
from wordtide.languages.uyghur.stems import VOUCHED, Analysis, Stemmer
from wordtide.languages.uyghur.suffixes import COPULA, bases, split_ending
from wordtide.loans.classifier import Floats, Verdicts, WordClassifier, train_classifier
from wordtide.loans.donors import DonorList
from wordtide.loans.examples import NONE, Etymology, Example
from wordtide.loans.marks import (
    DERIVATIVE,
    FOREIGN,
    LOAN,
    MIXED,
    NAME,
    Candidate,
    Marks,
    Origin,
    Reading,
    mark_words,
)
from wordtide.loans.uyghur_names import mark_chinese_names, spelled
from wordtide.sounds.correspondences import Source

HEADWORD = 100.0  # how much likelier a word is to be uninflected in a list than in a text
LONGEST = 60
WEAK_SOURCE = 0.03
_CACHED = 400_000


def usage_evidence(stemmer: Stemmer, stems: Sequence[str]) -> Floats:
    """How the stem is used in running text, and whether a commoner word lies within it."""
    rows, count = [], stemmer.form_count
    for stem in stems:
        made_from = [count(base) for base in bases(stem, False)]
        verbs = [count(stem[:cut], True) for cut in range(max(2, len(stem) - 4), len(stem))]
        nouns = [count(stem[:cut]) for cut in range(3, len(stem) - 1)]
        within = [max(each, default=0) for each in (made_from, verbs, nouns)]
        rows.append([count(stem), stemmer.token_count(stem), *within, bool(made_from)])
    return np.asarray(np.log1p(rows), dtype=float)


class _Judged(NamedTuple):
    numbers: dict[str, int]  # by bare stem
    verdicts: Verdicts
    choices: NDArray[np.int64]


@dataclass
class UyghurModel:
    classifier: WordClassifier
    stemmer: Stemmer
    pos: PosTagger
    etymologies: Mapping[str, Etymology]  # by bare spelling; these outrank the classifier
    hints: Mapping[str, Etymology] = field(
        default_factory=dict
    )  # sources, if the classifier finds that donor
    _in_text: dict[str, Reading] = field(default_factory=dict, init=False, repr=False)

    @staticmethod
    def key(word: str) -> str:
        return bare(spell(word))

    def mark(self, text: str) -> Marks:
        marks = mark_words(text, self._read_in_text)
        return mark_chinese_names(text, marks)

    def _read_in_text(self, words: Sequence[str]) -> list[Reading]:
        if len(self._in_text) > _CACHED:
            self._in_text = {}
        cache = self._in_text
        new = [word for word in words if word not in cache]
        cache.update(zip(new, self.read(new, listed=False), strict=True))
        return [cache[word] for word in words]

    def read(self, words: Sequence[str], concepts: Sequence[str] = (), listed: bool = True) -> list[Reading]:
        """Words of a list are taken to be headwords unless they are plainly inflected."""
        options = [self._analyses(spell(word), listed) for word in words]
        stems = {analysis.stem for each in options for analysis in each if not analysis.verb}
        made_from = {base for each in options for one in each for base in bases(one.stem, one.verb)}
        judged = self._judge(stems | made_from)
        origins: dict[tuple[str, bool], Origin] = {}
        readings = []
        for word, each in zip(words, options, strict=True):
            if not each:
                readings.append(Reading(Origin(word, FOREIGN, evidence="not Uyghur letters"), familiar=False))
                continue
            stem, ending, verb, _, known = each[0] if len(each) == 1 else _likeliest(each, judged)
            if (stem, verb) not in origins:
                origins[stem, verb] = self._origin(stem, verb, judged, listed)
            readings.append(Reading(origins[stem, verb], _suffixes(ending, verb), known))
        return readings

    def _analyses(self, spelling: str, listed: bool) -> list[Analysis]:
        if len(spelling) > LONGEST or not is_spelling(spelling):
            return []
        if bare(spelling) in self.etymologies or " " in spelling or "-" in spelling:
            return [Analysis(spelling, "", False, 1.0, True)]
        if copula := COPULA.match(spelling):
            return [Analysis(copula[0], spelling[copula.end() :], True, 1.0, True)]
        found = self.stemmer.analyses(spelling, HEADWORD if listed else 1.0, self.etymologies)
        attested = [each for each in found if each.known][:1]
        return attested + [each for each in found if not each.known or (listed and not each.ending)]

    def _judge(self, stems: set[str]) -> _Judged:
        ordered = sorted({bare(stem) for stem in stems} | {"a"})
        verdicts = self.classifier.judge(
            [ipa(stem) for stem in ordered], extra=usage_evidence(self.stemmer, ordered)
        )
        numbers = {stem: number for number, stem in enumerate(ordered)}
        return _Judged(numbers, verdicts, self.classifier.choose(verdicts.probabilities))

    def _origin(self, stem: str, verb: bool, judged: _Judged, listed: bool) -> Origin:
        origin = Origin("") if verb else self._own_origin(stem, judged, listed)
        if origin.kind == NONE:
            # Of the words that it could be made from, the one that running text uses most.
            attested = [
                (self.stemmer.form_count(base) + VOUCHED * (bare(base) in self.etymologies), base)
                for base in bases(stem, verb)
            ]
            for uses, base in sorted(attested, reverse=True):
                of_base = self._own_origin(base, judged, listed)
                if of_base.kind in (LOAN, MIXED) and of_base.probability > (0.5 if uses else 0.9):
                    origin = of_base._replace(kind=DERIVATIVE, base=arabic(base))
                if origin.kind != NONE or uses > 3:
                    break
        return spelled(origin, stem, verb)

    def _own_origin(self, stem: str, judged: _Judged, listed: bool) -> Origin:
        number = judged.numbers[bare(stem)]
        if known := self.etymologies.get(bare(stem)):
            found = self.classifier.sources(judged.verdicts, number, known.label) if not known.source else []
            sources = (Candidate(known.source, 1.0),) if known.source else _candidates(found, known.name)
            kind = NAME if known.name else _kind(known.label)
            return Origin("", kind, known.label, known.probability, sources, evidence=known.evidence)
        choice = judged.choices[number]
        label = self.classifier.labels[choice]
        probability = float(judged.verdicts.probabilities[number, choice])
        if (hint := self.hints.get(bare(stem))) and hint.label == label:
            return Origin("", _kind(label), label, probability, (Candidate(hint.source, 1.0),))
        found = self.classifier.sources(judged.verdicts, number, label)
        as_name = sum(source.probability for source in found if source.name)
        if has_name_parts(stem) and not (found and found[0].probability > 0.5 and not found[0].name):
            sources = _candidates([source for source in found if source.name], True)
            return Origin("", NAME, label, 0.8, sources, evidence="name parts")
        if as_name > (0.95 if listed else 0.6):
            return Origin("", NAME, label, probability * as_name, _candidates(found, True))
        return Origin("", _kind(label), label, probability, _candidates(found, False))


def train_uyghur(
    examples: Sequence[Example],
    lists: Mapping[str, DonorList],
    stemmer: Stemmer,
    pos: PosTagger,
    etymologies: Mapping[str, Etymology],
    usage: Floats | None = None,
) -> UyghurModel:
    """If the stemmer was guided by these words, give `usage` as stemmers that were not would have it."""
    stems = [bare(spell(example.word)) for example in examples]
    spoken = [example._replace(sounds=ipa(stem)) for example, stem in zip(examples, stems, strict=True)]
    usage = usage_evidence(stemmer, stems) if usage is None else usage
    return UyghurModel(train_classifier(spoken, lists, usage), stemmer, pos, etymologies)


def _likeliest(analyses: list[Analysis], judged: _Judged) -> Analysis:
    """The best attested reading, unless a new stem (or a list's whole word) looks far more borrowed."""

    def weight(analysis: Analysis) -> float:
        native = (
            1.0 if analysis.verb else judged.verdicts.probabilities[judged.numbers[bare(analysis.stem)], 0]
        )
        return analysis.probability / (0.01 + float(native)) ** 2

    return max(analyses, key=weight)


@lru_cache(maxsize=1 << 14)
def _suffixes(ending: str, verb: bool) -> str:
    return "-".join(map(latin, split_ending(ending, verb)))


def _kind(label: str) -> str:
    return label if label in (NONE, MIXED) else LOAN


def _candidates(sources: Sequence[Source], name: bool) -> tuple[Candidate, ...]:
    ranked = sorted(sources, key=lambda source: -source.probability * (1 if source.name == name else 0.3))
    return tuple(Candidate(*source[:2]) for source in ranked if source.probability >= WEAK_SOURCE)
