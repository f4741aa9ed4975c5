"""From a stem to its origin: by the list, by a listed spelling near it, or by the classifier."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from wordtide.arrays import Doubles
from wordtide.languages.uyghur import arabic, bare, ipa, latin
from wordtide.languages.uyghur.names import GIVEN_NAMES
from wordtide.languages.uyghur.stems import LISTED_FORMS, Stemmer
from wordtide.languages.uyghur.suffixes import bases
from wordtide.loans.origins import (
    BUILT_IN_LIST,
    BY_MODEL,
    DERIVATIVE,
    LOAN,
    MIXED,
    NAME,
    NO_NAME,
    NONE,
    OTHER,
    OWN_LIST,
    VARIANT,
    Etymology,
    Origin,
)
from wordtide.loans.uyghur import variants
from wordtide.loans.uyghur.glosses import with_glosses
from wordtide.loans.uyghur.lookup import Lookup
from wordtide.loans.uyghur.meanings import Meanings
from wordtide.loans.uyghur.name_model import NameModel
from wordtide.loans.word_model.classifier import Prediction, WordClassifier
from wordtide.sounds.wordlist import Etymon

# No source is given unless it has this probability given its donor, and this one together with its donor.
LIKELY_SOURCE, LIKELY_PAIR = 0.4, 0.25
OTHER_SOURCE = 0.1
_WEAK_SOURCE = 0.03  # in place of those, for a donor whose probabilities are not calibrated
_SURE_SOURCE, _SURE_DONOR = 0.85, 0.7
VARIANT_PROBABILITY = 0.9
_ABJADS = {"arabic", "persian"}  # they share so many words that the classifier's choice is no objection
_COMMON_WORD, _ALSO_A_NAME = -5.0, -2.5  # log odds of being a name
_NEW_LOAN = 1.5  # added to them for an unexplained loan
_MANY_FORMS = 10

Stem = tuple[str, bool]
"""As it is spelled, and whether it is a verb."""


def usage_features(stemmer: Stemmer, stems: Sequence[str]) -> Doubles:
    """How each bare stem is used in running text, and whether a commoner word lies within it."""
    rows, count = [], stemmer.form_count
    for stem in stems:
        made_from = [count(base) for base in bases(stem, False)]
        verbs = [count(stem[:cut], True) for cut in range(max(2, len(stem) - 4), len(stem))]
        nouns = [count(stem[:cut]) for cut in range(3, len(stem) - 1)]
        within = [max(each, default=0) for each in (made_from, verbs, nouns)]
        rows.append([count(stem), stemmer.token_count(stem), *within, bool(made_from)])
    return np.asarray(np.log1p(rows), dtype=float).reshape(-1, 6)


def with_stem(origin: Origin, stem: str, verb: bool = False) -> Origin:
    """With the stem in Arabic script, romanised and in IPA. A verb's ends in a dash."""
    return origin._replace(stem=arabic(stem) + "-" * verb, romanised=latin(stem) + "-" * verb, ipa=ipa(stem))


