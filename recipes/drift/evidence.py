"""What JMdict, WordNet and word counts say of a loanword and one of its sources, as numbers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log1p, nan
from pathlib import Path

import numpy as np

from wordtide.corpus import Corpus
from wordtide.drift.loanwords import Etymon
from wordtide.drift.model import DriftModel, source_row
from wordtide.files import read_lines, read_table
from wordtide.languages.english import same_word
from wordtide.languages.japanese.script import is_katakana
from wordtide.languages.japanese.spelling import spelling_key
from wordtide.lexicon import Entry, Sense
from wordtide.lexicon.loanwords import plain_glosses
from wordtide.sounds.katakana import similarities
from wordtide.vectors.space import unit

Features = dict[str, float]
_GLOSS_RANKS = ("only", "main", "minor", "absent", "")
_FORMATIONS = ("loan", "wasei", "clipping", "other donor")
_FLAGS = ("homophone", "name", "phrase")
_OUT_OF_USE = {"arch", "obs", "obsc", "rare", "dated", "hist"}


class Evidence:
    def __init__(
        self, model: DriftModel, jmdict: Sequence[Entry], sense_index: Path, data: Path, english: Corpus
    ) -> None:
        self.model = model
        self.entries: defaultdict[str, list[Entry]] = defaultdict(list)
        self.glossed: Counter[str] = Counter()  # in how many entries each gloss stands
        for entry in jmdict:
            self.glossed.update({gloss.lower() for sense in entry.senses for gloss in plain_glosses(sense)})
            for word in {
                spelling_key(form) for form in entry.spellings if is_katakana(form.replace("・", ""))
            }:
                self.entries[word].append(entry)
        self.synsets = _wordnet(sense_index)
        self.japanese_synsets: defaultdict[str, set[str]] = defaultdict(set)
        for row in read_table(data / "wordnet-ja" / "wnja-lemmas.tsv.xz", ["synset", "lemma"]):
            self.japanese_synsets[spelling_key(row["lemma"])].add(row["synset"])
        self.topics = [
            _topic_counts(data / "frequencies" / f"tubelex-{lang}.tsv.xz") for lang in ("ja", "en")
        ]
        self.english = dict(zip(english.words, range(len(english.words)), strict=True))
        tokens = english.tokens.astype(np.int64)
        self.bigrams = np.sort(tokens[:-1] << 32 | tokens[1:])

    def of(self, word: str, source: Etymon) -> Features:
        entries = sorted(self.entries.get(word, ()), key=lambda entry: not entry.common)
        own = [entry for entry in entries if any(_names(sense, source.word) for sense in entry.senses)]
        every = [sense for entry in own or entries for sense in entry.senses if sense.glosses]
        senses = [sense for sense in every if not _OUT_OF_USE.intersection(sense.tags)] or every
        found = self._record(word, source) | self._usage(word, source.word) | self._english(word, source.word)
        found |= {"entries": len(entries), "in the first entry": own[:1] == entries[:1]}
        return found | (
            _marks(senses, source.word) | self._glosses(word, source.word, senses) if senses else {}
        )

    def _record(self, word: str, source: Etymon) -> Features:
        record = self.model.loanwords[word]
        return {
            "gloss rank": _GLOSS_RANKS.index(source.gloss_rank),
            **{name: source.formation == name for name in _FORMATIONS},
            **{name: name in record.flags for name in _FLAGS},
            "from English": source.donor == "eng",
            "common": source.common,
            "near": source.near,
            "gain": source.gain,
            "equivalents": len(source.equivalents),
            "sources": len(record.sources),
            "first source": source == record.sources[0],
            "sound": similarities([(word, source.word)])[0],
            "length ratio": len(source.word) / len(word),
            "capital": source.word[:1].isupper(),
        }

    def _usage(self, word: str, source: str) -> Features:
        model = self.model
        own, other = model.borrower.index.get(word), source_row(model.donor.index, source)
        if own is None or other is None:
            return {}
        cosine, drift = map(float, model.compare(own, other))
        # A plural picks out the noun among a source's senses: "presents" are gifts.
        forms = [row for ending in ("", "s", "es") if (row := model.donor.index.get(source.lower() + ending))]
        return {
            "cosine": cosine,
            "drift": drift,
            "percentile": float(np.mean(model.matched_drifts(own, other) < drift)),
            "nearest form": max((float(model.compare(own, row)[0]) for row in forms), default=cosine),
            "behind nearest": float(model.borrower.hubness[own]) - cosine,
            "source behind nearest": float(model.donor.hubness[other]) - cosine,
        }

    def _english(self, word: str, source: str) -> Features:
        """Whether the source is English at all, how many senses it has, and on what topics both are used."""
        parts = source.lower().replace("-", " ").split()
        synsets, shared = self._synsets(source), self.japanese_synsets.get(word)
        found = {"words": len(parts), "WordNet senses": len(synsets), "glossed": self.glossed[source.lower()]}
        if synsets and shared:
            found["synsets of the loanword"] = len(shared & synsets.keys()) / len(shared)
            found["uses of the source"] = _share(synsets, shared)
        if len(parts) > 1:
            key = self.english.get(parts[-2], -1) << 32 | self.english.get(parts[-1], -1)
            found["bigram"] = log1p(np.ptp(np.searchsorted(self.bigrams, [key, key + 1])))
        japanese, english = self.topics[0].get(word), self.topics[1].get("".join(parts))
        for name, counts in (("Japanese count", japanese), ("English count", english)):
            found[name] = 0 if counts is None else log1p(counts.sum())
        if japanese is not None and english is not None:
            found["count ratio"] = found["Japanese count"] - found["English count"]
            found["topics"] = float(unit(np.sqrt(japanese)) @ unit(np.sqrt(english)))
        return found

    def _glosses(self, word: str, source: str, senses: list[Sense]) -> Features:
        """Are the other glosses the source's synonyms, and is the loanword used more like them?"""
        others = [
            [gloss for gloss in plain_glosses(sense) if not same_word(gloss, source)] for sense in senses
        ]
        synsets, own = self._synsets(source), self.model.borrower.index.get(word)
        target, found = self._vector(source), dict[str, float]()
        for name, glosses in (("first", others[0]), ("all", [gloss for each in others for gloss in each])):
            if not glosses:
                continue
            found[f"{name}: synonyms"] = np.mean(
                [bool(synsets.keys() & self._synsets(each)) for each in glosses]
            )
            found[f"{name}: holding the source"] = np.mean(
                [source.lower() in each.lower() for each in glosses]
            )
            found[f"{name}: best known"] = log1p(max(self.glossed[each.lower()] for each in glosses))
            if synsets:
                found[f"{name}: source's uses"] = _share(
                    synsets, {key for each in glosses for key in self._synsets(each)}
                )
            vectors = np.array([self._vector(each) for each in glosses])
            found[f"{name}: like the source"] = float((vectors @ target).mean()) or nan
            if own is not None:
                used = self.model.borrower.vectors(own)
                found[f"{name}: lead in use"] = float((vectors @ used).max() - target @ used)
        return found

    def _synsets(self, phrase: str) -> dict[str, int]:
        key = phrase.lower().replace(" ", "_")
        forms = key, key.removesuffix("s"), key.replace("_", ""), key.replace("_", "-"), key.replace("-", "_")
        return next((self.synsets[form] for form in forms if form in self.synsets), {})

    def _vector(self, phrase: str) -> np.ndarray:
        donor = self.model.donor
        whole = source_row(donor.index, phrase)
        rows = (
            [donor.index[part] for part in phrase.lower().split() if part in donor.index]
            if whole is None
            else [whole]
        )
        return unit(donor.vectors(np.array(rows, np.int64)).sum(axis=0))


