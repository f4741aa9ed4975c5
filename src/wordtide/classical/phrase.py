"""What every translator gives back: phrases (文節) that a reader can follow from source to translation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Unknown(NamedTuple):
    start: int  # in the source line
    end: int
    written: str  # as it stands in the target


@dataclass(slots=True)
class Phrase:
    start: int  # in the source line
    end: int
    target: str
    signs: Mapping[str, float] = field(default_factory=dict)  # of an error; empty if it was not searched for
    unknown: list[Unknown] = field(default_factory=list)
    alternatives: list[str] = field(default_factory=list)
