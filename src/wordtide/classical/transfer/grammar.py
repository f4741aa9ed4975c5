"""The table of grammar: wordings for auxiliaries, particles, and what today's Japanese puts between words.

A row applies to `words`, if `before` and `after` hold of their neighbours, and the first such row wins. In
a condition, : is "and" and / is "or". A row with no words is for the place between its neighbours.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from wordtide.classical.parsing.knowledge import table_rows
from wordtide.classical.transfer.tokens import Token

Condition = tuple[frozenset[str], ...]
_ANY = ""  # a trait that no token has


class Rule(NamedTuple):
    name: str
    before: Condition
    words: tuple[Condition, ...]
    after: Condition
    wordings: tuple[str, ...]


def _condition(text: str) -> Condition:
    return tuple(frozenset(part.split("/")) for part in text.split(":") if part)


def _holds(condition: Condition, traits: frozenset[str]) -> bool:
    return not any(map(traits.isdisjoint, condition))


def _opening(rule: Rule) -> Condition:
    return rule.words[0] if rule.words else rule.before


class Grammar:
    def __init__(self, rows: Iterable[Sequence[str]]) -> None:
        self._rules = [
            Rule(
                "|".join((before, words, after)), _condition(before), tuple(map(_condition, words.split())),
                _condition(after), tuple(wordings.split("・")),
            )
            for before, words, after, wordings in rows
        ]  # fmt: skip
        self._opened_by: defaultdict[str, set[int]] = defaultdict(set)
        for number, rule in enumerate(self._rules):
            for trait in _opening(rule)[0] if _opening(rule) else [_ANY]:
                self._opened_by[trait].add(number)
        self._starting = lru_cache(1 << 14)(self._rules_from)

    def _rules_from(self, traits: frozenset[str]) -> tuple[list[Rule], list[Rule]]:
        """Those that may start at such a token, and those for the place after it."""
        numbers = sorted({number for trait in (*traits, _ANY) for number in self._opened_by.get(trait, ())})
        rules = [self._rules[number] for number in numbers if _holds(_opening(self._rules[number]), traits)]
        return [rule for rule in rules if rule.words], [rule for rule in rules if not rule.words]

    def rule_at(self, tokens: Sequence[Token], at: int, traits: frozenset[str]) -> Rule | None:
        """For the token at `at`, taken to have these traits."""
        for rule in self._starting(traits)[0]:
            end = at + len(rule.words)
            if (
                end < len(tokens)
                and _holds(rule.before, tokens[at - 1].traits)
                and _holds(rule.after, tokens[end].traits)
                and all(map(_holds, rule.words[1:], (token.traits for token in tokens[at + 1 : end])))
            ):
                return rule
        return None

    def rule_between(self, before: Token, after: Token) -> Rule | None:
        return next(
            (rule for rule in self._starting(before.traits)[1] if _holds(rule.after, after.traits)), None
        )


@cache
def load_grammar() -> Grammar:
    return Grammar(table_rows("grammar"))
