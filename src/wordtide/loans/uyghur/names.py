"""Which words of a text are names: each stem's own odds, with the cues around it added in log odds."""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Doubles, Ints
from wordtide.languages.tokens import number
from wordtide.languages.uyghur import names, normal_form, spell
from wordtide.loans.origins import BY_MODEL, DERIVATIVE, MIXED, NAME, NO_NAME, NONE, VARIANT, Analysis, Origin
from wordtide.loans.tokens import Tokens
from wordtide.loans.uyghur.capitals import telling_case
from wordtide.loans.uyghur.etymologist import with_stem

CAPITAL, LOWER_CASE = 8.0, -4.0
IN_INSTITUTION = 3.0  # in place of CAPITAL: enough for a doubtful word, not for a common one
TITLE_BEFORE, TITLE_AFTER, PLACE_AFTER, BESIDE_NAME, CHINESE_PAIR = 2.0, 3.0, 2.0, 2.0, 8.0
NAMED_ELSEWHERE = 2.4
HEADWORD = -5.0  # a word list has far fewer names than a text
_LONGEST_SURNAME = 6
_JOINERS = [ord(mark) for mark in " ·•∙"]
_POSSESSIVES, _CASES = (
    ("i", "si"),
    ("niŋ", "ni", "ğa", "qa", "ge", "ke", "da", "de", "ta", "te", "din", "tin"),
)

Flags = NDArray[np.bool_]


def judge_alone(analysis: Analysis, headword: bool) -> Analysis:
    """As a name, if the stem is likely to be one whatever its context."""
    odds = analysis.name_odds
    if headword and odds > 0 and not _is_plainly_a_name(analysis.origin):
        odds += HEADWORD
    return analysis._replace(origin=_as_name(analysis.origin, odds, BY_MODEL)) if odds > 0 else analysis


def _is_plainly_a_name(origin: Origin) -> bool:
    from_name = any(source.name and source.probability > 0.9 for source in origin.sources)
    return from_name or names.PERSONAL_NAME.fullmatch(spell(origin.stem)) is not None


def tag_names(text: str, tokens: Tokens) -> Tokens:
    if not len(tokens.ids):
        return tokens
    own = np.array([each.name_odds for each in tokens.analyses])[tokens.ids]
    listed = np.array([each.origin.kind == NAME for each in tokens.analyses])[tokens.ids]
    cues = _Cues(text, tokens)
    case, context = cues.case(), cues.titles()
    context += BESIDE_NAME * cues.beside(listed | (own + case + context > 0))
    chinese = cues.chinese_pairs()
    context += CHINESE_PAIR * chinese
    is_name = ~listed & (own + case + context > 0)
    # Tokens with the same cues are changed together.
    kinds = np.column_stack([case + context, case > 0, chinese])[is_name]
    for cue in np.unique(kinds, axis=0):
        places = is_name.copy()
        places[is_name] = (kinds == cue).all(axis=1)
        evidence = "capital" if cue[1] else "context" if cue[0] > 0 else BY_MODEL
        tokens = tokens.reanalysed(places, partial(_in_context, float(cue[0]), evidence, bool(cue[2])))
    return tokens


def share_names(tokens: Tokens, document_of: Ints) -> Tokens:
    """A doubtful stem that is a name anywhere in a document is one throughout it."""
    _, stems = number([[each.origin.stem for each in tokens.analyses]])
    is_name = np.array([each.origin.kind == NAME for each in tokens.analyses], bool)[tokens.ids]
    doubtful = np.array([each.name_odds + NAMED_ELSEWHERE > 0 for each in tokens.analyses], bool)[tokens.ids]
    keys = document_of * len(stems) + stems[tokens.ids]
    places = doubtful & ~is_name
    places[places] = np.isin(keys[places], keys[doubtful & is_name])
    return tokens.reanalysed(places, partial(_in_context, NAMED_ELSEWHERE, "context", False))


