"""Weigh the dictionary's origins of each loanword against the way the word is used."""

from collections.abc import Container, Mapping
from itertools import chain, compress, islice

import numpy as np
from rapidfuzz.distance import Indel

from wordtide.drift.fitting.collocations import CollocationStats
from wordtide.drift.fitting.dictionary import Dictionary
from wordtide.drift.loanwords import Etymon, Loanword
from wordtide.drift.model import DriftModel, source_row
from wordtide.languages import tokenizer
from wordtide.languages.english import same_word
from wordtide.languages.japanese.script import is_katakana
from wordtide.lexicon.loanwords import Origin, plain_glosses
from wordtide.sounds.katakana import SoundIndex, similarities

_FAR = 0.6  # stands for the drift from a word that has no vector
_UNCOMMON = 0.15  # what an origin must make up if its entry is not marked common
_LATER = 0.03  # and for each place further down the dictionary
_SOUND = 0.1
_RIVAL = 0.1  # a second origin this close to the best one makes a homophone
_NAME_SHARE = 0.45
_NEAREST = 2
_LONGEST_EQUIVALENT, _LONGEST_PHRASE = 32, 56
_WORTH_SAYING = 0.35
_UNSEEN = CollocationStats(0.0, "")
_OUT_OF_USE = {"arch", "obs", "obsc", "rare", "vulg", "derog", "X", "joc"}


class OriginRanker:
    def __init__(
        self, model: DriftModel, dictionary: Dictionary, collocations: Mapping[str, CollocationStats]
    ) -> None:
        self.model, self.dictionary, self.collocations = model, dictionary, collocations
        self.sounds = SoundIndex(islice(model.donor.words, model.settings["ordinary_words"]))
        homophones = {word: origins for word, origins in dictionary.origins.items() if len(origins) > 1}
        pairs = [(word, origin.source) for word in homophones for origin in homophones[word]]
        self.likeness = dict(zip(pairs, similarities(pairs), strict=True))
        self.nearest = _nearest_words(model, dictionary.origins)  # of the loanwords that have a vector

    def loanword(self, word: str) -> Loanword:
        origins, seen = self.dictionary.origins[word], self.collocations.get(word, _UNSEEN)
        nearest = self.nearest.get(word, [])
        natives = self.dictionary.natives.get(word, []) if nearest else []
        drifts = (
            self._drifts(word, [*natives, *chain.from_iterable(map(_meanings, origins))]) if nearest else {}
        )
        ranked, has_rival = self._ranked(word, origins, drifts) if len(origins) > 1 else (origins, False)
        chosen, sources = ranked[0], tuple([_etymon(origin, drifts, nearest) for origin in ranked])
        if natives:
            least = drifts.get(chosen.source, _FAR) - max(sources[0].gain, 0)
            has_rival |= any(drifts.get(gloss, _FAR) < least + _RIVAL for gloss in natives)
        is_name = seen.name_share >= _NAME_SHARE or self._is_name(word, chosen)
        flags = compress(("homophone", "name", "phrase"), (has_rival, is_name, seen.phrase and not is_name))
        lookalike = self.sounds.lookalike(word) if chosen.formation != "loan" and chosen.common else ""
        if lookalike and any(same_word(lookalike, origin.source) for origin in origins):
            lookalike = ""
        return Loanword(sources, tuple(flags), lookalike, phrase=seen.phrase)

    def _drifts(self, word: str, glosses: list[str]) -> dict[str, float]:
        """From each gloss that has a vector, or whose last word has one."""
        model, rows = self.model, {}
        for gloss in set(glosses):
            row = source_row(model.donor.index, gloss)
            row = source_row(model.donor.index, gloss.rpartition(" ")[2]) if row is None else row
            if row is not None:
                rows[gloss] = row
        others = np.fromiter(rows.values(), np.int64)
        _, drifts = model.compare(np.full_like(others, model.borrower.index[word]), others)
        return dict(zip(rows, drifts.tolist(), strict=True))

    def _ranked(
        self, word: str, origins: list[Origin], drifts: dict[str, float]
    ) -> tuple[list[Origin], bool]:
        """The likeliest first, and whether another comes close to it."""
        costs = [self._cost(word, origin, drifts) + _LATER * place for place, origin in enumerate(origins)]
        first, *others = sorted(range(len(costs)), key=costs.__getitem__)
        rivals = (costs[at] < costs[first] + _RIVAL or (origins[at].common and at < first) for at in others)
        return [origins[at] for at in (first, *others)], any(rivals)

    def _cost(self, word: str, origin: Origin, drifts: dict[str, float]) -> float:
        """By its glosses as well as its source, or a false friend would lose to any rare homophone."""
        cost = min(drifts.get(each, _FAR) for each in _meanings(origin)) + _UNCOMMON * (not origin.common)
        return cost + _SOUND * (1 - self.likeness[word, origin.source]) * (origin.formation == "loan")

    def _is_name(self, word: str, origin: Origin) -> bool:
        if not ((origin.name or word in self.nearest) and is_katakana(word)):
            return False
        if origin.name == origin.common:  # the dictionary leaves it open
            return all(token.proper for token in tokenizer("ja").tokens(word))
        return origin.name


