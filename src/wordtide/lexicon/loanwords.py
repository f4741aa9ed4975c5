"""Where katakana words come from: a dictionary's source notes, glosses that sound alike, and UniDic."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from wordtide.languages import tokenizer
from wordtide.languages.english import same_word
from wordtide.languages.japanese.script import is_katakana, katakana
from wordtide.languages.japanese.spelling import spelling_key
from wordtide.lexicon.entries import Entry, Sense
from wordtide.sounds.katakana import SOUNDS_ALIKE, clipped_similarity, similarity

ENGLISH = "eng"
_CLIPPED_ALIKE = 0.85
_SAME_SOUND = 0.85
_ASIDE = re.compile(r"\s*\([^()]*\)")


@dataclass
class Origin:
    """One way a katakana word came about. A homophone has several."""

    source: str  # the English word, if there is one, else the donor's own
    formation: str = "loan"  # or wasei, clipping, other donor
    donor: str = ENGLISH
    senses: list[Sense] = field(default_factory=list)
    common: bool = False
    name: bool = False

    @property
    def meanings(self) -> list[list[str]]:
        """For each sense its glosses, without asides."""
        return [plain_glosses(sense) for sense in self.senses]


def plain_glosses(sense: Sense) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_plain, sense.glosses))))


def _plain(gloss: str) -> str:
    if "(" in gloss:
        gloss = _ASIDE.sub("", _ASIDE.sub("", gloss))  # an aside may hold another
    return gloss.strip(" -").removeprefix("to ")


def loanword_origins(entries: Iterable[Entry]) -> dict[str, list[Origin]]:
    """Each katakana loanword, in its usual spelling, with its origins: common ones first."""
    found: defaultdict[str, list[Origin]] = defaultdict(list)
    for entry in entries:
        if entry.is_name:
            continue
        spellings = (form for form in entry.spellings if is_katakana(form.replace("・", "")))
        for word in dict.fromkeys(map(spelling_key, spellings)):
            found[word] += _origins(word, entry)
    return {word: _distinct(origins) for word, origins in found.items() if origins}


def native_homophones(entries: Iterable[Entry], words: Container[str]) -> dict[str, list[str]]:
    """The glosses of native words that katakana would write like one of `words`: サバ, mackerel."""
    glosses: defaultdict[str, list[str]] = defaultdict(list)
    for entry in entries:
        for reading in entry.readings if entry.senses and not entry.is_name else ():
            written = katakana(reading)
            if written != reading and written in words and "ー" not in reading:
                glosses[written] += plain_glosses(entry.senses[0])[:3]
    return dict(glosses)


def _distinct(origins: list[Origin]) -> list[Origin]:
    kept: list[Origin] = []
    for origin in sorted(origins, key=lambda origin: (not origin.common, origin.name)):
        twin = next((other for other in kept if same_word(other.source, origin.source)), None)
        if twin is None:
            kept.append(origin)
        else:
            twin.senses += [sense for sense in origin.senses if sense not in twin.senses]
    return kept


def _origins(word: str, entry: Entry) -> list[Origin]:
    """Senses that name no origin of their own belong to the entry's first."""
    stated = [_sense_origin(word, sense) for sense in entry.senses]
    if not stated:
        return []
    # A source of the whole entry is one origin. Where it has no word, that is the first sense's gloss.
    if entry.senses[0].sources and len({sense.sources for sense in entry.senses}) == 1:
        stated[1:] = [None] * (len(stated) - 1)
    if stated[0] is None:
        later = next(filter(None, stated), None)
        listed = _unidic_origin(word, entry)
        # ノート is a changed "note"; パンク, clipped from "puncture", is no changed "punk".
        unrelated = listed and later and not _contains(listed.source, later.source)
        inherited = later if later and later.donor == ENGLISH and not unrelated else None
        stated[0] = inherited or listed or _clipping(word, entry.senses[0]) or later
    if stated[0] is None:
        return []
    origins: list[Origin] = []
    for sense, origin in zip(entry.senses, stated, strict=True):
        origin = origin or stated[0]
        owner = next((known for known in origins if _related(known, origin)), None)
        if owner is None:
            origins.append(owner := origin)
            owner.common = entry.common
        owner.senses.append(sense)
    for origin in origins:
        origin.name = all(gloss[:1].isupper() for glosses in origin.meanings for gloss in glosses[:1])
    return origins


def _contains(phrase: str, word: str) -> bool:
    return same_word(phrase, word) or word.lower() in phrase.lower()


def _related(first: Origin, second: Origin) -> bool:
    return _contains(first.source, second.source) or _contains(second.source, first.source)


def _closest(word: str, candidates: Iterable[str]) -> tuple[float, str]:
    """The earliest of those that sound most like the word."""
    scored = ((similarity(word, each), each) for each in candidates if len(each) < 4 * len(word) + 4)
    return max(scored, key=lambda pair: round(pair[0], 1), default=(0.0, ""))


def _sense_origin(word: str, sense: Sense) -> Origin | None:
    glosses = plain_glosses(sense)
    likeness, gloss = _closest(word, glosses)
    if not sense.sources:
        if likeness < (_SAME_SOUND if "abbr" in sense.tags else SOUNDS_ALIKE):
            return None
        return Origin(gloss)
    note = sense.sources[0]
    written = " ".join(source.word for source in sense.sources if source.language == note.language).strip()
    if any(source.wasei for source in sense.sources):
        return Origin(written or gloss, "wasei", note.language)
    if note.language == ENGLISH:
        source = written or gloss
        return Origin(source, _formation(word, source))
    # As in Takamura et al. (2017, note 11), a word that English has too is compared with English.
    if likeness >= SOUNDS_ALIKE - 0.1:
        return Origin(gloss, "loan", note.language)
    return Origin(written or _unidic_source(word), "other donor", note.language)


def _formation(word: str, source: str) -> str:
    whole = similarity(word, source)
    clipped = whole < _SAME_SOUND and clipped_similarity(word, source) > whole + 0.15
    return "clipping" if clipped and len(source) > 1.5 * len(word) else "loan"


def _unidic_source(word: str) -> str:
    parts = [part.origin for token in tokenizer("ja").tokens(word) for part in token.parts or [token]]
    return " ".join(parts) if all(parts) else ""


def _unidic_origin(word: str, entry: Entry) -> Origin | None:
    """UniDic's source word, if it can belong to this entry: UniDic knows one of several homophones."""
    if not is_katakana(entry.forms[0].replace("・", "")):
        return None
    source, glosses = _unidic_source(word), plain_glosses(entry.senses[0])
    if not source:
        return None
    glossed = any(_contains(gloss, source) for gloss in glosses)
    is_partial = " " in source or not (glossed or similarity(word, source) >= SOUNDS_ALIKE)
    if is_partial and (_clipping(word, entry.senses[0]) or "abbr" in entry.senses[0].tags):
        return None
    if not (glossed or entry.common or similarity(word, source) >= SOUNDS_ALIKE):
        return None
    return Origin(source, _formation(word, source))


def _clipping(word: str, sense: Sense) -> Origin | None:
    glosses = plain_glosses(sense)
    likeness, gloss = max(((clipped_similarity(word, gloss), gloss) for gloss in glosses), default=(0, ""))
    if likeness >= _CLIPPED_ALIKE - 0.15 * ("abbr" in sense.tags) and "on-mim" not in sense.tags:
        return Origin(gloss, _formation(word, gloss))
    return None
