"""The scripts of Japanese, as ranges for a regular expression, and one kana syllabary in the other."""

import re
import unicodedata

HIRAGANA = "ぁ-ゖ"
KATAKANA = "ァ-ヴー"  # as words are spelt today
KATAKANA_LETTERS = "ァ-ヺ"  # with ヵ, ヶ and the old ヷ to ヺ, and without ー
KANA = f"{HIRAGANA}{KATAKANA_LETTERS}"
KATAKANA_WORD = f"[{KATAKANA_LETTERS}][{KATAKANA_LETTERS}ー]*"
KANJI = "一-鿿㐀-䶿\uf900-\ufaff々〇\U00020000-\U0003ffff"

_TO_LARGE = str.maketrans("ぁぃぅぇぉっゃゅょゎ", "あいうえおつやゆよわ")
_VOWEL_OF = dict(zip("AIUEO", "あいうえお", strict=True))  # by the last letter of a kana's Unicode name
# ヵ and ヶ are left alone: in 三ヶ月 and 関ヶ原 they stand for a kanji, whatever kana the text is in.
_TO_HIRAGANA = {code: code - 0x60 for code in [*range(ord("ァ"), ord("ヴ") + 1), ord("ヽ"), ord("ヾ")]}
_TO_KATAKANA = {plain: code for code, plain in _TO_HIRAGANA.items()}
_KATAKANA_WORD = re.compile(KATAKANA_WORD)


def is_katakana(word: str) -> bool:
    return _KATAKANA_WORD.fullmatch(word) is not None


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def voiced(kana: str) -> str:
    """か gives が; a character with no voiced form is returned as it is."""
    composed = unicodedata.normalize("NFC", kana + "\u3099")
    return composed if len(composed) == 1 else kana


def kana_order(word: str) -> tuple[str, str]:
    """A key for 五十音順: ー is its vowel, and voicing and small kana only break ties."""
    plain = ""
    for kana in hiragana(word).replace("・", ""):
        kana = unicodedata.normalize("NFD", kana)[0].translate(_TO_LARGE)
        if kana == "ー" and plain:
            kana = _VOWEL_OF.get(unicodedata.name(plain[-1], " ")[-1], plain[-1])
        plain += kana
    return plain, word
