"""align: a text and its translation become sentence pairs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from wordtide.classical import pieces
from wordtide.classical.beads import Text, find_beads
from wordtide.classical.model import load
from wordtide.classical.modern import ModernWord, modern_words
from wordtide.classical.pairs import Pair, read_pairs
from wordtide.classical.phrasal.units import Ragged
from wordtide.errors import InputError
from wordtide.files import FilePath
from wordtide.languages.classical_japanese.analyser import Analyser
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word
from wordtide.progress import track
from wordtide.results import Row, Table

# A quotation that opens after a comma, or closes, is cut off too: editions set speech on its own line.
_CUT = re.compile(r"[\n¶]|(?<=[。！？!?」』])(?![。、！？!?」』）)])|(?<=、)(?=[「『])")
_WEAK = -4.0


def sentences_of(text: str) -> list[str]:
    return [sentence.strip() for sentence in _CUT.split(text) if sentence.strip()]


def _clues(words: Iterable[Word | ModernWord]) -> set[str]:
    """What tends to survive translation: lemmas, kanji and brackets."""
    return {
        clue
        for word in words
        if not word.pos.startswith("助") and word.surface != "、"
        for clue in (f"={word.lemma}", *filter(has_kanji, word.surface + word.lemma))
    }


def align_texts(source: str, target: str, analyser: Analyser) -> Iterator[tuple[str, str, float]]:
    """(source, target, score) in order. Nothing is lost: a sentence with no partner has an empty one."""
    sides = sentences_of(source), sentences_of(target)
    for name, sentences in zip(("source", "translation"), sides, strict=True):
        if not sentences:
            raise InputError(f"The {name} has no text to align.")
    clues: list[set[str]] = [set() for _ in sides[0]]
    for row, analysis in chain.from_iterable(pieces.analysed_pieces(analyser, sides[0], None)):
        clues[row] |= _clues(analysis.words)
    numbers: dict[str, int] = {}

    def text(sentences: Sequence[str], found: Sequence[set[str]]) -> Text:
        ids = np.array(
            [numbers.setdefault(clue, len(numbers)) for each in found for clue in sorted(each)], np.int64
        )
        return Text(Ragged.of_lengths(ids, list(map(len, found))), np.array(list(map(len, sentences)), float))

    first = second = 0
    texts = text(sides[0], clues), text(sides[1], [_clues(modern_words(each)) for each in sides[1]])
    for source_end, target_end, score in find_beads(*texts):
        yield "".join(sides[0][first:source_end]), "".join(sides[1][second:target_end]), score
        first, second = source_end, target_end


def align(
    source: FilePath,
    translation: FilePath | None = None,
    *,
    period: str = "",
    model: FilePath | None = None,
    encoding: str | None = None,
) -> Table:
    """Align two files or, with one, each row of a table of passages. A higher score is surer."""
    if translation is None:
        passages = read_pairs(source, encoding)
    else:
        first, second = ("\n".join(pieces.file_lines(path, encoding)) for path in (source, translation))
        passages = [Pair(first, second)]
    analyser = load(model).analyser
    rows: list[Row] = [
        {
            "work": each.work,
            "period": period or each.period,
            "source": old,
            "target": new,
            "score": round(score, 1),
        }
        for each in track(passages, "Aligning")
        for old, new, score in align_texts(each.source, each.target, analyser)
    ]
    weak = sum(row["score"] < _WEAK for row in rows)
    notes = (
        [f"{weak:,} of {len(rows):,} pairs score under {_WEAK:g} or lack a side: check those."]
        if weak
        else []
    )
    columns = ("work", "period", "source", "target", "score")
    return Table(columns, rows, {"passages": len(passages)}, "Sentence pairs", notes, brief=columns[2:])