def _nearest_words(model: DriftModel, loanwords: Container[str]) -> dict[str, list[str]]:
    rows = {word: row for row, word in enumerate(model.borrower.words) if word in loanwords}
    found = model.ordinary.nearest(model.borrower.vectors(np.fromiter(rows.values(), np.int64)), _NEAREST)
    return {word: [model.donor.words[row] for row in near] for word, near in zip(rows, found, strict=True)}


def _meanings(origin: Origin) -> list[str]:
    return [origin.source, *chain.from_iterable(origin.meanings)]


def _etymon(origin: Origin, drifts: dict[str, float], nearest: list[str]) -> Etymon:
    senses = [sense for sense in origin.senses if _OUT_OF_USE.isdisjoint(sense.tags)]
    meanings = list(filter(None, map(plain_glosses, senses or origin.senses)))
    holds = [[_is_spelling_of(gloss, origin.source) for gloss in glosses] for glosses in meanings]
    costs: dict[str, float] = {}
    for sense, (glosses, held) in enumerate(zip(meanings, holds, strict=True)):
        for place, gloss in enumerate(glosses):
            # Of a clipping, the full word is itself what to say.
            if (not held[place] or origin.formation == "clipping") and len(gloss) <= _LONGEST_EQUIVALENT:
                order = sense + place / 2 + gloss.count(" ") + 3 * any(held[:place])
                costs.setdefault(gloss, drifts.get(gloss, _FAR) + _LATER * order)
    gain = drifts.get(origin.source, _FAR) - min(drifts.get(gloss, _FAR) for gloss in costs) if costs else 0.0
    kept = _cheapest(costs) if costs else _long_equivalent(meanings[0] if meanings else [])
    return Etymon(
        origin.source,
        origin.formation,
        origin.donor,
        gloss_rank=_gloss_rank(holds),
        common=origin.common,
        near=any(same_word(word, origin.source) for word in nearest),
        equivalents=tuple([gloss for gloss in kept if "..." not in gloss][:3]),  # no pattern to fill in
        gain=round(gain, 3),
    )


def _cheapest(costs: dict[str, float]) -> list[str]:
    ranked = sorted(costs, key=costs.__getitem__)
    kept: list[str] = []
    for gloss in ranked:
        if costs[gloss] < costs[ranked[0]] + _WORTH_SAYING and not any(
            _is_spelling_of(gloss, each) for each in kept
        ):
            kept.append(gloss)
    return kept


def _long_equivalent(glosses: list[str]) -> list[str]:
    """The shortest of the long glosses, if it is still a phrase and no definition."""
    phrases = [each for each in glosses if _LONGEST_EQUIVALENT < len(each) <= _LONGEST_PHRASE]
    return [min(phrases, key=len)] if phrases else []


def _is_spelling_of(gloss: str, source: str) -> bool:
    """The same word, or its British or American twin."""
    return (
        gloss == source
        or same_word(gloss, source)
        or Indel.normalized_similarity(gloss.lower(), source.lower()) > 0.83
    )


def _gloss_rank(holds: list[list[bool]]) -> str:
    """From whether each gloss of each sense is the source."""
    if not holds:
        return ""
    if holds[0][0]:
        return "only" if all(map(any, holds)) else "main"
    return "minor" if any(map(any, holds)) else "absent"
