"""Uyghur inflection and derivation: which endings exist, and how a stem changes before them."""

import re
from functools import lru_cache

from wordtide.languages.uyghur.script import LETTERS, VOWELS

LONGEST_ENDING = 24

# Capitals stand for the sounds that harmony, raising and voicing choose between.
_ALTERNANTS = {"A": "[aei]", "E": "[ae]", "I": "[iuü]", "D": "[dt]", "G": "[ğqgk]", "K": "[qkğg]"}

_PLURAL = "(lAr)?"
_POSSESSIVE = "(y?I?m(?:iz)?|y?I?ŋ(?:iz|lAr)?|si|y?i)?"
_CASE = (
    "(?:(niŋ(?:ki|din|dek|çe|ğa|ge|da|de|siz)?|ni|GAçe|GA|Din|DAki(?:çe)?|DA|DEk)"
    "(?:(lAr|si)(ni[ŋ]?|GA|Din|DA)?)?)?"
)
_PERSON = "m[ea]n|sen|miz|siz(?:ler)?|sil[ea]r?"
_PAST = "Di(?:m|ŋ(?:iz|lAr)?|lE)?|D[uü](?:[mqk]|ŋ(?:lAr)?)"
_CLITICS = f"(lA)?(m[ui])?({_PERSON}|D[uü]r|du|i?ken(?:{_PERSON}|liki(?:ni)?)?|i?di[mŋ]?|iduq|ğu|çu|miş)?"
_NOMINAL = "(?!i?siz)" + _PLURAL + _POSSESSIVE + _CASE + _CLITICS  # -siz on a bare noun is "without"
_VERBAL = (
    "(I?w[aéei]t|I?w[aéi]l|I?w[eé]r)?(y?Al[ai]?)?(mA)?"
    f"(?:(GAn|[iy]diğan|qan|I?ş|mAK|GUçi|GU|mEs|[ae]?rl[iuü]K)(lIK|çi)?{_NOMINAL}"
    f"|(?:(I?p(?:t[ui])?|[iy]d[ui]|[iy]|y?Emd[ui]|y?Em|{_PAST}|sA(?:m|ŋ(?:iz|lAr)?|K)?|[aei]?yt?t[iu][mŋq]?|Ett[iu][mŋq]?"
    f"|sun|I?ŋ(?:lAr|iz)?|E?y(?:li|luq)?|Gin|GAç(?:GA)?|Giçe|GIli|GAnséri|y?E?r|stin)){_CLITICS})?"
).replace("GU", "G[uü]")


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.translate(str.maketrans(_ALTERNANTS)))


_ENDINGS = {False: _compile(_NOMINAL), True: _compile(_VERBAL)}
# Most tails of words are no ending. A pattern without groups tells so sooner.
_ANY_ENDING = _compile(re.sub(r"\((?!\?)", "(?:", f"{_NOMINAL}|{_VERBAL}"))
_ENDING_LETTERS = "".join(letter for letter in LETTERS if letter in _ANY_ENDING.pattern)
COPULA = _compile(f"(?:emes|iken)(?=(?:lIK)?{_NOMINAL}$)")  # a verb with no stem of its own
_NOUN_MAKER = _compile("(?:l[iuü]K|çi|çe|siz|daş|çan|siman|r[ae]K)+")
_VERB_MAKER = _compile(
    "(?:siz|çi)?l(?:A|A[şn](?:I[lş]|D[uü]r(?:[uü][lş]){0,2})?|At)(?:Iş|G[uü]ç[ie]?)?(?:l[iuü]K)?"
)
_ONE_SYLLABLE = re.compile(f"[^{VOWELS}]*[{VOWELS}][^{VOWELS}]*")


@lru_cache(maxsize=1 << 16)
def word_classes(ending: str) -> tuple[bool, ...]:
    """Whether it can end a nominal (False), a verb (True), both or neither."""
    return tuple(verb for verb, pattern in _ENDINGS.items() if pattern.fullmatch(ending))


def endings_of(form: str) -> tuple[tuple[str, tuple[bool, ...]], ...]:
    """Each ending that the word could have after a stem, the longest first, with its `word_classes`."""
    tail = form[1:][-LONGEST_ENDING:]
    return _endings_within(tail[len(tail.rstrip(_ENDING_LETTERS)) :])


@lru_cache(maxsize=1 << 16)
def _endings_within(tail: str) -> tuple[tuple[str, tuple[bool, ...]], ...]:
    if not tail:
        return ()
    shorter = _endings_within(tail[1:])
    return ((tail, word_classes(tail)), *shorter) if _ANY_ENDING.fullmatch(tail) else shorter


def split_ending(ending: str, verb: bool) -> tuple[str, ...]:
    """The suffixes of an ending, as they are written: lirimiz is lir, imiz."""
    found = _ENDINGS[verb].fullmatch(ending)
    return tuple(filter(None, found.groups() if found else [ending]))


def stems_before(written: str, ending: str) -> list[tuple[str, str]]:
    """Each stem that could be written so before this ending, with the name of its change."""
    stems = [(written, "")]
    if len(written) < 2 or not ending:
        return stems
    last = written[-1]
    if last in "ié":  # bala, balisi; de, dédi
        # Only the vowel of an open syllable is raised.
        if ending[0] not in VOWELS and (last == "é" or (len(ending) > 1 and ending[1] in VOWELS)):
            stems += (written[:-1] + "a", "raised"), (written[:-1] + "e", "raised")
    elif ending[0] in VOWELS and last not in VOWELS:
        head, before = written[:-2], written[-2]
        if before in "ié" and (before == "é") == bool(_ONE_SYLLABLE.fullmatch(written)):
            stems += (
                (head + "a" + last, "raised"),
                (head + "e" + last, "raised"),
            )  # baş, béşi; mektep, mektipi
        elif before == last:  # heq, heqqi
            stems.append((written[:-1], "doubled"))
        elif before not in VOWELS:  # pikir, pikri
            stems += [(head + before + vowel + last, "dropped") for vowel in "iuüe"]
    return stems


@lru_cache(maxsize=1 << 16)
def bases(stem: str, verb: bool) -> tuple[str, ...]:
    """Each word from which native suffixes could have made this stem: téléfon for téléfonçi."""
    return tuple(
        base
        for cut in range(len(stem) - 2, 2, -1)
        if stem[cut] in "lçsdr"
        and (_VERB_MAKER.fullmatch(stem, cut) or (not verb and _NOUN_MAKER.fullmatch(stem, cut)))
        for base, _ in stems_before(stem[:cut], stem[cut:])
    )
