"""Cut classical Japanese into words and tag them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, islice, pairwise, starmap
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordtide import tagging
from wordtide.arrays import bounds_of
from wordtide.languages import normalise
from wordtide.languages.classical_japanese import features
from wordtide.languages.classical_japanese.lexicon import WORD_CLASSES, Lexicon, word_class
from wordtide.languages.classical_japanese.mecab import Node, unidic
from wordtide.languages.classical_japanese.spelling import KANJI, WHOLE_MARKS, expand_repeats, regular_letters
from wordtide.languages.classical_japanese.words import Analysis, Word, bounds_in
from wordtide.languages.japanese.script import KANA

BEGIN, SINGLE, INSIDE, END = range(4)  # a character's label is 4 * word class + one of these
_LINES_AT_ONCE = 200
_COMPOUNDS = {("有る", "難い"): ("有り難い", "形容詞", "ありがたい")}
_FORBIDDEN = -1e4
_UNLISTED_TAG = -3.0
# Letters that are not Japanese make one word, and every other sign is a word of its own.
_FOREIGN = re.compile(rf"[^\W_ぁ-ヿ{KANJI}]+(?:[.,:][0-9]+)*|\.\.\.|[^{KANA}ー{KANJI}]")


class _Line(NamedTuple):
    text: str  # in regular spelling, without spaces
    after_spaces: list[int]
    span: Callable[[int, int], tuple[int, int]]


@dataclass(frozen=True)
class Analyser:
    lexicon: Lexicon
    segmenter: tagging.Tagger
    tagger: tagging.Tagger

    def analyse(self, lines: Sequence[str], dictionary: str | None = None) -> list[Analysis]:
        """With `dictionary`, a historical UniDic does the work instead of the trained labellers."""
        prepared = [self._prepare(line) for line in lines]
        filled = [line for line in prepared if line.text]
        nodes = [unidic(dictionary).nodes(line.text) for line in filled]
        if dictionary is None and filled:
            found = iter(self._tag(self._segment(filled, nodes), nodes))
        else:
            found = iter([node.word for node in line] for line in nodes)
        analyses = []
        for line in prepared:
            words = _with_compounds(next(found)) if line.text else []
            analyses.append(Analysis(words, list(starmap(line.span, pairwise(bounds_in(words))))))
        return analyses

    def analyse_all(self, lines: Iterable[str], dictionary: str | None = None) -> Iterator[Analysis]:
        """As `analyse`, a few lines at a time."""
        lines = iter(lines)
        while batch := list(islice(lines, _LINES_AT_ONCE)):
            yield from self.analyse(batch, dictionary)

    def _prepare(self, line: str) -> _Line:
        normalised = normalise(line.translate(WHOLE_MARKS))
        text, places = expand_repeats(regular_letters(normalised.text), self.lexicon.__contains__)
        parts = text.split()
        if parts != [text]:
            kept = [at for at, letter in enumerate(text) if not letter.isspace()]
            starts, ends = [places[at] for at in kept], [places[at + 1] for at in kept]
        else:
            starts, ends = places, places[1:]

        def span(start: int, end: int) -> tuple[int, int]:
            return normalised.span(starts[start], ends[end - 1])

        return _Line("".join(parts), list(accumulate(map(len, parts[:-1]))), span)

    @cached_property
    def _masks(self) -> NDArray[np.uint8]:
        return self.lexicon.class_masks()

    def _segment(self, lines: Sequence[_Line], hints: Sequence[Sequence[Node]]) -> list[list[str]]:
        texts = [line.text for line in lines]
        bounds = bounds_of(texts)
        bias = np.zeros((bounds[-1] + 1, len(WORD_CLASSES), 4), np.float32)
        cuts: list[int] = []
        for line, offset in zip(lines, bounds.tolist(), strict=False):
            cuts += offset, *(offset + at for at in line.after_spaces)
            for run in _FOREIGN.finditer(line.text):
                start, end = offset + run.start(), offset + run.end()
                cuts += start, end
                if end > start + 1:
                    bias[start + 1 : end, :, :INSIDE] = _FORBIDDEN
        bias[cuts] = [0, 0, _FORBIDDEN, _FORBIDDEN]
        seen = features.character_features(texts, hints, self.lexicon, self._masks)
        opens = self.segmenter.tag(seen, bounds, bias[:-1].reshape(bounds[-1], -1)) % 4 < INSIDE
        starts, joined = np.flatnonzero(opens), "".join(texts)
        words = [joined[start:end] for start, end in pairwise([*starts.tolist(), None])]
        return [words[first:last] for first, last in pairwise(np.searchsorted(starts, bounds).tolist())]

    @cached_property
    def _spelling(self) -> Callable[[str], tuple[tuple[int, ...], NDArray[np.float32]]]:
        """A spelling's feature columns, and its bias: particles and auxiliaries are a closed class."""
        closed = np.array([tag.startswith(("助", "補助記号")) for tag in self.lexicon.tags])
        unlisted = np.where(closed, _FORBIDDEN, _UNLISTED_TAG).astype(np.float32)

        @lru_cache(maxsize=1 << 15)
        def spelling(surface: str) -> tuple[tuple[int, ...], NDArray[np.float32]]:
            tags = self.lexicon.tags_of(
                surface if any(map(str.isalnum, surface)) or surface in self.lexicon else "、"
            )
            bias = unlisted.copy()
            bias[tags] = 0
            return features.spelling_columns(surface, tags), bias

        return spelling

    @cached_property
    def _word(self) -> Callable[[str, int, Node | None], Word]:
        @lru_cache(maxsize=1 << 16)
        def word(surface: str, tag: int, hint: Node | None) -> Word:
            if known := self.lexicon.word(surface, tag):
                return known
            pos, _, form = self.lexicon.tags[tag].split(" ")
            if hint and not hint.word.form and not form:
                return hint.word._replace(pos=pos)
            return Word(surface, surface, pos, "", "", form)

        return word

    def _tag(self, lines: Sequence[Sequence[str]], nodes: Sequence[Sequence[Node]]) -> list[list[Word]]:
        hints = list(map(features.aligned_hints, lines, nodes))
        spellings = {surface: self._spelling(surface) for surface in set().union(*lines)}
        seen = features.word_features(lines, hints, {surface: pair[0] for surface, pair in spellings.items()})
        bias = np.array([spellings[surface][1] for line in lines for surface in line])
        tags = iter(self.tagger.tag(seen, bounds_of(lines), bias).tolist())
        return [list(map(self._word, line, tags, hint)) for line, hint in zip(lines, hints, strict=True)]

    def arrays(self) -> dict[str, NDArray[Any]]:
        return self.lexicon.arrays() | self.segmenter.arrays("segmenter.") | self.tagger.arrays("tagger.")

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        labellers = (tagging.Tagger.from_arrays(arrays, prefix) for prefix in ("segmenter.", "tagger."))
        return cls(Lexicon.from_arrays(arrays), *labellers)


