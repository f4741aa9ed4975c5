"""What fitting needs from a bilingual dictionary: seed pairs and the loanwords' origins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from wordtide.drift.loanwords import Pair
from wordtide.lexicon import Entry, Sense
from wordtide.lexicon.loanwords import Origin, native_homophones
from wordtide.lexicon.seeds import seed_pairs


@dataclass(frozen=True)
class Dictionary:
    name: str
    seeds: list[Pair]  # a word's usual translation comes before its others
    origins: dict[str, list[Origin]]
    gloss_words: set[str] = field(default_factory=set)  # in lower case somewhere, so not only names
    natives: dict[str, list[str]] = field(default_factory=dict)  # glosses of words that sound like a loanword
    translations: dict[str, list[str]] = field(default_factory=dict)  # of a table

    @classmethod
    def of_entries(
        cls, name: str, entries: Sequence[Entry], origins: dict[str, list[Origin]], gloss_words: set[str]
    ) -> "Dictionary":
        """`entries` need only be those of the words that have vectors."""
        seeds = list(dict.fromkeys(seed_pairs(entries, origins)))
        return cls(name, seeds, origins, gloss_words, native_homophones(entries, origins))

    def with_loanwords(self, pairs: Iterable[Pair]) -> "Dictionary":
        """Study these words, and learn nothing from them. A table's word is common, and has one sense."""
        origins: dict[str, list[Origin]] = {}
        for word, source in pairs:
            glosses = self.translations.get(word.lower())
            senses = [Sense(tuple(glosses))] if glosses else []
            origins.setdefault(word, []).append(Origin(source, donor="", senses=senses, common=bool(senses)))
        if not origins:
            return self
        excluded = {word.lower() for word in origins}
        return replace(
            self, origins=origins, seeds=[pair for pair in self.seeds if pair[0].lower() not in excluded]
        )

    @cached_property
    def donor_words(self) -> list[str]:
        """The sources and the words of glosses."""
        sources = (origin.source.lower() for origin in chain.from_iterable(self.origins.values()))
        return [*(source.replace(" ", "").replace("-", "") for source in sources), *sorted(self.gloss_words)]
