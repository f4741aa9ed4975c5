"""Carry a checked parse over to the user's edition, in place of the parser's rows."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, chain, groupby, islice, pairwise
from operator import itemgetter
from typing import Any

from wordtide.classical.parsing import Parse, SchoolWord, read_notation
from wordtide.classical.parsing.glossary import read_glossary
from wordtide.classical.parsing.index import SENSE
from wordtide.classical.parsing.knowledge import load_knowledge
from wordtide.classical.parsing.rows import word_rows
from wordtide.classical.passages.fingerprints import reading_key
from wordtide.classical.passages.letters import Kanji, Letters, fold, is_kana
from wordtide.classical.passages.matching import Match, find
from wordtide.classical.passages.store import MODEL, SET_PASSAGE, Sources, bundled
from wordtide.classical.passages.table import tokens
from wordtide.files import FilePath
from wordtide.languages.classical_japanese.spelling import has_kanji, modern_kana

Rows = list[dict[str, Any]]

_MOST_READINGS = 2_000
_HAIKU_MEASURES = 3
_CHANGE_OF_ENDING = re.compile("([0-9]+)(.*)")


def reading_of(surface: str, key: str, kanji: Kanji) -> str:
    """The one of the spelling's readings that has this fingerprint; empty if none has."""
    readings = islice(kanji.word_readings(surface, loosely=True), _MOST_READINGS)
    spelt = (each for reading in readings for each in (reading, modern_kana(reading, reading)))
    return next((each for each in spelt if reading_key(each) == key), "")


def with_checked_parses(
    lines: Sequence[str], rows: list[Rows], sources: Sources, glossary: FilePath | None = None
) -> list[Rows]:
    """Each line's rows, with their `basis` and `citation`. Senses from a user's `glossary` are kept."""
    for row in chain.from_iterable(rows):
        row["basis"], row["citation"] = MODEL, ""
    text = "\n".join(lines)
    letters, matches = find(text, sources) if sources.tables() else (None, [])
    if letters is None or not matches:
        return rows
    origins = list(accumulate((len(line) + 1 for line in lines), initial=0))
    own_senses = {line.sense for line in read_glossary(glossary)} if glossary else set()
    flat = [moved(row, origin) for each, origin in zip(rows, origins, strict=False) for row in each]
    starts, done, mended = [row["start"] for row in flat], 0, []
    for match in matches:
        start, end = letters.span(match.cuts[0], match.cuts[-1])
        first, last = bisect_left(starts, start), bisect_left(starts, end)
        mended += flat[done:first] + checked_rows(text, letters, match, flat[first:last], own_senses)
        done = last
    rows = [[] for _ in lines]
    for row in mended + flat[done:]:
        at = bisect_right(origins, row["start"]) - 1
        rows[at].append(moved(row, -origins[at]))
    return rows


def moved(row: dict[str, Any], by: int) -> dict[str, Any]:
    return row | {"start": row["start"] + by, "end": row["end"] + by}


def checked_rows(
    text: str, letters: Letters, match: Match, parsed: Rows, own_senses: Container[str] = ()
) -> Rows:
    """The rows of one match. The parser's, `parsed`, stay if the sentence has not been checked."""
    cited = {"citation": match.entry.citation}
    if not match.entry.tags:
        return [row | {"basis": MODEL} | cited for row in parsed]
    # A word is left without letters where an edition has one kanji for two words: 此 for この.
    spelt = [
        (token, span) for token, span in zip(tokens(match.entry.tags), pairwise(match.cuts), strict=True)
        if span[0] < span[1]
    ]  # fmt: skip
    words = read_notation(
        " ".join(letters.with_dittos[slice(*span)] + token.notation for token, span in spelt)
    )
    guesses = {(row["start"], row["end"]): row for row in parsed}
    for word, (_, span) in zip(words, spelt, strict=True):
        word.start, word.end = letters.span(*span)
        _complete(word, guesses.get((word.start, word.end), {}))
    rows = word_rows(text, Parse(words, []))
    return [
        row
        | {"word": row["word"].replace("\n", ""), "measure": token.measure, "devices": token.devices}
        | dict(_kept(row, guesses.get((row["start"], row["end"])), own_senses))
        | {"basis": SET_PASSAGE, **cited}
        for row, (token, _) in zip(rows, spelt, strict=True)
    ]


def poem_notes(rows: Rows) -> Iterator[str]:
    """The metre and devices of a checked poem, as a translation lists them."""
    verse = groupby((row for row in rows if row["measure"]), itemgetter("measure"))
    if measures := ["".join(row["word"] for row in measure) for _, measure in verse]:
        yield f"{'短歌' if len(measures) > _HAIKU_MEASURES else '俳句'}：{'／'.join(measures)}"
    for row in rows:
        for device in row["devices"]:
            name, bracket, detail = device.partition("（")
            yield f"{name}：{row['word']}{bracket}{detail}" if detail else device


def _reading(word: SchoolWord, guess: str) -> str:
    """`word.reading` is a fingerprint, or empty for a grammar word. `guess` is the parser's."""
    if has_kanji(word.surface):
        return reading_of(Letters(word.surface).typed, word.reading, bundled()[1]) or guess
    spelt = modern_kana(word.surface, long_vowels=word.pos != "動詞" or bool(word.sound_change))
    known = (each for each in (guess, word.surface, modern_kana(word.surface)) if each != spelt)
    # The parser knows where a は行 kana keeps its sound, but may read another form of the word.
    usual = guess if fold(guess) == fold(spelt) else spelt
    return next((each for each in known if reading_key(each) == word.reading), usual)


def _complete(word: SchoolWord, guess: dict[str, Any]) -> None:
    """What the stored tags leave to the spelling: reading, base, and the glossary's other senses."""
    agrees = guess.get("pos") == word.pos and guess.get("conjugation") == word.conjugation
    word.reading = _reading(word, guess["reading"] if agrees or (guess and not word.form) else "")
    if change := _CHANGE_OF_ENDING.fullmatch(word.base):
        dropped = int(change[1]) if is_kana(word.surface[-1]) else 0
        word.base = word.surface[: len(word.surface) - dropped] + change[2]
    elif agrees and not (word.auxiliary or word.particle or (word.form and is_kana(word.surface[-1]))):
        word.base = guess["base"]
    if word.sense:
        listed = load_knowledge().glossary.find(SENSE, word.sense.text)
        if entry := next((each for each in listed if word.base in each.spellings or len(listed) == 1), None):
            word.sense = next(sense for sense in entry.senses if sense.text == word.sense.text)
        word.senses = entry.senses if entry else ()


def _kept(
    row: dict[str, Any], guess: dict[str, Any] | None, own_senses: Container[str]
) -> Iterator[tuple[str, Any]]:
    """What the parser's row for the same word can add."""
    if row["sense"] and not load_knowledge().glossary.find(SENSE, row["sense"]):
        yield "sense_basis", SET_PASSAGE
    if guess is None or guess["pos"] != row["pos"]:
        return
    if all(guess[name] == row[name] for name in ("function", "form")) and row["function"]:
        yield "reason", guess["reason"]
    if guess["sense"] in own_senses:
        yield from ((name, guess[name]) for name in ("sense", "sense_basis", "renderings", "false_friend"))