class _Cues:
    """Each array has a value for every token."""

    def __init__(self, text: str, tokens: Tokens) -> None:
        self._tokens = tokens
        self._characters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        self._stems = [each.origin.romanised for each in tokens.analyses]
        suffixes = [each.suffixes.partition("-")[0] for each in tokens.analyses]
        self._bare = np.array([not each for each in suffixes])[tokens.ids]
        self._possessed = np.array([each in _POSSESSIVES for each in suffixes])[tokens.ids]
        adjacent = tokens.starts[1:] == tokens.ends[:-1] + 1
        self._joined = adjacent & np.isin(self._characters[tokens.ends[:-1]], _JOINERS)  # to the next

    def _is_in(self, stems: frozenset[str]) -> Flags:
        return np.fromiter(map(stems.__contains__, self._stems), bool)[self._tokens.ids]

    def _after(self, flags: Flags) -> Flags:
        return np.append(False, flags[:-1] & self._joined)

    def _before(self, flags: Flags) -> Flags:
        return np.append(flags[1:] & self._joined, False)

    def case(self) -> Doubles:
        capital, in_institution, lower = telling_case(self._characters, self._tokens, self._possessed)
        if capital.any():
            capital = capital & ~self._is_in(names.CAPITALISED_WORDS)
        return np.asarray(capital * np.where(in_institution, IN_INSTITUTION, CAPITAL) + LOWER_CASE * lower)

    def titles(self) -> Doubles:
        """Doktor X, the ministry's bayanatchisi X; X ependi; X shehiri."""
        is_office = self._is_in(names.OFFICES) & self._possessed
        before = self._after(is_office | (self._is_in(names.TITLES_BEFORE) & self._bare))
        after = self._before(self._is_in(names.TITLES_AFTER))
        place = self._before(self._is_in(names.NAMED_THINGS) & self._possessed)
        return np.asarray(TITLE_BEFORE * before + self._bare * (TITLE_AFTER * after + PLACE_AFTER * place))

    def beside(self, is_name: Flags) -> Flags:
        """Of the parts of a name, only the last takes suffixes."""
        return np.asarray(self._after(is_name & self._bare) | (self._before(is_name) & self._bare))

    def chinese_pairs(self) -> Flags:
        """A surname and the given name after it, unless a number makes them a measure: 5 jing, 10 yüen."""
        starts, _, ids, analyses, words = self._tokens
        surname = np.fromiter(map(_is_surname, words), bool)[ids] & np.append(self._joined, False)
        for at in np.flatnonzero(surname).tolist():
            before = self._characters[max(starts[at] - 3, 0) : starts[at]].tolist()
            is_measure = any(chr(code).isdigit() for code in before)
            surname[at] = not is_measure and _may_be_given_name(analyses[ids[at + 1]])
        return np.asarray(surname | self._after(surname))


def _may_be_given_name(analysis: Analysis) -> bool:
    origin = analysis.origin
    if origin.language == "chinese":
        return origin.kind == NAME or (origin.evidence == BY_MODEL and origin.kind != DERIVATIVE)
    is_rare = not analysis.in_vocabulary or analysis.name_odds > 0
    return (
        is_rare and analysis.name_odds > NO_NAME and bool(names.CHINESE_SYLLABLES.fullmatch(origin.romanised))
    )


def _is_surname(word: str) -> bool:
    return len(word) <= _LONGEST_SURNAME and normal_form(word) in names.CHINESE_SURNAMES


def _in_context(cues: float, evidence: str, chinese: bool, word: str, analysis: Analysis) -> Analysis:
    origin, suffixes = analysis.origin, analysis.suffixes
    if (chinese and _is_surname(word)) or (evidence == "capital" and not _inflects_a_name(analysis)):
        origin, suffixes = _recut(word, suffixes)
    if chinese:
        origin = origin._replace(language="chinese", sources=())
    name = _as_name(origin, analysis.name_odds + cues, evidence)
    return analysis._replace(origin=name, suffixes=suffixes)


def _inflects_a_name(analysis: Analysis) -> bool:
    first = spell(analysis.suffixes.partition("-")[0])
    return not analysis.origin.romanised.endswith("-") and first not in ("i", "m", "im", "iŋ", "ŋ", "u")


def _recut(word: str, suffixes: str) -> tuple[Origin, str]:
    """A name that looks like a verb or a possessed noun (Turdi, Karim) loses only its case ending."""
    spelling, last = spell(word), suffixes.rpartition("-")[2]
    case = last if "-" in suffixes and spell(last) in _CASES else ""
    return with_stem(Origin(""), spelling.removesuffix(spell(case))), case


def _as_name(origin: Origin, odds: float, evidence: str) -> Origin:
    """A common word that a name only sounds like is not its source, nor a sign of its language."""
    if origin.evidence in (BY_MODEL, VARIANT):
        sources = tuple(source for source in origin.sources[:1] if source.name)
        is_telling = (
            sources or origin.language == "chinese" or names.PERSONAL_NAME.fullmatch(spell(origin.stem))
        )
        language = origin.language if is_telling and origin.kind != MIXED else NONE
        origin = origin._replace(language=language, sources=sources, gloss="", via_persian="")
    return origin._replace(kind=NAME, probability=1 / (1 + math.exp(-odds)), base="", evidence=evidence)
