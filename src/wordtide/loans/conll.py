"""Text labelled one token a line, with BIO or BIESO tags."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from wordtide.errors import InputError
from wordtide.files import FilePath, name_of, read_lines
from wordtide.loans.labels import UNKNOWN_DONOR

TAG = re.compile(r"O|_|([BIESLU])(?:[-_](\S+))?")


class Span(NamedTuple):
    start: int
    end: int
    label: str


class Sentence(NamedTuple):
    words: list[str]
    spans: list[Span]
    unlabelled: frozenset[int] = frozenset()  # the places of words whose origin is not known

    def labelled_part(self) -> "Sentence":
        kept = [at for at in range(len(self.words)) if at not in self.unlabelled]
        tags = bieso(len(self.words), self.spans)
        return Sentence([self.words[at] for at in kept], spans_of([tags[at] for at in kept]))


def spans_of(tags: Sequence[str]) -> list[Span]:
    """As conlleval reads them: an I or E tag that continues nothing starts a span."""
    spans: list[Span] = []
    is_open = False
    for at, tag in enumerate(tags):
        place, label = tag[0], tag[2:] or UNKNOWN_DONOR
        if place in "IEL" and is_open and spans[-1].label == label:
            spans[-1] = spans[-1]._replace(end=at + 1)
        elif place not in "O_":
            spans.append(Span(at, at + 1, label))
        is_open = place in "BI"
    return spans


def bieso(length: int, spans: Sequence[Span]) -> list[str]:
    tags = ["O"] * length
    for start, end, label in spans:
        places = "S" if end - start == 1 else "B" + "I" * (end - start - 2) + "E"
        tags[start:end] = [f"{place}-{label}" for place in places]
    return tags


def read_conll(path: FilePath, *, encoding: str | None = None) -> Iterator[Sentence]:
    """The token is the first column and the tag the last (_ if unknown); an empty line ends a sentence."""
    words: list[str] = []
    tags: list[str] = []
    for number, line in enumerate(chain(read_lines(path, encoding=encoding), [""]), 1):
        cells = line.split()
        if len(cells) > 1 and TAG.fullmatch(cells[-1]) and cells[0] != "-DOCSTART-":
            words.append(line.strip().split("\t")[0] if "\t" in line.strip() else cells[0])
            tags.append(cells[-1])
        elif not cells and words:
            yield Sentence(words, spans_of(tags), frozenset(at for at, tag in enumerate(tags) if tag == "_"))
            words, tags = [], []
        elif cells and not cells[0].startswith(("#", "-DOCSTART-")):
            raise InputError(
                f"{name_of(path)}, line {number}: expected a token and a tag such as O or B-ENG, found "
                f"{line[:60]!r}. A table of labelled words needs the ending .tsv, .csv or .xlsx."
            )
