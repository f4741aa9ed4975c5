"""Cut lines into pieces and batches, so that memory does not grow with a line or a file."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from wordtide.files import FilePath, Inputs, read_documents
from wordtide.languages import normalise
from wordtide.languages.classical_japanese.spelling import AFTER_STOP, KANJI
from wordtide.languages.classical_japanese.words import Analysis
from wordtide.languages.japanese.script import KANA
from wordtide.languages.pasted.passages import Passage, passages
from wordtide.shards import available_cores, map_shards, uncollected

if TYPE_CHECKING:  # a process that only hands out work needs no Numba
    from wordtide.languages.classical_japanese.analyser import Analyser

Result = TypeVar("Result")

_LONGEST = 600
_BATCH = 5_000  # characters
# After a sentence, else after a comma or space, else where kana gives way to kanji, else anywhere.
_PIECE = re.compile(
    rf".{{1,{_LONGEST}}}(?:$|{AFTER_STOP}(?![」』）]))|.{{1,{_LONGEST}}}(?<=[、，\s])"
    rf"|.{{1,{_LONGEST}}}(?<=[ぁ-ゖ])(?=[{KANJI}])|.{{1,{_LONGEST}}}",
    re.DOTALL,
)
_JAPANESE = re.compile(f"[{KANA}ｦ-ﾟ{KANJI}]")
_LINE_END = re.compile("\r\n|\r|\n")
_ODD_RUN = re.compile("[^\t！-～\u3000…‥①-⓿]+")


def file_lines(inputs: Inputs, encoding: str | None) -> Iterator[str]:
    documents = read_documents(inputs, encoding=encoding, lang="ja")
    return (line for document in documents for line in document.lines)


def text_lines(text: str) -> list[str]:
    lines = _LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]


def absolute(path: FilePath | None) -> str | None:
    return None if path is None else str(Path(path).absolute())


def batches(texts: Iterable[str], *, whole_sentences: bool = False) -> Iterator[list[str]]:
    """With `whole_sentences`, a batch waits a while for a full stop or a blank line: poems take several."""
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text) + 1
        is_open = whole_sentences and text.strip()[-1:] not in "。」"
        if size >= _BATCH * (4 if is_open else 1):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def map_lines(
    work: Callable[[list[str]], list[Result]],
    lines: Iterable[str],
    worth_a_worker: int,
    scheduler: str | None,
    workers: int | None,
) -> Iterator[Result]:
    """What `work` gives for each line. By default, a process starts for every `worth_a_worker` batches."""
    remaining = batches(lines, whole_sentences=True)
    head = list(islice(remaining, worth_a_worker * available_cores()))
    workers = max(1, len(head) // worth_a_worker) if workers is None else workers
    work = partial(uncollected, work)
    return chain.from_iterable(map_shards(work, chain(head, remaining), scheduler=scheduler, workers=workers))


def map_passages(
    work: Callable[[list[str]], list[Result]],
    lines: Iterable[str],
    worth_a_worker: int,
    scheduler: str | None,
    workers: int | None,
) -> Iterator[tuple[Passage, Result]]:
    """As `map_lines`, but `work` is given whole sentences, without wraps, stray spaces and readings."""
    typed, ahead = tee(passages(lines))
    results = map_lines(work, (passage.text for passage in ahead), worth_a_worker, scheduler, workers)
    return zip(typed, results, strict=True)


def typed_row(passage: Passage, row: dict[str, Any]) -> dict[str, Any]:
    """A row of a translation, with its offsets and quotations moved to what was typed."""
    if not passage.is_as_typed:
        row["source"] = passage.line
        for sentence in row.get("sentences", ()):
            for phrase in sentence["phrases"]:
                _move(passage, phrase, "source")
            for word in sentence.get("words", ()):
                _move(passage, word, "word")
    return row


def typed_words(passage: Passage, number: int, words: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The rows of the parse of line `number`, each moved to the line where its word was typed."""
    for word in words:
        below = 0
        if not passage.is_as_typed:
            _move(passage, word, "word")
            below, origin = passage.line_of(word["start"])
            word |= {"start": word["start"] - origin, "end": word["end"] - origin}
        yield {"line": number + below, **word}


def _move(passage: Passage, found: dict[str, Any], quoted: str) -> None:
    # A page shows a sentence as its phrases, so these take in the readings after them.
    start, end = passage.span(found["start"], found["end"], with_reading=quoted == "source")
    found |= {"start": start, "end": end, quoted: passage.quote(start, end)}


def has_japanese(line: str) -> bool:
    return _JAPANESE.search(line) is not None


def analysed_pieces(
    analyser: "Analyser", lines: Sequence[str], dictionary: FilePath | None
) -> Iterator[list[tuple[int, Analysis]]]:
    """Batches of (index of the line, one of its pieces). Spans count from the start of the line."""
    pieces = [
        (row, found)
        for row, line in enumerate(lines)
        if has_japanese(line)
        for found in _PIECE.finditer(line)
    ]
    places = iter(pieces)
    for texts in batches(found[0] for _, found in pieces):
        batch = []
        for (words, spans), (row, found) in zip(
            analyser.analyse(texts, absolute(dictionary)), places, strict=False
        ):
            if words:
                batch.append(
                    (row, Analysis(words, [(found.start() + a, found.start() + b) for a, b in spans]))
                )
        yield batch


def spaces_in(text: str) -> str:
    """The blanks of `text` as they were typed, without control characters."""
    return "".join(letter for letter in text if normalise(letter).text == " ")


def visible(text: str) -> str:
    """Composed, at full width and without control characters, but with the punctuation that was typed."""
    return _ODD_RUN.sub(lambda run: normalise(run[0]).text, text)