@dataclass
class Etymologist:
    """Works on each distinct stem once. Whether an unlisted stem is a name is left to its context."""

    classifier: WordClassifier
    stemmer: Stemmer
    meanings: Meanings
    glosses: Lookup
    names: NameModel
    etymologies: Mapping[str, Etymology]
    _predictions: dict[str, Prediction] = field(default_factory=dict, repr=False)  # by bare stem
    _evidence: dict[str, Doubles] = field(default_factory=dict, repr=False)  # their features beside sound

    def __post_init__(self) -> None:
        self._variants = variants.index_variants(self.etymologies)
        self.has_built_in_list = any(each.evidence == BUILT_IN_LIST for each in self.etymologies.values())

    def predict(self, stems: Iterable[str]) -> None:
        """Runs the classifier on those stems that the list leaves open."""
        new = [
            stem for stem in set(map(bare, set(stems))).difference(self._predictions) if self._is_open(stem)
        ]
        if new:
            extra = np.hstack([usage_features(self.stemmer, new), self.meanings.features(new)])
            known = list(map(self.etymologies.get, new))
            predictions = self.classifier.predict(list(map(ipa, new)), known, extra=extra)
            self._predictions.update(zip(new, predictions, strict=True))
            self._evidence.update(zip(new, extra, strict=True))
            if self.has_built_in_list:
                self._find_last_donors([stem for stem in new if self._predictions[stem].label == OTHER])

    def _find_last_donors(self, stems: list[str]) -> None:
        """The bundled model's dictionary often gives only the first origin, such as Greek, which it learned
        as OTHER. Where the word is plainly a known donor's, it came through that language.

        The donor's probability is then its share of what is not OTHER. The word is no likelier to be native.
        """
        if stems:
            extra = np.array([self._evidence[stem] for stem in stems])
            known = list(map(self.etymologies.get, stems))
            predictions = self.classifier.predict(list(map(ipa, stems)), known, extra=extra, ruled_out=OTHER)
            for stem, each in zip(stems, predictions, strict=True):
                if each.probability >= _SURE_DONOR and _sure_source(each.sources):
                    self._predictions[stem] = each._replace(native=self._predictions[stem].native)

    def _is_open(self, stem: str) -> bool:
        known = self.etymologies.get(stem)
        return known is None or (not known.source and known.label in self.classifier.extractor.lists)

    def native_probability(self, stem: str) -> float:
        """After `predict`."""
        if known := self.etymologies.get(bare(stem)):
            return 0.5 if known.name else float(known.label == NONE)
        return self._predictions[bare(stem)].native

    def origins(self, stems: Sequence[Stem]) -> list[tuple[Origin, float]]:
        """Each stem's origin, and the log odds that it is a name instead."""
        own = self._own_origins(bare(stem) for stem, verb in stems if not verb)
        origins = [Origin("") if verb else own[bare(stem)] for stem, verb in stems]
        made_from = [
            self._bases(*stem) if each.kind == NONE else [] for stem, each in zip(stems, origins, strict=True)
        ]
        own |= self._own_origins({bare(base) for each in made_from for _, base in each}.difference(own))
        origins = [_as_derivative(each, own) or x for each, x in zip(made_from, origins, strict=True)]
        named = [with_stem(origin, *stem) for origin, stem in zip(origins, stems, strict=True)]
        return list(zip(named, self._name_odds(stems, origins), strict=True))

    def _own_origins(self, bare_stems: Iterable[str]) -> dict[str, Origin]:
        """Without regard to what each stem is made from."""
        stems = list(set(bare_stems))
        self.predict(stems)
        labels = [self.etymologies.get(stem) or self._predicted(stem) for stem in stems]
        by_sound = [each.sources if (each := self._predictions.get(stem)) else () for stem in stems]
        found = self.meanings.sources(stems, [each.label for each in labels], by_sound)
        keys, origins = variants.variant_keys("\n".join(stems)), []
        for stem, key, etymology, sources in zip(stems, keys, labels, found, strict=False):
            origin = etymology.origin("", self._shown(sources, etymology))
            listed = self._variants.get(key) if len(stem) >= variants.SHORTEST else None
            if listed and origin.evidence == BY_MODEL and _agrees(origin, listed):
                origin = listed._replace(probability=VARIANT_PROBABILITY, evidence=VARIANT).origin("")
            origins.append(origin)
        return dict(zip(stems, with_glosses(self.glosses, stems, origins), strict=True))

    def _predicted(self, stem: str) -> Etymology:
        prediction = self._predictions[stem]
        return Etymology(prediction.label, probability=prediction.probability)

    def _shown(self, sources: Sequence[Etymon], etymology: Etymology) -> list[Etymon]:
        if etymology.label in self.meanings.calibration:
            return likely_sources(sources, etymology.probability)
        return [source for source in sources if source.probability >= _WEAK_SOURCE]

    def _bases(self, stem: str, verb: bool) -> list[tuple[float, str]]:
        """(uses in text, word) for what a stem could be made from. A word in common use is the only one."""
        attested = [
            (self.stemmer.form_count(bare(base)) + LISTED_FORMS * (bare(base) in self.etymologies), base)
            for base in bases(stem, verb)
        ]
        attested.sort(reverse=True)
        return attested[:1] if attested and attested[0][0] > 3 else attested

    def _name_odds(self, stems: Sequence[Stem], origins: Sequence[Origin]) -> list[float]:
        odds = [_ALSO_A_NAME if stem in GIVEN_NAMES else _COMMON_WORD for stem, _ in stems]
        doubtful = {}
        for row, ((stem, verb), origin) in enumerate(zip(stems, origins, strict=True)):
            if origin.evidence == OWN_LIST:
                odds[row] = NO_NAME
            elif not verb and self._may_be_name(bare(stem), origin):
                doubtful[row] = bare(stem)
        if doubtful:
            extra = np.array([self._evidence[stem] for stem in doubtful.values()])
            found = self.names.odds(
                list(doubtful.values()), [origins[row].sources for row in doubtful], extra
            )
            for (row, stem), each in zip(doubtful.items(), found, strict=True):
                odds[row] = each + _NEW_LOAN * self._is_unexplained(stem, origins[row])
        return odds

    def _is_unexplained(self, stem: str, origin: Origin) -> bool:
        """It looks borrowed, but no text has it, and no common word is surely its source."""
        return origin.kind != NONE and not _sure_source(origin.sources) and not self.stemmer.form_count(stem)

    def _may_be_name(self, stem: str, origin: Origin) -> bool:
        """A stem that text uses in many forms, with no sign of borrowing, is a common word."""
        if (
            origin.evidence not in (BY_MODEL, VARIANT)
            or origin.kind in (DERIVATIVE, NAME)
            or not stem.isalpha()
        ):
            return False
        return origin.kind != NONE or self.stemmer.form_count(stem) < _MANY_FORMS


def _as_derivative(made_from: Sequence[tuple[float, str]], own: Mapping[str, Origin]) -> Origin | None:
    for uses, base in made_from:
        origin = own[bare(base)]
        if origin.kind in (LOAN, MIXED) and origin.probability > (0.5 if uses else 0.9):
            return origin._replace(kind=DERIVATIVE, base=arabic(base))
    return None


def _sure_source(sources: Sequence[Etymon]) -> str:
    """A common word that is almost certainly the source, if the donor is right."""
    return next((x.word for x in sources if x.probability >= _SURE_SOURCE and not x.name), "")


def _agrees(predicted: Origin, listed: Etymology) -> bool:
    """Whether the classifier's answer leaves room for the stem to be a spelling of this listed word."""
    if predicted.language == listed.label:
        return _sure_source(predicted.sources).lower() in ("", listed.source.lower().replace("ё", "е"))
    return {predicted.language, listed.label} == _ABJADS


def likely_sources(sources: Sequence[Etymon], of_donor: float) -> list[Etymon]:
    if (
        not sources
        or sources[0].probability < LIKELY_SOURCE
        or sources[0].probability * of_donor < LIKELY_PAIR
    ):
        return []
    return [source for source in sources if source.probability >= OTHER_SOURCE]
