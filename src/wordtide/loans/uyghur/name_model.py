"""How likely a stem is to be a name, before its context is seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from wordtide.arrays import Array, Doubles
from wordtide.languages.uyghur import ipa, latin
from wordtide.languages.uyghur.names import CHINESE_SYLLABLES, PERSONAL_NAME
from wordtide.loans.uyghur.meanings import log_odds
from wordtide.loans.word_model.classifier import WordClassifier
from wordtide.sounds.wordlist import Etymon

_PREFIX = "names."
# For a model with no classifier of names: weights of the `name_features`, then the intercept.
_RULE = np.array([-4.0, 5.0, 5.5, 0.0, -3.0])


def name_features(stems: Sequence[str], sources: Sequence[Sequence[Etymon]]) -> Doubles:
    """The shares of a stem's sources that are common words and names, and whether it is built like a name."""
    rows = [
        (
            sum(source.probability for source in found if not source.name),
            sum(source.probability for source in found if source.name),
            PERSONAL_NAME.fullmatch(stem) is not None,
            CHINESE_SYLLABLES.fullmatch(latin(stem)) is not None,
        )
        for stem, found in zip(stems, sources, strict=True)
    ]
    return np.array(rows, dtype=float).reshape(-1, len(_RULE) - 1)


@dataclass(frozen=True)
class NameModel:
    """A word classifier whose labels are NONE and NAME, and whose donor list is of English names."""

    classifier: WordClassifier | None = None

    def odds(self, stems: Sequence[str], sources: Sequence[Sequence[Etymon]], usage: Doubles) -> list[float]:
        """The log odds that each bare stem is a name."""
        features = name_features(stems, sources)
        if self.classifier is None:
            return list(map(float, features @ _RULE[:-1] + _RULE[-1]))
        words, extra = list(map(ipa, stems)), np.hstack([features, usage])
        predictions = self.classifier.predict(words, [None] * len(words), extra=extra)
        return [-log_odds(each.native) for each in predictions]

    def stored(self) -> tuple[dict[str, Any], dict[str, Array]]:
        if self.classifier is None:
            return {}, {}
        meta, arrays = self.classifier.stored()
        return {"names": meta}, {_PREFIX + name: array for name, array in arrays.items()}

    @classmethod
    def from_stored(cls, meta: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self:
        if "names" not in meta:
            return cls()
        own = {name.removeprefix(_PREFIX): arrays[name] for name in arrays if name.startswith(_PREFIX)}
        return cls(WordClassifier.from_stored(meta["names"], own))
