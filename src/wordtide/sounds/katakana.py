"""Whether a katakana word sounds like a word in Latin letters.

Both are reduced to the contrasts that Japanese keeps: l is r, v is b, th is s, and the vowels that
katakana adds after consonants are dropped. The rules rewrite many words at once, a word a line.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from wordtide.arrays import Doubles

SOUNDS_ALIKE = 0.69
"""The similarity from which a word's own gloss is taken for its source."""

_ROWS = {
    "": "アイウエオ", "k": "カキクケコ", "g": "ガギグゲゴ", "s": "サシスセソ", "z": "ザジズゼゾ",
    "t": "タチツテト", "d": "ダヂヅデド", "n": "ナニヌネノ", "h": "ハヒフヘホ", "b": "バビブベボ",
    "p": "パピプペポ", "m": "マミムメモ", "y": "ヤ_ユ_ヨ", "r": "ラリルレロ", "w": "ワヰ_ヱヲ",
    "<": "ァィゥェォ", "<y": "ャ_ュ_ョ",
}  # fmt: skip
_KANA = str.maketrans(
    {kana: onset + vowel for onset, row in _ROWS.items() for kana, vowel in zip(row, "aiueo", strict=True)}
    | {"チ": "Ci", "ツ": "tsu", "ヂ": "zi", "ヅ": "zu", "フ": "fu", "ヴ": "bu", "ン": "n"}
    | dict.fromkeys("ッ・_", "")
)


def _rules(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.MULTILINE), replacement) for pattern, replacement in pairs]


# In both keys, C is the sound of "church".
_KATAKANA_RULES = _rules(
    ("u(?<=[kgszbpmrf]u)(?![aiueo<ー])|o(?<=[td]o)(?![aiueo<ー])|i(?<=[Cz]i)$", ""), ("[aiueo]?<|ー", "")
)
_LATIN_RULES = _rules(
    (r"\bkn", "n"), (r"\bps", "s"), (r"mb\b", "m"), ("wh", "w"), ("rh", "r"), ("ph", "f"), ("igh", "ai"),
    (r"(?<=[aeiou])gh", ""), ("gh", "g"), (r"gn\b", "n"), ("(?<=[gq])ue?\\b", ""), ("ture", "Ca"),
    (r"(?<=\w)(?:ss|[stc])i(?=[aou])", "s"), ("sch(?=[aeiou])", "sk"), ("ch(?=[rlnt])", "k"), ("t?ch", "C"),
    ("sh|th", "s"), ("c(?=[eiy])", "s"), ("[cq]", "k"), ("x", "ks"), (r"dg|g(?=e[s]?\b|y)", "j"),
    ("(?<=[ao])l(?=k)", ""), (r"(?<=[^aeiou\n])e(?=s?\b)(?<!\b..)", ""), ("(?<=[aeiou])h(?![aeiou])", ""),
    ("y(?![aeiou])", "i"), ("ee|ea", "i"), ("oo", "u"), ("l", "r"), ("v", "b"), ("[^a-zC\n]", ""),
)  # fmt: skip
_SILENT_R = _rules((r"(?<=[aeiou])re\b|er(?![aeiouyr])", "a"), (r"(?<=[aiou])r(?![aeiouyr])", ""))
# Spelling leaves these open (gene, team as チーム); Japanese blurs the others.
_BLURRED = bytes.maketrans(b"Ckgfdmaiueo", b"tsshtnaaaaa")
_Z_AS_S = bytes.maketrans(b"zj", b"ss")
_REPEATED = re.compile(rb"(.)(?=\1)")
_VOWELS = b"aiueo"


def _apply(rules: list[tuple[re.Pattern[str], str]], text: str) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text


def _keys(sounds: str) -> bytes:
    """The last steps, which both scripts share."""
    plain = sounds.replace("mb", "nb").replace("mp", "np").replace("ts", "t").encode("ascii", "replace")
    return _REPEATED.sub(b"", plain.translate(_Z_AS_S, b"wy"))


