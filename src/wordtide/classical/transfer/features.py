"""What the model knows of each slot: facts about the words around it, as hashes."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import bounds_of
from wordtide.classical.modern import modernised
from wordtide.classical.transfer.generation.paradigms import wording_of
from wordtide.classical.transfer.generation.templates import SLOT
from wordtide.classical.transfer.slots import Slot
from wordtide.classical.transfer.tokens import ASKED, SUBSIDIARY, Token
from wordtide.languages.classical_japanese.school import word_classes
from wordtide.languages.classical_japanese.school.words import PREDICATES, Sense
from wordtide.languages.classical_japanese.words import Word

Hashes = NDArray[np.uint64]
PERSON = "人"  # begins the habit of a noun for people

_CLASSES = (
    "PEOPLE", "TIMES", "PLACES", "NATURE", "COMMON_OBJECTS", "FORMAL_NOUNS", "BEING", "SAYING", "THINKING",
    "PERCEIVING", "GOING", "BECOMING", "COMPARING", "GIVING", "INTRANSITIVE", "LASTING", "FEELING",
)  # fmt: skip
_FACTS = (
    "word", "tag", "class", "meaning", "reason", "letter", "setting", "arguments", "tail", "ending", "habit",
    "style",
)  # fmt: skip
# The head is the slot's own content word, and the verb is the next predicate. The rest are content words.
_PLACES = ("it", "before", "earlier", "after", "later", "head", "verb", "next", "far", "previous", "behind")
_TEMPLATES = """
    , it.word, it.tag, it.meaning, it.reason, it.setting, it.style, it.class, it.letter, it.word after.word,
    it.meaning it.tag after.tag, before.word, before.tag, before.class, before.word earlier.word,
    before.tag after.tag, after.word, after.tag, after.class, after.word later.word, after.tag later.tag,
    after.word it.style, head.word, head.class, head.tail, head.arguments, head.ending, head.habit, verb.word,
    verb.class, verb.tail, verb.letter, verb.ending, verb.habit, verb.arguments head.class,
    verb.class head.class after.tag, verb.arguments verb.class, verb.word head.word,
    verb.habit head.habit after.tag, verb.habit verb.arguments head.class, next.word, next.tail,
    next.habit head.habit, next.tag next.tail head.class, previous.word, previous.tail,
    previous.word previous.tail, previous.class previous.tail, previous.habit previous.tail
