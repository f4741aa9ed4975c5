"""Weigh the dictionary's origins of each loanword against the way the word is used."""

from collections.abc import Mapping
from itertools import islice

from rapidfuzz.distance import Indel

from wordtide.drift.fitting.collocations import CollocationStats
from wordtide.drift.fitting.dictionary import Dictionary
from wordtide.drift.loanwords import Etymon, Loanword
from wordtide.drift.model import DriftModel, source_row
from wordtide.languages import tokenizer
from wordtide.languages.english import same_word
from wordtide.languages.japanese.script import is_katakana
from wordtide.lexicon.loanwords import Origin, plain_glosses
from wordtide.sounds.katakana import SoundIndex, similarity

_FAR = 0.6  # stands for the drift from a word that has no vector
_UNCOMMON = 0.15  # what an origin must make up if its entry is not marked common
_LATER = 0.03  # and for each place further down the dictionary
_SOUND = 0.1
_RIVAL = 0.1  # a second origin this close to the best one makes a homophone
_NAME_SHARE = 0.45
_NEAREST = 2
_LONGEST_EQUIVALENT, _LONGEST_PHRASE = 32, 56
_WORTH_SAYING = 0.35
_OUT_OF_USE = {"arch", "obs", "obsc", "rare", "vulg", "derog", "X", "joc"}


class OriginRanker:
    def __init__(
        self, model: DriftModel, dictionary: Dictionary, collocations: Mapping[str, CollocationStats]
    ) -> None:
        self.model, self.dictionary, self.collocations = model, dictionary, collocations
        self.sounds = SoundIndex(islice(model.donor.words, model.settings["ordinary_words"]))

    def loanword(self, word: str) -> Loanword:
        origins = self.dictionary.origins[word]
        costs = [self._cost(word, origin) + _LATER * place for place, origin in enumerate(origins)]
        order = sorted(range(len(costs)), key=costs.__getitem__)
        chosen = origins[order[0]]
        seen = self.collocations.get(word, CollocationStats(0.0, ""))
        sources = tuple(self._source(word, origins[place]) for place in order)
        nearest = self._drift(word, chosen.source) - max(sources[0].gain, 0)
        natives = self.dictionary.natives.get(word, ()) if word in self.model.borrower.index else ()
        rivals = (
            costs[other] < costs[order[0]] + _RIVAL or (origins[other].common and other < order[0])
            for other in order[1:]
        )
        is_name = seen.name_share >= _NAME_SHARE or self._is_name(word, chosen)
        flags = {
            "homophone": any(rivals) or any(self._drift(word, gloss) < nearest + _RIVAL for gloss in natives),
            "name": is_name,
            "phrase": bool(seen.phrase) and not is_name,
        }
        lookalike = self.sounds.lookalike(word) if chosen.formation != "loan" and chosen.common else ""
        if any(same_word(lookalike, origin.source) for origin in origins):
            lookalike = ""
        return Loanword(sources, tuple(name for name in flags if flags[name]), lookalike, phrase=seen.phrase)

    def _drift(self, word: str, gloss: str) -> float:
        """From a gloss, or from the head of a gloss of several words."""
        index, own = self.model.donor.index, self.model.borrower.index.get(word)
        if own is None:
            return _FAR
        row = source_row(index, gloss)
        row = source_row(index, gloss.rpartition(" ")[2]) if row is None else row
        return _FAR if row is None else float(self.model.compare(own, row)[1])

    def _cost(self, word: str, origin: Origin) -> float:
        """By its glosses as well as its source, or a false friend would lose to any rare homophone."""
        if len(self.dictionary.origins[word]) == 1:
            return 0.0
        meanings = [origin.source, *(gloss for glosses in origin.meanings for gloss in glosses)]
        cost = min(self._drift(word, meaning) for meaning in meanings) + _UNCOMMON * (not origin.common)
        return cost + _SOUND * (1 - similarity(word, origin.source)) * (origin.formation == "loan")

    def _is_name(self, word: str, origin: Origin) -> bool:
        if not (is_katakana(word) and (origin.name or word in self.model.borrower.index)):
            return False
        if origin.name == origin.common:  # the dictionary leaves it open
            return all(token.proper for token in tokenizer("ja").tokens(word))
        return origin.name

    def _is_near(self, word: str, source: str) -> bool:
        model, own = self.model, self.model.borrower.index.get(word)
        if own is None:
            return False
        (rows,) = model.ordinary.nearest(model.borrower.vectors(own)[None], _NEAREST)
        return any(same_word(model.donor.words[row], source) for row in rows)

    def _source(self, word: str, origin: Origin) -> Etymon:
        senses = [sense for sense in origin.senses if not _OUT_OF_USE.intersection(sense.tags)]
        meanings = [glosses for sense in senses or origin.senses if (glosses := plain_glosses(sense))]
        holds = [[_is_spelling_of(gloss, origin.source) for gloss in glosses] for glosses in meanings]
        drifts: dict[str, float] = {}
        costs: dict[str, float] = {}
        for sense, (glosses, held) in enumerate(zip(meanings, holds, strict=True)):
            for place, gloss in enumerate(glosses):
                # Of a clipping, the full word is itself what to say.
                if (not held[place] or origin.formation == "clipping") and len(gloss) <= _LONGEST_EQUIVALENT:
                    drifts[gloss] = self._drift(word, gloss)
                    order = sense + place / 2 + gloss.count(" ") + 3 * any(held[:place])
                    costs.setdefault(gloss, drifts[gloss] + _LATER * order)
        ranked = sorted(costs, key=costs.__getitem__)
        kept: list[str] = []
        for gloss in ranked:
            is_new = not any(_is_spelling_of(gloss, earlier) for earlier in kept)
            if is_new and costs[gloss] < costs[ranked[0]] + _WORTH_SAYING:
                kept.append(gloss)
        if not kept:  # the shortest of the long glosses, if it is still a phrase and no definition
            longer = (
                gloss
                for glosses in meanings[:1]
                for gloss in glosses
                if _LONGEST_EQUIVALENT < len(gloss) <= _LONGEST_PHRASE
            )
            kept = sorted(longer, key=len)[:1]
        kept = [gloss for gloss in kept if "..." not in gloss]  # a pattern to fill in, not a phrase to say
        gain = self._drift(word, origin.source) - min(drifts.values()) if drifts else 0.0
        return Etymon(
            origin.source,
            origin.formation,
            origin.donor,
            gloss_rank=_gloss_rank(holds),
            common=origin.common,
            near=self._is_near(word, origin.source),
            equivalents=tuple(kept[:3]),
            gain=round(gain, 3),
        )


def _is_spelling_of(gloss: str, source: str) -> bool:
    """The same word, or its British or American twin."""
    return same_word(gloss, source) or Indel.normalized_similarity(gloss.lower(), source.lower()) > 0.83


def _gloss_rank(holds: list[list[bool]]) -> str:
    """From whether each gloss of each sense is the source."""
    if not holds:
        return ""
    if holds[0][0]:
        return "only" if all(map(any, holds)) else "main"
    return "minor" if any(map(any, holds)) else "absent"
