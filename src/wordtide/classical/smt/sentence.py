"""What the translator reads: a sentence's words, each with what the school parse says of it."""

from typing import NamedTuple, Self

from wordtide.languages.classical_japanese.words import Analysis, Word

OPENING = frozenset("「『(〈《【〔")
# These adverbs only announce a later negative, which is where their meaning is written.
_ANNOUNCING = {"え", "得", "な"}


def is_content(word: Word) -> bool:
    return not word.is_grammar and not (word.pos == "副詞" and word.lemma in _ANNOUNCING)


class Gloss(NamedTuple):
    """A word's senses in the glossary, as modern dictionary forms."""

    length: int  # the source words that it covers
    chosen: tuple[str, ...]  # the wordings of the sense that the parse chose
    others: tuple[tuple[str, ...], ...] = ()
    cued: bool = False  # the context points to that sense, which is otherwise only the commonest
    false_friend: bool = False
    is_users: bool = False  # from the user's own glossary, and so the only wording on offer


class Demand(NamedTuple):
    """What the translation of a phrase (文節) must and must not show, as bits of `markers.Marker`."""

    required: int = 0
    forbidden: int = 0


class Annotation(NamedTuple):
    meaning: str = ""  # such as 意志 or 主格
    role: str = ""  # honorific, binding, place in a poem
    gloss: Gloss | None = None
    demand: Demand | None = None  # on the first word of a phrase
    is_guessed: bool = False  # in no word list, or cut again because the analyser broke the grammar


class Sentence(NamedTuple):
    words: list[Word]
    spans: list[tuple[int, int]]
    annotations: list[Annotation]

    @classmethod
    def unparsed(cls, analysis: Analysis) -> Self:
        return cls(*analysis, [Annotation()] * len(analysis.words))
