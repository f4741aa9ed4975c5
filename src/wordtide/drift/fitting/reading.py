"""From a dictionary file to a `Dictionary`. A large one's loanwords are traced while the vectors train."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from wordtide.drift.fitting.cognates import look_alike
from wordtide.drift.fitting.dictionary import Dictionary
from wordtide.drift.fitting.held_out import LEAST_SEEDS
from wordtide.drift.loanwords import Pair, counted_form, read_pairs
from wordtide.errors import InputError
from wordtide.files import FilePath, read_table
from wordtide.files.streams import ending_of
from wordtide.files.tables import TABLE_ENDINGS
from wordtide.lexicon import release_date
from wordtide.lexicon.formats.entry_index import EntryIndex
from wordtide.lexicon.loanwords import entry_origins, loanword_origins, merged_origins
from wordtide.lexicon.seeds import gloss_words, seed_pairs
from wordtide.shards import collector_paused, in_background

_LEAST_ALIKE = 0.002  # the share of look-alike translations, if two languages have a script in common
_MANY_LOANWORDS = 10_000  # entries, which take longer than a process takes to start
_PART = 2500  # entries that a process takes at a time


def read_dictionary(path: FilePath, words: Iterable[str]) -> Dictionary:
    """What a fit needs of it, if the borrowing language's vectors are of these words."""
    with opened_dictionary(path, None, None, workers=1) as dictionary_for:
        return dictionary_for(words)


@contextmanager
def opened_dictionary(
    path: FilePath, pairs: FilePath | None, encoding: str | None, workers: int | None
) -> Iterator[Callable[[Iterable[str]], Dictionary]]:
    """JMdict or EDICT, or a table of word and translation. `pairs` names the loanwords to study.

    One that cannot serve is refused here, before any training. What is yielded gives the `Dictionary`
    for the words that have vectors.
    """
    listed = [(counted_form(word), source) for word, source in read_pairs(pairs, encoding)] if pairs else []
    if ending_of(path) in TABLE_ENDINGS:
        table = _checked(_table(path, encoding), listed)
        yield lambda _: table
        return
    name = f"{Path(path).name} {release_date(path, encoding=encoding)}".strip()
    with collector_paused():
        index = EntryIndex.read(path, encoding)
        borrowed = index.in_katakana()
    has_seeds = any(islice(seed_pairs(index, ()), LEAST_SEEDS, None))
    if len(borrowed) < _MANY_LOANWORDS or not has_seeds:
        origins, glossed = loanword_origins(borrowed), gloss_words(index.glosses())
        whole = _checked(Dictionary.of_entries(name, list(index), origins, glossed), listed)
        yield lambda _: whole
        return
    with in_background(entry_origins, borrowed.split(_PART), workers) as traced:

        @collector_paused()
        def dictionary_for(words: Iterable[str]) -> Dictionary:
            entries, glossed = list(index.spelt_like(words)), gloss_words(index.glosses())
            origins = merged_origins(traced())  # last, to give the other process more time
            return Dictionary.of_entries(name, entries, origins, glossed).with_loanwords(listed)

        yield dictionary_for


def _table(path: FilePath, encoding: str | None) -> Dictionary:
    rows = read_table(path, ["word", "translation"], encoding=encoding)
    seeds = [(counted_form(row["word"]), row["translation"]) for row in rows if all(row.values())]
    translations: dict[str, list[str]] = {}
    for word, translation in seeds:
        translations.setdefault(word.lower(), []).append(translation)
    return Dictionary(Path(path).name, seeds, {}, translations=translations)


def _checked(whole: Dictionary, loanwords: list[Pair]) -> Dictionary:
    found = whole.with_loanwords(loanwords)
    if len(found.seeds) < LEAST_SEEDS:
        raise InputError(
            f"Too few usable seeds: {found.name} has {len(found.seeds)} one-word translations "
            "that are not loanwords. Give a dictionary with thousands."
        )
    if not found.origins and sum(look_alike(found.seeds)) < _LEAST_ALIKE * len(found.seeds):
        raise InputError(
            f"Hardly a word of {found.name} is spelt like its translation, so loanwords cannot be found "
            "by spelling. Give a table of loanword and source with --pairs."
        )
    return found
