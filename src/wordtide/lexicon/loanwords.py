"""Where katakana words come from: a dictionary's source notes, glosses that sound alike, and UniDic."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from wordtide.languages.english import same_word
from wordtide.languages.japanese.script import is_katakana, katakana
from wordtide.languages.japanese.spelling import spelling_key
from wordtide.languages.japanese.tokenizer import source_word
from wordtide.lexicon import unidic
from wordtide.lexicon.entries import Entry, Sense
from wordtide.sounds.katakana import SOUNDS_ALIKE, clipped_similarities, similarities

ENGLISH = "eng"
_CLIPPED_ALIKE = 0.85
_SAME_SOUND = 0.85
_LOAN_OR_CLIPPING = ""  # a formation that the sounds will settle
_ASIDE = re.compile(r"\s*\([^()]*\)")


@dataclass(slots=True)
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


class _Headword(NamedTuple):
    """A word in its usual spelling, with all of one entry that bears on its origins."""

    word: str
    senses: tuple[Sense, ...]
    common: bool
    in_katakana: bool  # as the entry's first form


Scored = list[tuple[float, str]]  # glosses, each after its likeness to a word


def plain_glosses(sense: Sense) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_plain, sense.glosses))))


def _plain(gloss: str) -> str:
    if "(" in gloss:
        gloss = _ASIDE.sub("", _ASIDE.sub("", gloss))  # an aside may hold another
    return gloss.strip(" -").removeprefix("to ")


def loanword_origins(entries: Iterable[Entry]) -> dict[str, list[Origin]]:
    """Each katakana loanword, in its usual spelling, with its origins: common ones first."""
    return merged_origins([entry_origins(entries)])


def merged_origins(parts: Iterable[dict[str, list[Origin]]]) -> dict[str, list[Origin]]:
    """`loanword_origins`, from the `entry_origins` of a dictionary's parts."""
    found: dict[str, list[Origin]] = {}
    for part in parts:
        for word, origins in part.items():
            found.setdefault(word, []).extend(origins)
    return {word: _distinct(origins) for word, origins in found.items() if origins}


def entry_origins(entries: Iterable[Entry]) -> dict[str, list[Origin]]:
    """For each katakana word, the origins that each entry gives. Sounds are compared in bulk at each step."""
    headwords = list(dict.fromkeys(_headwords(entries)))  # most spellings repeat another's entry
    stated = list(_stated_origins(headwords))
    unstated = [at for at, origins in enumerate(stated) if origins[0] is None]
    for at, (listed, clipping) in zip(unstated, _guesses([headwords[at] for at in unstated]), strict=True):
        later = next(filter(None, stated[at]), None)
        # ノート is a changed "note"; パンク, clipped from "puncture", is no changed "punk".
        unrelated = listed and later and not _contains(listed.source, later.source)
        inherited = later if later and later.donor == ENGLISH and not unrelated else None
        stated[at][0] = inherited or listed or clipping or later
    found: defaultdict[str, list[Origin]] = defaultdict(list)
    for headword, origins in zip(headwords, stated, strict=True):
        found[headword.word] += _with_senses(headword, origins)
    _settle_formations(
        [(word, each) for word in found for each in found[word] if each.formation == _LOAN_OR_CLIPPING]
    )
    return found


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


def _headwords(entries: Iterable[Entry]) -> Iterator[_Headword]:
    usual = cache(spelling_key)
    for entry in entries:
        kana = [bare for form in entry.forms + entry.readings if is_katakana(bare := form.replace("・", ""))]
        if kana and entry.senses and not entry.is_name:
            for form in dict.fromkeys(kana):
                yield _Headword(
                    usual(form), entry.senses, entry.common, entry.forms[0].replace("・", "") in kana
                )


def _scored(
    score: Callable[[Sequence[tuple[str, str]]], list[float]], asked: list[tuple[str, list[str]]]
) -> Iterator[Scored]:
    scores = iter(score([(word, gloss) for word, glosses in asked for gloss in glosses]))
    return ([(next(scores), gloss) for gloss in glosses] for _, glosses in asked)


def _stated_origins(headwords: list[_Headword]) -> Iterator[list[Origin | None]]:
    """For each sense, what its source note or a gloss that sounds alike says."""
    asked = [
        (word, [gloss for gloss in plain_glosses(sense) if len(gloss) < 4 * len(word) + 4])
        for word, senses, _, _ in headwords
        for sense in senses
    ]
    scored = _scored(similarities, asked)
    for word, senses, _, _ in headwords:
        stated = [_sense_origin(word, sense, next(scored)) for sense in senses]
        # A source of the whole entry is one origin. Where it has no word, that is the first sense's gloss.
        if senses[0].sources and len({sense.sources for sense in senses}) == 1:
            stated[1:] = [None] * (len(stated) - 1)
        yield stated