def _names(sense: Sense, source: str) -> bool:
    return any(
        same_word(each, source) for each in [*plain_glosses(sense), *(note.word for note in sense.sources)]
    )


def _marks(senses: list[Sense], source: str) -> Features:
    holds = [[same_word(gloss, source) for gloss in plain_glosses(sense)] or [False] for sense in senses]
    first, notes = senses[0], [note for sense in senses for note in sense.sources]
    return {
        "senses": len(senses),
        "senses with the source": np.mean([any(each) for each in holds]),
        "senses led by the source": np.mean([each[0] for each in holds]),
        "place in the first sense": holds[0].index(True) if any(holds[0]) else 9,
        "glosses of the first sense": len(holds[0]),
        "qualified": any("(" in gloss and source.lower() in gloss.lower() for gloss in first.glosses),
        "first gloss sounds other": not holds[0][0],
        "first sense wasei": any(note.wasei for note in first.sources),
        "first sense has an English note": any(note.language == "eng" for note in first.sources),
        "wasei notes": sum(note.wasei for note in notes),
        "foreign notes": sum(note.language != "eng" for note in notes),
        "first sense abbreviated": "abbr" in first.tags,
        "abbreviated": np.mean(["abbr" in sense.tags for sense in senses]),
        "tagged": bool(set(first.tags) - {"abbr"}),
        "verb": any("vs" in sense.pos for sense in senses),
        "adjective": any("adj-na" in sense.pos for sense in senses),
    }


def _share(synsets: dict[str, int], chosen: set[str]) -> float:
    return sum(uses for synset, uses in synsets.items() if synset in chosen) / sum(synsets.values())


def _wordnet(sense_index: Path) -> dict[str, dict[str, int]]:
    """Each lemma's synsets, with one more than its tagged uses in each."""
    synsets: dict[str, dict[str, int]] = {}
    for key, offset, _, uses in map(str.split, filter(None, read_lines(sense_index))):
        lemma, _, kind = key.partition("%")
        synsets.setdefault(lemma, {})[f"{offset}-{'nvara'[int(kind[0]) - 1]}"] = int(uses) + 1
    return synsets


def _topic_counts(path: Path) -> dict[str, np.ndarray]:
    """Each word's count in each category of video."""
    rows = (line.split("\t") for line in read_lines(path, encoding="utf-8"))
    names = next(rows)[4:]
    counts: dict[str, np.ndarray] = {}
    order = np.argsort(names)
    for word, _, _, _, *cells in rows:
        key = spelling_key(word)
        counts[key] = counts.get(key, 0) + np.array(cells, np.float32)[order]
    return counts