def _lines(texts: Iterable[str]) -> str:
    return "".join([text.replace("\n", " ") + "\n" for text in texts])


def _katakana_keys(words: Iterable[str]) -> bytes:
    return _keys(_apply(_KATAKANA_RULES, _lines(words).translate(_KANA)))


def _latin_keys(phrases: Iterable[str], *, silent_r: bool = True) -> bytes:
    """As English is borrowed (カー, car), or with every r sounded (タール, tar)."""
    plain = unicodedata.normalize("NFKD", _lines(phrases).lower()).encode("ascii", "ignore").decode()
    words = plain.replace("-", " ").replace("\n", " \n ").split(" ")
    distinct = list({*words} - {"\n"})
    rewritten = _apply(_SILENT_R + _LATIN_RULES if silent_r else _LATIN_RULES, "\n".join(distinct))
    sounds = dict(zip(distinct, rewritten.split("\n"), strict=True)) | {"\n": "\n"}
    return _keys("".join(map(sounds.__getitem__, words)))


def _agreements(left: bytes, right: bytes) -> Doubles:
    """Of each line with the other's. Consonants count most, since English spelling says little of vowels."""

    def same(table: bytes | None, dropped: bytes = b"") -> Doubles:
        sides = (keys.translate(table, dropped).splitlines() for keys in (left, right))
        return np.asarray(cpdist(*sides, scorer=Levenshtein.normalized_similarity, dtype=np.float64))

    consonants, coarse = same(None, _VOWELS), same(_BLURRED, _VOWELS)
    return (0.3 * consonants + 0.35 * coarse + 0.2 * same(_BLURRED) + 0.15 * same(None)).ravel()


def similarities(pairs: Sequence[tuple[str, str]]) -> list[float]:
    """Of pairs of a katakana word and another, from 0 to 1: about 1 for ライター and "writer"."""
    sounds, words = _katakana_keys(pair[0] for pair in pairs), [pair[1] for pair in pairs]
    scores = _agreements(sounds, _latin_keys(words))
    with_r = [at for at, word in enumerate(words) if "r" in word or "R" in word or not word.isascii()]
    sounded = _latin_keys((words[at] for at in with_r), silent_r=False)
    scores[with_r] = np.maximum(scores[with_r], _agreements(_picked(sounds, with_r), sounded))
    return list(scores.tolist())


def clipped_similarities(pairs: Sequence[tuple[str, str]]) -> list[float]:
    """The same for the start of a word (テレビ) or the starts of two (パソコン, personal computer)."""
    sounds = _katakana_keys(pair[0] for pair in pairs)
    keys = _latin_keys(word for _, phrase in pairs for word in [*phrase.split(), "", ""][:2]).splitlines()
    owners, clippings = list[int](), list[bytes]()
    for at, (sound, first, second) in enumerate(zip(sounds.splitlines(), keys[::2], keys[1::2], strict=True)):
        for tail in (b"", *(second[:size] for size in range(2, min(6, len(second))))):
            fitting = len(sound) - len(tail)
            sizes = range(max(2, fitting - 2), min(len(first), fitting + 2) + 1)
            clippings += [first[:size] + tail + b"\n" for size in sizes]
        owners += [at] * (len(clippings) - len(owners))
    scores = np.zeros(len(pairs))
    np.maximum.at(scores, owners, _agreements(_picked(sounds, owners), b"".join(clippings)))
    return list(scores.tolist())


def _picked(keys: bytes, rows: list[int]) -> bytes:
    return b"".join(map(keys.splitlines(keepends=True).__getitem__, rows))


class SoundIndex:
    """Finds the words of a list that a katakana word could be a spelling of."""

    def __init__(self, words: Iterable[str]) -> None:
        last_first = list(words)[::-1]
        self._words = dict(zip(_latin_keys(last_first).splitlines(), last_first, strict=True))

    def lookalike(self, katakana: str) -> str:
        """The earliest word with the very same sounds, or nothing."""
        return self._words.get(_katakana_keys([katakana])[:-1], "")
