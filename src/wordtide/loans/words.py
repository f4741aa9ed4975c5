"""The word model for any language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wordtide.loans.classifier import WordClassifier, train_classifier
from wordtide.loans.donors import DonorList
from wordtide.loans.examples import NONE, Etymology, Example, letters, segments_of
from wordtide.loans.marks import LOAN, NAME, Candidate, Marks, Origin, Reading, mark_words


@dataclass
class WordModel:
    """Each word is judged as it stands, by its letters or its segments."""

    classifier: WordClassifier
    segments: bool
    etymologies: Mapping[str, Etymology]

    key = staticmethod(letters)

    def mark(self, text: str) -> Marks:
        return mark_words(text, self.read)

    def read(self, words: Sequence[str], concepts: Sequence[str] = ()) -> list[Reading]:
        if not words:
            return []
        sounds = [(segments_of(word) if self.segments else letters(word)) or "?" for word in words]
        verdicts = self.classifier.judge(sounds, concepts)
        readings = []
        for number, choice in enumerate(self.classifier.choose(verdicts.probabilities)):
            stem = letters(words[number])
            known = self.etymologies.get(stem) or Etymology(
                self.classifier.labels[choice],
                "",
                False,
                float(verdicts.probabilities[number, choice]),
                "model",
            )
            found = self.classifier.sources(verdicts, number, known.label)
            sources = (
                [Candidate(known.source, 1.0)] if known.source else [Candidate(*each[:2]) for each in found]
            )
            kind = NAME if known.name else NONE if known.label == NONE else LOAN
            origin = Origin(
                stem, kind, known.label, known.probability, tuple(sources), evidence=known.evidence
            )
            readings.append(Reading(origin))
        return readings


def train_words(examples: Sequence[Example], lists: Mapping[str, DonorList], segments: bool) -> WordModel:
    return WordModel(train_classifier(examples, lists), segments, {})
