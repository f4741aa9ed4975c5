"""Find the stretches to look at again, and put what the lattice makes of them in their place."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from wordtide.languages.classical_japanese.connection import (
    EDGE,
    STEM,
    connects,
    state_of,
)
from wordtide.languages.classical_japanese.lexicon import LONGEST_WORD, Lexicon
from wordtide.languages.classical_japanese.repair.costs import UNLIKELY, Costs
from wordtide.languages.classical_japanese.repair.lattice import Lattice, is_dependent
from wordtide.languages.classical_japanese.repair.letters import recut_letters
from wordtide.languages.classical_japanese.repair.names import recut_runs
from wordtide.languages.classical_japanese.repair.particles import recut_particles
from wordtide.languages.classical_japanese.repair.splits import SPLIT, halves
from wordtide.languages.classical_japanese.spelling import KANJI, has_kanji
from wordtide.languages.classical_japanese.words import Analysis, Word, bounds_in, text_of

_MARGIN = 2  # words on each side of a fault
_LONGEST_STRETCH = 14  # words
_MAY_END_A_VERB = ("か", "な", "ら", "さ", "ま", "ば")  # as scraps after a noun
_CAUSAL_MI = re.compile(f"((?<=を)[^を]{{1,3}}?|(?<=[{KANJI}])[{KANJI}])み")


class Repairer:
    def __init__(self, counts: Mapping[str, int], lexicons: Sequence[Lexicon]) -> None:
        """The last of the `lexicons` holds the words of the tables."""
        self._costs, self._table_words = Costs(counts), lexicons[-1]
        self._lattice = Lattice(self._costs, lexicons)

    def repaired(self, analysis: Analysis) -> Analysis:
        words = analysis.words
        states = [EDGE, *map(state_of, words), EDGE]
        is_doubtful, transitions = self._costs.is_doubtful, self._costs.transitions
        faults = [
            at
            for at, word in enumerate(words)
            if is_doubtful(word) or transitions(states[at])[states[at + 1]] > UNLIKELY
        ]
        faults += [
            at
            for at, (word, after) in enumerate(pairwise(words))
            if after.surface in _MAY_END_A_VERB and self._lattice.hides_verb(word, after.surface)
        ]
        if not connects(states[-2], EDGE):
            faults.append(len(words))
        analysis = self._reanalysed(analysis, sorted({*faults, *self._hiding_words(words)}), ())
        analysis = self._with_causal_mi(analysis, ())
        analysis = _replaced(analysis, recut_letters(analysis.words, self._lattice, self._costs.is_attested))
        analysis = _replaced(analysis, self._verbs_for_nouns(analysis.words))
        analysis = _replaced(analysis, self._likelier_verbs(analysis.words))
        return _replaced(analysis, recut_runs(analysis.words, self._costs.is_attested))

    def _verbs_for_nouns(self, words: Sequence[Word]) -> Iterator[tuple[int, int, list[Word]]]:
        """Where a 連用形 is called for: 別れ難し, 鳥をうちなど."""
        for at in [at for at, after in enumerate(words[1:]) if after.lemma in ("難い", "など")]:
            word, after = words[at : at + 2]
            is_called = after.surface[0] == "難" or (
                after.lemma == "など" and at and words[at - 1].surface == "を"
            )
            is_noun = word.pos == "名詞" and not has_kanji(word.surface[-1])
            if is_called and is_noun and (verb := self._lattice.continuative(word.surface)):
                yield at, at + 1, [verb]

    def _likelier_verbs(self, words: Sequence[Word]) -> Iterator[tuple[int, int, list[Word]]]:
        for at, word in enumerate(words):
            if word.form.endswith("イ音便") and word.conjugation == "文語四段-サ行":
                # The word list keeps one verb for such a spelling, and the カ行 changes far more often.
                verb = self._lattice.continuative(f"{word.surface[:-1]}き")
                if verb and verb.conjugation == "文語四段-カ行" and not self._costs.is_attested(word):
                    yield at, at + 1, [verb._replace(surface=word.surface, form=word.form)]
            elif word.surface == "あり" and at and words[at - 1].pos == "動詞":
                goes_on = text_of(words[at + 1 : at + 3]) == "き、"  # 見ありき、 is no past of あり
                if goes_on and (verb := self._lattice.continuative("ありき")):
                    yield at, at + 2, [verb]

    def _hiding_words(self, words: Sequence[Word]) -> Iterator[int]:
        """Where a table's word lies across the cuts. The analyser was trained without the tables."""
        text = text_of(words)
        bounds = bounds_in(words)
        ending_at = dict(zip(bounds[1:], words, strict=True))
        for at, word in enumerate(words):
            found = self._table_words.prefixes(text[bounds[at] : bounds[at] + LONGEST_WORD])
            if found and len(found[-1]) > max(2, len(word.surface)):
                last = ending_at.get(bounds[at] + len(found[-1]))
                # A compound in the class of its last word is left to the joining.
                if last is None or word.is_grammar or self._table_words.words(found[-1])[0].pos != last.pos:
                    yield at

    def cut_at(self, analysis: Analysis, cuts: Collection[int]) -> Analysis:
        """With a word starting at each of `cuts`, which count the characters of the words run together."""
        bounds = bounds_in(analysis.words)
        # The も of かなしも exclaims; the particle しも never ends a poem.
        ends = {end for end, word in zip(bounds[1:], analysis.words, strict=True) if word.surface == "しも"}
        cuts = {*cuts, *(end - 1 for end in ends if end == max(cuts))}
        faults = [
            at
            for at, word in enumerate(analysis.words)
            if any(bounds[at] < cut < bounds[at + 1] for cut in cuts)
            or (bounds[at] in cuts and is_dependent(state_of(word)) and bounds[at] != max(cuts))
        ]
        return self._with_causal_mi(self._reanalysed(analysis, faults, cuts), cuts)

    def _with_causal_mi(self, analysis: Analysis, cuts: Collection[int]) -> Analysis:
        """瀬を早み, 山深み: an adjective's stem and み, "because the current is fast"."""
        words, changes = analysis.words, []
        for found in _CAUSAL_MI.finditer(text_of(words)):
            bounds = bounds_in(words)
            adjectives = (
                word for word, *_ in self._lattice.listed(f"{found[1]}し") if word.conjugation.endswith("-ク")
            )
            adjective = next(adjectives, None)
            if adjective is None or not set(found.span()) <= set(bounds):
                continue
            first, last = map(bounds.index, found.span())
            if _is_causal(words, first, last, found.end() in cuts):
                new = [
                    adjective._replace(surface=found[1], form=f"{STEM}-一般"),
                    Word("み", "み", "接尾辞", "み", "", ""),
                ]
                changes.append((first, last, new))
        return _replaced(analysis, changes)

    def _reanalysed(self, analysis: Analysis, faults: Sequence[int], cuts: Collection[int]) -> Analysis:
        if not faults:
            return analysis
        words, changes = analysis.words, []
        states = [EDGE, *map(state_of, words), EDGE]
        bounds = bounds_in(words)
        for first, last in _stretches(words, faults):
            inside = {cut - bounds[first] for cut in cuts}
            better = self._lattice.best_path(words[first:last], states[first], states[last + 1], inside)
            changes.append((first, last, better))
        return _replaced(analysis, changes)


