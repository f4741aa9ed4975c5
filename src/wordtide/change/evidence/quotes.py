"""A use as it stands in the text."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordtide.change.periods import Periods
from wordtide.change.vocabulary import Uses, Vocabulary
from wordtide.languages import Token

_REACH = 200  # characters on each side
_SHOWN, _SHOWN_IN_JAPANESE = 90, 40
_NEAR_LINES = 3  # on each side, which show the margin
_MARGINS, _RAGGED = range(50, 101), 8  # in characters; a typist may break a line this much too soon
_FIRST_PIECE, _LAST_PIECE = re.compile(r"^\S{0,15} "), re.compile(r" \S{0,15}$")  # of a word that was cut
_SENTENCE_END = re.compile(r"[。!?]+[」』]?|(?<=\w{3})\.\s")


class Quote(NamedTuple):
    left: str
    word: str
    right: str

    def sentence(self, lang: str, marks: tuple[str, str]) -> str:
        """Cut short where it is long."""
        reach = _SHOWN_IN_JAPANESE if lang.startswith("ja") else _SHOWN
        left, end = _SENTENCE_END.split(self.left)[-1].lstrip(), _SENTENCE_END.search(self.right)
        right = self.right[: end.end()].rstrip() if end else self.right
        left = "…" + _FIRST_PIECE.sub("", left[-reach:]) if len(left) > reach else left
        right = _LAST_PIECE.sub("", right[:reach]) + "…" if len(right) > reach else right
        return left + self.word.join(marks) + right


def quotes(vocabulary: Vocabulary, uses: Uses) -> list[Quote]:
    found, current = {}, None
    for at in np.argsort(uses["line"]).tolist():
        _, line, token, length = uses[at].item()
        if line != current:
            current, (shard, own) = line, vocabulary.periods.locate(line)
            text, forms = shard.line(own), vocabulary.line_forms(line)
            tokens = vocabulary.periods.corpora[0].tokenizer.tokens(text)
        found[at] = _quote(text, tokens, forms, token, length)
    return [found[at] for at in range(len(uses))]


def sentences(vocabulary: Vocabulary, uses: Uses, marks: tuple[str, str] = ("【", "】")) -> list[str]:
    periods, found = vocabulary.periods, quotes(vocabulary, uses)
    lang = periods.corpora[0].lang
    if not lang.startswith("ja"):  # Japanese lines were joined when they were read
        found = [_unwrapped(*each, periods) for each in zip(found, uses["line"].tolist(), strict=True)]
    return [quote.sentence(lang, marks) for quote in found]


def _unwrapped(quote: Quote, line: int, periods: Periods) -> Quote:
    """With the lines that run on into its own at a margin, as in Project Gutenberg's files."""
    shard, own = periods.locate(line)
    starts = np.append(shard.documents["line"], shard.line_count)
    document = np.searchsorted(starts, own, "right")
    first, end = max(starts[document - 1], own - _NEAR_LINES), min(starts[document], own + _NEAR_LINES + 1)
    lines, at = [shard.line(each).rstrip() for each in range(first, end)], own - first
    margin = max(map(len, lines))
    if margin not in _MARGINS:
        return quote
    runs_on = [
        bool(lower) and len(upper) + 1 + len(lower.split()[0]) > margin - _RAGGED
        for upper, lower in pairwise(lines)
    ]
    above, below = (len(list(takewhile(bool, side))) for side in (runs_on[:at][::-1], runs_on[at:]))
    left = " ".join([*lines[at - above : at], quote.left])
    right = " ".join([quote.right, *lines[at + 1 : at + 1 + below]])
    return Quote(re.sub(r"\s+", " ", left), quote.word, re.sub(r"\s+", " ", right))


def _quote(text: str, tokens: Sequence[Token], forms: list[str], first: int, length: int) -> Quote:
    own, words = forms[first : first + length], [token.word for token in tokens[first : first + length]]
    if words != own:  # the file came with tokens of its own, and they are all that can be placed
        return Quote(
            " ".join([*forms[:first][-40:], ""]), "".join(own), " ".join(["", *forms[first + length :][:40]])
        )
    start, end = tokens[first].start, tokens[first + length - 1].end
    return Quote(text[max(0, start - _REACH) : start], text[start:end], text[end : end + _REACH])


def citation(periods: Periods, line: int) -> str:
    shard, own = periods.locate(line)
    document = shard.documents[np.searchsorted(shard.documents["line"], own, "right") - 1]
    source, date = shard.origin(own)
    source = Path(source).name if Path(source).is_absolute() else source
    return ", ".join(filter(None, [shard.authors[document["source"]], source, date]))
