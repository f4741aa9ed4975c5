"""A sentence as a row of choices, one for each word and for each place where a word may have to be added."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wordtide.classical.transfer.generation.paradigms import UNINFLECTED
from wordtide.classical.transfer.generation.templates import SLOT
from wordtide.classical.transfer.grammar import Rule, load_grammar
from wordtide.classical.transfer.tokens import QUESTION, SUBSIDIARY, Token
from wordtide.classical.transfer.vocabulary import Lexeme, Option, Vocabulary
from wordtide.classical.translation.meanings import is_unbroken

RUNNER_UP = "runner-up"
_FULL_STOP = (Option("。", "", kind=UNINFLECTED),)


class Slot(NamedTuple):
    name: str  # of the rule or the word
    first: int  # its tokens; a place between two has the one before it
    last: int
    options: tuple[Option, ...]
    lexeme: Lexeme | None = None  # of a content word


@lru_cache(1 << 12)
def _rule_options(wordings: tuple[str, ...], runner_up: tuple[str, ...] = ()) -> tuple[Option, ...]:
    rest = [each for each in runner_up if each not in wordings]
    return tuple(
        Option(each, each if each in wordings else RUNNER_UP, each not in wordings, None, SLOT in each)
        for each in (*wordings, *rest)
    )


def _by_rule(tokens: Sequence[Token], at: int, rule: Rule) -> Slot:
    """Where the parse was close, the other meaning's wordings are on offer too."""
    word, traits, _, _ = tokens[at]
    other = word.runner_up and load_grammar().rule_at(tokens, at, traits - {word.meaning} | {word.runner_up})
    runner_up = other.wordings if other and len(other.words) == len(rule.words) else ()
    return Slot(rule.name, at, at + len(rule.words) - 1, _rule_options(rule.wordings, runner_up))


def _slot_at(tokens: Sequence[Token], at: int, vocabulary: Vocabulary) -> Slot:
    word, traits, _, is_added = tokens[at]
    if is_added and QUESTION not in traits:
        return Slot("。", at, at, _FULL_STOP)
    is_pattern = bool(word.sense) and is_unbroken(word.pattern) and not is_added
    if not is_pattern and (rule := load_grammar().rule_at(tokens, at, traits)):
        return _by_rule(tokens, at, rule)
    last = at
    while (
        is_pattern and 0 <= tokens[last + 1].word.index <= word.pattern[-1] and not tokens[last + 1].is_added
    ):
        last += 1
    lexeme = Lexeme.of(word, is_subsidiary=SUBSIDIARY in traits, is_pattern=is_pattern)
    if word.particle and not is_pattern:
        return Slot(word.particle, at, at, _rule_options((SLOT + word.particle,)))
    return Slot(lexeme.name, at, last, vocabulary.options(lexeme), lexeme)


def phrases_of(tokens: Sequence[Token], vocabulary: Vocabulary) -> Iterator[list[Slot]]:
    """The slots of each phrase (文節)."""
    phrase: list[Slot] = []
    prefix: list[Slot] = []
    at = 1
    while at < len(tokens) - 1:
        slot = _slot_at(tokens, at, vocabulary)
        at = slot.last + 1
        if not slot.lexeme and tokens[slot.last].word.pos == "接頭辞" and not tokens[at].opens_phrase:
            prefix.insert(0, slot)  # お or ご depends on the next word, and the 不 of 不申 is read after it
            continue
        phrase += slot, *prefix
        prefix = []
        rule = load_grammar().rule_between(tokens[at - 1], tokens[at])
        if rule and rule.wordings != (SLOT,):
            phrase.append(Slot(rule.name, at - 1, at - 1, _rule_options(rule.wordings)))
        if tokens[at].opens_phrase:
            yield phrase
            phrase = []
