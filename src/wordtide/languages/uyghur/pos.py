"""Universal parts of speech, from a CRF trained on a treebank."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordtide import tagging
from wordtide.files import ConlluWord
from wordtide.languages.uyghur.script import WORD, bare, spell
from wordtide.models import pack_strings, unpack_strings

_WORD, _LAST_TWO, _LAST_THREE = 0, 2, 3
_PARTS = [slice(None), *(slice(-n, None) for n in range(1, 6)), *(slice(n) for n in range(2, 6))]
_TEMPLATES = [
    [],
    *([(column, 0)] for column in range(len(_PARTS))),
    *([(column, offset)] for column in (_WORD, _LAST_TWO, _LAST_THREE) for offset in (-1, 1)),
]


@lru_cache(maxsize=1 << 17)
def _keys(word: str) -> bytes:
    form = bare(spell(word))
    return tagging.string_keys([form[part] for part in _PARTS]).tobytes()


def _features(words: Sequence[str], bounds: NDArray[np.int64]) -> NDArray[np.uint32]:
    kinds: dict[str, int] = {}
    kind_of = np.fromiter((kinds.setdefault(word, len(kinds)) for word in words), np.int64, len(words))
    keys = np.frombuffer(b"".join(map(_keys, kinds)), dtype=np.uint32).reshape(-1, len(_PARTS))
    return tagging.window_features(list(keys[kind_of].T), bounds, _TEMPLATES)


@dataclass(frozen=True)
class PosTagger:
    names: list[str]
    tagger: tagging.Tagger

    def tag(self, words: Sequence[str], bounds: NDArray[np.int64]) -> NDArray[np.int32]:
        """Indexes into `names` for sentences laid end to end, in any script, without punctuation."""
        return self.tagger.tag(_features(words, bounds), bounds)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return self.tagger.arrays("pos.") | {"pos.names": pack_strings(self.names)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        return cls(unpack_strings(arrays["pos.names"]), tagging.Tagger.from_arrays(arrays, "pos."))


def train_pos(treebank: Iterable[Sequence[ConlluWord]]) -> PosTagger:
    sentences = [[word for word in sentence if WORD.search(word.form)] for sentence in treebank]
    words = [word for sentence in sentences for word in sentence]
    names, labels = np.unique([word.upos for word in words], return_inverse=True)
    bounds = tagging.bounds_of(sentences)
    tagger = tagging.train(
        _features([word.form for word in words], bounds), labels, bounds, dropout=0.2, epochs=8
    )
    return PosTagger(names.tolist(), tagger.pruned(0.08))
