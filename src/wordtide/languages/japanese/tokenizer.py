"""Modern Japanese through MeCab: dictionary forms, and katakana runs whole and in one spelling."""

import re
from collections.abc import Container, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from wordtide.errors import InputError
from wordtide.languages.japanese.mecab import LONGEST_LINE, Mecab, feature_count, mecab
from wordtide.languages.japanese.script import KATAKANA_LETTERS, is_katakana
from wordtide.languages.japanese.spelling import spelling_key
from wordtide.languages.normalise import normalise
from wordtide.languages.pasted import Repaired, repaired_lines
from wordtide.languages.tokens import LINE_END, Encoded, Token, Tokenizer, encoded, number

_CONTINUES_RUN = re.compile(f"[{KATAKANA_LETTERS}ー]+")
_LINES_PER_CHUNK = 256
_UNIDIC_FIELDS = 17


class Japanese(Tokenizer):
    def __init__(self, dictionary: str | None = None) -> None:
        self.dictionary = dictionary

    def clean(self, text: str, first_lines: Container[int] = ()) -> str:
        return normalise(repaired_lines(text, first_lines)).text

    def word(self, form: str) -> str:
        return spelling_key(form)

    def tokens(self, text: str) -> list[Token]:
        normalised = Repaired(text, keep_readings=True)
        nodes, ids = number(self._nodes(self.detailed, normalised.text))
        fields = [(node.lstrip(" ") + "\v\v\v").split("\v") for node in nodes]
        sequence = ids.tolist()
        tokens, position = [], 0
        for index in sequence:
            surface, base, pos, lemma = fields[index][:4]
            position = normalised.text.find(surface, position) + len(surface)
            start, end = normalised.span(position - len(surface), position)
            origin = source_word(lemma) if is_katakana(surface) else ""
            word = "" if surface == LINE_END else spelling_key(base or surface)
            tokens.append(Token(word, text[start:end], start, end, pos, origin))
        whole, done = [], 0
        for first, last in _katakana_runs(nodes, ids):
            parts = tuple(tokens[first:last])
            word = spelling_key("".join(fields[index][0] for index in sequence[first:last]))
            start, end = parts[0].start, parts[-1].end
            whole += [*tokens[done:first], Token(word, text[start:end], start, end, parts[-1].pos, "", parts)]
            done = last
        return [token for token in whole + tokens[done:] if token.word]

    def encode(self, clean_text: str) -> Encoded:
        nodes, ids = number(self._nodes(self._brief, clean_text))
        fields = [node.lstrip(" ").partition("\v") for node in nodes]
        words = [spelling_key(base or surface) for surface, _, base in fields] + [""]
        for first, last in _katakana_runs(nodes, ids):
            run = "".join([fields[index][0] for index in ids[first:last].tolist()])
            ids[first:last] = len(nodes)
            ids[first] = len(words)
            words.append(spelling_key(run))
        return encoded(words, ids)

    def _nodes(self, tagger: Mecab, text: str) -> Iterator[list[str]]:
        """MeCab's nodes, each with the space before it, and LINE_END after each line."""
        # MeCab would take ジョン・スミス for one unknown word.
        lines = text.replace("・", " ・ ").split("\n")
        for start in range(0, len(lines), _LINES_PER_CHUNK):
            chunk = lines[start : start + _LINES_PER_CHUNK]
            if max(map(len, chunk)) <= LONGEST_LINE:
                yield [*tagger.nodes(chunk), LINE_END]
            else:
                yield from ([*tagger.line_nodes(line), LINE_END] for line in chunk)

    @cached_property
    def _brief(self) -> Mecab:
        return mecab(self.dictionary, rf"%M\v%f[{self._fields[0]}]", "%M")

    @cached_property
    def detailed(self) -> Mecab:
        """Prints surface, dictionary form, part of speech, lemma and, with UniDic, the lemma's reading.

        Use it where it will do: each tagger maps the dictionary into memory anew, for good.
        """
        base, lemma = self._fields
        known = rf"%M\v%f[{base}]\v%F-[0,1,2,3]\v%f[{lemma}]\v%f[6]"
        return mecab(self.dictionary, known, r"%M\v\v%F-[0,1,2,3]")

    @cached_property
    def _fields(self) -> tuple[int, int]:
        """Which features hold the dictionary form and the lemma: UniDic's, JUMAN's or IPADIC's."""
        count = feature_count(self.dictionary)
        if count >= _UNIDIC_FIELDS:
            return 10, 7
        if count < 7:
            raise InputError(
                f"{self.dictionary} gives no dictionary forms. Use a UniDic, IPADIC or JUMAN one."
            )
        return (4, 4) if count == 7 else (6, 6)


def _katakana_runs(nodes: list[str], ids: Any) -> Iterator[tuple[int, int]]:
    """The ranges of two or more katakana nodes with no space between them."""
    opens, continues = np.zeros((2, len(nodes)), bool)
    for at in [at for at, node in enumerate(nodes) if "ァ" <= node.lstrip(" ") < "ヽ"]:
        surface = nodes[at].partition("\v")[0]
        opens[at], continues[at] = is_katakana(surface.lstrip(" ")), bool(_CONTINUES_RUN.fullmatch(surface))
    opens, continues = opens[ids], continues[ids]
    last = 0
    for first in np.flatnonzero(opens[:-1] & continues[1:]).tolist():
        if first >= last:
            last = first + 2
            while continues[last]:  # a line end always stops it
                last += 1
            yield first, last


def source_word(lemma: str) -> str:
    """UniDic's lemmas read バス-bus, ロック-rock（音楽） or, with no source word, ケン-外国."""
    word = lemma.partition("-")[2].partition("（")[0].partition("(")[0].strip()
    return word if word[:1] < "\u3000" else ""
