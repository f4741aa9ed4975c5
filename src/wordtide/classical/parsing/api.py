"""`parse` and its table: a row for each word, and a sheet to print."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any, ClassVar

from wordtide.classical import pieces
from wordtide.classical.model import load
from wordtide.classical.parsing.parser import Parse, load_parser
from wordtide.classical.parsing.renderings import usual_renderings
from wordtide.classical.passages.store import Sources, sources
from wordtide.files import FilePath, Inputs
from wordtide.languages.classical_japanese.school.words import SchoolWord
from wordtide.progress import track
from wordtide.results import Row, Table

COLUMNS = (
    "line", "word", "reading", "base", "pos", "conjugation", "form", "function", "renderings", "false_friend",
    "start", "end", "sense", "sense_basis", "reason", "runner_up", "subsidiary", "honorific", "respect",
    "binding", "bound_to", "measure", "devices", "basis", "citation",
)  # fmt: skip
_BRIEF = ("word", "reading", "base", "pos", "conjugation", "form", "function", "binding", "sense", "devices")
_BREAKS = ("初句切れ", "二句切れ", "三句切れ", "四句切れ")
_WORTH_A_WORKER = 5  # batches; a process takes as long to start as two take to parse


@dataclass(repr=False)
class ParseTable(Table):
    """As HTML, a 品詞分解 sheet."""

    lines: Sequence[str] = ()

    template: ClassVar[str] = "classical_parse.html"

    def passages(self) -> Iterator[tuple[int, str, list[tuple[str, Row, str]]]]:
        """Each line's number and text, and its rows with the punctuation before and after each."""
        wrapped: dict[int, int] = {}  # by line: how much of it belongs to the last word of the line above
        for number, group in groupby(self.rows, itemgetter("line")):
            line, rows = self.lines[number - 1], list(group)
            ends = [*(row["start"] for row in rows[1:]), len(line)]
            opening = [line[wrapped.get(number, 0) : rows[0]["start"]], *[""] * (len(rows) - 1)]
            wrapped = {number + 1: max(rows[-1]["end"] - len(line) - 1, 0)}
            yield (
                number,
                line,
                [
                    (before, row, line[row["end"] : end])
                    for before, row, end in zip(opening, rows, ends, strict=True)
                ],
            )


def word_rows(line: str, parse: Parse) -> Iterator[dict[str, Any]]:
    """The rows of one piece of a line, without the `line` column."""
    measures, devices = _poetry(parse)
    for word in parse.words:
        if word.pos == "記号":
            continue
        renderings, false_friend, basis = _meanings(word)
        yield {
            "word": line[word.start : word.end],
            "reading": word.reading,
            "base": word.base,
            "pos": word.pos,
            "conjugation": word.conjugation,
            "form": f"{word.form}（{word.sound_change}）" if word.sound_change else word.form,
            "function": word.meaning or word.honorific,
            "renderings": renderings,
            "false_friend": false_friend,
            "start": word.start,
            "end": word.end,
            "sense": word.sense.text if word.sense else "",
            "sense_basis": basis,
            "reason": word.reason or ("辞書にない語。活用語尾から推定した" if word.guessed else ""),
            "runner_up": word.runner_up,
            "subsidiary": word.subsidiary,
            "honorific": word.honorific,
            "respect": f"{word.respect_from}→{word.respect_to}" if word.respect_from else "",
            "binding": word.binding,
            "bound_to": "" if word.partner is None else parse.words[word.partner].surface,
            "measure": measures.get(word.index),
            "devices": devices.get(word.index, []),
        }


def _meanings(word: SchoolWord) -> tuple[list[str], bool, str]:
    """The glossary's senses, the chosen one first; else what translators made of the word."""
    if word.senses or word.sense:
        senses = sorted(word.senses or filter(None, [word.sense]), key=lambda sense: sense != word.sense)
        is_unchanged = senses[0].wording in (word.base, word.lemma)  # 見る may well mean 見る
        return [sense.text for sense in senses], senses[0].false_friend and not is_unchanged, "glossary"
    if len(word.units) != 1 or word.pattern:
        return [], False, ""
    renderings, false_friend = usual_renderings(word)
    return renderings, false_friend, "translations" if renderings else ""


