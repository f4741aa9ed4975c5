"""What translators made of the words that the glossary lacks."""

from functools import lru_cache

from wordtide.classical.model import Model
from wordtide.classical.modern import modern_words, modernised
from wordtide.classical.transfer.translator import load_transfer
from wordtide.classical.transfer.vocabulary import name_of
from wordtide.languages.classical_japanese.school.words import SchoolWord
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

_RENDERINGS_SHOWN = 3
_LEAST_SHARE = 0.1
_EVIDENCE = 6  # times a word must have been translated before it is called a false friend
_SELDOM = 0.12


class UsualRenderings:
    """Those of a user's own model, or else of the bundled plain style."""

    def __init__(self, model: Model) -> None:
        self._renderings = model.renderings
        self._modern = load_transfer().vocabulary.modern
        self._entry = lru_cache(maxsize=1 << 15)(self._counted)

    def entry(self, word: SchoolWord) -> tuple[list[str], bool]:
        """The usual renderings, and whether the word looks modern though translators seldom keep it."""
        return self._entry(word.units[0], name_of(word))

    def _counts(self, word: Word, name: str) -> tuple[int, dict[str, int]]:
        if self._renderings is None:
            texts = dict(load_transfer().vocabulary.learnt.get(name, ()))
            return sum(texts.values()), texts
        total, counts = self._renderings.counts(word)
        texts = {}
        for rendering, count in counts.items():
            *parts, kind = rendering.split(" ")
            text = "".join(parts).strip("、。") + "だ" * (kind == "形状詞" and word.pos != "副詞")
            if text and (kind or word.is_grammar):
                texts[text] = texts.get(text, 0) + count
        return total, texts

    def _counted(self, word: Word, name: str) -> tuple[list[str], bool]:
        if word.pos == "助動詞" or word.pos.startswith("助詞"):
            return [], False  # their sense is spread over the words around them; `function` gives it
        total, texts = self._counts(word, name)
        most = max(texts.values(), default=0)
        usual = [text for text, count in texts.items() if count >= max(_LEAST_SHARE * most, min(most, 2))]
        own = modernised(word)[0]
        looks_modern = own in self._modern and len(own) > 1 and not word.is_grammar
        kept = sum(count for text, count in texts.items() if _is_same_word(word, own, text))
        misleading = (
            looks_modern and sum(texts.values()) >= max(_EVIDENCE, total / 4) and kept < _SELDOM * total
        )
        return usual[:_RENDERINGS_SHOWN], misleading and not word.pos.startswith(("代名詞", "名詞-"))


def _is_same_word(word: Word, own: str, rendering: str) -> bool:
    kanji = set(filter(has_kanji, word.surface))
    return (
        own in rendering
        or bool(kanji and kanji <= set(rendering))
        or any(word.lemma == each.lemma or word.reading == each.reading for each in modern_words(rendering))
    )


@lru_cache(maxsize=1)
def usual_renderings(model: Model) -> UsualRenderings:
    return UsualRenderings(model)
