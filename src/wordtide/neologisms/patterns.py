"""What a word's spelling alone gives away: a numeral, an affix, a likely reading."""

import re
from functools import lru_cache

from wordtide.languages.kana import KANJI, KATAKANA, hiragana
from wordtide.lexicon import Lexicon, traits
from wordtide.lexicon.kanji import join_sino

LONGEST_WORD = 16
# The kana that end a verb's stem (not て, で, に: mostly particles), and those that may come first: 上がり.
ENDS_STEM, INSIDE_STEM = "いきぎしじちびみりえけげせぜねべめれ", "かがこさまやらわ"

_DIGITS = "〇一二三四五六七八九十百千万億兆"
_COUNTERS = (
    "年月日時分秒週人名円銭割厘回件個歳才本点条項号章節款期次度倍台隻機基社校国県市町村区党組"
    "枚冊巻話問番位階級票議軒戸棟頭匹羽発種類例枠者泊食杯缶箱袋粒曲作部段層列行桁代世店便両床勝敗柱"
)
_UNITS = (
    "パーセント|ポイント|キロ|メートル|センチ|ミリ|トン|グラム|ドル|ユーロ|ページ|リットル|ヘクタール|カ|ケ"
)
_NUMERAL = re.compile(
    f"[数何][十百千万億兆]|[{_DIGITS}]{{2}}|第[{_DIGITS}]|(?<=[約計])[{_DIGITS}]|[{_DIGITS}数何](?:[{_COUNTERS}]|{_UNITS})"
    f"|元年|(?<=..)[{_DIGITS}]$"
)

# Affixes that leave the meaning plain (不|透明, 透明|化), and others, which often make a term of their own.
PLAIN_PREFIXES = "非不未無各同両全元前現新旧再諸御貴当本他某該約副準超最今来昨毎"
PLAIN_SUFFIXES = (
    "的化性者等用中後前内外上下側別率数額費時間型式系製済達様氏間頃毎感量力度面策案版名値名先元際末共風"
)
PREFIXES = PLAIN_PREFIXES + "反脱親対抗半高低大小多総好悪逆過要被初"
SUFFIXES = (
    PLAIN_SUFFIXES
    + "家員人士師官長業界学論法制権税金料代品物機器剤薬症病所場地館室局省庁部会派層圏観書史体点線産車船語"
)
# Before or after a single kanji, only these leave no room for a word of its own.
_PLAIN_BEFORE_ONE, _PLAIN_AFTER_ONE = "各同両御貴某該毎", "的氏達等頃毎"

_KANJI = re.compile(f"[{KANJI}]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_PHRASE = re.compile(
    f"[{KANJI}{KATAKANA}](?:[はがをにのでへともやな]|.*[たるいすだかうぬね]$)|^(?:ある|そんな|この|その)|です|ます"
)
_PIECES = re.compile(f"[{KANJI}]+[ぁ-ゖ]*|[{KATAKANA}ぁ-ゖ]+|.")
_STEM_ENDINGS = dict(zip("いきぎしちにびみり", "うくぐすつぬぶむる", strict=True))
_MOSTLY_SINO = 100  # two kanji's percentages of on readings, added
_SELDOM_SINO = 50
_IN_NATIVE_WORDS = {"方": "かた", "活": "かつ", "的": "てき", "化": "か", "性": "せい"}


def is_numeral(word: str, lexicon: Lexicon) -> bool:
    """A number with its counter, date or unit: 五年, 令和六年度, 二千キロ; but not 統一部 or 一環."""
    for match in _NUMERAL.finditer(word):
        at = match.start()
        if (
            at == 0
            or not (lexicon.traits(word[at - 1 : at + 1]) & traits.HEADWORD)
            or word[at - 1] in "第約計"
        ):
            return True
    return False


def is_phrase(term: str) -> bool:
    """It has a particle after a kanji or katakana, or it ends as a sentence does."""
    return _PHRASE.search(term) is not None


