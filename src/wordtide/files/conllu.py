"""CoNLL-U (universaldependencies.org/format.html)."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordtide.errors import InputError
from wordtide.files.document import Document
from wordtide.files.streams import FilePath, name_of
from wordtide.files.text import read_lines

_COLUMNS = 10
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_SENTENCES_PER_DOCUMENT = 2000


class ConlluWord(NamedTuple):
    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str


def read_conllu(path: FilePath, *, encoding: str | None = None) -> Iterator[list[ConlluWord]]:
    """Each sentence's words. Comments, multiword ranges and empty nodes are left out."""
    return _sentences(read_lines(path, encoding=encoding), name_of(path))


def conllu_documents(lines: Iterable[str], name: str) -> Iterator[Document]:
    """One line for each sentence, keeping the treebank's own tokens."""
    sentences = _sentences(lines, name)
    while batch := list(itertools.islice(sentences, _SENTENCES_PER_DOCUMENT)):
        tokens = "\n".join("\t".join(word.form for word in words) for words in batch)
        yield Document("\n".join(map(_running_text, batch)), name, tokens=tokens)


def _running_text(words: list[ConlluWord]) -> str:
    spaced = (word.form + ("" if "SpaceAfter=No" in word.misc else " ") for word in words)
    return "".join(spaced).rstrip(" ")


def _sentences(lines: Iterable[str], name: str) -> Iterator[list[ConlluWord]]:
    words: list[ConlluWord] = []
    for number, line in enumerate(itertools.chain(lines, [""]), 1):
        if not line.strip():
            if words:
                yield words
            words = []
        elif not line.startswith("#"):
            cells = line.strip().split("\t")
            if len(cells) != _COLUMNS:
                raise InputError(
                    f"{name}, line {number}: expected {_COLUMNS} columns, found {len(cells)}. "
                    "CoNLL-U parts columns with tabs and writes _ in empty ones."
                )
            if not _RANGE_OR_EMPTY_NODE.fullmatch(cells[0]):
                words.append(ConlluWord(*cells))
