"""Weigh the dictionary's origins of each loanword against the way the word is used."""

from collections.abc import Mapping
from itertools import chain, islice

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

        pairs = [
            (word, each.source)
            for word, listed in dictionary.origins.items()
            if listed[1:]
            for each in listed
        ]
        self.homophone_sounds = dict(zip(pairs, similarities(pairs), strict=True))
        rows = {
            word: row for word in dictionary.origins if (row := model.borrower.index.get(word)) is not None
        }
        nearest = model.ordinary.nearest(
            model.borrower.vectors(np.fromiter(rows.values(), np.int64)), _NEAREST
        )
        self.nearest = {
            word: [model.donor.words[row] for row in near]
            for word, near in zip(rows, nearest.tolist(), strict=True)
        }

    def loanword(self, word: str) -> Loanword:
        origins, natives = self.dictionary.origins[word], self.dictionary.natives.get(word, [])
        drifts = self._drifts(word, origins, natives)
        costs = [self._cost(word, origin, drifts) + _LATER * place for place, origin in enumerate(origins)]
        order = sorted(range(len(costs)), key=costs.__getitem__)
        chosen = origins[order[0]]
        seen = self.collocations.get(word, _UNSEEN)
        sources = tuple(_etymon(origins[place], drifts, self.nearest.get(word, [])) for place in order)
        nearest = drifts.get(chosen.source, _FAR) - max(sources[0].gain, 0)
        rivals = (
            costs[other] < costs[order[0]] + _RIVAL or (origins[other].common and other < order[0])
            for other in order[1:]
        )
        is_name = seen.name_share >= _NAME_SHARE or self._is_name(word, chosen)
        flags = {
            "homophone": any(rivals)
            or (
                word in self.nearest and any(drifts.get(gloss, _FAR) < nearest + _RIVAL for gloss in natives)
            ),
            "name": is_name,
            "phrase": bool(seen.phrase) and not is_name,
        }
        lookalike = self.sounds.lookalike(word) if chosen.formation != "loan" and chosen.common else ""
        if lookalike and any(same_word(lookalike, origin.source) for origin in origins):
            lookalike = ""
        return Loanword(sources, tuple(name for name in flags if flags[name]), lookalike, phrase=seen.phrase)

    def _drifts(self, word: str, origins: list[Origin], natives: list[str]) -> dict[str, float]:
        """From each source and gloss that has a vector, or whose last word has one."""
        if word not in self.nearest:
            return {}
        index, rows = self.model.donor.index, {}
        for gloss in {*natives, *chain.from_iterable(map(_meanings, origins))}:
            row = source_row(index, gloss)
            if (row := source_row(index, gloss.rpartition(" ")[2]) if row is None else row) is not None:
                rows[gloss] = row
        own = np.full(len(rows), self.model.borrower.index[word])
        return dict(
            zip(rows, self.model.compare(own, np.fromiter(rows.values(), np.int64))[1].tolist(), strict=True)
        )

    def _cost(self, word: str, origin: Origin, drifts: dict[str, float]) -> float:
        """By its glosses as well as its source, or a false friend would lose to any rare homophone."""
        if len(self.dictionary.origins[word]) == 1:
            return 0.0
        cost = min(drifts.get(each, _FAR) for each in _meanings(origin)) + _UNCOMMON * (not origin.common)
        return cost + _SOUND * (1 - self.homophone_sounds[word, origin.source]) * (origin.formation == "loan")

    def _is_name(self, word: str, origin: Origin) -> bool:
        if not ((origin.name or word in self.nearest) and is_katakana(word)):
            return False
        if origin.name == origin.common:  # the dictionary leaves it open
            return all(token.proper for token in tokenizer("ja").tokens(word))
        return origin.name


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
    kept = _cheapest(costs) if costs else _long_equivalent(meanings)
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


def _long_equivalent(meanings: list[list[str]]) -> list[str]:
    """The shortest of the first sense's long glosses, if it is still a phrase and no definition."""
    glosses = meanings[0] if meanings else []
    return sorted([each for each in glosses if _LONGEST_EQUIVALENT < len(each) <= _LONGEST_PHRASE], key=len)[
        :1
    ]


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