def affix_of(word: str, lexicon: Lexicon) -> tuple[str, bool]:
    """The one-kanji affix on a recorded base ("非-" or "-化", else ""), and whether its sense is plain."""
    if len(word) == 2:
        if word[1] in _PLAIN_AFTER_ONE:
            return f"-{word[1]}", True
        return (f"{word[0]}-", True) if word[0] in _PLAIN_BEFORE_ONE else ("", False)
    if word[-1] in SUFFIXES and word[:-1] in lexicon:
        return f"-{word[-1]}", word[-1] in PLAIN_SUFFIXES
    if word[0] in PREFIXES and word[1:] in lexicon:
        return f"{word[0]}-", word[0] in PLAIN_PREFIXES
    return "", False


def verb_of_stem(stem: str, lexicon: Lexicon) -> str:
    """The recorded verb whose continuative this is (推し, 止め), or ""."""
    godan = stem[:-1] + _STEM_ENDINGS.get(stem[-1], "?")
    if lexicon.traits(godan) & traits.GODAN:
        return godan
    return stem + "る" if lexicon.traits(stem + "る") & traits.ICHIDAN else ""


def likely_reading(word: str, cut: int, lexicon: Lexicon) -> str:
    """In hiragana, from the readings of the parts on either side of `cut`; "" if one is unknown."""
    if not _KANJI.search(word):
        return hiragana(word)
    if recorded := lexicon.reading(word):
        return recorded
    if len(word) == 2 and all(map(_KANJI.match, word)):
        return _two_kanji(word[0], word[0] if word[1] == "々" else word[1], lexicon)
    if word[-1] == "る" and len(word) == 2:
        return (stem := lexicon.reading(word[0])) and stem + "る"
    if (
        1 < cut < len(word) - 1
        and (head := _recorded(word[:cut], lexicon))
        and (tail := _recorded(word[cut:], lexicon))
    ):
        return head + tail
    native = _HIRAGANA.search(word) is not None  # beside a verb's stem, as in 深掘り and 遊び方
    parts = [
        _alone(piece, lexicon, native) if _KANJI.fullmatch(piece) else _part(piece, lexicon)
        for half in (word[:cut], word[cut:])
        for piece in _pieces(half, lexicon)
    ]
    return "".join(parts) if all(parts) else ""


@lru_cache(maxsize=1 << 15)
def _recorded(part: str, lexicon: Lexicon) -> str:
    return lexicon.reading(part)


def _pieces(half: str, lexicon: Lexicon) -> list[str]:
    return [half] if half in lexicon.words else _PIECES.findall(half)


def _two_kanji(first: str, second: str, lexicon: Lexicon) -> str:
    (on_first, first_share), (on_second, second_share) = (
        lexicon.kanji.get(one, ("", 0)) for one in (first, second)
    )
    if on_first and on_second and first_share + second_share >= _MOSTLY_SINO:
        return join_sino(on_first, on_second)
    parts = _alone(first, lexicon, True), _alone(second, lexicon, True)
    return "".join(parts) if all(parts) else ""


def _alone(kanji: str, lexicon: Lexicon, native: bool) -> str:
    """As an affix a kanji has its on reading, unless it seldom has one."""
    on, share = lexicon.kanji.get(kanji, ("", 0))
    if not native and share >= _SELDOM_SINO:
        return on
    if lexicon.traits(kanji + "い") & traits.I_ADJECTIVE and not lexicon.traits(kanji) & traits.COMMON:
        return lexicon.reading(kanji + "い")[:-1]
    return _IN_NATIVE_WORDS.get(kanji) or lexicon.reading(kanji) or on


def _part(part: str, lexicon: Lexicon) -> str:
    if not _KANJI.match(part[-1]) and len(part) > 1 and (verb := verb_of_stem(part, lexicon)):
        reading = lexicon.reading(verb)[:-1]
        return reading and (reading if len(verb) > len(part) else reading + part[-1])
    if len(part) == 1 or part in lexicon.words:
        return lexicon.reading(part) or ("" if _KANJI.search(part) else hiragana(part))
    cut = next(
        (at for at in range(len(part) - 1, 1, -1) if part[:at] in lexicon.words), min(2, len(part) - 1)
    )
    return likely_reading(part, cut, lexicon)
