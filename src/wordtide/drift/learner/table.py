"""The table of learners' errors: its text form, which users write too, and its compiled form."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from wordtide.drift.learner.essay import WORD, WordClasses
from wordtide.drift.learner.patterns import VERB, Rule, parse_rules
from wordtide.drift.senses.table import FALSE, FINE, FOREIGN, MISLEADING, WASEI, typed_status
from wordtide.errors import InputError
from wordtide.files import FilePath, as_paths, name_of, read_table
from wordtide.languages import normalise
from wordtide.models import Folder, load_model, pack_strings, save_model, unpack_strings

KIND = "learner"
_VERSION = 1

_STATUSES = (*MISLEADING, FINE)  # fine is how a user silences a word
_STANDARD_REASONS = {
    FOREIGN: (
        "The Japanese word comes from another language.",
        "英語由来の語ではないので、英語では通じない。",
    ),
    WASEI: ("This was made in Japan; English does not say it.", "和製英語で、英語ではこう言わない。"),
    "": ("English does not use the word in this sense.", "英語ではこの意味で使わない。"),
}

TableFiles = FilePath | Sequence[FilePath]


class Entry(NamedTuple):
    """One line: an English word in one Japanese sense. The cells stay text, so loading parses nothing."""

    word: str  # its spellings, parted by semicolons like the other lists
    loanword: str
    status: str
    instead: str
    wrong: str  # rules for the Japanese sense; without any, every use is an error
    right: str  # rules for the English senses
    reason: str
    reason_ja: str
    example: str

    @property
    def spellings(self) -> list[str]:
        return [" ".join(re.findall(WORD, each)) for each in _listed(self.word)]

    @property
    def name(self) -> str:
        return _listed(self.word)[0]

    @property
    def equivalents(self) -> list[str]:
        return _listed(self.instead)

    @property
    def reasons(self) -> tuple[str, str]:
        """In English and in Japanese."""
        english, japanese = _STANDARD_REASONS.get(self.status, _STANDARD_REASONS[""])
        return self.reason or self.reason_ja or english, self.reason_ja or self.reason or japanese


class ErrorTable:
    def __init__(self, entries: Iterable[Entry], classes: WordClasses, own: Iterable[Entry] = ()) -> None:
        self.entries = list(entries)
        self.classes = classes
        self.own = frozenset(own)
        self.rules = cache(self._rules)
        self.by_first_word: dict[str, list[tuple[list[str], str, Entry]]] = {}
        for entry in self.entries:
            for spelling in entry.spellings if entry.status != FINE else ():
                for words in _ways_to_write(spelling):
                    self.by_first_word.setdefault(words[0], []).append((words, spelling, entry))

    def _rules(self, entry: Entry) -> tuple[list[Rule], list[Rule]]:
        """For the Japanese sense, and for the English ones."""
        names = self.classes.members
        any_use = VERB if " " in entry.spellings[0] else "~"
        return parse_rules(entry.wrong or any_use, names), parse_rules(entry.right, names)

    def overridden_by(self, own: Sequence[Entry]) -> "ErrorTable":
        """A user's line replaces all the lines of its word."""
        replaced = {key for entry in own for key in _keys(entry)}
        kept = [entry for entry in self.entries if replaced.isdisjoint(_keys(entry))]
        return ErrorTable([*own, *kept], self.classes, self.own | {*own})

    def save(self, folder: Folder) -> None:
        arrays = {
            "entries": pack_strings("\t".join(entry) for entry in self.entries),
            "class_names": pack_strings(self.classes.members),
            "class_members": pack_strings(self.classes.members.values()),
        }
        save_model(folder, KIND, _VERSION, {"entries": len(self.entries)}, arrays)


def load_table(files: TableFiles = (), *, bundled: bool = True) -> ErrorTable:
    """The bundled table, or an empty one, under the user's files. A later file overrides an earlier one."""
    table = _bundled() if bundled else ErrorTable((), _bundled().classes)
    for path in as_paths(files):
        table = table.overridden_by(read_entries(path, table.classes))
    return table


@cache
def _bundled() -> ErrorTable:
    arrays = load_model(None, KIND, _VERSION).arrays
    lines, names, members = (
        unpack_strings(arrays[key]) for key in ("entries", "class_names", "class_members")
    )
    classes = WordClasses(dict(zip(names, members, strict=True)))
    return ErrorTable((Entry(*line.split("\t")) for line in lines), classes)


def read_classes(path: FilePath) -> WordClasses:
    return WordClasses({row["class"]: row["members"] for row in read_table(path, ["class", "members"])})


def read_entries(path: FilePath, classes: WordClasses) -> list[Entry]:
    entries = []
    for row in read_table(path, Entry._fields[:1], Entry._fields[1:]):
        entry = Entry(*(" ".join(row[name].split()) for name in Entry._fields))
        plain = {name: normalise(getattr(entry, name)).text.replace("〜", "~") for name in Entry._fields[:6]}
        entry = entry._replace(**plain | {"status": typed_status(row["status"], FALSE)})
        try:
            _check(entry, classes)
        except ValueError as error:
            raise InputError(f"{name_of(path)}, line {row.line}: {error}.") from error
        entries.append(entry)
    return list(dict.fromkeys(entries))


def _check(entry: Entry, classes: WordClasses) -> None:
    if not entry.spellings or not all(entry.spellings):
        raise ValueError("the word is missing; repeat it on the line of each of its senses")
    if entry.status not in _STATUSES:
        raise ValueError(f"there is no status {entry.status!r}; choose from {', '.join(_STATUSES)}")
    if entry.status != FINE and not entry.equivalents:
        raise ValueError(f"give what to say for {entry.name!r} under `instead`, or the status fine")
    parse_rules(f"{entry.wrong};{entry.right}", classes.members)


def _listed(cell: str) -> list[str]:
    return [each.strip() for each in cell.split(";") if each.strip()]


def _ways_to_write(spelling: str) -> list[list[str]]:
    words = spelling.lower().split()
    return [words, ["".join(words)]] if len(words) > 1 else [words]


def _keys(entry: Entry) -> set[str]:
    return {spelling.lower().replace(" ", "") for spelling in entry.spellings}
