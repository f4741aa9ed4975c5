"""What every kind of model says about a word."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from wordtide.sounds.wordlist import Etymon

NONE, MIXED, OTHER, UNKNOWN_DONOR = "none", "mixed", "other", "borrowed"  # labels, beside donors' names
LOAN, DERIVATIVE, NAME, FOREIGN = "loan", "derivative", "name", "foreign"  # kinds, as are NONE and MIXED
BY_MODEL, OWN_LIST, BUILT_IN_LIST = "model", "your list", "built-in list"  # evidence
VARIANT = "variant spelling"
NO_NAME = -50.0  # log odds that no context overcomes
LISTED_PROBABILITY = 0.95  # of a label from the built-in list or the training data


class Origin(NamedTuple):
    """A stem's origin. For a derivative or a name, `language` and `sources` are those of its base."""

    stem: str
    kind: str = NONE
    language: str = NONE
    probability: float = 1.0
    sources: tuple[Etymon, ...] = ()
    base: str = ""
    evidence: str = BY_MODEL
    romanised: str = ""
    ipa: str = ""
    gloss: str = ""  # of the first source, in English
    via_persian: str = ""  # the Persian form of an Arabic source that probably came through Persian

    def donor(self, names: bool = False) -> str:
        if self.kind == NAME and names:
            return OTHER if self.language == NONE else self.language
        return self.language if self.kind in (LOAN, MIXED) else NONE

    def cells(self, names: bool = False) -> dict[str, Any]:
        donor, best = self.donor(names), self.sources[0] if self.sources else Etymon("", 0)
        own = donor != NONE
        return {
            "donor": donor,
            "probability": round(self.probability, 3),
            "source": best.word if own else "",
            "source_probability": round(best.probability, 3) if own and self.sources else None,
            "other_sources": [each.word for each in self.sources[1:]] if own else [],
            "kind": self.kind,
            "stem": self.stem,
            "romanised": self.romanised,
            "ipa": self.ipa,
            "base": self.base,
            "base_donor": "" if own or self.language == NONE else self.language,
            "base_source": "" if own else best.word,
            "evidence": self.evidence,
            "gloss": self.gloss,
            "via_persian": self.via_persian,
        }


class Analysis(NamedTuple):
    """Of a word as written."""

    origin: Origin
    suffixes: str = ""
    in_vocabulary: bool = True  # the stem occurs in the text that the model learned from
    name_odds: float = NO_NAME  # the log odds that the stem is a name, before its context is seen


class Etymology(NamedTuple):
    """A stem's label, as a list or a model gives it."""

    label: str
    source: str = ""
    name: bool = False
    probability: float = 1.0
    evidence: str = BY_MODEL
    gloss: str = ""

    def origin(self, stem: str, found: Iterable[Etymon] = ()) -> Origin:
        """`found` stands in for a source that is not given."""
        kind = NAME if self.name else self.label if self.label in (NONE, MIXED) else LOAN
        sources = (Etymon(self.source, self.probability),) if self.source else tuple(found)
        return Origin(
            stem, kind, self.label, self.probability, sources, evidence=self.evidence, gloss=self.gloss
        )
