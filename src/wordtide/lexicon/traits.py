"""What the compact lexicon remembers about a spelling, as bits."""

import re
from functools import cache

from wordtide.lexicon.entries import Entry

HEADWORD = 1 << 0  # not merely the reading of one
COMMON = 1 << 1
NOUN = 1 << 2
SURU = 1 << 3  # a noun that makes a verb with する
NA_ADJECTIVE = 1 << 4
ADVERB = 1 << 5
GODAN = 1 << 6
ICHIDAN = 1 << 7
I_ADJECTIVE = 1 << 8
PREFIX = 1 << 9
SUFFIX = 1 << 10
COUNTER = 1 << 11
EXPRESSION = 1 << 12
ABBREVIATION = 1 << 13
USUALLY_KANA = 1 << 14
PROPER = 1 << 15  # every gloss is capitalised, as a country's or a river's is
TRAIT_BITS = 16
VERB = GODAN | ICHIDAN

_BY_CODE = {
    "n": NOUN, "pn": NOUN, "adj-no": NOUN, "vs": SURU, "adj-na": NA_ADJECTIVE,
    "adv": ADVERB, "adv-to": ADVERB, "n-adv": ADVERB | NOUN, "n-t": ADVERB | NOUN,
    "adj-i": I_ADJECTIVE, "adj-ix": I_ADJECTIVE, "vk": ICHIDAN,
    "pref": PREFIX, "n-pref": PREFIX, "suf": SUFFIX, "n-suf": SUFFIX, "ctr": COUNTER,
    "exp": EXPRESSION, "abbr": ABBREVIATION, "uk": USUALLY_KANA,
}  # fmt: skip
_IRREGULAR = frozenset({"ik", "ok", "iK", "oK", "io"})
_CAPITALISED = re.compile(r"[A-Z][a-z]\S*(?: (?:of|the|[A-Z]\S*))*(?: \(.*)?")


def traits_of(entry: Entry) -> int:
    traits = COMMON if entry.common else 0
    for sense in entry.senses:
        traits |= _traits(sense.pos) | _traits(sense.tags)
    if entry.senses and all(
        sense.glosses and _CAPITALISED.fullmatch(sense.glosses[0]) for sense in entry.senses
    ):
        traits |= PROPER
    return traits


def is_irregular(entry: Entry) -> bool:
    """An old or wrong spelling or reading, which EDICT lists on a line of its own."""
    return bool(entry.senses) and not _IRREGULAR.isdisjoint(entry.senses[0].tags)


@cache
def _traits(codes: tuple[str, ...]) -> int:
    traits = 0
    for code in codes:
        traits |= GODAN if code[:2] == "v5" else ICHIDAN if code[:2] == "v1" else _BY_CODE.get(code, 0)
    return traits
