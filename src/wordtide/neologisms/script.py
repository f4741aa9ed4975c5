"""UTF-8 to code points and scripts, and the few facts of Japanese that the scanners need."""

import threading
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
_SCRATCH = threading.local()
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


def scratch(name: str, size: int, dtype: type) -> Array:
    """This thread's array of that name, good until it asks again. Fresh pages would double a scan's time."""
    held = _SCRATCH.__dict__
    if name not in held or len(held[name]) < size:
        held[name] = np.empty(size + size // 4, dtype)
    array: Array = held[name][:size]
    return array


def decode(text: Array) -> tuple[Array, Array, Array]:
    """Code points, their scripts and their byte offsets. URLs and @handles get the script HIDDEN."""
    size = len(text) + 2 * MARGIN
    chars, scripts = scratch("chars", size, np.uint32), scratch("scripts", size, np.uint8)
    return _decode(text, chars, scripts, scratch("offsets", size, np.int32))


@njit(cache=True, nogil=True)
def _decode(text: Array, chars: Array, scripts: Array, offsets: Array) -> tuple[Array, Array, Array]:
    chars[:MARGIN], scripts[:MARGIN], offsets[:MARGIN] = LINE_FEED, OTHER, 0
    size, at, script, has_address = MARGIN, 0, OTHER, False
    while at < len(text):
        # Unsigned indexes spare Numba a test for negative ones.
        here, put = np.uint64(at), np.uint64(size)
        char: Any = np.int64(text[here])
        offsets[put] = at
        if char >> 4 == 0xE and at + 2 < len(text):
            second, third = np.int64(text[here + np.uint64(1)]), np.int64(text[here + np.uint64(2)])
            char = (char & 15) << 12 | (second & 63) << 6 | third & 63
            script = OTHER if char == _LONG_VOWEL and script != KATAKANA else _SCRIPTS[np.uint64(char)]
            at += 3
        else:
            width = min(1 if char < 0x80 else 2 if char < 0xE0 else 4, len(text) - at)
            char &= 0xFF >> (width + (width > 1))
            for extra in range(1, width):
                char = char << 6 | np.int64(text[at + extra] & 63)
            script = KANJI if 0x20000 <= char < 0x40000 else OTHER
            has_address |= char == _AT or (char == _SLASH and chars[size - 1] == _SLASH)
            at += width
        chars[put], scripts[put] = char, script
        size += 1
    end = size + MARGIN
    chars[size:end], scripts[size:end], offsets[size:end] = LINE_FEED, OTHER, at
    if has_address:
        _hide_addresses(chars[:end], scripts[:end])
    return chars[:end], scripts[:end], offsets[:end]


@njit(cache=True)
def _hide_addresses(chars: Array, scripts: Array) -> None:
    for start, char in enumerate(chars):
        is_url = char == _SLASH and chars[start - 1] == _SLASH and chars[start - 2] == _COLON
        if (is_url or char == _AT) and scripts[start] != HIDDEN:
            for at in range(start, len(chars) if is_url else start + _LONGEST_HANDLE):
                # Hiragana straight after an address in Latin letters is the sentence going on.
                goes_on = scripts[at] == HIRAGANA and _is_alphanumeric(chars[at - 1])
                if goes_on or _ENDS_ADDRESS[min(chars[at], LAST)]:
                    break
                scripts[at] = HIDDEN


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