def _with_senses(headword: _Headword, stated: list[Origin | None]) -> list[Origin]:
    """Senses that name no origin of their own belong to the entry's first."""
    if (first := stated[0]) is None:
        return []
    origins = [first]
    for sense, origin in zip(headword.senses, stated, strict=True):
        owner = next((known for known in origins if _related(known, origin)), origin) if origin else first
        if owner not in origins:
            origins.append(owner)
        owner.senses.append(sense)
    for origin in origins:
        origin.common = headword.common
        origin.name = all(glosses[0][0].isupper() for glosses in origin.meanings if glosses)
    return origins


def _contains(phrase: str, word: str) -> bool:
    return same_word(phrase, word) or word.lower() in phrase.lower()


def _related(first: Origin, second: Origin) -> bool:
    return first is second or _contains(first.source, second.source) or _contains(second.source, first.source)


def _sense_origin(word: str, sense: Sense, glosses: Scored) -> Origin | None:
    """Its gloss is the earliest of those that sound most like the word."""
    likeness, gloss = max(glosses, key=lambda pair: round(pair[0], 1), default=(0.0, ""))
    if not sense.sources:
        if likeness < (_SAME_SOUND if "abbr" in sense.tags else SOUNDS_ALIKE):
            return None
        return Origin(gloss)
    note = sense.sources[0]
    written = " ".join(source.word for source in sense.sources if source.language == note.language).strip()
    if any(source.wasei for source in sense.sources):
        return Origin(written or gloss, "wasei", note.language)
    if note.language == ENGLISH:
        return Origin(written or gloss, _LOAN_OR_CLIPPING)
    # As in Takamura et al. (2017, note 11), a word that English has too is compared with English.
    if likeness >= SOUNDS_ALIKE - 0.1:
        return Origin(gloss, "loan", note.language)
    return Origin(written or _unidic_source(word), "other donor", note.language)


def _settle_formations(origins: list[tuple[str, Origin]]) -> None:
    pairs = [(word, origin.source) for word, origin in origins]
    for (word, origin), whole, start in zip(
        origins, similarities(pairs), clipped_similarities(pairs), strict=True
    ):
        clipped = whole < _SAME_SOUND and start > whole + 0.15 and len(origin.source) > 1.5 * len(word)
        origin.formation = "clipping" if clipped else "loan"


def _unidic_source(word: str) -> str:
    parts = [source_word(node[unidic.LEMMA]) for node in unidic.nodes(word)]
    return " ".join(parts) if all(parts) else ""


def _guesses(headwords: list[_Headword]) -> Iterator[tuple[Origin | None, Origin | None]]:
    """For each first sense: UniDic's source word, and a gloss that the word is a clipping of."""
    sources = [_unidic_source(each.word) if each.in_katakana else "" for each in headwords]
    alike = similarities([(each.word, source) for each, source in zip(headwords, sources, strict=True)])
    clipped = _scored(
        clipped_similarities, [(each.word, plain_glosses(each.senses[0])) for each in headwords]
    )
    for headword, source, likeness, glosses in zip(headwords, sources, alike, clipped, strict=True):
        clipping = _clipping(headword.senses[0], glosses)
        fits = source and _may_be_source(headword, source, likeness >= SOUNDS_ALIKE, clipping is not None)
        yield Origin(source, _LOAN_OR_CLIPPING) if fits else None, clipping


def _may_be_source(headword: _Headword, source: str, sounds_alike: bool, has_clipping: bool) -> bool:
    """Whether UniDic's source word can belong to this entry: UniDic knows one of several homophones."""
    sense = headword.senses[0]
    is_borne_out = sounds_alike or any(_contains(gloss, source) for gloss in plain_glosses(sense))
    if (" " in source or not is_borne_out) and (has_clipping or "abbr" in sense.tags):
        return False
    return is_borne_out or headword.common


def _clipping(sense: Sense, glosses: Scored) -> Origin | None:
    likeness, gloss = max(glosses, default=(0.0, ""))
    if likeness >= _CLIPPED_ALIKE - 0.15 * ("abbr" in sense.tags) and "on-mim" not in sense.tags:
        return Origin(gloss, _LOAN_OR_CLIPPING)
    return None
