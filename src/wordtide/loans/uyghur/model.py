"""The word classifier with Uyghur's scripts, stemmer, parts of speech, meanings and names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Array, Doubles
from wordtide.languages.uyghur import ipa, normal_form
from wordtide.languages.uyghur.pos import PosTagger
from wordtide.languages.uyghur.stems import Stemmer
from wordtide.loans.formats.labelled_words import Example
from wordtide.loans.origins import BUILT_IN_LIST, LISTED_PROBABILITY, NAME, Analysis, Etymology
from wordtide.loans.protocol import LoanModel
from wordtide.loans.tokens import Tokens, analyse_text
from wordtide.loans.uyghur import language_id
from wordtide.loans.uyghur.analyser import Analyser
from wordtide.loans.uyghur.etymologist import Etymologist, usage_features
from wordtide.loans.uyghur.lookup import Lookup
from wordtide.loans.uyghur.meanings import Meanings
from wordtide.loans.uyghur.name_model import NameModel
from wordtide.loans.uyghur.names import judge_alone, share_names, tag_names
from wordtide.loans.word_model.classifier import WordClassifier
from wordtide.loans.word_model.donors import DonorList
from wordtide.loans.word_model.training import train_classifier

_SENTENCE_END = re.compile("[\n.!?؟]")


@dataclass
class UyghurModel(LoanModel):
    classifier: WordClassifier
    stemmer: Stemmer
    pos: PosTagger
    meanings: Meanings
    glosses: Lookup
    names: NameModel
    _for_text: Analyser | None = field(default=None, init=False, repr=False)

    key = staticmethod(normal_form)
    in_documents = staticmethod(share_names)
    list_in_language = staticmethod(language_id.is_uyghur_list)
    check_language = staticmethod(language_id.check_documents)

    def analyse(self, words: Sequence[str], concepts: Sequence[str] = ()) -> list[Analysis]:
        analyses = Analyser(self.etymologist(), headwords=True).analyse(words)
        return [judge_alone(each, headword=True) for each in analyses]

    def analyse_forms(self, words: Sequence[str]) -> list[Analysis]:
        return [judge_alone(each, headword=False) for each in self._text_analyser().analyse(words)]

    def tag(self, text: str) -> Tokens:
        return tag_names(text, analyse_text(text, self._text_analyser().analyse))

    def etymologist(self) -> Etymologist:
        parts = self.classifier, self.stemmer, self.meanings, self.glosses, self.names
        return Etymologist(*parts, self.etymologies)

    def _text_analyser(self) -> Analyser:
        """It is kept, since the next part of a text has many of the same words."""
        if self._for_text is None or self._for_text.is_full():
            self._for_text = Analyser(self.etymologist(), headwords=False)
        return self._for_text

    def parts_of_speech(self, text: str, tokens: Tokens) -> NDArray[np.object_]:
        stops = [found.start() for found in _SENTENCE_END.finditer(text)]
        bounds = np.unique(np.concatenate([[0], np.searchsorted(tokens.starts, stops), [len(tokens.ids)]]))
        return np.array(self.pos.names, dtype=object)[self.pos.tag(tokens.words, tokens.ids, bounds)]

    def retrained(self, examples: Sequence[Example], lists: Mapping[str, DonorList]) -> "UyghurModel":
        """With a new classifier, which uses `lists` and those of this model's that suit the labels."""
        labels, own = {example.label for example in examples}, self.classifier.extractor.lists
        usable = {name: each for name, each in own.items() if labels & {*(each.proxy_for or [name])}}
        # What was checked by meaning are the words of this model's own lists.
        calibration = {name: each for name, each in self.meanings.calibration.items() if name not in lists}
        stems = [normal_form(example.word) for example in examples]
        extra = np.hstack([usage_features(self.stemmer, stems), self.meanings.features(stems)])
        classifier = train_on_uyghur(examples, {**usable, **lists}, extra)
        meanings = replace(self.meanings, calibration=calibration)
        return replace(self, classifier=classifier, meanings=meanings, etymologies={})

    def stored(self) -> tuple[dict[str, Any], dict[str, Array]]:
        (meta, arrays), (name_meta, name_arrays) = self.classifier.stored(), self.names.stored()
        meta |= {"type": "uyghur", "etymologies": _lines(self.etymologies), **name_meta}
        arrays |= self.stemmer.arrays() | self.pos.arrays() | self.meanings.arrays() | name_arrays
        return meta, arrays | self.glosses.arrays("glosses.")

    @classmethod
    def from_stored(cls, meta: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self:
        return cls(
            WordClassifier.from_stored(meta, arrays),
            Stemmer.from_arrays(arrays),
            PosTagger.from_arrays(arrays),
            Meanings.from_arrays(arrays),
            Lookup.from_arrays(arrays, "glosses."),
            NameModel.from_stored(meta, arrays),
            etymologies=_etymologies(meta["etymologies"]),
        )


def train_on_uyghur(
    examples: Sequence[Example], lists: Mapping[str, DonorList], extra: Doubles, smallest: float = 0.025
) -> WordClassifier:
    """`train_classifier` for words in any of Uyghur's scripts."""
    spoken = [example._replace(sounds=ipa(normal_form(example.word)) or "?") for example in examples]
    return train_classifier(spoken, lists, extra, smallest)


def _lines(etymologies: Mapping[str, Etymology]) -> list[str]:
    return [
        f"{stem}|{each.label}|{each.source}|{NAME if each.name else ''}|{each.gloss}"
        for stem, each in etymologies.items()
    ]


def _etymologies(lines: list[str]) -> dict[str, Etymology]:
    return {
        stem: Etymology(label, source, bool(name), LISTED_PROBABILITY, BUILT_IN_LIST, *gloss)
        for stem, label, source, name, *gloss in (line.split("|") for line in lines)
    }
