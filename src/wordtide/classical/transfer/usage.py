"""What the plain style learnt about words: how translators wrote each one, and which are in use today."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from wordtide.classical.storage import Arrays, Stored
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.models import load_model, pack_strings, unpack_strings

KIND, VERSION = "classical-transfer", 1

Learnt = Mapping[str, Sequence[tuple[str, int]]]  # by `name_of`: wordings, and how often each was written


def name_of(base: str, pos: str, lemma: str) -> str:
    """A word in kana has its lemma too, for the homophones that the analyser tells apart."""
    return f"{base} {pos}{'' if has_kanji(base) else lemma}"


class _StoredWordings(Learnt):
    """A line is split only when it is asked for."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = dict(line.split("\t", 1) for line in lines)

    def __getitem__(self, name: str) -> list[tuple[str, int]]:
        cells = self._lines[name].split("\t")
        return list(zip(cells[::2], map(int, cells[1::2]), strict=True))

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


class Usage(NamedTuple):
    learnt: Learnt
    modern: Mapping[str, str]  # the words in common use today, each with the particles that it goes with

    def arrays(self) -> Arrays:
        learnt = (
            "\t".join([name, *(f"{text}\t{count}" for text, count in pairs)])
            for name, pairs in self.learnt.items()
        )
        return {
            "wordings": pack_strings(learnt),
            "modern": pack_strings(self.modern),
            "habits": pack_strings(self.modern.values()),
        }


@cache
def bundled_arrays() -> Stored:
    return load_model(None, KIND, VERSION).arrays


@cache
def load_usage() -> Usage:
    wordings, modern, habits = (
        unpack_strings(bundled_arrays()[name]) for name in ("wordings", "modern", "habits")
    )
    return Usage(_StoredWordings(wordings), dict(zip(modern, habits, strict=True)))
