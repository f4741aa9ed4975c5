"""English, and other languages that put spaces between words: lower-cased, not lemmatised."""

import itertools
from collections.abc import Iterator

import numpy as np

from wordtide.arrays import bounds_of, ranges
from wordtide.files.patterns import deferred
from wordtide.languages.normalise import normalise
from wordtide.languages.tokens import COMBINING_MARKS, LINE_END, Encoded, Token, Tokenizer, encoded, number

_ENDINGS = {"", "e", "y", "s", "es", "ies", "d", "ed", "ing", "ging", "ning", "ping", "ting", "ion"}
_CHUNK_CHARACTERS = 1 << 16
_LETTER = rf"[\w{COMBINING_MARKS}]"
_POSSESSIVE = rf"['’][sS](?!{_LETTER})"
_TOKEN = deferred(
    rf"{_LETTER}+(?:(?:(?!{_POSSESSIVE})['’]|(?<=\d)[.,](?=\d)){_LETTER}+)*|(?<=\w){_POSSESSIVE}|\S"
)


class English(Tokenizer):
    """Keeps don't and 3.14 whole; parts 's, hyphens and other punctuation from words."""

    def word(self, form: str) -> str:
        return form.lower().replace("’", "'")

    def tokens(self, text: str) -> list[Token]:
        normalised = normalise(text)
        tokens = []
        for match in _TOKEN.finditer(normalised.text):
            start, end = normalised.span(*match.span())
            tokens.append(Token(self.word(match[0]), text[start:end], start, end))
        return tokens

    def encode(self, clean_text: str) -> Encoded:
        # The pattern is slow, so it sees each distinct space-delimited piece only once.
        pieces, ids = number(chunk.replace("\n", " \n ").split(" ") for chunk in _chunks(clean_text))
        split = [
            [piece] if piece.isalnum() or piece == LINE_END else _TOKEN.findall(piece) for piece in pieces
        ]
        bounds = bounds_of(split)
        expanded = ranges(bounds[ids], np.diff(bounds)[ids])
        words = self.word(" ".join(itertools.chain.from_iterable(split))).split(" ")
        return encoded(words, expanded.astype(np.int32))


def same_word(left: str, right: str) -> bool:
    """Alike but for case, spacing or an ending: "skin ship" and "skinship", "sport" and "sports"."""
    left, right = bare_letters(left), bare_letters(right)
    if left == right or not right.startswith(left[:3]):
        return left == right
    shared = len(list(itertools.takewhile(bool, map(str.__eq__, left, right))))
    return left[shared:] in _ENDINGS and right[shared:] in _ENDINGS


def bare_letters(word: str) -> str:
    """In lower case, without spaces or hyphens."""
    word = word.lower().replace(" ", "")
    return word if word.isalnum() else "".join(filter(str.isalnum, word))


def _chunks(text: str) -> Iterator[str]:
    """The text and a final line end, cut between words into pieces that stay in the CPU's cache."""
    start = 0
    while (end := text.find(" ", start + _CHUNK_CHARACTERS)) >= 0:
        yield text[start:end]
        start = end
    yield text[start:] + "\n"
