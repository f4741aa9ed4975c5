"""What a word's spelling alone gives away: a numeral, a phrase, an affix, a verb's stem."""

from typing import NamedTuple

from wordtide.files.patterns import deferred
from wordtide.languages.japanese.conjugation import GODAN
from wordtide.languages.japanese.script import KANJI, KATAKANA, is_katakana
from wordtide.lexicon import Lexicon, traits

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
_NUMERAL = deferred(
    f"[数何][十百千万億兆]|[{_DIGITS}]{{2}}|第[{_DIGITS}]|(?<=[約計])[{_DIGITS}]|[{_DIGITS}数何](?:[{_COUNTERS}]|{_UNITS})"
    f"|^[カケヵヶ][月国所]|元年|(?<=..)[{_DIGITS}]$"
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
# The plain affixes that derive a word, which may then settle (懐疑的), rather than point or count (各州).
DERIVING = "非不未無再的化性者率費型式系感力版"
# Before or after a single kanji, only these leave no room for a word of its own.
_PLAIN_BEFORE_ONE, _PLAIN_AFTER_ONE = "各同両御貴某該毎", "的氏達等頃毎"

_PHRASE = deferred(
    f"[{KANJI}{KATAKANA}](?:[はがをにのでへともやな]|.*[たるいすだかうぬね]$)|^(?:ある|そんな|この|その)|です|ます"
)
_STEM_ENDINGS = {endings.continuative: final for final, endings in GODAN.items()}


class Affixation(NamedTuple):
    affix: str  # one kanji on a recorded base, or ""
    is_plain: bool


_NO_AFFIX = Affixation("", False)


def is_numeral(word: str, lexicon: Lexicon) -> bool:
    """A number with its counter, date or unit: 五年, 令和六年度, 二千キロ; but not 統一部 or 一環."""
    for match in _NUMERAL.finditer(word):
        at = match.start()
        if at == 0 or word[at - 1] in "第約計" or not lexicon.traits(word[at - 1 : at + 1]) & traits.HEADWORD:
            return True
    return False


def is_phrase(term: str) -> bool:
    """It has a particle after a kanji or katakana, or it ends as a sentence does."""
    return _PHRASE.search(term) is not None


def affix_of(word: str, lexicon: Lexicon) -> Affixation:
    if len(word) == 2:
        if word[1] in _PLAIN_AFTER_ONE:
            return Affixation(word[1], True)
        return Affixation(word[0], True) if word[0] in _PLAIN_BEFORE_ONE else _NO_AFFIX
    if word[-1] == "方" and verb_of_stem(word[:-1], lexicon):
        return Affixation("方", True)
    if word[-1] in SUFFIXES and word[:-1] in lexicon:
        return Affixation(word[-1], word[-1] in PLAIN_SUFFIXES)
    if word[0] in PREFIXES and word[1:] in lexicon:
        # With a clipped base (再|エネ) the whole is a clipping too.
        is_clipped = is_katakana(word[1:]) and lexicon.traits(word[1:]) & traits.ABBREVIATION
        return Affixation(word[0], word[0] in PLAIN_PREFIXES and not is_clipped)
    return _NO_AFFIX


def verb_of_stem(stem: str, lexicon: Lexicon) -> str:
    """The recorded verb whose continuative this is (推し, 止め), or ""."""
    godan = stem[:-1] + _STEM_ENDINGS.get(stem[-1], "?")
    if lexicon.traits(godan) & traits.GODAN:
        return godan
    return stem + "る" if lexicon.traits(stem + "る") & traits.ICHIDAN else ""
