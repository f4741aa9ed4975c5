"""The scripts of Japanese, as ranges for a regular expression, and one kana syllabary in the other."""

HIRAGANA = "ぁ-ゖ"
KATAKANA = "ァ-ヴー"
KANJI = "一-鿿㐀-䶿\uf900-\ufaff々〇\U00020000-\U0003ffff"

# ヵ and ヶ are left alone: in 三ヶ月 and 関ヶ原 they stand for a kanji, whatever kana the text is in.
_TO_HIRAGANA = {code: code - 0x60 for code in [*range(ord("ァ"), ord("ヴ") + 1), ord("ヽ"), ord("ヾ")]}
_TO_KATAKANA = {plain: code for code, plain in _TO_HIRAGANA.items()}


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)