def _with_compounds(words: Sequence[Word]) -> list[Word]:
    """Join what UniDic cuts in two, though the parts do not give the meaning."""
    joined: list[Word] = []
    for word in words:
        if joined and (whole := _COMPOUNDS.get((joined[-1].lemma, word.lemma))):
            word = Word(joined.pop().surface + word.surface, *whole, word.conjugation, word.form)
        joined.append(word)
    return joined


def _character_labels(word: Word) -> list[int]:
    length = len(word.surface)
    places = [BEGIN, *[INSIDE] * (length - 2), END] if length > 1 else [SINGLE]
    return [4 * word_class(word.pos) + place for place in places]


def train_analyser(
    sentences: Sequence[Sequence[Word]], listed: Iterable[Word] = (), *, epochs: int = 3, seed: int = 0
) -> Analyser:
    """Learn from analysed sentences. `listed` words, from a dictionary, join theirs in the lexicon."""
    listed = list(listed)
    words = [word for sentence in sentences for word in sentence]
    lexicon = Lexicon.build([*words, *listed])
    # Words that only one sentence has are hidden in training, to stand for the unknown words to come.
    counts = Counter(word.surface for word in words)
    hidden = {surface for surface, count in counts.items() if count == 1} - {word.surface for word in listed}
    masks = lexicon.class_masks()
    for surface in hidden:
        masks[lexicon.spellings[surface]] = 0

    lines = [[word.surface for word in sentence] for sentence in sentences]
    texts = list(map("".join, lines))
    nodes = list(map(unidic().nodes, texts))
    options: dict[str, Any] = {"epochs": epochs, "seed": seed, "min_count": 2, "dropout": 0.15}
    segmenter = tagging.train(
        features.character_features(texts, nodes, lexicon, masks),
        [label for word in words for label in _character_labels(word)],
        bounds_of(texts),
        label_count=4 * len(WORD_CLASSES),
        **options,
    )
    columns = {
        surface: features.spelling_columns(surface, [] if surface in hidden else lexicon.tags_of(surface))
        for surface in counts
    }
    tag_ids = {tag: index for index, tag in enumerate(lexicon.tags)}
    tagger = tagging.train(
        features.word_features(lines, list(map(features.aligned_hints, lines, nodes)), columns),
        [tag_ids[word.tag] for word in words],
        bounds_of(lines),
        label_count=len(tag_ids),
        **options,
    )
    return Analyser(lexicon, segmenter.pruned(0.08), tagger.pruned(0.08))
