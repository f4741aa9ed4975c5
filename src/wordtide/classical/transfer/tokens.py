"""A parse as the table of grammar reads it: each word with the set of things that are true of it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wordtide.classical.parsing import Parse
from wordtide.classical.parsing.glossary import GAP, PATTERN
from wordtide.classical.transfer.generation.templates import SLOT
from wordtide.classical.translation.annotation import full_stops, opens_phrase
from wordtide.classical.translation.meanings import ends_question, is_unbroken
from wordtide.languages.classical_japanese.connection import IRREALIS
from wordtide.languages.classical_japanese.school.binding import BOUND, OMITTED
from wordtide.languages.classical_japanese.school.clauses import (
    QUOTING,
    STOPS,
    is_question_word,
    is_quoted,
    skip_focus,
)
from wordtide.languages.classical_japanese.school.word_classes import TIMES
from wordtide.languages.classical_japanese.school.words import EDGE, NOMINALS, PREDICATES, SchoolWord
from wordtide.languages.classical_japanese.spelling import KANJI

SUBSIDIARY, QUESTION, ASKED = "補助", "問", "疑問詞"
_TWO_KANJI = re.compile(f"[{KANJI}]{{2}}")
_SILENT_FOCUS = ("ぞ", "なむ", "こそ", "や", "か", "し")


class Token(NamedTuple):
    word: SchoolWord  # for a token that was added, the word before it
    traits: frozenset[str]
    opens_phrase: bool = False
    is_added: bool = False


START = Token(EDGE, frozenset({"記号"}))
END = Token(EDGE, frozenset({"記号", "終"}), opens_phrase=True)
_ASKS, _STOP = frozenset({QUESTION}), frozenset({"記号", "終", "。"})


def _is_subsidiary(word: SchoolWord) -> bool:
    """Or a word that the glossary renders on the verb before it, as かぬ or がたし."""
    is_ending = word.pos == PATTERN and word.before.form == IRREALIS  # なくに
    return (
        word.subsidiary or is_ending or bool(word.sense and SLOT in word.sense.wording and word.before.form)
    )


def _is_silent(word: SchoolWord) -> bool:
    """The や of にやあらむ, which must not part the verb from what it helps."""
    if word.particle not in _SILENT_FOCUS or word.pos not in ("係助詞", "副助詞"):
        return False
    after = word.after
    return after.subsidiary or (after.pos == "係助詞" and after.after.subsidiary)


@lru_cache(1 << 15)
def _own_traits(pos: str, name: str, lemma: str, form: str, *others: str) -> frozenset[str]:
    is_grammar = pos.endswith(("助詞", "助動詞", "辞", "記号"))
    names = {name} if is_grammar else {f"={name}", f"={lemma}"}
    is_nominal = pos in NOMINALS or (pos == "接尾辞" and name not in ("み", "がり"))
    names |= {lemma} if pos == "接頭辞" else set()
    return frozenset({pos, form, "活用" * bool(form), "体言" * is_nominal, *names, *others} - {""})


def _is_count(word: SchoolWord) -> bool:
    """Between its noun and the predicate, where the noun takes the particle: 翁一人居たり."""
    is_placed = word.before.pos in (*NOMINALS, "接尾辞") and word.after.pos in PREDICATES
    return is_placed and word.units[0].pos == "名詞-数詞" and word.before.units[0].pos != "名詞-数詞"


def _ends_compound(word: SchoolWord) -> bool:
    """The second half of four kanji that take one particle: 保守主義の."""
    pair = (word.before, word)
    is_sino = all(each.units[0].pos == "名詞" and _TWO_KANJI.fullmatch(each.surface) for each in pair)
    return is_sino and word.before.lemma not in TIMES and word.after.particle in ("の", "は", "が", "と")


def _gap_trait(word: SchoolWord, words: Sequence[SchoolWord]) -> str:
    """え… on both ends of え…ず. A polite verb before the end stands for it, since ます must come last."""
    if word.subsidiary and word.honorific == "丁寧" and word.after.pattern:
        word = word.after
    elif word.before.subsidiary and word.before.honorific == "丁寧":
        return ""
    sense = words[word.pattern[0]].sense if word.pattern and not is_unbroken(word.pattern) else None
    return sense.headword.split()[0] + GAP if sense else ""


def _traits(word: SchoolWord, words: Sequence[SchoolWord], is_asking: bool) -> frozenset[str]:
    binder = EDGE if word.partner is None or word.binding != BOUND else words[word.partner]
    is_quoting = word.particle in QUOTING and word.meaning == "引用"
    ends_noun = word.pos == "副助詞" and skip_focus(word).pos in (*NOMINALS, "接尾辞")
    return _own_traits(
        word.pos, word.auxiliary or word.base, word.lemma, word.form,
        word.meaning, word.nuance, word.honorific, _gap_trait(word, words),
        SUBSIDIARY * _is_subsidiary(word),
        BOUND * (word.binding == BOUND),
        "省略" * (word.binding == OMITTED),
        "もこそ" * (binder.particle in ("こそ", "ぞ") and binder.before.particle == "も"),
        "歌" * word.verse,
        "数量" * _is_count(word),
        "熟語" * _ends_compound(word),
        ASKED * is_asking,
        "終" * (word.surface in STOPS or is_quoting or (word.surface == "、" and is_quoted(word))),
        "体言" * (ends_noun and not is_quoting),
        QUESTION * (bool(word.particle) and word.meaning in ("疑問", "反語") and ends_question(word, words)),
    )  # fmt: skip


def _asks(word: SchoolWord) -> bool:
    """Not the いかで of a wish."""
    return is_question_word(word) and not (word.sense and "wish" in word.sense.cues)


def _needs_ka(word: SchoolWord, words: Sequence[SchoolWord]) -> bool:
    """Whether a question ends here, and no particle says so."""
    has_particle = word.particle or word.after.particle in ("や", "か", "ぞ")
    return not has_particle and bool(word.form or word.partner is not None) and ends_question(word, words)


def tokens_of(parse: Parse) -> list[Token]:
    """Between START and END. A question's か and the full stops of a poem are added."""
    words, stops = parse.words, full_stops(parse)
    tokens, is_asking = [START], False
    for word in words:
        is_asking = (is_asking and word.before.surface not in STOPS) or _asks(word)
        if _is_silent(word):
            continue
        traits = _traits(word, words, is_asking)
        opens = not word.index or (opens_phrase(word) and SUBSIDIARY not in traits)
        tokens.append(Token(word, traits, opens))
        if _needs_ka(word, words):
            tokens.append(Token(word, _ASKS, is_added=True))
        if word.index in stops:
            tokens.append(Token(word, _STOP, is_added=True))
    return [*tokens, END]
