"""A dictionary entry, whichever file format it came from."""

from typing import NamedTuple

# JMnedict's name types, and ENAMDICT's short codes for them.
NAME_TYPES = {
    "s": "surname", "p": "place", "u": "unclass", "g": "given", "f": "fem", "m": "masc",
    "h": "person", "pr": "product", "c": "company", "o": "organization", "st": "station",
    "wk": "work", "ch": "char", "cr": "creat", "dei": "dei", "doc": "doc", "ev": "ev",
    "fic": "fict", "gr": "group", "leg": "leg", "myth": "myth", "obj": "obj", "oth": "oth",
    "rel": "relig", "serv": "serv", "sh": "ship",
}  # fmt: skip
NAME = "name"  # the part of speech of every sense in a name dictionary


class Source(NamedTuple):
    """Where a loanword came from. `word` is empty when it is the same as the first gloss."""

    language: str  # ISO 639-2/B, as in JMdict: eng, ger, fre
    word: str = ""
    wasei: bool = False  # put together in Japan from foreign parts


class Sense(NamedTuple):
    glosses: tuple[str, ...] = ()
    pos: tuple[str, ...] = ()  # JMdict's codes: n, vs, adj-na
    tags: tuple[str, ...] = ()  # usage, field and dialect codes (abbr, comp), or name types
    sources: tuple[Source, ...] = ()


class Entry(NamedTuple):
    """`forms` are the headwords: the kanji spellings or, for a word without any, its kana."""

    forms: tuple[str, ...]
    readings: tuple[str, ...] = ()
    senses: tuple[Sense, ...] = ()
    common: bool = False

    @property
    def spellings(self) -> tuple[str, ...]:
        """Every way the entry is written: headwords, then readings."""
        return tuple(dict.fromkeys(self.forms + self.readings))

    @property
    def is_name(self) -> bool:
        return bool(self.senses) and all(NAME in sense.pos for sense in self.senses)
