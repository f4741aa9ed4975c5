"""What the analyser's two labellers see: one cuts characters into words, the other tags the words."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Array, bounds_of
from wordtide.languages.classical_japanese.lexicon import Lexicon
from wordtide.languages.classical_japanese.mecab import Node
from wordtide.languages.classical_japanese.words import bounds_in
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


@lru_cache(maxsize=1 << 12)
def _character_hints(pos: str, origin: str, form: str, conjugation: str, length: int) -> bytes:
    """What the modern dictionary, which knows names and Sino-Japanese words, makes of each character."""
    places = ["B", *"I" * (length - 2), "E"] if length > 1 else ["S"]
    detail = f"{pos}{origin}{form[:2]}{conjugation[:2]}{min(length, 4)}"
    return np.array([(_key(place + pos[:2]), _key(place + detail)) for place in places], np.uint32).tobytes()


def character_features(
    texts: Sequence[str], hints: Sequence[Sequence[Node]], lexicon: Lexicon, masks: NDArray[np.uint8]
) -> Keys:
    letters = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
    hinted = [
        _character_hints(word.pos, origin, word.form, word.conjugation, len(word.surface))
        for word, _, origin in chain.from_iterable(hints)
    ]
    columns: list[Array] = [
        letters,
        np.searchsorted(_SCRIPT_STARTS, letters, "right"),
        *lexicon.matches(texts, masks),
        *np.frombuffer(b"".join(hinted), np.uint32).reshape(-1, 2).T,
    ]
    return window_features(columns, bounds_of(texts), _CHARACTER_TEMPLATES)


def spelling_columns(surface: str, tags: Sequence[int]) -> tuple[int, ...]:
    """The columns that depend on a word's spelling alone."""
    first, last = (bisect_right(_SCRIPT_STARTS, ord(surface[at])) for at in (0, -1))
    shape = _key(f"{first} {last} {min(len(surface), 4)} {bool(tags)}")
    likeliest = [*tags, -1, -1, -1][:3]
    return (_key(surface), _key(str(sorted(tags))), *likeliest, ord(surface[-1]), _key(surface[-2:]), shape)


def aligned_hints(surfaces: Sequence[str], nodes: Sequence[Node]) -> list[Node | None]:
    """For each word, the modern dictionary's word in the very same place."""
    starting = dict(zip(bounds_in([node.word for node in nodes]), nodes, strict=False))
    found = map(starting.get, accumulate(map(len, surfaces), initial=0))
    return [
        node if node and node.word.surface == surface else None
        for surface, node in zip(surfaces, found, strict=False)
    ]


def word_features(
    lines: Sequence[Sequence[str]],
    hints: Sequence[Sequence[Node | None]],
    columns: dict[str, tuple[int, ...]],
) -> Keys:
    numbers = {surface: number for number, surface in enumerate(columns)}
    spelt = np.array(list(columns.values()))[list(map(numbers.__getitem__, chain.from_iterable(lines)))]
    modern = [
        _key(node.word.pos + node.word.form + node.origin) if node else 0
        for node in chain.from_iterable(hints)
    ]
    binders = []
    for surfaces in lines:
        binder = _key("。")  # 係り結び: an earlier particle decides the form of the last word
        for surface in surfaces:
            binders.append(binder)
            if surface in _BINDING_PARTICLES:
                binder = _key(surface)
    return window_features([*spelt.T, np.array(modern), np.array(binders)], bounds_of(lines), _WORD_TEMPLATES)
