"""UTF-8 to code points and scripts, and the few facts of Japanese that the scanners need."""

from typing import Any

import numpy as np
from numba import njit

from wordtide.neologisms.hashing import Array

OTHER, HIRAGANA, KATAKANA, KANJI, HIDDEN = range(5)
MARGIN = 8  # line feeds before and after the text, so that looking around needs no bounds checks
LAST = 0xFFFF  # tables are indexed by min(code point, LAST)
LINE_FEED = 10
RU, I = ord("る"), ord("い")  # noqa: E741


def table(*groups: str) -> Array:
    """For each character, the number of the group that holds it, from 1; 0 for the rest."""
    numbers = np.zeros(LAST + 1, np.uint8)
    for number, group in enumerate(groups, 1):
        numbers[[ord(char) for char in group]] = number
    return numbers


def _scripts() -> Array:
    scripts = np.zeros(LAST + 1, np.uint8)
    ranges = {
        HIRAGANA: ["ぁゖ"],
        KATAKANA: ["ァヴ", "ーー"],
        KANJI: ["一鿿", "㐀䶿", "\uf900\ufaff", "々々", "〇〇"],
    }
    for script, pairs in ranges.items():
        for first, last in pairs:  # type: ignore[str-unpack]
            scripts[ord(first) : ord(last) + 1] = script
    return scripts


_SCRIPTS = _scripts()
_ENDS_ADDRESS = table(" \t\n、。「」『』()【】<>\"',!")
_AT, _COLON, _SLASH, _LONG_VOWEL = map(ord, "@:/ー")
_LONGEST_HANDLE = 20

# Two kana after a stem that show a verb in る or an adjective in い; "*" is anything but hiragana.
_VERB_ENDINGS = (
    "る* るの ると るか るよ るこ るね るわ るし るん るに るは るっ るた るな るも るよ るほ るま るだ るで "
    "った らな られ らせ らず りま りた りそ りや れば れる ろう"
)
_ADJECTIVE_ENDINGS = (
    "い* いで いな いの いと いよ いね いけ いし いか いん いっ いも いこ いわ くて くな かっ"
)
_FIRST_KANA = ord("ぁ") - 1


def _inflections() -> Array:
    endings = np.zeros((88, 88), np.uint32)
    for ending, pairs in ((RU, _VERB_ENDINGS), (I, _ADJECTIVE_ENDINGS)):
        for pair in pairs.split():
            endings[ord(pair[0]) - _FIRST_KANA, max(0, ord(pair[1]) - _FIRST_KANA)] = ending
    return endings


_INFLECTIONS = _inflections()
_SMALL_TSU, _TE, _TA = map(ord, "ってた")


@njit(cache=True, nogil=True)
def decode(text: Array) -> tuple[Array, Array, Array]:
    """Code points, their scripts and their byte offsets. URLs and @handles get the script HIDDEN."""
    chars = np.empty(len(text) + 2 * MARGIN, np.uint32)
    scripts = np.zeros(len(chars), np.uint8)
    offsets = np.empty(len(chars), np.int32)
    chars[:MARGIN], offsets[:MARGIN] = LINE_FEED, 0
    size, at, hide_until = MARGIN, 0, 0
    while at < len(text):
        char: Any = np.int64(text[at])
        offsets[size] = at
        width = 1 if char < 0x80 else 2 if char < 0xE0 else 3 if char < 0xF0 else 4
        if at + width > len(text):
            break
        if width == 3:
            char = (char & 15) << 12 | np.int64(text[at + 1] & 63) << 6 | np.int64(text[at + 2] & 63)
        elif width > 1:
            char &= 0xFF >> (width + 1)
            for extra in range(1, width):
                char = char << 6 | np.int64(text[at + extra] & 63)
        elif char == _AT:
            hide_until = max(hide_until, size + _LONGEST_HANDLE)
        elif char == _SLASH and chars[size - 1] == _SLASH and chars[size - 2] == _COLON:
            hide_until = len(chars)
        script = _SCRIPTS[min(char, LAST)] if char < 0x20000 else KANJI * (char < 0x40000)
        if char == _LONG_VOWEL and scripts[size - 1] != KATAKANA:
            script = OTHER
        if size < hide_until:
            # Hiragana straight after an address in Latin letters is the sentence going on.
            goes_on = script == HIRAGANA and _is_alphanumeric(chars[size - 1])
            if _ENDS_ADDRESS[min(char, LAST)] or goes_on:
                hide_until = 0
            else:
                script = HIDDEN
        chars[size], scripts[size] = char, script
        size, at = size + 1, at + width
    chars[size : size + MARGIN], offsets[size : size + MARGIN] = LINE_FEED, at
    return chars[: size + MARGIN], scripts[: size + MARGIN], offsets[: size + MARGIN]


@njit(cache=True, inline="always")
def _is_alphanumeric(char: int) -> bool:
    return 48 <= char <= 57 or 97 <= (char | 32) <= 122


@njit(cache=True, inline="always")
def kana_number(chars: Array, scripts: Array, at: int) -> int:
    """From 1 for hiragana; 0 for anything else."""
    return chars[at] - _FIRST_KANA if scripts[at] == HIRAGANA else 0


@njit(cache=True, inline="always")
def inflection(chars: Array, scripts: Array, at: int) -> int:
    """る or い, if the kana from `at` inflect the stem before them as such a verb or adjective; else 0."""
    if chars[at] == _SMALL_TSU and chars[at + 1] == _TE:
        # A bare って is as often the quoting particle.
        return RU if chars[at + 2] == RU or chars[at + 2] == _TA else 0
    return _INFLECTIONS[kana_number(chars, scripts, at), kana_number(chars, scripts, at + 1)]  # type: ignore[no-any-return]
