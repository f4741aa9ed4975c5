"""The glossary's table: one sense a line, grouped into entries."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordtide.errors import InputError
from wordtide.files import FilePath, name_of, read_table
from wordtide.languages.classical_japanese.connection import FORMS, STEM
from wordtide.languages.classical_japanese.old_kanji import NEW_FORMS
from wordtide.languages.classical_japanese.school.words import Sense

PATTERN = "連語"
GAP, NEGATIVE = "…", "打消"
WORD_CUES = ("near", "prev", "next", "spelt", "form")
PLAIN_CUES = ("adverbial", "subsidiary", "negated", "question", "wish", "equated", "verse", "speech")
_CLASS = re.compile(
    "動詞 (?:[アカガサザタダナハバマヤラワ]行(?:四段|[上下][一二]段)|[カサナラ]行変格)"
    "|形容詞 シ?ク|形容動詞 [ナタ]リ|名詞|代名詞|副詞|連体詞|接続詞|感動詞|連語"
)
_HEADWORD = re.compile("[ぁ-ゖー]+")
_YES, _NO = ("yes", "y", "true", "1"), ("", "no", "n", "false", "0")


class Line(NamedTuple):
    headword: str
    spellings: str
    word_class: str
    honorific: str
    sense: str
    cues: str
    false_friend: str


class Entry(NamedTuple):
    headword: str
    spellings: tuple[str, ...]  # the headword among them
    pos: str
    conjugation: str  # as the parse names it: カ行四段活用
    senses: tuple[Sense, ...]

    @property
    def key(self) -> tuple[str, str, str]:
        return self.headword, self.pos, self.conjugation


def read_glossary(path: FilePath) -> Iterator[Line]:
    """A teacher's file, or the project's own, checked line by line."""
    optional = ["spellings", "honorific", "cues", "false_friend"]
    for row in read_table(path, ["headword", "class", "sense"], optional):
        cells = {name: " ".join(unicodedata.normalize("NFC", cell).split()) for name, cell in row.items()}
        line = Line(
            cells["headword"],
            cells["spellings"].translate(NEW_FORMS),
            cells["class"].removesuffix("活用"),
            cells["honorific"].removesuffix("語"),
            cells["sense"],
            unicodedata.normalize("NFKC", cells["cues"]).replace("、", ",").replace(", ", ",").lower(),
            "yes" if cells["false_friend"].lower() in _YES else cells["false_friend"],
        )
        if fault := _fault(line):
            raise InputError(f"{name_of(path)}, line {row.line}: {fault}")
        yield line if line.false_friend == "yes" else line._replace(false_friend="")


def _fault(line: Line) -> str:
    if not _CLASS.fullmatch(line.word_class):
        examples = "動詞 カ行四段, 形容詞 シク, 形容動詞 ナリ, 名詞, 副詞 or 連語"
        return f"there is no class {line.word_class!r}. Write it as {examples}."
    parts = [part for part in line.headword.split() if part not in (GAP, NEGATIVE)]
    if not parts or not all(map(_HEADWORD.fullmatch, parts)):
        return f"the headword {line.headword!r} is not in hiragana. Put kanji under spellings."
    if line.word_class != PATTERN and " " in line.headword:
        return f"{line.headword!r} is several words. Give it the class {PATTERN}, or one word a line."
    if not line.sense:
        return f"{line.headword} has no sense. Fill it in, or delete the line."
    if line.honorific not in ("", "尊敬", "謙譲", "丁寧"):
        return f"honorific is {line.honorific!r}. Write 尊敬, 謙譲 or 丁寧, or leave it empty."
    if line.false_friend.lower() not in (*_YES, *_NO):
        return f"false_friend is {line.false_friend!r}. Write yes, or leave it empty."
    return next(filter(None, map(_cue_fault, line.cues.split())), "")


def _cue_fault(cue: str) -> str:
    name, _, words = cue.removeprefix("!").partition(":")
    if name not in (WORD_CUES if words else PLAIN_CUES):
        known = [*(f"{each}:…" for each in WORD_CUES), *PLAIN_CUES]
        return f"there is no cue {cue!r}. Use {', '.join(known)}."
    if name == "form" and not set(words.split(",")) <= {*FORMS, STEM}:
        return f"{cue!r} names no form. Use {', '.join(FORMS)} or {STEM}."
    return ""


def grouped(lines: Iterable[Line]) -> list[list[Line]]:
    """By headword and class."""
    groups: dict[tuple[str, str], list[Line]] = {}
    for line in lines:
        groups.setdefault((line.headword, line.word_class), []).append(line)
    return list(groups.values())


def entry_of(lines: list[Line]) -> Entry:
    headword = lines[0].headword
    pos, _, conjugation = lines[0].word_class.partition(" ")
    separator = "/" if pos == PATTERN else None
    spellings = [headword, *(each.strip() for line in lines for each in line.spellings.split(separator))]
    misleads = any(line.false_friend for line in lines)
    senses = tuple(Sense(headword, line.sense, line.honorific, misleads, line.cues) for line in lines)
    return Entry(
        headword,
        tuple(dict.fromkeys(filter(None, spellings))),
        pos,
        conjugation and f"{conjugation}活用",
        senses,
    )
