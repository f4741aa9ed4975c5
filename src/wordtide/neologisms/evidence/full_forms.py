"""The term that each short candidate may stand for (the paper's §6, run backwards)."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wordtide.hashing import word_keys
from wordtide.lexicon import Lexicon
from wordtide.lexicon.clippings import INITIAL, KANJI_RUN, KATAKANA_RUN, NON_INITIAL, FullForms
from wordtide.neologisms.candidates.extraction import Candidates, Counted
from wordtide.neologisms.candidates.kinds import may_be_clipped
from wordtide.neologisms.candidates.patterns import is_numeral
from wordtide.neologisms.counting.usage import example_positions

_NEARBY_BYTES = 3000
_INTRODUCING = 12  # characters at most between a term and the short form that it introduces
_TWO_AND_TWO = re.compile("[ァ-ヴ]{4}")  # the usual shape of a clipped compound: パソ|コン
_INTRODUCTION = re.compile("[(「]$|いわゆる|略|通称|以下")
_MOST_PER_USE = 10  # uses of a short form, for each use of its full one


class Expansion(NamedTuple):
    term: str
    pattern: str
    nearby: bool  # the text has the term close to a use of the short form; else it is only possible

    @property
    def basis(self) -> str:
        basis = "nearby" if self.nearby else "possible"
        return f"{basis}, non-initial" if self.pattern == NON_INITIAL else basis


def full_forms(found: Candidates) -> dict[str, Expansion]:
    # Beside メンテナー, メンテナ is a spelling of that, and not cut from メンテナンス.
    respelt = {word[:-1] for word in found.frequent if word.endswith("ー")}
    short = [
        row
        for row, (word, shape) in enumerate(zip(found.words, found.shapes, strict=True))
        if (may_be_clipped(word, shape) and word not in respelt)
        or (shape == "two-kanji" and not is_numeral(word, found.morphology))
    ]
    if not short:
        return {}
    options = _options(found, short)
    terms = list({form.term for forms in options.values() for form in forms})
    counts = dict(zip(terms, found.frequencies.counts(word_keys(terms)).tolist(), strict=True))

    def rank(form: Expansion) -> tuple[bool, bool, int, int, str]:
        return form.nearby, form.pattern == INITIAL, counts[form.term], -len(form.term), form.term

    uses, chosen = found.counts.tolist(), {}
    for row, forms in options.items():
        if plausible := [
            form for form in forms if form.nearby or _MOST_PER_USE * counts[form.term] >= uses[row]
        ]:
            chosen[found.words[row]] = max(plausible, key=rank)
    return chosen


def dictionary_full_forms(found: Counted) -> dict[str, str]:
    """Without text to look in: the shortest entry that fits, by initial characters if any does."""
    index = FullForms(found.morphology.headwords, found.morphology)
    return {
        word: min(forms, key=lambda form: (form.pattern != INITIAL, len(form.term), form.term)).term
        for word in found.words
        if (forms := index.of(word))
    }


def _options(found: Candidates, short: list[int]) -> dict[int, set[Expansion]]:
    """For each of these rows: the terms that it could be cut from, other than by chance.

    Almost any two kanji fit some term, so there the text must introduce the short form, or keep both close.
    """
    in_kana = [row for row in short if _TWO_AND_TWO.fullmatch(found.words[row])]
    terms = filter(KATAKANA_RUN.fullmatch, found.frequent) if in_kana else ()
    index = FullForms(terms, found.morphology)
    options: defaultdict[int, set[Expansion]] = defaultdict(set)
    for row in in_kana:
        forms = index.of(found.words[row])
        options[row] = {
            Expansion(*form, False)
            for form in forms
            if form.pattern == INITIAL and found.words[row][2:] in form.term
        }
    stretches: defaultdict[tuple[int, Expansion], int] = defaultdict(int)
    for row, around in _surroundings(found, short):
        word = found.words[row]
        for form in _nearby(word, around, index, found.morphology):
            stretches[row, form] += 1
            is_repeated = form.pattern == INITIAL and stretches[row, form] > 1
            if found.shapes[row] == "katakana" or is_repeated or _introduces(form.term, word, around):
                options[row].add(form)
    return options


def _introduces(term: str, short: str, text: str) -> bool:
    """As in 租税特別措置(租特), or 公正取引委員会、いわゆる公取."""
    between = (after[:_INTRODUCING].partition(short) for after in text.split(term)[1:])
    return any(found and _INTRODUCTION.search(gap) for gap, found, _ in between)


def _surroundings(found: Candidates, rows: list[int]) -> Iterator[tuple[int, str]]:
    """The text around each example of these rows."""
    words, positions = example_positions(found.stats[rows])
    for indexes, text, offsets in found.text.by_shard(positions):
        for word, at in zip(words[indexes].tolist(), offsets.tolist(), strict=True):
            stretch = text.data[max(0, at - _NEARBY_BYTES) : at + _NEARBY_BYTES]
            yield rows[word], str(stretch, "utf-8", "ignore")


def _nearby(short: str, text: str, index: FullForms, lexicon: Lexicon) -> set[Expansion]:
    is_kana = "ァ" <= short[0] <= "ー"
    run, terms = KATAKANA_RUN if is_kana else KANJI_RUN, set()
    at = text.find(short[0])
    while at >= 0:
        match = run.match(text, at)
        inside_kana = is_kana and "ァ" <= text[at - 1] <= "ー"
        term = match[0] if match and not inside_kana else ""
        if term and (is_kana or (short[1] in term[2:] and short not in term)):
            terms.update([term, *lexicon.words.prefixes(term)])  # 特別会計改革 speaks for 特別会計 too
        at = text.find(short[0], at + 1)
    return {Expansion(*form, True) for term in terms if len(term) > 3 and (form := index.match(short, term))}