def _is_causal(words: Sequence[Word], first: int, last: int, ends_measure: bool) -> bool:
    """Only the end of a 句 outweighs a verb, as in 人を憎み, or makes up for a missing を."""
    has_wo, is_verb = words[first - 1].surface == "を", words[last - 1].pos == "動詞"
    if ends_measure:
        return has_wo or not is_verb
    goes_on = last < len(words) and words[last].pos.startswith(("助", "接尾辞"))
    return has_wo and not is_verb and not goes_on


def with_splits(analysis: Analysis) -> Analysis:
    analysis = _replaced(analysis, recut_particles(analysis.words))
    words = analysis.words
    found = ((at, halves(words, at)) for at, word in enumerate(words) if word.surface in SPLIT)
    return _replaced(analysis, [(at, at + 1, list(new)) for at, new in found if new])


def _replaced(analysis: Analysis, changes: Iterable[tuple[int, int, list[Word]]]) -> Analysis:
    """With other words for each range. If they are the same, so is the analysis."""
    words, spans = analysis
    new, done = Analysis([], []), 0
    for first, last, better in changes:
        if better != words[first:last]:
            new.words.extend([*words[done:first], *better])
            new.spans.extend([*spans[done:first], *_spans(words[first:last], spans[first:last], better)])
            done = last
    return Analysis(new.words + words[done:], new.spans + spans[done:]) if done else analysis


def _stretches(words: Sequence[Word], faults: Iterable[int]) -> list[tuple[int, int]]:
    """Ranges of words around the faults, without punctuation."""
    stretches: list[tuple[int, int]] = []
    for fault in faults:
        first = last = fault
        while first > max(0, fault - _MARGIN) and not words[first - 1].is_symbol:
            first -= 1
        while last < min(len(words), fault + _MARGIN + 1) and not words[last].is_symbol:
            last += 1
        if stretches and first < stretches[-1][1]:
            start, end = stretches[-1]
            if last - start <= _LONGEST_STRETCH:
                stretches[-1] = (start, max(end, last))
                continue
            first = end
        if first < last:
            stretches.append((first, last))
    return stretches


def _spans(
    old: Sequence[Word], spans: Sequence[tuple[int, int]], new: Sequence[Word]
) -> list[tuple[int, int]]:
    """Where the new words stand in the line. A repeat mark may be shorter than what it stands for."""
    letters = [
        (min(start + at, end - 1), end if at == len(word.surface) - 1 else min(start + at + 1, end))
        for word, (start, end) in zip(old, spans, strict=True)
        for at in range(len(word.surface))
    ]
    bounds = bounds_in(new)
    return [(letters[first][0], letters[last - 1][1]) for first, last in pairwise(bounds)]
