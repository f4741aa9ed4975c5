"""The shape of on readings, and how sounds change where two morphemes meet."""

import re

_ON = "[^ぁぃぅぇぉゃゅょっんー][ゃゅょ]?[ういんつちくきっ]?"
ON, TWO_ON = re.compile(_ON), re.compile(f"({_ON})({_ON})")
_VOICED = dict(
    zip("かきくけこさしすせそたちつてとはひふへほ", "がぎぐげござじずぜぞだぢづでどばびぶべぼ", strict=True)
)
_HALF_VOICED = str.maketrans("はひふへほ", "ぱぴぷぺぽ")
_PLAIN = str.maketrans("ぱぴぷぺぽ", "はひふへほ")


def voiced(reading: str) -> str:
    """With rendaku: かい gives がい."""
    return _VOICED.get(reading[0], reading[0]) + reading[1:]


def is_voiced(reading: str) -> bool:
    return reading[:1] in _VOICED.values()


def may_be_voiced(reading: str) -> bool:
    """Lyman's law: no rendaku in a word that has a voiced obstruent."""
    return reading[0] in _VOICED and set(reading).isdisjoint(_VOICED.values())


def sound_changes(reading: str) -> set[str]:
    """The reading as it may sound inside a word."""
    forms = {reading, voiced(reading), reading[0].translate(_HALF_VOICED) + reading[1:]}
    geminates = len(reading) > 1 and reading[-1] in "つちくき"
    return forms | {form[:-1] + "っ" for form in forms if geminates}


def without_p(reading: str) -> str:
    return reading.translate(_PLAIN)


def join_sino(first: str, second: str) -> str:
    """Two on readings as they sound together: はつ and さい make はっさい."""
    if len(first) > 1 and (
        (first[-1] in "つち" and second[0] in _VOICED) or (first[-1] == "く" and second[0] in "かきくけこ")
    ):
        first = first[:-1] + "っ"
    return first + (second[0].translate(_HALF_VOICED) + second[1:] if first[-1] in "っん" else second)
