"""Whether a katakana word sounds like a word in Latin letters.

Both are reduced to the contrasts that Japanese keeps: l is r, v is b, th is s, and the vowels that
katakana adds after consonants are dropped.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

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
    return [(re.compile(pattern), replacement) for pattern, replacement in pairs]


# In both keys, C is the sound of "church".
_SHARED = [("m(?=[bp])", "n"), ("ts", "t"), ("[zj]", "s"), ("[wy]", ""), (r"(.)\1+", r"\1")]
_KATAKANA_RULES = _rules(
    ("(?<=[kgszbpmrf])u(?![aiueo<ー])|(?<=[td])o(?![aiueo<ー])|(?<=[Cz])i$", ""),
    ("[aiueo]?<|ー", ""),
    *_SHARED,
)
_LATIN_RULES = _rules(
    (r"\bkn", "n"), (r"\bps", "s"), (r"mb\b", "m"), ("wh", "w"), ("rh", "r"), ("ph", "f"), ("igh", "ai"),
    (r"(?<=[aeiou])gh", ""), ("gh", "g"), (r"gn\b", "n"), ("(?<=[gq])ue?\\b", ""), ("ture", "Ca"),
    (r"(?<=\w)(?:ss|[stc])i(?=[aou])", "s"), ("sch(?=[aeiou])", "sk"), ("ch(?=[rlnt])", "k"), ("t?ch", "C"),
    ("sh|th", "s"), ("c(?=[eiy])", "s"), ("[cq]", "k"), ("x", "ks"), (r"dg|g(?=e[s]?\b|y)", "j"),
    ("(?<=[ao])l(?=k)", ""), (r"(?<=[^aeiou ])e(?=s?\b)(?<!\b..)", ""), ("(?<=[aeiou])h(?![aeiou])", ""),
    ("y(?![aeiou])", "i"), ("ee|ea", "i"), ("oo", "u"), ("l", "r"), ("v", "b"), ("[^a-zC]", ""), *_SHARED,
)  # fmt: skip
_SILENT_R = _rules((r"(?<=[aeiou])re\b|er(?![aeiouyr])", "a"), (r"(?<=[aiou])r(?![aeiouyr])", ""))
# Spelling leaves these open (gene, team as チーム); Japanese blurs the others.
_BLURRED = str.maketrans("Ckgfdmaiueo", "tsshtnaaaaa")
_VOWELS = str.maketrans("", "", "aiueo")


def _apply(rules: list[tuple[re.Pattern[str], str]], text: str) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text


@lru_cache(maxsize=4096)
def _katakana_key(word: str) -> str:
    return _apply(_KATAKANA_RULES, word.translate(_KANA))


@lru_cache(maxsize=1 << 16)
def _latin_keys(word: str) -> tuple[str, ...]:
    """As English is borrowed (カー, car) and, if different, with every r sounded (タール, tar)."""
    plain = unicodedata.normalize("NFKD", word.lower().replace("-", " ")).encode("ascii", "ignore").decode()
    return tuple(_apply(_LATIN_RULES, way) for way in dict.fromkeys([_apply(_SILENT_R, plain), plain]))


def _agreement(left: str, right: str) -> float:
    """Consonants count most, since English spelling says little about vowels."""
    same = Levenshtein.normalized_similarity
    blurred = left.translate(_BLURRED), right.translate(_BLURRED)
    consonants = same(left.translate(_VOWELS), right.translate(_VOWELS))
    coarse = same(*(key.translate(_VOWELS) for key in blurred))
    return 0.3 * consonants + 0.35 * coarse + 0.2 * same(*blurred) + 0.15 * same(left, right)


def similarity(katakana: str, word: str) -> float:
    """From 0 to 1: about 1 for ライター and either "writer" or "lighter"."""
    return max(_agreement(_katakana_key(katakana), key) for key in _latin_keys(word))


def clipped_similarity(katakana: str, phrase: str) -> float:
    """The same for the start of a word (テレビ) or the starts of two (パソコン, personal computer)."""
    sound = _katakana_key(katakana)
    first, second, *_ = [*(_latin_keys(word)[0] for word in phrase.split()), "", ""]
    heads = [first[:size] for size in range(2, len(first) + 1)]
    clippings = heads + [head + second[:size] for head in heads for size in range(2, min(6, len(second)))]
    fitting = [clipped for clipped in clippings if abs(len(clipped) - len(sound)) <= 2]
    return max((_agreement(sound, clipped) for clipped in fitting), default=0.0)


class SoundIndex:
    """Finds the words of a list that a katakana word could be a spelling of."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = {_latin_keys(word)[0]: word for word in reversed(list(words))}

    def lookalike(self, katakana: str) -> str:
        """The earliest word with the very same sounds, or nothing."""
        return self._words.get(_katakana_key(katakana), "")
