"""The words that are compared, with compounds whole and spellings joined, and where each is used."""

import copy
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.change.lexemes import CONTENT, GRAMMAR, NAME, Lexeme, japanese_lexemes, lexemes
from wordtide.change.periods import Periods
from wordtide.compiled import kernel
from wordtide.corpus import Corpus
from wordtide.languages.classical_japanese.old_kanji import NEW_FORMS
from wordtide.progress import track
from wordtide.vectors.space import Indices

Keys = NDArray[np.uint64]

_BASE = 0x9E3779B97F4A7C15  # of a polynomial hash, so that a compound's key does not depend on how it was cut
_LONGEST = 8  # tokens in a compound
_FREE_SHARE = 0.5
_DRAWS = 6  # tokens drawn to find one content word
_OPENS, _CONTINUES = 1, 2

USE = np.dtype([("word", "i4"), ("line", "i4"), ("token", "i4"), ("length", "i4")])
"""`line` counts through all the corpora, and `token` from the start of the line."""

Uses = NDArray[np.void]


class Word(NamedTuple):
    key: int
    spelling: str
    kind: str


class Vocabulary:
    def __init__(self, periods: Periods) -> None:
        self.periods = periods
        counts = self._counts = Counter[str]()
        for corpus in periods.corpora:
            counts.update(dict(zip(corpus.words, corpus.counts.tolist(), strict=True)))
        forms = [form for form, _ in counts.most_common()]
        self._lexemes = dict(zip(forms, lexemes(forms, periods.corpora), strict=True))
        self._tables = [_tables([self._lexemes[form] for form in corpus.words]) for corpus in periods.corpora]
        self._usual = {self._lexemes[form].lemma: form for form in reversed(self._by_recent_use(forms))}

    def _by_recent_use(self, forms: list[str]) -> list[str]:
        """So that a word is listed in the spelling of the last period."""
        corpus, last = self.periods.corpora[-1], len(self.periods.names) - 1
        counts = np.zeros(len(corpus.words), np.int64)
        firsts = self.periods.first_lines[-len(corpus.shards) - 1 :]
        for shard, first, end in zip(corpus.shards, firsts, firsts[1:], strict=False):
            is_recent = np.repeat(self.periods.labels[first:end] == last, np.diff(shard.line_starts))
            counts += np.bincount(shard.tokens[is_recent], minlength=len(counts))
        recent = dict(zip(corpus.words, counts.tolist(), strict=True))
        return sorted(forms, key=lambda form: -recent.get(form, 0))

    def lemmatised(self, corpus: Corpus) -> Corpus:
        """The same tokens, with each word id named by its lemma and given the lemma's count."""
        view, counts = copy.copy(corpus), Counter[str]()
        view.words = [self._lexemes[form].lemma for form in corpus.words]
        for lemma, count in zip(view.words, corpus.counts.tolist(), strict=True):
            counts[lemma] += count
        view.counts = np.array([counts[lemma] for lemma in view.words], np.int64)
        return view

    def frequent(self, min_count: int, most: int) -> tuple[list[Word], Indices]:
        """The `most` frequent words, and their counts."""
        keys, counts, samples = np.zeros(0, np.uint64), np.zeros(0, np.int64), np.zeros(0, USE)
        for found, uses in self._all_uses():
            keys, first, which = np.unique(
                np.concatenate([keys, found]), return_index=True, return_inverse=True
            )
            counts = np.bincount(which, np.concatenate([counts, np.ones(len(found))])).astype(np.int64)
            samples = np.concatenate([samples, uses]).take(first)
        order = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts >= min_count), most)]
        words = [self._word(self.usual_forms(use)) for use in samples[order]]
        return list(map(self._unless_bound, words, counts[order].tolist())), counts[order]

    def _unless_bound(self, word: Word, count: int) -> Word:
        """A kanji that is mostly part of compounds often stands alone only because one was cut wrongly."""
        is_bound = len(word.spelling) == 1 and count < _FREE_SHARE * self._counts[word.spelling]
        return word._replace(kind=GRAMMAR) if is_bound else word

    def typed(self, text: str) -> Word:
        """The word that a user means, in whichever spelling."""
        corpus = self.periods.corpora[0]
        word = corpus.tokenizer.word(corpus.tokenizer.clean(text).strip())
        if not corpus.lang.startswith("ja"):
            self._lexemes.setdefault(word, Lexeme(word, CONTENT))
            return self._word([word])
        forms = [word] if word in self._lexemes else [token.word for token in corpus.tokenizer.tokens(word)]
        for form, lexeme in zip(forms, japanese_lexemes(forms), strict=True):
            self._lexemes.setdefault(form, lexeme)
        return self._word(forms)._replace(spelling=word)

    def uses(self, words: Sequence[Word], chances: NDArray[np.float64] | None = None) -> tuple[Uses, Indices]:
        """The dated uses, each kept with its word's chance, and the counts of all by period and word."""
        keys = np.array([word.key for word in words], np.uint64)
        order, random = np.argsort(keys), np.random.default_rng(0)
        counts, kept = np.zeros(len(self.periods.names) * len(words), np.int64), [np.zeros(0, USE)]
        for found, uses in self._all_uses() if words else ():
            nearest = order.take(np.searchsorted(keys[order], found), mode="clip")
            is_wanted = keys[nearest] == found
            uses = uses.compress(is_wanted)
            uses["word"] = nearest[is_wanted]
            periods = self.periods.labels[uses["line"]].astype(np.int64)
            counts += np.bincount(periods * len(words) + uses["word"], minlength=len(counts))
            if chances is not None:
                uses = uses.compress(random.random(len(uses)) < chances[uses["word"]])
            kept.append(uses)
        return np.concatenate(kept), counts.reshape(len(self.periods.names), len(words))

    def random_uses(self, count: int, seed: int) -> Uses:
        """`count` tokens of each period, content words as far as there are any."""
        random, sizes, found = np.random.default_rng(seed), self.periods.line_sizes, []
        for period in np.flatnonzero(self.periods.sizes).tolist():
            ends = np.cumsum(sizes * (self.periods.labels == period))
            places, uses = random.integers(ends[-1], size=_DRAWS * count), np.ones(_DRAWS * count, USE)
            uses["word"], uses["line"] = 0, np.searchsorted(ends, places, "right")
            uses["token"] = places - (ends - sizes)[uses["line"]]
            is_other = [not self.is_content(*self.usual_forms(use)) for use in uses]
            found.append(uses[np.argsort(is_other, kind="stable")[:count]])
        return np.concatenate(found)

    def line_forms(self, line: int, span: slice = slice(None)) -> list[str]:
        corpus = self.periods.corpora[0]
        if line >= corpus.line_count:
            corpus, line = self.periods.corpora[1], line - corpus.line_count
        tokens = corpus.tokens[corpus.line_starts[line] : corpus.line_starts[line + 1]]
        return [corpus.words[token] for token in tokens[span].tolist()]

    def near(self, use: np.void, window: int) -> tuple[list[str], list[str]]:
        """The `window` tokens on the left and those on the right, in their usual spellings."""
        _, line, token, length = use.item()
        left, right = (max(0, token - window), token), (token + length, token + length + window)
        return self._usual_span(line, *left), self._usual_span(line, *right)

    def usual_forms(self, use: np.void) -> list[str]:
        _, line, token, length = use.item()
        return self._usual_span(line, token, token + length)

    def is_content(self, form: str) -> bool:
        return self._lexemes[form].is_content

    def _usual_span(self, line: int, start: int, end: int) -> list[str]:
        return [self._usual[self._lexemes[form].lemma] for form in self.line_forms(line, slice(start, end))]

    def _word(self, forms: list[str]) -> Word:
        parts = [self._lexemes[form] for form in forms]
        kinds = {part.kind for part in parts}
        kind = NAME if NAME in kinds else GRAMMAR if GRAMMAR in kinds else CONTENT
        spelling = "".join(forms).translate(
            NEW_FORMS if self.periods.corpora[0].lang.startswith("ja") else {}
        )
        return Word(_key("".join(part.lemma for part in parts)), spelling, kind)

    def _all_uses(self) -> Iterator[tuple[Keys, Uses]]:
        first = 0
        for corpus, tables in zip(self.periods.corpora, self._tables, strict=True):
            for shard in track(corpus.shards, "Finding uses"):
                is_dated = self.periods.labels[first : first + shard.line_count] >= 0
                keys, uses = _cut(shard.tokens, shard.line_starts, is_dated, first, *tables)
                yield keys, uses.view(USE)[:, 0]
                first += shard.line_count


