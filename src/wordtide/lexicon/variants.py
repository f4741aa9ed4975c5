"""Keys under which the spellings of one word meet: 格付 and 格付け, インタフェース and インターフェイス."""

import re

from wordtide.files.patterns import deferred
from wordtide.languages.classical_japanese.old_kanji import NEW_FORMS
from wordtide.languages.japanese.script import HIRAGANA, KANJI, KATAKANA
from wordtide.languages.japanese.spelling import rule_key

# The kana that may be left out after a verb's kanji: 取(り)組(み), 終(わ)り, 引(っ)越(し).
_OKURIGANA = deferred(
    f"(?<=[{KANJI}])(?:(?:[かがこさなまやらわ]?[いきぎしじちびみりえけげせぜねべめれ]|っ)(?![{HIRAGANA}])"
    "|[かがこなまわ](?=[るう]$))"
)
_REPEAT = re.compile("(.)々")
# Forms that today's text uses for one another, old or rare one first. Stored keys depend on this table.
_ITAIJI = str.maketrans(
    "髙﨑國學體會實當對區氣發變聲處來眞舊圖團廣澤邊邉濱齋齊龍瀧櫻藝鐵驛戰續經縣號圓惠德曾鷗蟬摑噓剝頰塡𠮟顚醬搔潑繫麵禱檜籠",
    "高崎国学体会実当対区気発変声処来真旧図団広沢辺辺浜斎斉竜滝桜芸鉄駅戦続経県号円恵徳曽鴎蝉掴嘘剥頬填叱顛醤掻溌繋麺祷桧篭",
)
_LOOSE_SOUNDS = str.maketrans("ァィゥェォヂヅ", "アイウエオジズ", "ー・ッ")
_LONG_E = re.compile("(?<=[エケゲセゼテデネヘベペメレェ])イ")
_LONG_O = re.compile("(?<=[オコゴソゾトドノホボポモヨロォョ])ウ")
_IA = re.compile("(?<=[イキギシジチニヒビピミリィ])ヤ")
_ALL_KATAKANA = re.compile(f"[{KATAKANA}・]+")
_SHORTEST_LOOSE = 5  # in shorter words a long vowel tells words apart: ビル, ビール


def search_keys(word: str) -> list[str]:
    """The word's key and, if it has pre-war forms of kanji (關係), the key of today's spelling."""
    modern = word.translate(NEW_FORMS)
    return [variant_key(word)] if modern == word else [variant_key(word), variant_key(modern)]


def variant_key(word: str) -> str:
    """Looser than `spelling_key`: it proposes an entry to an editor, and merges no counts."""
    if _ALL_KATAKANA.fullmatch(word):
        key = rule_key(word.replace("・", ""))
        loose = _IA.sub("ア", _LONG_O.sub("", _LONG_E.sub("", key))).translate(_LOOSE_SOUNDS)
        return loose if len(loose) >= _SHORTEST_LOOSE else key
    if "々" in word:
        word = _REPEAT.sub(r"\1\1", word)
    return _OKURIGANA.sub("", word.translate(_ITAIJI))
