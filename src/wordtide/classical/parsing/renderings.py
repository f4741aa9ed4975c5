"""What translators made of the words that the glossary lacks."""

from collections.abc import Mapping
from functools import lru_cache

from wordtide.classical.modern import modern_words, modernised
from wordtide.classical.transfer.usage import load_usage, name_of
from wordtide.languages.classical_japanese.school.words import SchoolWord
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

_RENDERINGS_SHOWN = 3
_LEAST_SHARE = 0.1
_EVIDENCE = 6  # times a word must have been translated before it is called a false friend
_SELDOM = 0.12


def usual_renderings(word: SchoolWord) -> tuple[list[str], bool]:
    """With them, whether the word looks modern though translators seldom keep it."""
    return _counted(word.units[0], name_of(word.base, word.pos, word.lemma))


@lru_cache(1 << 15)
def _counted(word: Word, name: str) -> tuple[list[str], bool]:
    if word.pos == "助動詞" or word.pos.startswith("助詞"):
        return [], False  # their sense is spread over the words around them; `function` gives it
    texts = dict(load_usage().learnt.get(name, ()))
    total, most = sum(texts.values()), max(texts.values(), default=0)
    usual = [text for text, count in texts.items() if count >= max(_LEAST_SHARE * most, min(most, 2))]
    return usual[:_RENDERINGS_SHOWN], total >= _EVIDENCE and _misleads(word, texts)


def _misleads(word: Word, texts: Mapping[str, int]) -> bool:
    own = modernised(word)[0]
    looks_modern = own in load_usage().modern and len(own) > 1 and not word.is_grammar
    if not looks_modern or word.pos.startswith(("代名詞", "名詞-")):
        return False
    kept = sum(count for text, count in texts.items() if _is_same_word(word, own, text))
    return kept < _SELDOM * sum(texts.values())


def _is_same_word(word: Word, own: str, rendering: str) -> bool:
    kanji = set(filter(has_kanji, word.surface))
    return (
        own in rendering
        or bool(kanji and kanji <= set(rendering))
        or any(word.lemma == each.lemma or word.reading == each.reading for each in modern_words(rendering))
    )
