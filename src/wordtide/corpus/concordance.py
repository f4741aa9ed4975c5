"""Where a string or a word occurs in a corpus."""

import itertools
import re
from collections.abc import Iterator

import numpy as np

from wordtide.corpus.corpus import Corpus
from wordtide.corpus.index import candidate_blocks
from wordtide.corpus.store import Shard
from wordtide.errors import InputError
from wordtide.files import FilePath
from wordtide.languages.japanese.conjugation import inflected_forms
from wordtide.languages.japanese.script import is_katakana
from wordtide.results import Row, Table

CONTEXT = 24
_COLUMNS = ("left", "match", "right", "source", "date")
_KATAKANA_BYTES = rb"\xe3(?:\x82[\xa1-\xbf]|\x83[\x80-\xba\xbc])"


def search(
    corpus: FilePath, text: str, *, word: bool = False, top: int | None = None, context: int = CONTEXT
) -> Table:
    """Concordance lines, in corpus order, with `context` characters on each side.

    `text` is found anywhere, though a Latin word only whole and in any case. With `word`, it is one
    counted word in all its forms: 食べる finds 食べた, and コンピューター finds コンピュータ.
    """
    opened = Corpus.of(corpus)
    query = opened.tokenizer.clean(text).strip()
    if not query or "\n" in query:
        raise InputError("The text to search for must be one line, and not empty.")
    rows, total = (_word_rows if word else _text_rows)(opened, query, top, context)
    settings = {"corpus": str(opened.path), **opened.settings, "text": query, "word": word, "hits": total}
    note = f"{total:,} {'hit' if total == 1 else 'hits'} for {query} in {opened.token_count:,} tokens."
    if len(rows) < total:
        note += f" These are the first {len(rows):,}; for more, use --top N or -o FILE."
    brief = [column for column in _COLUMNS if column != "date" or any(row["date"] for row in rows)]
    return Table(_COLUMNS, rows, settings, f"Concordance of {query}", [note], brief)


def _text_rows(corpus: Corpus, query: str, top: int | None, context: int) -> tuple[list[Row], int]:
    needle = query.encode(errors="replace").lower()
    pattern = literal = re.escape(needle)
    if needle[:1].isalpha():
        pattern += rb"(?<![a-z]" + literal + b")"
    if needle[-1:].isalpha():
        pattern += rb"(?![a-z])"
    return _matching_rows(corpus, needle, pattern, top, context)


def _phrase_rows(corpus: Corpus, query: str, top: int | None, context: int) -> tuple[list[Row], int]:
    """A Japanese word that the tokeniser cuts up, as most new ones are, by the spellings of its forms."""
    spellings = inflected_forms(query)
    forms = [form.encode(errors="replace").lower() for form in spellings]
    pattern = b"(?:%s)" % b"|".join(map(re.escape, forms))
    if is_katakana(query[0]):
        pattern = b"(?<!%s)%s" % (_KATAKANA_BYTES, pattern)
    if is_katakana(query[-2:]):
        pattern += b"(?!%s)" % _KATAKANA_BYTES
    stem = query
    while not all(form.startswith(stem) for form in spellings):
        stem = stem[:-1]
    return _matching_rows(corpus, stem.encode(errors="replace").lower(), pattern, top, context)


def _matching_rows(
    corpus: Corpus, needle: bytes, pattern: bytes, top: int | None, context: int
) -> tuple[list[Row], int]:
    """Every match of `pattern` holds `needle`."""
    matcher, has_case, literal = re.compile(pattern), needle != needle.upper(), re.escape(needle)
    rows: list[Row] = []
    total = 0
    for number, start, end in candidate_blocks(corpus.store, needle):
        shard = corpus.shards[number]
        block = shard.text[start:end].tobytes()
        if has_case:
            block = block.lower()
        if not (count := block.count(needle)):
            continue
        total += count if pattern == literal else len(matcher.findall(block))
        for match in itertools.islice(matcher.finditer(block), None if top is None else top - len(rows)):
            rows.append(_row_at(shard, start + match.start(), start + match.end(), context))
    return rows, total


def _row_at(shard: Shard, start: int, end: int, context: int) -> Row:
    text, offsets = shard.text, shard.line_offsets
    line = int(np.searchsorted(offsets, start, "right")) - 1
    left = text[max(offsets[line], start - 4 * context) : start].tobytes().decode(errors="ignore")
    right = text[end : min(offsets[line + 1] - 1, end + 4 * context)].tobytes().decode(errors="ignore")
    return _row(
        shard, line, left[max(0, len(left) - context) :], text[start:end].tobytes().decode(), right[:context]
    )


def _word_rows(corpus: Corpus, query: str, top: int | None, context: int) -> tuple[list[Row], int]:
    if corpus.lang.startswith("ja") and len(corpus.tokenizer.tokens(query)) > 1:
        return _phrase_rows(corpus, query, top, context)
    word = corpus.tokenizer.word(query)
    if (word_id := corpus.word_id(word)) is None:
        return [], 0
    counts = corpus.store.column("counts")
    places = np.flatnonzero(counts["word"] == word_id)
    numbers = np.searchsorted(corpus.store.edges["counts"], places, "right") - 1
    rows = (row for n in numbers.tolist() for row in _uses(corpus, corpus.shards[n], word, word_id, context))
    return list(itertools.islice(rows, top)), int(counts["count"][places].sum(dtype=np.int64))


def _uses(corpus: Corpus, shard: Shard, word: str, word_id: int, context: int) -> Iterator[Row]:
    lines = np.searchsorted(shard.line_starts, np.flatnonzero(shard.tokens == word_id), "right") - 1
    for line in np.unique(lines).tolist():
        text = shard.line(line)
        spans = [(token.start, token.end) for token in corpus.tokenizer.tokens(text) if token.word == word]
        # A treebank's own tokens may not be the tokeniser's, nor even be spelled in the text: le in au.
        spans = spans or [match.span() for match in re.finditer(re.escape(word), text, re.I)]
        for start, end in spans or [(0, len(text))]:
            yield _row(
                shard, line, text[max(0, start - context) : start], text[start:end], text[end : end + context]
            )


def _row(shard: Shard, line: int, left: str, match: str, right: str) -> Row:
    return dict(zip(_COLUMNS, (left, match, right, *shard.origin(line)), strict=True))
