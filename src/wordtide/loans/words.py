"""The word model for any language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wordtide.errors import InputError
from wordtide.languages.tokens import number
from wordtide.loans.classifier import Verdict, WordClassifier
from wordtide.loans.marks import Marks, mark_words
from wordtide.loans.origins import BY_MODEL, Candidate, Etymology, Reading
from wordtide.sounds.alphabet import Sounds, letters, segments_of


@dataclass
class WordModel:
    """Each word is judged as it stands, by its letters or its segments."""

    classifier: WordClassifier
    segments: bool
    etymologies: Mapping[str, Etymology] = field(default_factory=dict)

    key = staticmethod(letters)

    def mark(self, text: str) -> Marks:
        if self.segments:
            raise InputError(
                "The model was trained with --segments, so it cannot read running text. "
                "Give `loans classify` the words as spaced segments, or train without --segments."
            )
        return mark_words(text, self.read)

    def read(self, words: Sequence[str], concepts: Sequence[str] = ()) -> list[Reading]:
        distinct, ids = number([list(zip(words, concepts or [""] * len(words), strict=True))])
        stems = [letters(word) for word, _ in distinct]
        sounds = self._segmented([word for word, _ in distinct]) if self.segments else stems
        donors = [self.etymologies[stem].label if stem in self.etymologies else None for stem in stems]
        verdicts = self.classifier.judge(
            [each or "?" for each in sounds], donors, [each for _, each in distinct]
        )
        readings = list(map(self._reading, stems, verdicts))
        return [readings[at] for at in ids.tolist()]

    def _segmented(self, words: Sequence[str]) -> Sequence[Sounds]:
        sounds = [segments_of(word) or ("?",) for word in words]
        if sounds and not any(len(each) > 1 or each[0] in self.classifier.alphabet for each in sounds):
            raise InputError(
                f"The model was trained with --segments, and {words[0]!r} is not parted into segments. "
                "Put spaces between the sounds of each word, as in: k a s a."
            )
        return sounds

    def _reading(self, stem: str, verdict: Verdict) -> Reading:
        guess = Etymology(verdict.label, probability=verdict.probability, evidence=BY_MODEL)
        found = (Candidate(source.word, source.probability) for source in verdict.sources)
        return Reading(self.etymologies.get(stem, guess).origin(stem, found))