def _key(text: str) -> int:
    key = 0
    for letter in text:
        key = (key * _BASE + ord(letter)) & (2**64 - 1)
    return key


def _tables(found: list[Lexeme]) -> tuple[Keys, Keys, NDArray[np.uint8]]:
    """By word id: its key, what a key is multiplied by to make room for it, and how it joins."""
    lengths = np.array([len(each.lemma) for each in found], np.uint64)
    joins = [_OPENS * each.opens + _CONTINUES * each.continues for each in found]
    keys = np.array([_key(each.lemma) for each in found], np.uint64)
    return keys, np.uint64(_BASE) ** lengths, np.array(joins, np.uint8)


@kernel()
def _cut(
    tokens: NDArray[np.int32],
    starts: Indices,
    is_dated: NDArray[np.bool_],
    first_line: int,
    token_keys: Keys,
    shifts: Keys,
    joins: NDArray[np.uint8],
) -> tuple[Keys, NDArray[np.int32]]:
    keys, uses, count = np.empty(len(tokens), np.uint64), np.zeros((len(tokens), 4), np.int32), 0
    for line in range(len(is_dated)):
        is_open = False
        for at in range(starts[line], starts[line + 1] if is_dated[line] else starts[line]):
            token = tokens[at]
            if is_open and joins[token] & _CONTINUES and uses[count - 1, 3] < _LONGEST:
                keys[count - 1] = keys[count - 1] * shifts[token] + token_keys[token]
            else:
                keys[count], uses[count, 1], uses[count, 2] = (
                    token_keys[token],
                    first_line + line,
                    at - starts[line],
                )
                count += 1
            uses[count - 1, 3] += 1
            is_open = joins[token] & _OPENS != 0
    return keys[:count], uses[:count]
