"""The pattern language of the table of learners' errors. docs/learners.md describes it."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from wordtide.drift.learner.essay import Tags

PLAIN, PLURAL, PAST, PARTICIPLE = "0", "s", "ed", "ing"
NOUN, VERB = "~n", "~v"
_FORMS = {
    "~": (PLAIN, PLURAL),
    NOUN: (PLAIN, PLURAL),
    VERB: (PLAIN, PLURAL, PAST, PARTICIPLE),
    **{f"~{form}": (form,) for form in (PLAIN, PLURAL, PAST, PARTICIPLE)},
}
_BUILT_IN = {"WORD", "NUMBER", "NAME", "ED", "ING", "LY", "PUNCTUATION"}
_SLOT = re.compile(r"(?P<negated>!(?=\w))?(?P<names>(?:[^/]+/)*?[^/]+?)(?P<optional>\?)?")
OFTEN, LIKELY = "often", "likely"
_LONGEST_GAP = 4
_MOST_SLOTS = 24
# These classes take their modifiers with them, so that "A ~" matches "a very small mansion".
_MODIFIERS: dict[str, tuple[str, ...]] = dict.fromkeys(
    ("A", "THE", "MY", "BARE"), ("ADVERB", "ADJECTIVE", "ADJECTIVE")
)
_MODIFIERS |= dict.fromkeys(("BE", "SEEM"), ("ADVERB", "ADVERB"))
_MODIFIERS |= dict.fromkeys(("SUBJECT", "BEFOREVERB"), ("AUXILIARY", "ADVERB", "ADVERB"))


class Slot(NamedTuple):
    """One token of a pattern."""

    tags: Tags
    optional: bool = False
    negated: bool = False


class Rule(NamedTuple):
    text: str
    forms: tuple[str, ...]
    before: tuple[Slot, ...]  # nearest first
    after: tuple[Slot, ...]
    cues: Tags  # if there are any, they give the rule its weight
    hedge: str  # OFTEN, LIKELY or nothing
    as_noun: bool

    @property
    def pattern(self) -> str:
        return self.text.partition("+")[0].strip()

    @property
    def is_sure(self) -> bool:
        return not (self.hedge or self.cues)

    def matches(self, tags: Sequence[Tags], first: int, last: int, form: str) -> bool:
        return (
            form in self.forms
            and _fits(self.before, tags, first - 1, -1)
            and _fits(self.after, tags, last, 1)
            and (not self.as_noun or _is_noun(tags[first - 1], form, tags[last]))
        )


def parse_rules(cell: str, classes: Container[str]) -> list[Rule]:
    """Raises ValueError, which says what is wrong."""
    return [_rule(text.strip(), classes) for text in cell.split(";") if text.strip()]


def _rule(text: str, classes: Container[str]) -> Rule:
    pattern, _, cues = text.partition("+")
    items = pattern.split()
    hedge = items.pop(0) if items and items[0] in (OFTEN, LIKELY) else ""
    places = [place for place, item in enumerate(items) if item in _FORMS]
    if len(places) != 1:
        raise ValueError(f"the rule {text!r} needs one of {', '.join(_FORMS)} for the word, between spaces")
    (place,) = places
    before, after = (
        tuple(slot for item in side for slot in _slots(item, classes))
        for side in (items[:place], items[place + 1 :])
    )
    if max(len(before), len(after)) > _MOST_SLOTS:
        raise ValueError(f"the rule {text!r} is too long")
    cue_tags = _tags(cues.replace(",", " ").split(), classes)
    return Rule(text, _FORMS[items[place]], before[::-1], after, cue_tags, hedge, items[place] == NOUN)


def _slots(item: str, classes: Container[str]) -> list[Slot]:
    if item == "...":
        return [Slot(frozenset({"WORD"}), optional=True)] * _LONGEST_GAP
    parts = _SLOT.fullmatch(item)
    if parts is None:
        raise ValueError(f"{item!r} has an empty choice")
    names = parts["names"].split("/")
    slot = Slot(_tags(names, classes), bool(parts["optional"]), bool(parts["negated"]))
    modifiers = () if slot.negated else next((_MODIFIERS[name] for name in names if name in _MODIFIERS), ())
    return [slot, *(Slot(frozenset({name}), optional=True) for name in modifiers)]


def _tags(names: Sequence[str], classes: Container[str]) -> Tags:
    for name in names:
        if name.isupper() and name not in classes and name not in _BUILT_IN:
            raise ValueError(f"there is no word class {name}; write words in lower case")
    return frozenset(name if name.isupper() else name.lower() for name in names)


def _is_noun(before: Tags, form: str, after: Tags) -> bool:
    """Whether the word ends a noun phrase. Learners often leave out the article."""
    opened = "BEFORENOUN" in before or (form == PLURAL and before.isdisjoint(("PERSON", "it")))
    return opened and not after.isdisjoint(("END", "of"))


def _fits(slots: Sequence[Slot], tags: Sequence[Tags], place: int, step: int) -> bool:
    """Follows every way through the optional slots at once."""
    places = [place]
    for wanted, optional, negated in slots:
        moved = [
            each + step
            for each in places
            if 0 <= each < len(tags) and wanted.isdisjoint(tags[each]) == negated
        ]
        if not optional:
            if not moved:
                return False
            places = moved
        elif moved:
            places = list({*places, *moved})
    return True
