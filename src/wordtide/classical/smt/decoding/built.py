"""The options that are not in the phrase table: inflected renderings, glossary wordings, the word itself."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Floats, Ints, Ragged, bounds_of
from wordtide.classical.modern import ModernWord
from wordtide.classical.smt.features import COLUMN, STATIC, UNIT_FEATURES, is_past, unit_features
from wordtide.classical.smt.keys import numbered
from wordtide.classical.smt.markers import Marker
from wordtide.classical.smt.phrases.renderings import Built, Renderings, potential
from wordtide.classical.smt.phrases.table import LONGEST_PHRASE
from wordtide.classical.smt.phrases.wordings import OTHER_SENSE, glossary_options
from wordtide.classical.smt.sentence import Annotation, Gloss
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

AFFIXES = ("接頭辞", "接尾辞")
_ALWAYS = 5  # times that a word was translated
_SCORES = [COLUMN[name] for name in ("built_rendering", "built_frame", "respelt")]


class Block(NamedTuple):
    """The options for `length` source words, of which the first gets the text."""

    source: Word
    length: int
    options: list[Built]
    floored: list[bool]  # by option: its words need not be known to the network
    is_glossary: bool


class BuiltOptions(NamedTuple):
    """The options of some blocks, end to end."""

    words: list[ModernWord]
    written: Ragged  # by option: some of `words`
    lengths: Ints  # by option, in source words
    features: Floats
    floored: NDArray[np.bool_]  # as `written.values`

    @classmethod
    def of(cls, blocks: Sequence[Block]) -> "BuiltOptions":
        options = [option for block in blocks for option in block.options]
        owners = np.repeat(np.arange(len(blocks)), np.diff(bounds_of(block.options for block in blocks)))
        words, ids = numbered([word for option in options for word in option.words])
        written = Ragged(ids, bounds_of(option.words for option in options))
        sizes = np.diff(written.bounds)
        is_glossary = np.array([each.is_glossary for each in blocks], bool)[owners]

        features = np.zeros((len(options), STATIC), np.float32)
        # A wording of the glossary is whole and faithful, so few features apply.
        of_units = unit_features([block.source for block in blocks], owners, words, written)
        features[:, : len(UNIT_FEATURES)] = of_units * ~is_glossary[:, None]
        features[:, _SCORES] = np.reshape([option[1:] for option in options], (-1, len(_SCORES)))
        for name, values in {"words": sizes, "glossary": is_glossary, "built": ~is_glossary}.items():
            features[:, COLUMN[name]] = values

        floored = np.repeat(np.array([each for block in blocks for each in block.floored], bool), sizes)
        floored &= np.array([not word.is_grammar or has_kanji(word.surface) for word in words], bool)[ids]
        return cls(words, written, np.array([each.length for each in blocks], int)[owners], features, floored)

    def units(self, option: int) -> list[list[str]]:
        """The target words for each source word."""
        surfaces = [self.words[word].surface for word in self.written.row(option).tolist()]
        return [surfaces, *([] for _ in range(1, self.lengths[option]))]


class Builder:
    """Builds the blocks of a word once."""

    def __init__(self, renderings: Renderings) -> None:
        self._renderings = renderings
        self._built = lru_cache(1 << 13)(self._build)
        self._glossed = lru_cache(1 << 12)(self._gloss)

    def blocks(
        self, words: Sequence[Word], annotations: Sequence[Annotation], attested: Sequence[bool]
    ) -> tuple[list[Block], Ints]:
        """The distinct blocks, and their numbers as [positions, 1 + the glossary's lengths]."""
        found: dict[int, tuple[int, Block]] = {}
        numbers = np.full((len(words), 1 + LONGEST_PHRASE), -1)
        is_potential, marker = False, Marker.POTENTIAL.value
        for at, (word, note) in enumerate(zip(words, annotations, strict=True)):
            if note.demand is not None:
                is_potential = bool(note.demand.required & marker)
            is_able = is_potential and word.pos == "動詞"
            is_needed = is_able or not attested[at] or is_past(word) or word.pos in AFFIXES
            blocks = {0: self._built(word, is_able)} if is_needed else {}
            if (gloss := note.gloss) and gloss.length <= LONGEST_PHRASE:
                glossed = self._glossed(tuple(words[at : at + gloss.length]), gloss, is_able)
                blocks = glossed if gloss.is_users else blocks | glossed
            for column, block in blocks.items():
                numbers[at, column] = found.setdefault(id(block), (len(found), block))[0]
        return [block for _, block in found.values()], numbers

    def _build(self, word: Word, is_potential: bool) -> Block:
        options = list(self._renderings.build(word))
        options += [able for each in options if is_potential and (able := potential(each))]
        # A word in kana that translators always replaced is likely a false friend, and gets no floor.
        is_replaced = self._renderings.times_seen(word) >= _ALWAYS
        may_be_copied = has_kanji(word.surface) or not (word.is_grammar or is_replaced)
        return Block(word, 1, options, [may_be_copied and option.respelt for option in options], False)

    def _gloss(self, words: Sequence[Word], gloss: Gloss, is_potential: bool) -> dict[int, Block]:
        """By the number of source words."""
        by_length = defaultdict(list)
        for length, option in glossary_options(self._renderings, words, gloss):
            by_length[length].append(option)
            if is_potential and (able := potential(option)):
                by_length[length].append(able)
        return {
            length: Block(words[0], length, options, [each.rendering > OTHER_SENSE for each in options], True)
            for length, options in by_length.items()
        }
