"""The Uyghur model."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from wordtide.languages.uyghur import bare, spell
from wordtide.languages.uyghur.pos import PosTagger
from wordtide.languages.uyghur.stems import Stemmer
from wordtide.loans.classifier import WordClassifier
from wordtide.loans.marks import Marks, mark_words
from wordtide.loans.origins import Etymology, Reading
from wordtide.loans.uyghur.names import mark_chinese_names
from wordtide.loans.uyghur.reader import Reader

_SENTENCE_END = re.compile("[\n.!?؟]")


@dataclass
class UyghurModel:
    classifier: WordClassifier
    stemmer: Stemmer
    pos: PosTagger
    # By bare spelling. Etymologies outrank the classifier; hints give the source if it finds their donor.
    etymologies: Mapping[str, Etymology] = field(default_factory=dict)
    hints: Mapping[str, Etymology] = field(default_factory=dict)
    _text_reader: Reader | None = field(default=None, init=False, repr=False)

    @staticmethod
    def key(word: str) -> str:
        return bare(spell(word))

    def read(self, words: Sequence[str], concepts: Sequence[str] = ()) -> list[Reading]:
        """For the words of a list."""
        return self._reader(listed=True).read(words)

    def read_in_text(self, words: Sequence[str]) -> list[Reading]:
        """Remembers the words, since the next part of a text has many of them again."""
        if self._text_reader is None or self._text_reader.is_full():
            self._text_reader = self._reader(listed=False)
        return self._text_reader.read(words)

    def mark(self, text: str) -> Marks:
        return mark_chinese_names(text, mark_words(text, self.read_in_text))

    def parts_of_speech(self, text: str, marks: Marks) -> NDArray[np.object_]:
        stops = [found.start() for found in _SENTENCE_END.finditer(text)]
        bounds = np.unique(np.concatenate([[0], np.searchsorted(marks.starts, stops), [len(marks.ids)]]))
        return np.array(self.pos.names, dtype=object)[self.pos.tag_numbered(marks.words, marks.ids, bounds)]

    def _reader(self, listed: bool) -> Reader:
        return Reader(self.classifier, self.stemmer, self.etymologies, self.hints, listed)
