"""Source words that were checked by meaning, and calibrated probabilities for those that were not.

The recipe compares each common stem with its look-alikes under a multilingual encoder, and stores the result.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Array, Doubles, Quantiser
from wordtide.loans.uyghur.lookup import Lookup
from wordtide.models import pack_strings, unpack_strings
from wordtide.sounds.wordlist import Etymon

EVIDENCE = Quantiser(10)


def sources_line(by_donor: Mapping[str, Sequence[Etymon]]) -> str:
    """Each source as its donor's initial, two digits of probability, * for a name, and the word."""
    return "|".join(
        f"{donor[0]}{min(round(100 * source.probability), 99):02}{'*' * source.name}{source.word}"
        for donor, sources in by_donor.items()
        for source in sources
    )


def _sources_in(line: str, donor: str) -> list[Etymon]:
    return [
        Etymon(part[3:].lstrip("*"), int(part[1:3]) / 100, part[3] == "*")
        for part in line.split("|")
        if part[:1] == donor[0]
    ]


@dataclass(frozen=True)
class Meanings:
    stems: Lookup  # by bare stem, its `sources_line`
    evidence: NDArray[np.int8]  # [stems + 1, features]; the last row is for stems that were not checked
    calibration: Mapping[str, Sequence[float]]  # by donor, the slope and intercept of log odds by sound alone

    def features(self, stems: Sequence[str]) -> Doubles:
        """How near in meaning each donor's best source is."""
        return EVIDENCE.decode(self.evidence[self.stems.rows(stems)]).astype(float)

    def sources(
        self, stems: Sequence[str], donors: Sequence[str], by_sound: Sequence[Sequence[Etymon]]
    ) -> list[Sequence[Etymon]]:
        """Each stem's sources in its donor, the likeliest first."""
        return [
            self._weighed(line, donor, found) if donor in self.calibration else found
            for line, donor, found in zip(self.stems.lines(stems), donors, by_sound, strict=True)
        ]

    def _weighed(self, line: str | None, donor: str, by_sound: Sequence[Etymon]) -> list[Etymon]:
        if line is not None:
            return _sources_in(line, donor)
        slope, intercept = self.calibration[donor]
        odds = [math.exp(slope * log_odds(each.probability) + intercept) for each in by_sound]
        return [Etymon(word, x / (1 + x), name) for (word, _, name), x in zip(by_sound, odds, strict=True)]

    def arrays(self) -> dict[str, Array]:
        return self.stems.arrays("meanings.") | {
            "meanings.evidence": self.evidence,
            "meanings.donors": pack_strings(self.calibration),
            "meanings.calibration": np.array(list(self.calibration.values())),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        """A model without meanings gets no features from them, and keeps its sources as they are."""
        stems = Lookup.from_arrays(arrays, "meanings.")
        if "meanings.evidence" not in arrays:
            return cls(stems, np.zeros((1, 0), np.int8), {})
        donors, calibration = (
            unpack_strings(arrays["meanings.donors"]),
            arrays["meanings.calibration"].tolist(),
        )
        return cls(stems, arrays["meanings.evidence"], dict(zip(donors, calibration, strict=True)))


def log_odds(probability: float) -> float:
    return math.log((probability + 1e-3) / (1 + 1e-3 - probability))