""".split(",")  # noqa: SIM905
_NEARBY = ("next", "far", "previous", "behind")  # as a bag of words, whatever their place
WIDTH = len(_TEMPLATES) + len(_NEARBY)
_MIX = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(1 << 17)
def hashed(text: str) -> int:
    return crc32(text.encode())


def _cells(template: str) -> list[tuple[int, int]]:
    parts = [part.split(".") for part in template.split()]
    cells = [(_PLACES.index(place), _FACTS.index(fact)) for place, fact in parts]
    return cells + [(0, len(_FACTS))] * (3 - len(cells))


_CELLS = np.array([_cells(each) for each in (*_TEMPLATES, *(f"{place}.word" for place in _NEARBY))])
_SALTS = np.minimum(np.arange(WIDTH), len(_TEMPLATES)).astype(np.uint64) + np.uint64(1)


@lru_cache(1 << 15)
def _word_facts(
    pos: str, base: str, lemma: str, form: str, conjugation: str, honorific: str, habit: str
) -> tuple[int, ...]:
    name = base if pos.endswith(("助詞", "助動詞", "記号")) else lemma
    group = next((each for each in _CLASSES if lemma in getattr(word_classes, each)), conjugation[2:])
    group = "PEOPLE" if habit.startswith(PERSON) and not group else group
    return hashed(pos + name), hashed(pos + form), hashed(pos + group + honorific)


@lru_cache(1 << 14)
def _modern_head(sense: Sense | None, unit: Word) -> str:
    if not sense or SLOT in sense.wording:
        return modernised(unit)[0]
    return wording_of(sense.wording).verb or sense.wording


def _is_content(token: Token) -> bool:
    return not (
        token.is_added
        or SUBSIDIARY in token.traits
        or token.word.pos.endswith(("助詞", "助動詞", "記号", "辞"))
    )


class _Clause(NamedTuple):
    """Of a content word."""

    arguments: str = ""  # the particles since the last verb
    tail: str = ""  # its form, and the first words of grammar after it
    ending: str = ""  # the last of those
    habit: str = ""


def _clauses(tokens: Sequence[Token], heads: Sequence[int], habits: Mapping[str, str]) -> dict[int, _Clause]:
    found, arguments = {}, ""
    for head, end in pairwise([*heads, len(tokens)]):
        word = tokens[head].word
        tail = [each.word.auxiliary or each.word.base for each in tokens[head + 1 : end] if not each.is_added]
        habit = habits.get(_modern_head(word.sense, word.units[-1]), "")
        found[head] = _Clause(arguments, word.form[:2] + " ".join(tail[:3]), " ".join(tail[-2:]), habit)
        if word.pos == "動詞":
            arguments = ""
        elif word.pos not in PREDICATES:
            arguments = (arguments + "".join(tail[:1]))[-3:]
    return found


def _facts(token: Token, clause: _Clause, style: str) -> list[int]:
    """In the order of _FACTS, and then a blank."""
    word = token.word
    own = _word_facts(
        word.pos, word.base, word.lemma, word.form, word.conjugation, word.honorific, clause.habit
    )
    texts = (
        word.meaning + word.nuance + word.runner_up + word.binding + "反語" * word.rhetorical,
        word.reason or word.units[-1].pos + str(len(word.units)),
        word.base[:1] if word.form else word.base[-1:],
        f"{word.speech}{word.verse}{word.ends_measure}{ASKED in token.traits}",
        *clause,
        style,
    )
    return [*((hashed(min(token.traits)),) * 3 if token.is_added else own), *map(hashed, texts), 0]


def _places(tokens: Sequence[Token], heads: Sequence[int], slots: Sequence[Slot]) -> Iterator[int]:
    """For each slot, the token at each of _PLACES."""
    end = len(tokens) - 1
    verbs = [*(at for at in heads if tokens[at].word.pos in PREDICATES), end]
    contents = [0, 0, *heads, end, end]
    for _, first, last, _, _ in slots:
        head, following = bisect_right(contents, first) - 1, bisect_right(contents, last)
        yield from (
            first, max(first - 1, 0), max(first - 2, 0), min(last + 1, end), min(last + 2, end),
            contents[head], verbs[bisect_right(verbs, last)],
            contents[following], contents[following + 1], contents[head - 1], contents[head - 2],
        )  # fmt: skip


def slot_features(
    sentences: Sequence[tuple[Sequence[Token], Sequence[Slot]]], habits: Mapping[str, str], style: str
) -> Hashes:
    """[slots, WIDTH], for some slots of each sentence."""
    facts: list[int] = []
    places: list[int] = []
    none = _Clause()
    for tokens, slots in sentences:
        heads = [0, *(at for at, token in enumerate(tokens) if _is_content(token))]
        clauses = _clauses(tokens, heads, habits)
        for at, token in enumerate(tokens):
            facts += _facts(token, clauses.get(at, none), style)
        places += _places(tokens, heads, slots)
    firsts = np.repeat(
        bounds_of(tokens for tokens, _ in sentences)[:-1], [len(slots) for _, slots in sentences]
    )
    rows = np.array(places, np.int64).reshape(-1, len(_PLACES)) + firsts[:, None]
    table = np.array(facts, np.uint64).reshape(-1, len(_FACTS) + 1)
    features = _SALTS * _MIX
    for place, fact in np.moveaxis(_CELLS, 0, -1):  # each of a template's three cells, for all templates
        features = (features + table[rows.take(place, 1), fact]) * _MIX
    return features
