"""The candidates of a short text. With no counts to go by, its morphemes say where a word begins and ends.

Regular expressions propose the spans, as `counting.spans` does for a corpus: a look-up must not load Numba.
"""

import re
from collections.abc import Container, Iterator
from functools import cache, partial
from typing import NamedTuple

from wordtide.languages.japanese.script import KANJI, KATAKANA, is_katakana
from wordtide.lexicon import Lexicon, unidic
from wordtide.neologisms.candidates.kinds import INFLECTING, candidate_shape, shape_of
from wordtide.neologisms.candidates.patterns import ENDS_STEM, INSIDE_STEM, affix_of, verb_of_stem

# A class of kanji is slow to compile, so the patterns read a text in which _K stands for every kanji.
_KANJI, _K, _A = re.compile(f"[{KANJI}]"), "字", f"[{KATAKANA}]"
_STEM = f"[{INSIDE_STEM}]?[{ENDS_STEM}]"
_RUN = re.compile(f"{_K}+|[ァ-ヴ]{_A}*")
_MIXED = re.compile(
    f"{_K}{{1,2}}{_STEM}(?:{_K}|{_A}{{2,}})(?!{_K})|{_K}{_A}{{2,}}(?!{_K})|{_A}{{2,}}{_K}(?!{_K})"
)
_ENDING = re.compile(
    "(?P<る>る|っ(?:た|てる|てい)|らな|られ|りま)|(?P<い>い(?=です|な[ぁあ]|[のよね]|けど|[^ぁ-ゖ]|$)|くて|くない|かった)"
)
_ADDRESS = re.compile(
    r"://[^\s、。「」()]+?(?=(?<=[a-zA-Z0-9])[ぁ-ゖ]|[\s、。「」()]|$)|@[^\s、。「」()ぁ-ゖ]{1,20}"
)
_LONGEST_STEM = 4
_REACH = 16  # characters of context on either side


class Morpheme(NamedTuple):
    surface: str
    pos: str  # such as 名詞-固有名詞


def spans(
    text: str, lexicon: Lexicon, morphology: Lexicon, skipped: Container[str] = ()
) -> Iterator[tuple[str, int, int, list[Morpheme]]]:
    """Each use of an unrecorded candidate: the word, its start, its end and its morphemes."""
    text, done = _ADDRESS.sub(lambda address: " " * len(address[0]), text), 0
    is_recorded, shape_for = cache(lexicon.__contains__), cache(partial(candidate_shape, lexicon=morphology))
    for run in _RUN.finditer(_KANJI.sub(_K, text)):
        start = run.start()
        for word, end in _possibilities(run, text, morphology) if start >= done else ():
            if is_recorded(word) or word in skipped:
                done = end
                break
            shape = shape_for(word)
            parts = morphemes_at(text, start, end) if shape else []
            if parts and _is_one_word(word, shape, end - start, parts, morphology):
                done = end
                yield word, start, end, parts
                break


def _possibilities(run: re.Match[str], text: str, morphology: Lexicon) -> Iterator[tuple[str, int]]:
    """The words that may begin with this run, longest first, each with its end."""
    mixed = _MIXED.match(run.string, run.start())
    if mixed and shape_of(word := text[run.start() : mixed.end()], morphology) == "mixed":
        yield word, mixed.end()
    word, in_katakana = text[run.start() : run.end()], run[0][0] != _K
    if in_katakana and 2 <= len(word) <= _LONGEST_STEM and (ending := _ENDING.match(text, run.end())):
        yield f"{word}{ending.lastgroup}", run.end() + 1
    if len(word) == 4 and not in_katakana and _has_new_head(word, morphology):
        yield word[:2], run.start() + 2
    if not word.endswith("ッ"):  # a sound, before と
        yield word, run.end()


def _has_new_head(word: str, morphology: Lexicon) -> bool:
    """In 発災直後 it is 発災 that is new."""
    if word[2:] not in morphology.words or any(part in morphology for part in (word[:2], word[1:], word)):
        return False
    return not affix_of(word[:3], morphology).affix


def _is_one_word(word: str, shape: str, length: int, parts: list[Morpheme], morphology: Lexicon) -> bool:
    if shape in INFLECTING or shape == "katakana":
        return True
    if sum(len(part.surface) for part in parts) != length:
        return False  # the last kanji opens a longer word: 今見|て, 手続|き
    if parts[0].pos.startswith("接尾辞") and len(word) > 2:
        return False  # it belongs to the word before: コールマン|氏死去
    if any(part.pos.startswith(("副詞", "代名詞", "接続詞", "助")) for part in parts):
        return False
    inflected = [part for part in parts if part.pos.startswith(("動詞", "形容詞"))]
    return parts[-1] not in inflected and all(verb_of_stem(part.surface, morphology) for part in inflected)


def morphemes_at(text: str, start: int, end: int) -> list[Morpheme]:
    """Those that the span touches, with a run of katakana as one; none, if the first begins before it.

    A tokeniser's full `Token`s would take several times as long.
    """
    before = text[max(0, start - _REACH) : start].rpartition("\n")[2]
    window = before + text[start : end + _REACH].partition("\n")[0]
    # MeCab would take ジョン・スミス for one unknown word.
    nodes = unidic.nodes(window.replace("・", "、"))
    touched: list[Morpheme] = []
    at = start - len(before)
    for node in nodes:
        spaced, pos = node[unidic.SURFACE], node[unidic.POS]
        at += len(spaced)
        if at > start:
            surface = spaced.lstrip(" ")
            if at - len(surface) < start:
                return []
            if touched and is_katakana(touched[-1].surface + surface):
                first = touched.pop()
                surface, pos = first.surface + surface, pos if first.pos == pos else "名詞"
            touched.append(Morpheme(surface, pos))
        if at >= end:
            break
    return touched
