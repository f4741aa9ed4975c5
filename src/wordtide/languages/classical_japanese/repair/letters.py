"""The style of letters (候文), which leaves out okurigana and keeps some words in the order of 漢文."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence

from wordtide.languages.classical_japanese.connection import ATTRIBUTIVE, CONTINUATIVE, FINAL, REALIS
from wordtide.languages.classical_japanese.mecab import unidic
from wordtide.languages.classical_japanese.repair.lattice import Lattice
from wordtide.languages.classical_japanese.repair.splits import TE
from wordtide.languages.classical_japanese.spelling import KANJI
from wordtide.languages.classical_japanese.words import Word, bounds_in, text_of

# Each is written before its verb and read after it: 可被下 is 下さるべく.
_READ_LATER = {"可": "べく", "被": "られ", "不": "ず", "奉": "たてまつり", "難": "がたく", "為": "せ"}
_PREFIXES = {
    **{kanji: Word(kanji, f"{kanji}レ", "接頭辞", kana, "", "") for kanji, kana in _READ_LATER.items()},
    "相": Word("相", "相", "接頭辞", "あい", "", ""),
}
REVERSED = frozenset(_PREFIXES[kanji].lemma for kanji in _READ_LATER)  # each has a 返り点 in its lemma
_CONTINUING = f"{CONTINUATIVE}-一般"
_WISH = Word("度", "たい", "助動詞", "たい", "文語形容詞-ク", _CONTINUING)
_FORMULAS = {
    word.surface: word
    for word in (
        Word("有之", "有る", "動詞", "ある", "文語ラ行変格", _CONTINUING),
        Word("在之", "有る", "動詞", "ある", "文語ラ行変格", _CONTINUING),
        Word("無之", "無い", "形容詞", "ない", "文語形容詞-ク", _CONTINUING),
        Word("無御座", "無い", "形容詞", "ない", "文語形容詞-ク", _CONTINUING),
        Word("難有", "有り難い", "形容詞", "ありがたい", "文語形容詞-ク", _CONTINUING),
        Word("御座", "御座", "名詞", "ござ", "", ""),
        Word("申", "申す", "動詞", "もうす", "文語四段-サ行", _CONTINUING),
        Word("存", "存ずる", "動詞", "ぞんずる", "文語サ行変格", _CONTINUING),
        # Kanji that are more often other verbs elsewhere.
        Word("下", "下す", "動詞", "くだす", "文語四段-サ行", _CONTINUING),
        Word("遣", "遣わす", "動詞", "つかわす", "文語四段-サ行", _CONTINUING),
        Word("仕", "仕る", "動詞", "つかまつる", "文語四段-ラ行", _CONTINUING),
        Word("居", "居る", "動詞", "おる", "文語ラ行変格", _CONTINUING),
    )
}
_DOING = Word("成", "成す", "動詞", "なす", "文語四段-サ行", _CONTINUING)
# With okurigana only in 候へ: an edition that writes 候ふ writes other verbs out too.
_POLITE = re.compile(
    f"([{KANJI}]*?)(?<![気天時兆徴斥測症伺祗])(候へ|候(?![補ひふ]|は[ずじんむばぬねでざまうせ]))(て?)"
)


def recut_letters(
    words: Sequence[Word], lattice: Lattice, is_attested: Callable[[Word], bool]
) -> Iterator[tuple[int, int, list[Word]]]:
    """Ranges of words, each with those that should replace them: 申上|候, 可|被|下|候."""
    text = text_of(words)
    if "候" not in text:
        return
    bounds, done = bounds_in(words), 0
    for found in _POLITE.finditer(text):
        run, polite, te = found.groups()
        verbs = _predicate(run, lattice)
        start, end = found.end(1) - len(text_of(verbs)), found.end()
        first, last = bisect_right(bounds, start) - 1, bisect_left(bounds, end)
        is_noun = words[first].pos == "名詞" and is_attested(words[first]) and run[-1:] not in _FORMULAS
        if first < done or (polite == "候へ" and (is_noun or not verbs)) or (run and not verbs):
            continue
        head, tail = _nouns(text[bounds[first] : start]), _nouns(text[end : bounds[last]])
        ending = [_polite(polite, te or text[end : end + 1]), *([TE] if te else [])]
        yield first, last, [*head, *verbs, *ending, *tail]
        done = last


def _nouns(text: str) -> list[Word]:
    """What is left of a word that was cut across."""
    words = [node.word for node in unidic().nodes(text)] if text else []
    return [Word(word.surface, word.surface, "名詞", "", "", "") if word.form else word for word in words]


def _polite(surface: str, following: str) -> Word:
    form = CONTINUATIVE if following == "て" else FINAL if following in "。、」と" else ATTRIBUTIVE
    return Word(
        surface, "候う", "動詞", "そうろう", "文語四段-ハ行", f"{REALIS if surface == '候へ' else form}-一般"
    )


def _predicate(run: str, lattice: Lattice) -> list[Word]:
    """The words that end a run of kanji and lead up to 候; none if it ends in no verb."""
    if run.endswith(_WISH.surface) and (wished := _predicate(run[:-1], lattice)):
        return [*wished, _WISH]
    endings = (run[start:] for start in range(max(0, len(run) - 3), len(run)))
    verbs = (
        _FORMULAS.get(each) or (each[0] not in _PREFIXES and lattice.bare_verb(each)) for each in endings
    )
    verb = next((each for each in verbs if each), None)
    if verb is None:
        return []
    words, rest = [_DOING if run.endswith("被成") else verb], run.removesuffix(verb.surface)
    while rest[-1:] in _PREFIXES:
        words.insert(0, _PREFIXES[rest[-1]])
        rest = rest[:-1]
    # Another predicate may come first: 難有奉存, 居申, 相成申.
    is_chained = rest.endswith("難有") or (
        verb.surface == "申" and (rest[-1:] == "居" or rest[-2:-1] == "相")
    )
    return [*_predicate(rest, lattice), *words] if is_chained else words
