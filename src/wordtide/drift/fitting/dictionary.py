"""What fitting needs from a bilingual dictionary: seed pairs and the loanwords' origins."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from wordtide.drift.loanwords import Pair, counted_form, read_pairs
from wordtide.files import FilePath, read_table
from wordtide.files.streams import ending_of
from wordtide.files.tables import TABLE_ENDINGS
from wordtide.lexicon import Entry, Sense, Source, read_entries, release_date
from wordtide.lexicon.cache import cached
from wordtide.lexicon.loanwords import Origin, loanword_origins, native_homophones, plain_glosses
from wordtide.lexicon.seeds import seed_pairs
from wordtide.models import load_model, save_model

_KIND, _VERSION = "bilingual dictionary", 1


@dataclass(frozen=True)
class Dictionary:
    name: str
    seeds: list[Pair]  # a word's usual translation comes before its others
    origins: dict[str, list[Origin]]
    gloss_words: set[str] = field(default_factory=set)  # in lower case somewhere, so not only names
    natives: dict[str, list[str]] = field(default_factory=dict)  # glosses of words that sound like a loanword
    translations: dict[str, list[str]] = field(default_factory=dict)  # of a table

    @classmethod
    def of_entries(cls, name: str, entries: Sequence[Entry]) -> "Dictionary":
        origins = loanword_origins(entries)
        glosses = (gloss for entry in entries for sense in entry.senses for gloss in plain_glosses(sense))
        words = set(re.findall(r"\b[a-z]+\b", " ".join(glosses)))
        seeds = list(dict.fromkeys(seed_pairs(entries, origins)))
        return cls(name, seeds, origins, words, native_homophones(entries, origins))

    def with_loanwords(self, pairs: Iterable[Pair]) -> "Dictionary":
        """Study these words, and learn nothing from them. A table's word is common, and has one sense."""
        origins: dict[str, list[Origin]] = {}
        for word, source in pairs:
            glosses = self.translations.get(word.lower())
            senses = [Sense(tuple(glosses))] if glosses else []
            origins.setdefault(word, []).append(Origin(source, donor="", senses=senses, common=bool(senses)))
        excluded = {word.lower() for word in origins}
        return replace(
            self, origins=origins, seeds=[pair for pair in self.seeds if pair[0].lower() not in excluded]
        )

    @cached_property
    def donor_words(self) -> list[str]:
        """The sources and the words of glosses."""
        sources = (origin.source.lower() for origin in chain.from_iterable(self.origins.values()))
        return [*(source.replace(" ", "").replace("-", "") for source in sources), *sorted(self.gloss_words)]

    def save(self, folder: Path) -> None:
        fields = orjson.dumps([self.seeds, self.origins, self.gloss_words, self.natives], default=list)
        save_model(folder, _KIND, _VERSION, {"name": self.name}, {"fields": np.frombuffer(fields, np.uint8)})

    @classmethod
    def load(cls, folder: Path) -> "Dictionary":
        stored = load_model(folder, _KIND, _VERSION)
        seeds, origins, gloss_words, natives = orjson.loads(stored.arrays["fields"].tobytes())
        origins = {word: list(map(_stored_origin, each)) for word, each in origins.items()}
        return cls(stored.meta["name"], list(map(tuple, seeds)), origins, set(gloss_words), natives)


def _stored_origin(fields: dict[str, Any]) -> Origin:
    senses = [
        Sense(tuple(glosses), tuple(pos), tuple(tags), tuple(map(Source._make, sources)))
        for glosses, pos, tags, sources in fields.pop("senses")
    ]
    return Origin(**fields, senses=senses)


def read_dictionary(path: FilePath, pairs: FilePath | None, encoding: str | None) -> Dictionary:
    """JMdict or EDICT, or a table of word and translation. `pairs` names the loanwords to study."""
    listed = [(counted_form(word), source) for word, source in read_pairs(pairs, encoding)] if pairs else []
    if ending_of(path) in TABLE_ENDINGS:
        rows = read_table(path, ["word", "translation"], encoding=encoding)
        seeds = [(counted_form(row["word"]), row["translation"]) for row in rows if all(row.values())]
        found = Dictionary(Path(path).name, seeds, {})
        for word, translation in seeds:
            found.translations.setdefault(word.lower(), []).append(translation)
    else:
        found = cached("drift", [Path(path)], encoding, lambda: _parsed(path, encoding), Dictionary.load)
    return found.with_loanwords(listed) if listed else found


def _parsed(path: FilePath, encoding: str | None) -> Dictionary:
    name = f"{Path(path).name} {release_date(path, encoding=encoding)}".strip()
    return Dictionary.of_entries(name, list(read_entries(path, encoding=encoding)))
