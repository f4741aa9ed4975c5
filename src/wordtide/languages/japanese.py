"""Modern Japanese through MeCab: dictionary forms, and katakana runs whole and in one spelling."""

import re
import shlex
import threading
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from wordtide.errors import InputError
from wordtide.languages.normalise import normalise
from wordtide.languages.spelling import is_katakana, spelling_key
from wordtide.languages.tokens import LINE_END, Encoded, Token, Tokenizer, encoded, number

# MeCab's memory grows with the line, so a long one is cut after punctuation, a particle or anywhere.
_LONGEST_LINE = 4000
_STRETCH = re.compile(
    rf".{{1,{_LONGEST_LINE}}}(?:$|(?<=[。、!?])|(?= ))"
    rf"|.{{1,{_LONGEST_LINE}}}(?<=[ぁ-ゖ])(?![ぁ-ゖー])|.{{1,{_LONGEST_LINE}}}"
)
_CONTINUES_RUN = re.compile("[ァ-ヺー]+")
_LINES_PER_CHUNK = 256
_UNIDIC_FIELDS = 17


class Japanese(Tokenizer):
    def __init__(self, dictionary: str | None = None) -> None:
        self.dictionary = dictionary
        self._lock = threading.Lock()  # a tagger has one lattice

    def word(self, form: str) -> str:
        return spelling_key(form)

    def tokens(self, text: str) -> list[Token]:
        normalised = normalise(text)
        nodes, ids = number(self._nodes(self._detailed, normalised.text))
        fields = [(node.lstrip(" ") + "\v\v\v").split("\v") for node in nodes]
        sequence = ids.tolist()
        tokens, position = [], 0
        for index in sequence:
            surface, base, pos, lemma = fields[index][:4]
            position = normalised.text.find(surface, position) + len(surface)
            start, end = normalised.span(position - len(surface), position)
            origin = lemma.partition("-")[2] if is_katakana(surface) else ""
            word = "" if surface == LINE_END else spelling_key(base or surface)
            tokens.append(Token(word, text[start:end], start, end, pos, _source_word(origin)))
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

    def _nodes(self, tagger: Any, text: str) -> Iterator[list[str]]:
        """MeCab's nodes, each with the space before it, and LINE_END after each line."""
        # MeCab would take ジョン・スミス for one unknown word.
        lines = text.replace("・", " ・ ").split("\n")
        for start in range(0, len(lines), _LINES_PER_CHUNK):
            chunk = lines[start : start + _LINES_PER_CHUNK]
            if max(map(len, chunk)) <= _LONGEST_LINE:
                yield [*self._parse(tagger, chunk), LINE_END]
                continue
            for line in chunk:
                yield from (self._parse(tagger, [stretch]) for stretch in _STRETCH.findall(line))
                yield [LINE_END]

    def _parse(self, tagger: Any, lines: list[str]) -> list[str]:
        with self._lock:
            return "\t\n\t".join(map(tagger.parse, lines)).split("\t")

    @cached_property
    def _brief(self) -> Any:
        return mecab(self.dictionary, rf"%M\v%f[{self._fields[0]}]\t", r"%M\t")

    @cached_property
    def _detailed(self) -> Any:
        base, lemma = self._fields
        return mecab(
            self.dictionary, rf"%M\v%f[{base}]\v%F-[0,1,2,3]\v%f[{lemma}]\t", r"%M\v\v%F-[0,1,2,3]\t"
        )

    @cached_property
    def _fields(self) -> tuple[int, int]:
        """Which features hold the dictionary form and the lemma: UniDic's, JUMAN's or IPADIC's."""
        count = mecab(self.dictionary, "%H", "%H").parse("の").count(",") + 1
        if count >= _UNIDIC_FIELDS:
            return 10, 7
        if count < 7:
            raise InputError(
                f"{self.dictionary} gives no dictionary forms. Use a UniDic, IPADIC or JUMAN one."
            )
        return (4, 4) if count == 7 else (6, 6)


def mecab(dictionary: str | None, known: str, unknown: str) -> Any:
    """A tagger whose `parse` prints known and unknown words in these MeCab formats."""
    import fugashi
    import unidic_lite

    folder = Path(dictionary or unidic_lite.DICDIR)
    settings = Path(unidic_lite.DICDIR) / "mecabrc"  # empty, but MeCab insists on one
    options = ["-r", str(settings), "-d", str(folder), "-O", "", "-F", known, "-U", unknown, "-E", r"\t"]
    try:
        tagger = fugashi.GenericTagger(shlex.join(options))
    except RuntimeError:
        raise InputError(
            f"{folder} is not a MeCab dictionary. Give the folder that holds sys.dic and dicrc."
        ) from None
    if (charset := tagger.dictionary_info[0]["charset"]).lower().replace("-", "") != "utf8":
        raise InputError(f"The dictionary {folder} is in {charset}. Give its UTF-8 build.")
    return tagger


def _katakana_runs(nodes: list[str], ids: Any) -> Iterator[tuple[int, int]]:
    """The ranges of two or more katakana nodes with no space between them."""
    surfaces = [node.partition("\v")[0] for node in nodes]
    opens = np.array([is_katakana(surface.lstrip(" ")) for surface in surfaces])[ids]
    continues = np.array([bool(_CONTINUES_RUN.fullmatch(surface)) for surface in surfaces])[ids]
    last = 0
    for first in np.flatnonzero(opens[:-1] & continues[1:]).tolist():
        if first >= last:
            last = first + 2
            while continues[last]:  # a line end always stops it
                last += 1
            yield first, last


def _source_word(subscript: str) -> str:
    """UniDic's lemmas read バス-bus, ロック-rock（音楽） or, with no source word, ケン-外国."""
    word = re.split("[（(]", subscript)[0]
    return word if word[:1] < "\u3000" else ""
