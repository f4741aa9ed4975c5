"""How a number in digits is read."""

_DIGITS = ("", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう")
_PLACES = ("", "じゅう", "ひゃく", "せん")
_CHANGED = {
    "さんひゃく": "さんびゃく", "ろくひゃく": "ろっぴゃく", "はちひゃく": "はっぴゃく",
    "さんせん": "さんぜん", "はちせん": "はっせん",
}  # fmt: skip
NUMBER = "(?<![0-9])[1-9][0-9]{1,3}(?![0-9])"  # a single digit has several readings, which are learned


def number_reading(digits: str) -> str:
    said = [
        ("" if digit == 1 and place else _DIGITS[digit]) + place
        for digit, place in zip(map(int, reversed(digits)), _PLACES, strict=False)
        if digit
    ]
    return "".join(_CHANGED.get(each, each) for each in reversed(said))
