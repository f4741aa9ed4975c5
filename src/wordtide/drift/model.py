"""A drift model: two languages' words in one space, a reference for judging distance, and the loanwords."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import quantise_rows
from wordtide.drift.loanwords import Loanwords
from wordtide.drift.neighbour_search import NeighbourSearch
from wordtide.drift.word_index import WordIndex
from wordtide.models import Folder, PackedStrings, Snapshot, load_model, model_snapshot, save_model
from wordtide.vectors.space import Indices, Matrix, row_products, unit

KIND = "drift"
RETRIEVED = 10  # a held-out word is retrieved if its translation is among this many neighbours
POOR_FIT = "The fit is too poor for verdicts."
_LEAST_RETRIEVAL = 0.1  # over chance
_VERSION = 2  # format 1 has no noise, retrieval rate or stored probabilities
_BUNDLED = "bundled"
_Z95 = 1.96
_MATCHED_PAIRS = 400


@dataclass(eq=False)
class Vocabulary:
    """One language's words. Vectors are stored as bytes, which moves a cosine by about 0.001."""

    words: PackedStrings
    quantised: NDArray[np.int8]
    counts: Indices
    hubness: Matrix  # mean cosine with the nearest words of the other language
    noise: Matrix  # standard error, over training runs, of its cosine with an unrelated word; 0 if unknown

    @classmethod
    def of(
        cls, words: list[str], vectors: Matrix, counts: Indices, hubness: Matrix, noise: Matrix
    ) -> "Vocabulary":
        return cls(PackedStrings.of(words), quantise_rows(vectors)[0], counts, hubness, noise)

    @classmethod
    def stored(cls, arrays: Mapping[str, NDArray[Any]], prefix: str) -> "Vocabulary":
        words, vectors, counts, hubness = (
            arrays[f"{prefix}_{part}"] for part in ("words", "vectors", "counts", "hubness")
        )
        noise = arrays.get(f"{prefix}_noise", np.zeros_like(hubness))
        return cls(PackedStrings(words), vectors, counts, hubness, noise)

    def arrays(self, prefix: str) -> dict[str, NDArray[Any]]:
        parts: dict[str, NDArray[Any]] = {"words": self.words.array, "vectors": self.quantised}
        parts |= {"counts": self.counts, "hubness": self.hubness, "noise": self.noise}
        return {f"{prefix}_{part}": array for part, array in parts.items()}

    @cached_property
    def index(self) -> Mapping[str, int]:
        return WordIndex(self.words)

    @cached_property
    def log_counts(self) -> Matrix:
        return np.asarray(np.log1p(self.counts, dtype=np.float32))

    def vectors(self, rows: Indices | slice | int) -> Matrix:
        return unit(self.quantised[rows])


def source_row(index: Mapping[str, int], word: str) -> int | None:
    """Where a source word is, whatever its case, and whether it is written as one word or two."""
    joined = word.lower().replace("-", "").replace(" ", "")
    return next((index[form] for form in (word, word.lower(), joined) if form in index), None)


def drift_of(cosines: Matrix, own_hubness: Matrix, source_hubness: Matrix, weights: list[float]) -> Matrix:
    """Cosine distance, less part of the distance at which each word finds its own nearest words.

    A word that is near nothing in the other language is not thereby far from its source.
    """
    drift: Matrix = 1 - cosines - weights[0] * (1 - own_hubness) - weights[1] * (1 - source_hubness)
    return drift


