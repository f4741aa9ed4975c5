"""The table of loanword senses: its text form, which users write too, and its compiled form."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from wordtide.drift import verdicts
from wordtide.drift.loanwords import EncodedRecords, counted_form
from wordtide.errors import InputError
from wordtide.files import FilePath, Row, as_paths, name_of, read_table
from wordtide.files.tables import fold_label
from wordtide.languages import normalise
from wordtide.models import Folder, PackedStrings, load_model, pack_strings, save_model, unpack_strings

KIND = "senses"
_VERSION = 1

FINE, CLIPPING, FALSE, SHIFTED, WASEI, FOREIGN = "fine", "clipping", "false", "shifted", "wasei", "foreign"
NAME, NATIVE, PIECE = "name", "native", "piece"
MISLEADING = (FALSE, SHIFTED, WASEI, FOREIGN)
NOT_LOANWORDS = (NAME, NATIVE, PIECE)
STATUSES = (FINE, CLIPPING, *MISLEADING, *NOT_LOANWORDS)
VERDICT_OF = {
    FINE: verdicts.STABLE,
    CLIPPING: verdicts.STABLE,
    FALSE: verdicts.FALSE_FRIEND,
    WASEI: verdicts.FALSE_FRIEND,
    SHIFTED: verdicts.SHIFTED,
    FOREIGN: verdicts.NOT_ENGLISH,
}
FORMATION_OF = {CLIPPING: "clipping", WASEI: "wasei", FOREIGN: "other donor"}
# People also type the verdict that a report showed them.
_AS_TYPED = {"ok": FINE, "stable": FINE, "falsefriend": FALSE, "notenglish": FOREIGN}

SenseFiles = FilePath | Sequence[FilePath]


class Sense(NamedTuple):
    """One line of the table. The cells stay text, so that loading parses nothing."""

    source: str
    status: str
    english: str = ""  # the natural equivalents, parted by semicolons
    cues: str = ""  # parted by spaces; in a pattern, ~ stands for the word
    explanation: str = ""
    wrong: str = ""
    right: str = ""

    @property
    def equivalents(self) -> list[str]:
        return [each.strip() for each in re.split(r";(?![^(]*\))", self.english) if each.strip()]

    @property
    def origin(self) -> tuple[str, str]:
        """The source word, and its language if the table names one: "Arbeit (German)"."""
        word, _, language = self.source.partition("(")
        return word.strip(), language.rstrip(")")

    @property
    def label(self) -> str:
        """What it means, in a word or two."""
        return next(iter(self.equivalents), self.origin[0] or self.status)


def sense_names(senses: Sequence[Sense]) -> dict[Sense, str]:
    """The labels of a word's borrowed senses. Where a user's table repeats one, the later is numbered."""
    names, seen = {}, Counter[str]()
    for sense in (each for each in senses if each.status not in NOT_LOANWORDS):
        seen[sense.label] += 1
        names[sense] = sense.label if seen[sense.label] == 1 else f"{sense.label} {seen[sense.label]}"
    return names


class SenseTable(EncodedRecords[tuple[Sense, ...]]):
    """Each word's senses, the usual one first. A user's entry replaces all the bundled lines of its word."""

    def __init__(self, records: Mapping[str, str], own: Iterable[str] = ()) -> None:
        self._records = records
        self.own = frozenset(own)

    def __getitem__(self, word: str) -> tuple[Sense, ...]:
        return tuple(Sense(*line.split("\t")) for line in self._records[word].split("\v"))

    def words_of(self, source: str) -> list[str]:
        """Those that have a sense from a lower-case source. Only lines that begin with it are decoded."""
        words, lines = self._searchable
        found = (words[at] for at in lines.holding(f"\v{source}") if source)
        return [word for word in found if any(each.origin[0].lower() == source for each in self[word])]

    @cached_property
    def _searchable(self) -> tuple[list[str], PackedStrings]:
        """The words, and their records in lower case, with a vertical tab before every line's source."""
        return list(self._records), PackedStrings.of(f"\v{each.lower()}" for each in self._records.values())

    def overridden_by(self, other: "SenseTable") -> "SenseTable":
        return SenseTable({**self._records, **other._records}, self.own | other.keys())

    def save(self, folder: Folder) -> None:
        arrays = {"words": pack_strings(self._records), "records": pack_strings(self._records.values())}
        save_model(folder, KIND, _VERSION, {"words": len(self)}, arrays)


def load_senses(files: SenseFiles = (), *, bundled: bool = True) -> SenseTable:
    """The bundled table, or an empty one, under the user's files. A later file overrides an earlier one."""
    table = _bundled() if bundled else SenseTable({})
    for path in as_paths(files):
        table = table.overridden_by(read_senses(path))
    return table


@cache
def _bundled() -> SenseTable:
    arrays = load_model(None, KIND, _VERSION).arrays
    return SenseTable(
        dict(zip(unpack_strings(arrays["words"]), unpack_strings(arrays["records"]), strict=True))
    )


def read_senses(path: FilePath) -> SenseTable:
    lines: dict[str, list[str]] = {}
    for row in read_table(path, [("word", "loanword", "外来語", "カタカナ語")], Sense._fields):
        sense = _checked(row, f"{name_of(path)}, line {row.line}")
        lines.setdefault(counted_form(row["word"]), []).append("\t".join(sense).rstrip("\t"))
    if not lines:
        raise InputError(f"{name_of(path)}: there are no entries under the header.")
    return SenseTable({word: "\v".join(dict.fromkeys(found)) for word, found in lines.items()})


def typed_status(cell: str, default: str) -> str:
    typed = fold_label(cell) or default
    return _AS_TYPED.get(typed, typed)


def _checked(row: Row, place: str) -> Sense:
    sense = Sense(*(" ".join(row[name].split()) for name in Sense._fields))._replace(
        status=typed_status(row["status"], FINE),
        source=normalise(" ".join(row["source"].split())).text,
        english=normalise(" ".join(row["english"].split())).text,
        cues=" ".join(
            normalise(row["cues"]).text.replace("〜", "~").replace("、", " ").replace(",", " ").split()
        ),
    )
    if not row["word"]:
        raise InputError(f"{place}: the word is missing. Repeat it on the line of each of its senses.")
    if sense.status not in STATUSES:
        raise InputError(
            f"{place}: there is no status {row['status']!r}. Choose from: {', '.join(STATUSES)}."
        )
    if sense.status in MISLEADING and not sense.english:
        raise InputError(f"{place}: a {sense.status} sense needs what to say instead, under `english`.")
    if sense.status not in NOT_LOANWORDS and not sense.source:
        raise InputError(f"{place}: give the source word of {row['word']}, or a status such as name.")
    return sense
