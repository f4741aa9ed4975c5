"""What the analyser's two labellers see: one cuts characters into words, the other tags the words."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np

from wordtide.arrays import bounds_of
from wordtide.languages.classical_japanese.lexicon import Lexicon
from wordtide.languages.classical_japanese.mecab import Node
from wordtide.tagging import window_features
from wordtide.tagging.features import Keys, Template

_SCRIPT_STARTS = [ord(first) for first in "0:A{、々〇ぁゟァ・ー㐀"]
_BINDING_PARTICLES = {"ぞ", "なむ", "なん", "や", "か", "こそ", "など", "いかで", "いかが", "何", "。", "」"}


def _windows(column: int, *spans: tuple[int, int]) -> list[Template]:
    return [[(column, offset) for offset in range(first, last + 1)] for first, last in spans]


LETTER, SCRIPT, BEGINS, ENDS, COVERS, OPENING, CLOSING, HINT, HINT_DETAIL = range(9)
_CHARACTER_TEMPLATES: list[Template] = [
    [],
    *_windows(LETTER, (-2, -2), (-1, -1), (0, 0), (1, 1), (2, 2), (-2, -1), (-1, 0), (0, 1), (1, 2)),
    *_windows(LETTER, (-2, 0), (-1, 1), (0, 2)),
    *_windows(SCRIPT, (-1, 1), (-2, 2)),
    *_windows(HINT, (-1, 0), (0, 1)),
    *_windows(HINT_DETAIL, (0, 0)),
    *_windows(OPENING, (0, 0), (1, 1), (-1, -1)),
    *_windows(CLOSING, (0, 0), (-1, -1)),
    *_windows(COVERS, (0, 0), (1, 1)),
    [(BEGINS, 0), (ENDS, -1), (SCRIPT, 0), (SCRIPT, -1)],
    [(BEGINS, 1), (ENDS, 0), (SCRIPT, 1), (SCRIPT, 0)],
    [(OPENING, 0), (COVERS, 0), (SCRIPT, 0)],
    [(CLOSING, 0), (COVERS, 1), (SCRIPT, 0)],
    [(CLOSING, -1), (LETTER, 0)],
    [(CLOSING, 0), (LETTER, 1)],
    [(OPENING, 1), (LETTER, 0)],
    [(COVERS, 0), (LETTER, 0), (SCRIPT, -1)],
    [(HINT, 0), (LETTER, 0)],
    [(HINT_DETAIL, 0), (SCRIPT, 0), (SCRIPT, 1), (SCRIPT, -1)],
]

WORD, TAGS, FIRST_TAG, SECOND_TAG, THIRD_TAG, LAST, LAST_TWO, SHAPE, MODERN, BINDING = range(10)
_WORD_TEMPLATES: list[Template] = [
    [],
    *_windows(WORD, (0, 0), (-1, -1), (1, 1), (-2, -2), (2, 2), (-1, 0), (0, 1), (1, 2)),
    *_windows(TAGS, (0, 0), (-1, -1), (1, 1), (-1, 0), (0, 1)),
    *([(column, 0)] for column in (FIRST_TAG, SECOND_TAG, THIRD_TAG, LAST, LAST_TWO, SHAPE, MODERN)),
    [(TAGS, 0), (WORD, 1)],
    [(TAGS, 0), (WORD, 1), (WORD, 2)],
    [(TAGS, -1), (WORD, 0)],
    [(LAST, -1), (WORD, 0)],
    [(WORD, 0), (TAGS, 1)],
    [(WORD, 0), (WORD, 1), (WORD, 2)],
    [(BINDING, 0), (WORD, 1)],
]


@lru_cache(maxsize=1 << 16)
def _key(text: str) -> int:
    return crc32(text.encode())


def _scripts(text: str) -> list[int]:
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    scripts: list[int] = np.searchsorted(_SCRIPT_STARTS, codes, "right").tolist()
    return scripts


@lru_cache(maxsize=1 << 16)
def _hints(node: Node) -> list[tuple[int, int]]:
    """What the modern dictionary, which knows names and Sino-Japanese words, makes of each character."""
    word, length = node.word, len(node.word.surface)
    places = ["B", *"I" * (length - 2), "E"] if length > 1 else ["S"]
    detail = f"{word.pos}{node.origin}{word.form[:2]}{word.conjugation[:2]}{min(length, 4)}"
    return [(_key(place + word.pos[:2]), _key(place + detail)) for place in places]


def character_features(
    texts: Sequence[str], hints: Sequence[Sequence[Node]], lexicon: Lexicon, masks: list[int]
) -> Keys:
    joined = "".join(texts)
    matches = [lexicon.matches(text, masks) for text in texts]
    columns = [
        np.frombuffer(joined.encode("utf-32-le"), np.uint32),
        _scripts(joined),
        *(list(chain.from_iterable(column)) for column in zip(*matches, strict=True)),
        *zip(*(pair for nodes in hints for node in nodes for pair in _hints(node)), strict=True),
    ]
    return window_features([np.asarray(column) for column in columns], bounds_of(texts), _CHARACTER_TEMPLATES)


def spelling_columns(surface: str, tags: Sequence[int]) -> tuple[int, ...]:
    """The columns that depend on a word's spelling alone."""
    scripts = _scripts(surface)
    shape = _key(f"{scripts[0]} {scripts[-1]} {min(len(surface), 4)} {bool(tags)}")
    likeliest = [*tags, -1, -1, -1][:3]
    return (_key(surface), _key(str(sorted(tags))), *likeliest, ord(surface[-1]), _key(surface[-2:]), shape)


def aligned_hints(surfaces: Sequence[str], nodes: Sequence[Node]) -> list[Node | None]:
    """For each word, the modern dictionary's word in the very same place."""
    places, start = {}, 0
    for node in nodes:
        places[start, node.word.surface] = node
        start += len(node.word.surface)
    return [places.get(place) for place in zip(bounds_of(surfaces).tolist(), surfaces, strict=False)]


def word_features(
    lines: Sequence[Sequence[str]],
    hints: Sequence[Sequence[Node | None]],
    columns: dict[str, tuple[int, ...]],
) -> Keys:
    rows = []
    for surfaces, nodes in zip(lines, hints, strict=True):
        binding = _key("。")  # 係り結び: an earlier particle decides the form of the last word
        for surface, node in zip(surfaces, nodes, strict=True):
            modern = _key(node.word.pos + node.word.form + node.origin) if node else 0
            rows.append((*columns[surface], modern, binding))
            if surface in _BINDING_PARTICLES:
                binding = _key(surface)
    return window_features(list(np.array(rows).T), bounds_of(lines), _WORD_TEMPLATES)
