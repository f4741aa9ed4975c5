"""Loanwords with their sources: as a model keeps them, and as users list them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import starmap
from typing import Any, NamedTuple, TypeVar

import numpy as np
import orjson
from numpy.typing import NDArray

from wordtide.drift.word_index import WordIndex
from wordtide.errors import InputError
from wordtide.files import FilePath, name_of, read_table
from wordtide.languages import normalise
from wordtide.languages.japanese.spelling import spelling_key
from wordtide.models import PackedStrings, pack_strings

Pair = tuple[str, str]


class Etymon(NamedTuple):
    """One source word of a loanword. `gloss_rank` is its place among the loanword's glosses.

    It is "only" (the source glosses every sense), "main" (the first gloss, but some sense lacks it),
    "minor" (a later gloss), "absent", or empty without a dictionary.
    """

    word: str
    formation: str = "loan"
    donor: str = ""
    gloss_rank: str = ""
    common: bool = False
    near: bool = False  # among the loanword's nearest words, in some inflection
    equivalents: tuple[str, ...] = ()  # at most three, other than the source
    gain: float = 0.0  # how much less the loanword drifts from its nearest equivalent than from the source
    probability: float | None = None  # that it misleads, where a recipe weighed more evidence than this


class Loanword(NamedTuple):
    sources: tuple[Etymon, ...]  # the likeliest first
    flags: tuple[str, ...] = ()  # homophone, name, phrase
    lookalike: str = ""  # an unrelated word that sounds the same: "consent" for コンセント
    margin: float | None = None  # format 1 only: half the 95% interval of its drift from the first source
    phrase: str = ""  # the fixed phrase that it mostly stands in


Record = TypeVar("Record")
_EQUIVALENTS = Etymon._fields.index("equivalents")


class EncodedRecords(Mapping[str, Record]):
    """Records by word. A subclass decodes one at a time, so that a look-up does not pay for all."""

    _records: Mapping[str, Any]

    def __contains__(self, word: object) -> bool:
        return word in self._records

    def __iter__(self) -> Iterator[str]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)


class Loanwords(EncodedRecords[Loanword]):
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays
        self._words, self._lines = PackedStrings(arrays["loanwords"]), PackedStrings(arrays["records"])
        self._records = WordIndex(self._words)

    @classmethod
    def packed(cls, loanwords: Mapping[str, Loanword]) -> "Loanwords":
        records = [orjson.dumps(record, default=list) + b"\n" for record in loanwords.values()]
        names = ("\t".join(_names(record)) for record in loanwords.values())
        return cls(
            {
                "loanwords": pack_strings(loanwords),
                "records": np.frombuffer(b"".join(records), np.uint8),
                "source_names": pack_strings(names),
            }
        )

    def __getitem__(self, word: str) -> Loanword:
        sources, flags, *rest = orjson.loads(self._lines.encoded(self._records[word]))
        for cells in sources:
            cells[_EQUIVALENTS] = tuple(cells[_EQUIVALENTS])
        return Loanword(tuple(starmap(Etymon, sources)), tuple(flags), *rest)

    def words_of(self, source: str) -> list[str]:
        """The loanwords of a lower-case source or look-alike."""
        names = self._source_names
        return [self._words[at] for at in names.holding(source) if source in names[at].split("\t")]

    @cached_property
    def sources(self) -> set[str]:
        """Every source and look-alike, in lower case."""
        return set("\t".join(self._source_names).split("\t")) - {""}

    @cached_property
    def _source_names(self) -> PackedStrings:
        return PackedStrings(self.arrays["source_names"])


def _names(record: Loanword) -> dict[str, None]:
    names = [source.word for source in record.sources] + [record.lookalike]
    return {" ".join(name.lower().split()): None for name in names if name}


def read_pairs(path: FilePath, encoding: str | None = None) -> list[Pair]:
    """A table of loanword and source."""
    columns = [("loanword", "外来語", "カタカナ語"), ("source", "english", "原語", "英語")]
    pairs = []
    for row in read_table(path, columns, encoding=encoding):
        if not all(row.values()):
            raise InputError(f"{name_of(path)}, line {row.line}: give both a loanword and its source.")
        pairs.append((row["loanword"], row["source"]))
    if not pairs:
        raise InputError(f"{name_of(path)}: there are no pairs under the header.")
    return pairs


def counted_form(word: str) -> str:
    return spelling_key(normalise(word).text.strip())
