"""Which options a translator took: each phrase is written in every way, and sought in the translation."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordtide.classical.modern import modern_words
from wordtide.classical.parsing.glossary import PATTERN
from wordtide.classical.transfer.generation.paradigms import Wording
from wordtide.classical.transfer.slots import Slot
from wordtide.classical.transfer.vocabulary import Option, fixed_kind
from wordtide.languages.classical_japanese.school.words import NOMINALS, PREDICATES

_MARKS = re.compile(r"[\W_]+")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_MOST_WAYS = 300
_LONGEST_WORDING, _LONGEST_GAP = 12, 30
_NEIGHBOUR = 2  # letters that a match gains by starting where the last one ended
_DRIFT = 25  # letters that a phrase may stand from its place, besides a third of the sentence

Path = tuple[str, ...]  # a wording for each slot of a phrase; empty where it is not known


class _Match(NamedTuple):
    start: int
    end: int
    path: Path


class _Reference:
    """A translation without its punctuation."""

    def __init__(self, translation: str) -> None:
        parts = _MARKS.split(translation)
        self.text = "".join(parts)
        self.breaks = {len("".join(parts[:at])) for at in range(len(parts) + 1)}

    def is_break(self, at: int) -> bool:
        """Whether a phrase can end here: no particle or ending goes on."""
        return at in self.breaks or not _HIRAGANA.match(self.text[at])


def _ways(slots: Sequence[Slot], text: str) -> dict[str, Path]:
    """The phrase's texts that are in `text`, each with the earliest options that make it."""
    states: dict[tuple[str, Wording], Path] = {("", Wording("")): ()}
    for slot in slots:
        following: dict[tuple[str, Wording], Path] = {}
        for (done, host), path in states.items():
            for option in slot.options:
                if (new := option.after(host)) and len(following) < _MOST_WAYS:
                    before = done if option.is_template else done + host.text
                    if slot.lexeme or _MARKS.sub("", before + new.stem) in text:
                        following.setdefault((before, new), (*path, option.wording))
        states = following
    texts = ((_MARKS.sub("", done + host.text), path) for (done, host), path in reversed(states.items()))
    return {found: path for found, path in texts if found and found in text}


def _in_order(matches: Sequence[Sequence[_Match]]) -> list[_Match | None]:
    """At most one match for each phrase, such that together they cover most of the translation."""
    best: dict[int, tuple[int, tuple[_Match | None, ...]]] = {0: (0, ())}  # by where the last one ended
    for candidates in matches:
        following = {end: (score, (*taken, None)) for end, (score, taken) in best.items()}
        for match in candidates:
            scores = [
                (score + _NEIGHBOUR * (end == match.start), end)
                for end, (score, _) in best.items()
                if end <= match.start
            ]
            score, end = max(scores)
            score += match.end - match.start
            if match.end not in following or score > following[match.end][0]:
                following[match.end] = score, (*best[end][1], match)
        best = following
    return list(max(best.values(), key=lambda pair: pair[0])[1])


def _new_wordings(gap: str, pos: str) -> Iterator[str]:
    """The dictionary forms that the text may begin with and such a word may become, shortest first."""
    words = modern_words(f"人は、{gap}、")[3:-1]
    for at, word in enumerate(words):
        lead = "".join(each.surface for each in words[:at])
        if word.pos.startswith(("名詞", "代名詞", "接尾辞", "形状詞")):
            yield from [lead + word.surface] * (pos != "動詞")
            yield from [f"{lead}{word.surface}だ"] * (pos in (*PREDICATES, PATTERN))
        elif pos in (*PREDICATES, PATTERN) and (word.use or word.lemma in ("ない", "来る")):
            yield lead + word.base
        elif pos not in (*NOMINALS, "動詞") and (at + 1 == len(words) or not word.is_grammar):
            yield lead + word.surface


def _from_gap(slots: Sequence[Slot], gap: str) -> Path | None:
    """Between two phrases that were found: a new wording that the rest completes, or a known one alone."""
    heads = [at for at, slot in enumerate(slots) if slot.lexeme and slot.lexeme.pos != "記号"]
    if not heads or not (lexeme := slots[heads[0]].lexeme):
        return None
    at, head = heads[0], slots[heads[0]]
    stems = {
        option: new.stem
        for option in head.options
        if not option.is_template and (new := option.after(Wording("")))
    }
    known = [option for option, stem in stems.items() if stem and stem in gap[: len(stem) + 1]]
    if known := [option for option in known if len(stems[option]) > 1 or not _HIRAGANA.match(stems[option])]:
        best = max(known, key=lambda option: len(stems[option]))
        return tuple(best.wording * (number == at) for number in range(len(slots)))
    kind = fixed_kind(lexeme.pos)
    for wording in _new_wordings(gap[:_LONGEST_GAP], lexeme.pos):
        trial = [*slots[:at], head._replace(options=(Option(wording, "", kind=kind),)), *slots[at + 1 :]]
        if len(wording) <= _LONGEST_WORDING and (path := _ways(trial, gap).get(gap)):
            return path
    return None


def _is_whole(reference: _Reference, before: _Match | None, match: _Match, after: _Match | None) -> bool:
    opens = (before is not None and before.end == match.start) or reference.is_break(match.start)
    return opens and ((after is not None and after.start == match.end) or reference.is_break(match.end))


def paths_taken(phrases: Sequence[Sequence[Slot]], translation: str) -> Iterator[Path | None]:
    """For each phrase. The end of a phrase is trusted only where the next one plainly starts."""
    reference = _Reference(translation)
    text, matches = reference.text, []
    for number, slots in enumerate(phrases):
        place = len(text) * number // len(phrases)
        matches.append([
            _Match(*found.span(), path)
            for way, path in _ways(slots, text).items()
            for found in re.finditer(re.escape(way), text)
            if abs(found.start() - place) <= _DRIFT + len(text) // 3
        ])  # fmt: skip
    taken = [_Match(0, 0, ()), *_in_order(matches), _Match(len(text), len(text), ())]
    for before, match, after, slots in zip(taken, taken[1:], taken[2:], phrases, strict=False):
        if match and _is_whole(reference, before, match, after):
            yield match.path
        elif before and after and before.end < after.start:
            yield _from_gap(slots, text[before.end : after.start])
        else:
            yield None
