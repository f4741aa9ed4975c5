"""From the spelling of old editions to one regular spelling, and from old kana to new."""

import re
from collections.abc import Callable
from functools import lru_cache

from wordtide.files.patterns import deferred
from wordtide.languages.classical_japanese.old_kanji import NEW_FORMS
from wordtide.languages.japanese.repeats import LONGEST_REPEAT, copy_of, word_making_copy
from wordtide.languages.japanese.script import KANJI as MODERN_KANJI
from wordtide.languages.japanese.script import hiragana, voiced

KANJI = f"〆{MODERN_KANJI}"
# Matches the place after a full stop, of whichever kind the edition has.
AFTER_STOP = rf"(?:(?<=[。｡！？!?])|(?<=[ぁ-ヿ」』{KANJI}][.．])(?![.．]))"
_HAS_KANJI = re.compile(f"[{KANJI}]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_KATAKANA = re.compile("[ァ-ヴ]")
_KATAKANA_GRAMMAR = deferred(f"[{KANJI}][ハヲニノトモスシセルリタナヒフヘズ]|[ヲヰヱ]")
_WESTERN_STOP = deferred(rf"(?<=[ぁ-ヿ」』{KANJI}])(?:,|\.(?!\.))")
# Auxiliaries as Edo and Meiji writers spelt them: 言ふ可し, 見玉ふ.
_OTHER_KANJI = {"可": "べ", "玉": "給"}
_AUXILIARY_KANJI = re.compile(
    "(?<=[うくぐすずつぬふぶむゆる得])可(?=[しきく]|から|けれ)|玉(?=ひ[てしけぬた、]|ふ|へ[りるばど])"
)
# Edo writers used some katakana as hiragana: 実ニ, なれバ. Not the ヶ of 三ヶ所 or the ト of 一ト月.
_STRAY_KATAKANA = re.compile(
    f"(?<=[ぁ-ゖ{KANJI}])(?:[ニハバヲミ]{{1,2}}|[レセラ]バ|ズ?ルニ|(?<![一二])[トノテセレリルスヅチ])(?![ァ-ヺー])"
)
# Medieval and later spellings, by sound, of words that grammar depends on.
_SPELT_BY_SOUND = {
    "さふらう": "さふらふ", "さうらう": "さうらふ", "まふ": "まう", "まひら": "まゐら", "よふ": "やう",
    "候得": "候へ", "候得者": "候へば", "候而": "候て", "ふて": "うて",
}  # fmt: skip
_BY_SOUND = re.compile(
    "さ[ふう]らう|まふ(?<![たすかやる住]まふ)(?=[しすせ]|さ[ずんむれるば])|まひら(?=[せす])|"
    f"よふ(?:(?<=候よふ)|(?<=[のるふ此其右]よふ)(?=[にな]))|候得(?:者|(?=[ばど共]))|候而|ふて(?<=[{KANJI}]ふて)(?!ふ)"
)
_VOICED = re.compile("[がぎぐげござじずぜぞだぢづでどばびぶべぼ]")

# After NFKC, Aozora Bunko's ／＼ and ／″＼ are /\ and /′′\.
_REPEAT = re.compile(r"(?P<voiced>/(?:′′|\"|″)\\|〲)|/\\|〱")
# Applied before normalising, which would spell the two-part mark out by the modern dictionary.
# The lower half becomes a variation selector, so that it stays in the span of the upper.
WHOLE_MARKS = str.maketrans("〳〴〵", "〱〲\ufe00")

# Laws and rescripts were printed without voicing marks. These are the places where grammar restores them.
_UNMARKED = deferred(
    "(?<=[うくすつぬふむゆる得])へ(?=から|[しきく])|(?<=[かさたなはまらせ得非])さ(?=[るれり])"
    "|(?<=[かたなはまらせ得非])す(?![るれへ])|(?<=[なたけ]れ)と|(?<=[^そこ]れ)は|(?<=[あなた]ら)は"
)

_OLD_KANA = str.maketrans("ゐゑを", "いえお")
_H_ROW = dict(zip("はひふへほ", "わいうえお", strict=True))
_MEDIAL_H = re.compile("(?<=.)[はひふへほ]", re.DOTALL)
_LONG_VOWELS = {
    **dict(zip("あかがさざただなはばまやらわ", "おこごそぞとどのほぼもよろお", strict=True)),
    **{old: f"{new}ょ" for old, new in zip("けげせぜてでねへべめれ", "きぎしじちじにひびみり", strict=True)},
    **{kana: f"{kana}ゅ" for kana in "きぎしじちにひびり"},
    "え": "よ",
}
_BEFORE_U = re.compile(f"[{''.join(_LONG_VOWELS)}](?=う)")
_GLIDE = re.compile("(?<=[きぎしじちにひびみり])や(?=う)")


@lru_cache(maxsize=1 << 15)
def has_kanji(text: str) -> bool:
    return _HAS_KANJI.search(text) is not None


def regular_letters(line: str) -> str:
    """New kanji, 、 and 。, hiragana for katakana grammar, and standard kana. The length stays the same."""
    line = line.translate(NEW_FORMS).replace("〻", "々")
    if "," in line or "." in line:
        line = _WESTERN_STOP.sub(lambda found: "、" if found[0] == "," else "。", line)
    katakana = len(_KATAKANA.findall(line))
    if katakana and katakana > 10 * len(_HIRAGANA.findall(line)) and _KATAKANA_GRAMMAR.search(line):
        line = hiragana(line)
        if not _VOICED.search(line):
            line = _UNMARKED.sub(lambda found: voiced(found[0]), line)
    elif katakana:
        line = _STRAY_KATAKANA.sub(lambda found: hiragana(found[0]), line)
    line = _BY_SOUND.sub(lambda found: _SPELT_BY_SOUND[found[0]], line)
    return _AUXILIARY_KANJI.sub(lambda found: _OTHER_KANJI[found[0]], line)


def expand_repeats(line: str, is_word: Callable[[str], bool]) -> tuple[str, list[int]]:
    """Write out long repeat marks. Also returns where each character, and the end, stood in `line`.

    The mark does not say how much it repeats: two characters, unless another length makes a known word.
    """
    letters: list[str] = []
    places: list[int] = []
    done = 0
    for mark in _REPEAT.finditer(line):
        letters += line[done : mark.start()]
        places += range(done, mark.start())
        before = "".join(letters[-LONGEST_REPEAT:])
        if not before or not before[-1].isalpha():
            copy = mark[0]
        else:
            is_voiced = bool(mark["voiced"])
            copy = word_making_copy(before, is_voiced, is_word) or copy_of(before[-2:], is_voiced)
        letters += copy
        places += [mark.start()] * len(copy)
        done = mark.end()
    return "".join(letters) + line[done:], [*places, *range(done, len(line) + 1)]


def modern_kana(word: str, reading: str = "", *, long_vowels: bool = True) -> str:
    """One word in today's kana. `reading`, in hiragana, protects the は行 of a compound such as あさひ."""
    spelt = _MEDIAL_H.sub(lambda h: h[0] if _keeps_h(word, h.start(), reading) else _H_ROW[h[0]], word)
    for old, new in (("くわ", "か"), ("ぐわ", "が")):
        if word.startswith(old):
            spelt = new + spelt[2:]
    spelt = spelt.translate(_OLD_KANA)
    for old, new in ("ぢじ", "づず"):
        if old not in reading:
            spelt = spelt.replace(old, new)
    if long_vowels and "う" in spelt:
        spelt = _BEFORE_U.sub(lambda found: _LONG_VOWELS[found[0]], _GLIDE.sub("ゃ", spelt))
        spelt = spelt.replace("ゃう", "ょう")
    return spelt


def _keeps_h(word: str, at: int, reading: str) -> bool:
    return word[at] in reading[at:] and word[:at].count(word[at]) < reading.count(word[at])