def _poetry(parse: Parse) -> tuple[dict[int, int], dict[int, list[str]]]:
    """By a word's index: the number of its 句, and the devices to point out there."""
    measures: dict[int, int] = {}
    devices: dict[int, list[str]] = {}
    for poem in parse.poems:
        measures |= {at: number for number, measure in enumerate(poem.measures, 1) for at in measure}
        notes = [
            *((at, f"枕詞（「{parse.words[head].surface}」にかかる）") for at, head in poem.pillows),
            *((pivot.at, f"掛詞（{pivot.first}／{pivot.second}）") for pivot in poem.pivots),
            *((poem.measures[number - 1][-1], _BREAKS[number - 1]) for number in poem.breaks),
            *([(poem.measures[-1][-1], "体言止め")] if poem.noun_ending else []),
        ]
        for at, note in notes:
            devices.setdefault(at, []).append(note)
    return measures, devices


def _parse_batch(
    model: str | None, dictionary: str | None, glossary: str | None, stored: Sources, lines: list[str]
) -> list[list[dict[str, Any]]]:
    from wordtide.classical.passages.parses import with_checked_parses  # which imports this module

    loaded, parser = load(model), load_parser(glossary)
    rows: list[list[dict[str, Any]]] = [[] for _ in lines]
    lexicon = loaded.analyser.lexicon
    for analysed in pieces.analysed_pieces(loaded.analyser, lines, dictionary):
        for at, analysis in analysed:
            rows[at] += word_rows(lines[at], parser.parse(analysis, lexicon))
    return with_checked_parses(lines, rows, stored, glossary)


def parse_lines(
    lines: Iterable[str],
    model: FilePath | None,
    dictionary: FilePath | None,
    workers: int | None = None,
    glossary: FilePath | None = None,
    *,
    set_passages: bool = True,
    passage_table: FilePath | None = None,
) -> ParseTable:
    stored = sources(set_passages, passage_table, model)
    if glossary is not None:
        load_parser(glossary)  # a fault in the file is reported before any text is read
    work = partial(
        _parse_batch, pieces.absolute(model), pieces.absolute(dictionary), pieces.absolute(glossary), stored
    )
    rows: list[Row] = []
    typed: list[str] = []
    for passage, words in track(pieces.map_passages(work, lines, _WORTH_A_WORKER, None, workers), "Parsing"):
        typed.append(passage.line)
        rows += pieces.typed_words(passage, len(typed), words)
    settings = {
        "model": str(model or "bundled"),
        "dictionary": str(dictionary or "none"),
        "glossary": str(glossary or "bundled"),
        "set_passages": stored.setting,
    }
    return ParseTable(COLUMNS, rows, settings, "Word by word (品詞分解)", brief=_BRIEF, lines=typed)


def parse(
    inputs: Inputs = "-",
    *,
    model: FilePath | None = None,
    dictionary: FilePath | None = None,
    glossary: FilePath | None = None,
    set_passages: bool = True,
    passage_table: FilePath | None = None,
    encoding: str | None = None,
    workers: int | None = None,
) -> ParseTable:
    """A row for each word of the files. `start` and `end` count characters in its line."""
    return parse_lines(
        pieces.file_lines(inputs, encoding),
        model,
        dictionary,
        workers,
        glossary,
        set_passages=set_passages,
        passage_table=passage_table,
    )


def parse_text(
    text: str,
    *,
    model: FilePath | None = None,
    dictionary: FilePath | None = None,
    glossary: FilePath | None = None,
    set_passages: bool = True,
    passage_table: FilePath | None = None,
) -> ParseTable:
    """As `parse`, for a string."""
    return parse_lines(
        pieces.text_lines(text),
        model,
        dictionary,
        glossary=glossary,
        set_passages=set_passages,
        passage_table=passage_table,
    )
