"""What each word of a corpus is: its lemma, whether it is content, grammar or a name, and what it joins."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from wordtide.corpus import Corpus
from wordtide.languages.classical_japanese.old_kanji import NEW_FORMS
from wordtide.languages.japanese.script import HIRAGANA, KANJI, hiragana, is_katakana
from wordtide.languages.japanese.tokenizer import Japanese

CONTENT, GRAMMAR, NAME = "content", "grammar", "name"

# Without a tagger or a list, grammar is what is frequent and short.
_GRAMMAR_WORDS, _GRAMMAR_LETTERS = 150, 4
_ENGLISH_GRAMMAR = frozenset(
    """about above across after again against all along already also although am among an and another any
    anyone anything are around as at be because been before behind being below between beyond both but by can
    cannot could did do does doing done doth down during each either else ever every everyone everything few
    for from had has hath have having he hence her here hers herself him himself his how however if in into is
    it its itself less many may me might more most much must my myself neither never no none nor not nothing
    now of off on once one only onto or other others ought our ours ourselves out over own per rather same
    shall she should since so some someone something still such than that the thee their theirs them
    themselves then there therefore these they this those thou though through thus thy to too toward towards
    under unless until unto up upon us very was we were what whatever when where whether which while who whom
    whose why will with within without would ye yet you your yours yourself""".split()  # noqa: SIM905
)
_ENGLISH_CONTRACTION = re.compile(r"\w*'(?:s|t|d|m|ll|re|ve)")
_ENGLISH_SIGNS = {"the", "of", "and"}  # any text with spaces is tokenised as English, so its words must tell
_CASE_SAMPLE = 4 << 20  # bytes of each corpus
_NAME_SHARE = 0.8  # of a word's uses inside a sentence that have a capital
_COMMON_WORDS, _CAPITALISED_NOUNS = 1000, 0.25  # German is known by how many of its common words have one

_CONTENT_CLASSES = ("名詞-普通名詞", "動詞-一般", "形容詞-一般", "形状詞-一般", "形状詞-タリ", "副詞")
_FREE_CLASSES = ("代名詞", "副詞", "連体詞", "接続詞")  # never part of a compound
_DISTINCT_CLASSES = ("副詞", "形容詞")  # which have few homophones
_ADVERBIAL = "名詞-普通名詞-副詞可能"
# Grammar that was written in kanji and is now kana: 御馳走 and ご馳走 must be cut and read alike.
_ONE_SPELLING = {
    spelling: group[0]
    for group in map(str.split, [
        "御 お ご", "等 ら", "達 たち", "共 ども", "様 さま", "頃 ころ ごろ", "位 くらい ぐらい",
        "丈 だけ", "迄 まで", "程 ほど", "許 ばかり", "事 こと", "為 ため", "毎 ごと",
        "宛 ずつ づつ", "抔 など",
    ])
    for spelling in group
}  # fmt: skip


class Lexeme(NamedTuple):
    lemma: str
    kind: str
    opens: bool = False  # the next word may continue it as a compound
    continues: bool = False

    @property
    def is_content(self) -> bool:
        return self.kind == CONTENT and self.lemma.isalpha()


def lexemes(words: Sequence[str], corpora: Sequence[Corpus]) -> list[Lexeme]:
    """For words in order of falling frequency."""
    if corpora[0].lang.startswith("ja"):
        return japanese_lexemes(words, set(words[: 2 * _GRAMMAR_WORDS]))
    names, grammar = _capitalised(corpora), _grammar(words)
    return [
        Lexeme(word, GRAMMAR if word in grammar else NAME if word in names else CONTENT) for word in words
    ]


def _grammar(words: Sequence[str]) -> set[str]:
    """Function words, and single letters of an alphabet, which are mostly initials and labels."""
    letters = {word for word in words if len(word) == 1 and word.islower()}
    if _ENGLISH_SIGNS.issubset(words[:_GRAMMAR_WORDS]):
        return {*letters, *_ENGLISH_GRAMMAR, *filter(_ENGLISH_CONTRACTION.fullmatch, words)}
    return letters | {word for word in words[:_GRAMMAR_WORDS] if len(word) <= _GRAMMAR_LETTERS}


def _capitalised(corpora: Sequence[Corpus]) -> set[str]:
    """Names, by their capitals; none in a language that gives every noun one."""
    forms: Counter[str] = Counter()
    for corpus in corpora:
        for shard in corpus.shards:
            text = shard.text[: _CASE_SAMPLE // len(corpus.shards)].tobytes().decode(errors="ignore")
            forms.update(re.findall(r"(?<=[\w,] )[^\W\d_]+", text))
    uses: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    for form, count in forms.items():
        word = corpora[0].tokenizer.word(form)
        uses[word] += count
        capitals[word] += count * form[0].isupper()
    names = {word for word, count in capitals.items() if count >= _NAME_SHARE * uses[word] and len(word) > 1}
    common = [word for word, _ in uses.most_common(_COMMON_WORDS)]
    return set() if len(names.intersection(common)) > _CAPITALISED_NOUNS * len(common) else names


def japanese_lexemes(words: Sequence[str], frequent: Container[str] = ()) -> list[Lexeme]:
    """A corpus stores no tags, so UniDic is asked about each word alone. Its lemma joins 云ふ to 言う."""
    tagger = Japanese().detailed
    in_kanji, in_hiragana = re.compile(f"[{KANJI}]+").fullmatch, re.compile(f"[{HIRAGANA}ゝゞー]+").fullmatch

    def lexeme(written: str) -> Lexeme:
        word = written.translate(NEW_FORMS)
        nodes = tagger.line_nodes(word)
        pos, lemma, reading = ((nodes[-1] if nodes else "") + "\v\v\v\v").split("\v")[2:5]
        is_proper = "固有名詞" in pos
        lemma = lemma.partition("-")[0] if len(nodes) == 1 and lemma and not is_proper else word
        # After この, a word that can be a common noun too (森, 光) is read as one.
        is_name = is_proper and "\v名詞-固有名詞" in tagger.line_nodes(f"この{word}を")[-2]
        if word in _ONE_SPELLING:
            return Lexeme(_ONE_SPELLING[word], GRAMMAR)
        if is_katakana(word):
            return Lexeme(word, GRAMMAR if len(word) == 1 else NAME if is_name else CONTENT, True, True)
        if in_kanji(word) and (len(word) == 1 or not pos.startswith(_FREE_CLASSES)):
            is_grammar = "数詞" in pos or (len(word) == 1 and pos.startswith((*_FREE_CLASSES, _ADVERBIAL)))
            kind = GRAMMAR if is_grammar else NAME if is_name else CONTENT
            if len(word) == 1:
                joins = not pos.startswith(_FREE_CLASSES)
                has_okurigana = pos.startswith("名詞") and lemma.startswith(word)  # 互 is 互い
                return Lexeme(lemma if has_okurigana else word, kind, joins, joins)
            return Lexeme(lemma, kind, not pos.startswith(_ADVERBIAL), True)  # 今日学校 is two words
        if is_proper:
            return Lexeme(word, NAME)
        if in_hiragana(word) and len(word) <= (2 if pos.startswith(_DISTINCT_CLASSES) else 3):
            # かえる is many words, so it joins only its old spelling. A very common word is known.
            sound = hiragana(reading) if len(nodes) == 1 and pos.startswith("動詞") and reading else word
            return Lexeme(lemma if len(word) > 1 and written in frequent else sound, GRAMMAR)
        is_content = pos.startswith(_CONTENT_CLASSES) and not word.isascii()
        return Lexeme(lemma, CONTENT if is_content else GRAMMAR)

    return list(map(lexeme, words))
