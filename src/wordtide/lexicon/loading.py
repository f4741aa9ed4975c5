"""The lexicon in force: the bundled one, a fetched JMdict, or the user's own files."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from wordtide.data.catalogue import fetched
from wordtide.files import FilePath, as_paths
from wordtide.lexicon.compact import Lexicon
from wordtide.lexicon.supplement import Supplement
from wordtide.models import BUNDLED

Paths = FilePath | Iterable[FilePath] | None

SUPPLEMENT = BUNDLED / "lexicon" / "jmdict"
_GENERAL_DICTIONARY = 50_000  # spellings; a smaller one says too little about how words are formed


def load_lexicon(paths: Paths = None, known: Paths = (), *, encoding: str | None = None) -> Lexicon:
    """`paths` replace the default lexicon; the words of `known` are added to it."""
    files, extra = ([Path(path) for path in as_paths(given or ())] for given in (paths, known))
    lexicon = _compiled(files, encoding) if files else _default()
    if not extra:
        return lexicon
    more = _compiled(extra, encoding)
    return replace(lexicon, title=f"{lexicon.title}; known: {more.title}", known=(more,))


@cache
def bundled_lexicon() -> Lexicon:
    lexicon, newer = Lexicon.load(), Supplement.load(SUPPLEMENT)
    return replace(lexicon, title=lexicon.title.replace(", ", f" with {newer.title}, "), supplement=newer)


@lru_cache(maxsize=1)
def morphology_for(lexicon: Lexicon) -> Lexicon:
    """What says how words and names are formed: the bundled lexicon, where the user's is too small to."""
    if len(lexicon.words) < _GENERAL_DICTIONARY:
        return replace(bundled_lexicon(), known=(lexicon, *lexicon.known))
    if len(lexicon.names) < _GENERAL_DICTIONARY:
        return replace(lexicon, names=bundled_lexicon().names)
    return lexicon


def _default() -> Lexicon:
    """Whichever of JMdict and JMnedict has been fetched, and the bundled lexicon for the other."""
    lexicon = bundled_lexicon()
    words_title, _, names_title = lexicon.title.partition(", ")
    if words := fetched("jmdict"):
        newer = _compiled([words], None)
        lexicon = replace(newer, names=lexicon.names, title=f"{newer.title}, bundled {names_title}")
        words_title = newer.title
    if names := fetched("jmnedict"):
        newer = _compiled([names], None)
        lexicon = replace(lexicon, names=newer.names, title=f"{words_title}, {newer.title}")
    return lexicon


def _compiled(files: Sequence[Path], encoding: str | None) -> Lexicon:
    from wordtide.lexicon.cache import cached

    return cached(files, encoding, lambda: _compile(files, encoding))


def _compile(files: Sequence[Path], encoding: str | None) -> Lexicon:
    from wordtide.lexicon.formats.readers import read_entries, release_date

    # A pipe can be read only once.
    dates = [release_date(file, encoding=encoding) if file.is_file() else "" for file in files]
    title = ", ".join(f"{file.name} {date}".strip() for file, date in zip(files, dates, strict=True))
    return Lexicon.from_entries(
        chain.from_iterable(read_entries(file, encoding=encoding) for file in files), title
    )
