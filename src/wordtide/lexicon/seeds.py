"""Ordinary translation pairs, from which a map between two languages' vectors is learned."""

import re
from collections.abc import Container, Iterable, Iterator

from wordtide.languages.japanese.spelling import spelling_key
from wordtide.lexicon.entries import Entry
from wordtide.lexicon.loanwords import plain_glosses

_ASIDE, _FIELD = re.compile(r"\([^()\n]*\)"), re.compile(r"\{[^{}\n]*\}")


def gloss_words(texts: Iterable[str]) -> set[str]:
    """Those in lower case and outside brackets. Each text has a gloss a line."""
    pieces: set[str] = set()
    for text in texts:
        plain = _ASIDE.sub("", _ASIDE.sub("", text))  # an aside may hold another
        pieces.update((_FIELD.sub("", plain) if "{" in plain else plain).split())
    return set(re.findall(r"\b[a-z]+\b", " ".join(pieces)))


def seed_pairs(entries: Iterable[Entry], loanwords: Container[str]) -> Iterator[tuple[str, str]]:
    """Headwords with their one-word glosses, first gloss first (Takamura et al. 2017, §4.1).

    An entry with a loanword among its spellings is left out whole: 珈琲 would teach the map コーヒー.
    """
    for entry in entries:
        if entry.is_name or any(spelling_key(form) in loanwords for form in entry.spellings):
            continue
        for sense in entry.senses:
            usually_kana = entry.readings[:1] if "uk" in sense.tags and entry.common else ()
            for gloss in plain_glosses(sense):
                if " " not in gloss:
                    yield from ((form, gloss.lower()) for form in entry.forms + usually_kana)
