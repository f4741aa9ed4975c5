"""Translate a batch of lines: pick each one's style, analyse and parse it once, and search."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordtide.classical import pieces
from wordtide.classical.model import TRANSFER, Folders, Model, Style, load, model_folders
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


def _by_lstm(model: Model, sentences: Sequence[Sentence]) -> list[list[Phrase]]:
    lstms = model.lstms  # first, because it explains a missing torch
    from wordtide.classical.paper.beam import translate_words

    found = translate_words(lstms, [[word.surface for word in each.words] for each in sentences])
    return [
        [Phrase(each.spans[0][0], each.spans[-1][1], "".join(map(full_width, words)))]
        for each, words in zip(sentences, found, strict=True)
    ]


def _by_search(model: Model, style: Style, sentences: Sequence[Sentence], links: bool) -> list[list[Phrase]]:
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
        searched = defaultdict(list)
        for row, analysis in batch:
            style, sentence = model.styles.get(names[row]), Sentence.unparsed(analysis)
            if request.words or (style and style.follows_parse):
                parse = load_parser(request.glossary).parse(analysis, model.analyser.lexicon)
                _note(lines[row], parse, request)
                if style and style.system == TRANSFER:
                    lines[row].phrases += load_transfer().phrases(parse, request.links)
                    continue
                sentence = annotated(parse) if style and style.follows_parse else sentence
            searched[names[row]].append((row, sentence))
        for name, group in searched.items():
            rows, sentences = zip(*group, strict=True)
            style = model.styles.get(name)
            found = (
                _by_search(model, style, sentences, request.links) if style else _by_lstm(model, sentences)
            )
            for row, phrases in zip(rows, found, strict=True):
                lines[row].phrases += phrases
    return [line_row(line, links=request.links, mark_unknown=request.mark_unknown) for line in lines]
