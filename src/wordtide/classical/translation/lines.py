"""Translate a batch of lines: pick each one's style, analyse and parse it once, and search."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from wordtide.classical import pieces
from wordtide.classical.model import TRANSFER, Folders, Model, load, model_folders
from wordtide.classical.modern import full_width
from wordtide.classical.parsing import Parse, load_parser
from wordtide.classical.parsing.rows import word_rows
from wordtide.classical.phrase import Phrase
from wordtide.classical.smt.sentence import Sentence
from wordtide.classical.transfer.translator import load_transfer
from wordtide.classical.translation.annotation import annotated
from wordtide.classical.translation.poems import poem_notes
from wordtide.classical.translation.rows import Line, line_row
from wordtide.files import FilePath
from wordtide.languages.classical_japanese.words import Analysis


@dataclass
class Request:
    """The options of one run, as workers receive them."""

    model: Folders | None = None
    period: str | None = None
    dictionary: FilePath | None = None
    glossary: FilePath | None = None
    links: bool = False
    mark_unknown: bool = False
    set_passages: bool = True
    passage_table: FilePath | None = None
    words: bool = False  # each sentence also gets the rows of its parse

    def __post_init__(self) -> None:
        """A worker may have another working folder."""
        self.model = [Path(folder).absolute() for folder in model_folders(self.model)] or None
        self.dictionary, self.glossary = map(pieces.absolute, (self.dictionary, self.glossary))

    @property
    def model_name(self) -> str:
        return " + ".join(map(str, model_folders(self.model))) or "bundled"


class _Piece(NamedTuple):
    row: int
    analysis: Analysis
    parse: Parse | None


def _by_lstm(model: Model, sentences: Sequence[Sentence]) -> list[list[Phrase]]:
    lstms = model.lstms  # first, because it explains a missing torch
    from wordtide.classical.paper.beam import translate_words

    found = translate_words(lstms, [[word.surface for word in each.words] for each in sentences])
    return [
        [Phrase(each.spans[0][0], each.spans[-1][1], "".join(map(full_width, words)))]
        for each, words in zip(sentences, found, strict=True)
    ]


def _phrases(model: Model, name: str, group: Sequence[_Piece], links: bool) -> list[list[Phrase]]:
    """In the style of that name."""
    style, parses = model.styles.get(name), [piece.parse for piece in group if piece.parse]
    if style and style.system == TRANSFER:
        return load_transfer().phrases(parses, links)
    if style and style.follows_parse:
        sentences = list(map(annotated, parses))
    else:
        sentences = [Sentence.unparsed(piece.analysis) for piece in group]
    if not style:
        return _by_lstm(model, sentences)
    from wordtide.classical.smt.decoding.readout import translate_phrases

    return translate_phrases(model.decoder(style.system), sentences, style.number, style.weights, links)


def _note(line: Line, parse: Parse, request: Request) -> None:
    line.poem += poem_notes(line.text, parse)
    if request.words:
        line.words += word_rows(line.text, parse)


def translate_batch(request: Request, texts: Sequence[str]) -> list[dict[str, Any]]:
    model = load(request.model)
    picked = model.pick_styles(texts, request.period)
    names = [name if pieces.has_japanese(text) else "" for text, name in zip(texts, picked, strict=True)]
    lines = [
        Line(text, name and (request.period or model.label(name)).lower())
        for text, name in zip(texts, names, strict=True)
    ]
    copied = {name for name, style in model.styles.items() if not style.system}
    classical = ["" if name in copied else text for text, name in zip(texts, names, strict=True)]
    for batch in pieces.analysed_pieces(model.analyser, classical, request.dictionary):
        by_style = defaultdict(list)
        for row, analysis in batch:
            style, parse = model.styles.get(names[row]), None
            if request.words or (style and style.follows_parse):
                parse = load_parser(request.glossary).parse(analysis, model.analyser.lexicon)
                _note(lines[row], parse, request)
            by_style[names[row]].append(_Piece(row, analysis, parse))
        for name, group in by_style.items():
            for piece, phrases in zip(group, _phrases(model, name, group, request.links), strict=True):
                lines[piece.row].phrases += phrases
    return [line_row(line, links=request.links, mark_unknown=request.mark_unknown) for line in lines]