@dataclass(repr=False, eq=False)
class DriftModel:
    borrower: Vocabulary
    donor: Vocabulary  # ordinary words come first: they are the candidates for neighbour lists
    reference: Matrix  # (held-out pairs, 3): log count of each word, drift
    loanwords: Loanwords
    settings: dict[str, Any]

    def __repr__(self) -> str:
        scored = sum(word in self.borrower.index for word in self.loanwords)
        text = (
            f"a drift model ({self.settings['method']}) from {self.settings['seed_pairs']:,} seed pairs, "
            f"with {len(self.loanwords):,} loanwords, {scored:,} of them with vectors"
        )
        if "retrieval" in self.settings:
            text += (
                f"; {self.settings['retrieval']:.0%} of {self.settings['held_out_words']:,} held-out words "
                f"have their translation among their {RETRIEVED} nearest"
            )
        return text

    @property
    def is_bundled(self) -> bool:
        """The bundled tables go with this model alone: another may be of another donor, or another age."""
        return self.settings.get("model") == _BUNDLED

    @property
    def is_poor(self) -> bool:
        """Whether ordinary translations are found so seldom that a missing source says nothing."""
        rate, chance = self.settings.get("retrieval"), RETRIEVED / max(self.settings["ordinary_words"], 1)
        return rate is not None and rate < chance + _LEAST_RETRIEVAL

    @property
    def signature(self) -> dict[str, Any]:
        """The settings that a result names."""
        names = ("model", "method", "seeds", "tokens", "dictionary", "min_count", "retrieval")
        return {name: self.settings.get(name) for name in names}

    @cached_property
    def ordinary(self) -> NeighbourSearch:
        """Among the donor's ordinary words."""
        count = self.settings["ordinary_words"]
        return NeighbourSearch(self.donor.quantised[:count], self.donor.hubness[:count])

    @cached_property
    def usual_drift(self) -> float:
        """The median among the most frequent held-out pairs."""
        drifts = np.sort(self.reference[np.argsort(-self.reference[:, 0])[:_MATCHED_PAIRS], 2])
        return float(drifts[[(len(drifts) - 1) // 2, len(drifts) // 2]].mean())  # np.median imports numpy.ma

    @cached_property
    def _reference_columns(self) -> Matrix:
        return np.ascontiguousarray(self.reference.T)

    def compare(self, words: Indices | int, sources: Indices | int) -> tuple[Matrix, Matrix]:
        """The cosine and the drift of a pair of rows, or of many."""
        cosines = row_products(
            *unit(np.array([self.borrower.quantised[words], self.donor.quantised[sources]]))
        )
        own, other = self.borrower.hubness[words], self.donor.hubness[sources]
        return cosines, drift_of(cosines, own, other, self.settings["hubness_weights"])

    def margin(self, word: int, source: int, cosine: float) -> float | None:
        """Half the 95% interval of a pair's drift, from both words' noise; None if the loanword has none."""
        own, other = float(self.borrower.noise[word]), float(self.donor.noise[source])
        return _Z95 * math.sqrt((own**2 + other**2) * max(1 - cosine**2, 0)) if own else None

    def matched_drifts(self, word: int, source: int) -> Matrix:
        """The drift of the held-out ordinary translations that match this pair best in frequency."""
        own, other, drift = self._reference_columns
        gaps = np.abs(own - self.borrower.log_counts[word])
        gaps += np.abs(other - self.donor.log_counts[source])
        size = min(_MATCHED_PAIRS, len(gaps))
        nearest: Matrix = drift[gaps.argpartition(size - 1)[:size]]
        return nearest

    def save(self, folder: Folder) -> None:
        arrays = {**self.borrower.arrays("borrower"), **self.donor.arrays("donor"), **self.loanwords.arrays}
        settings = {name: value for name, value in self.settings.items() if name != "model"}
        save_model(folder, KIND, _VERSION, settings, {**arrays, "reference": self.reference})


ModelSource = DriftModel | Folder | None


def load(model: ModelSource = None) -> DriftModel:
    """The model in a folder; None means the bundled Japanese-English one."""
    if isinstance(model, DriftModel):
        return model
    return _read(model_snapshot(model, KIND), _BUNDLED if model is None else str(model))


@lru_cache(maxsize=2)
def _read(snapshot: Snapshot, name: str) -> DriftModel:
    stored = load_model(snapshot.folder, KIND, _VERSION)
    arrays = dict(stored.arrays)
    sides = Vocabulary.stored(arrays, "borrower"), Vocabulary.stored(arrays, "donor")
    loanwords = Loanwords({name: arrays[name] for name in ("loanwords", "records", "source_names")})
    settings = {**stored.meta, "model": name}
    return DriftModel(*sides, arrays["reference"], loanwords, settings)
