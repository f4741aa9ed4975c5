"""From a table's passages to their fingerprints."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

import numpy as np

from wordtide.classical import pieces
from wordtide.classical.model import load
from wordtide.classical.parsing import SchoolWord, load_parser, read_notation
from wordtide.classical.passages import spellings
from wordtide.classical.passages.fingerprints import (
    LEAD,
    LONGEST,
    OPENING,
    Entry,
    Fingerprints,
    as_lead,
    kanji_key,
    reading_key,
    word_key,
)
from wordtide.classical.passages.letters import VOICED, Kanji, Letters, is_kana
from wordtide.classical.passages.table import ALONE, MEASURE_END, Passage, tokens
from wordtide.errors import InputError
from wordtide.languages.classical_japanese.spelling import modern_kana

_DISTINCTIVE = 16  # sounds; a shorter sentence could be anyone's
_MOST_OPENINGS = 40
_PROSE = re.compile("[。、「」『』]")
_VERSE = range(16, 39)  # sounds, from a haiku to a tanka with some to spare
_CLAUSE_END = re.compile("[、。][」』]*(?=[^」』])")
_READING = re.compile("(?<=[/,])@([^,]*)")
_BASE = re.compile("(?<=[/,])=[^,]*")


def checked_words(passage: Passage) -> list[SchoolWord]:
    """Without punctuation."""
    words = read_notation(" ".join(token.notation for token in tokens(passage.parse)))
    if Letters("".join(word.surface for word in words)).typed != Letters(passage.source).typed:
        raise InputError(
            f"The words of the parse do not spell its source, {passage.source}. Mend one of them."
        )
    return [word for word in words if Letters(word.surface).typed]


def passage_words(passages: Sequence[Passage]) -> list[list[SchoolWord]]:
    """The words of each passage's checked parse, else the parser's."""
    analyser = load().analyser
    words = [checked_words(passage) if passage.parse else [] for passage in passages]
    unchecked = ["" if passage.parse else passage.source for passage in passages]
    for batch in pieces.analysed_pieces(analyser, unchecked, None):
        for at, analysis in batch:
            parsed = load_parser().parse(analysis, analyser.lexicon).words
            words[at] += [word for word in parsed if Letters(word.surface).typed]
    return words


def _without_word(token: str, word: SchoolWord) -> str:
    """A word's fields. Its reading becomes a fingerprint, and its base a change of ending: =1ず for 感じ."""
    fields = _READING.sub(lambda found: f"@{reading_key(found[1])}", "/" + token.partition("/")[2])
    if word.pos == "助動詞" or word.particle:
        return fields
    if not word.reading:  # in kana here, but an edition may have a kanji with several readings
        fields += f",@{reading_key(modern_kana(word.surface, long_vowels=word.pos != '動詞'))}"
    stem = max(
        length for length in range(len(word.surface) + 1) if word.base.startswith(word.surface[:length])
    )
    return _BASE.sub(f"={len(word.surface) - stem}{word.base[stem:]}", fields)


def _tags(parse: str, words: Sequence[SchoolWord]) -> str:
    """The parse without its words and punctuation."""
    remaining = iter(words)
    return " ".join(
        token if token == MEASURE_END else _without_word(token, next(remaining))
        for token in parse.split()
        if token == MEASURE_END or Letters(token.partition("/")[0]).typed
    )


def _paired_stops(source: str, translation: str) -> Iterator[tuple[int, int]]:
    """The ends of clauses that correspond. A close translation shares enough text to place them by."""
    blocks = SequenceMatcher(None, source, translation, autojunk=False).get_matching_blocks()
    shared = [(each.a + at, each.b + at) for each in blocks if each.size > 1 for at in range(each.size)]
    ours, theirs = zip((-1, -1), *shared, (len(source), len(translation)), strict=True)
    left = list(_CLAUSE_END.finditer(translation))
    for stop in _CLAUSE_END.finditer(source):
        low, high = bisect_right(ours, stop.start()) - 1, bisect_left(ours, stop.start())
        near = [each for each in left if theirs[low] <= each.start() <= theirs[high]]
        if near:
            expected = np.interp(stop.start(), ours, theirs)
            partner = near[int(np.argmin([abs(each.start() - expected) for each in near]))]
            left = left[left.index(partner) + 1 :]
            yield stop.end(), partner.end()


def _clause_starts(passage: Passage, words: Sequence[SchoolWord]) -> Iterator[tuple[int, int]]:
    """(index of a word, offset in the translation)"""
    starts = list(accumulate((len(Letters(word.surface).typed) for word in words[:-1]), initial=0))
    for end, offset in _paired_stops(passage.source, passage.translation):
        if (letters := len(Letters(passage.source[:end]).typed)) in starts[1:]:
            yield starts.index(letters), offset


def _openings(spoken: Sequence[Sequence[str]]) -> list[str]:
    openings = [""]
    for forms in spoken:
        if all(len(each) == OPENING for each in openings):
            break
        longer = ((each + form)[:OPENING] for form in forms for each in openings)
        openings = list(dict.fromkeys(longer))[:_MOST_OPENINGS]
    return openings


def _keys(word: SchoolWord, spoken: Sequence[str], salt: int) -> Iterator[int]:
    surface = Letters(word.surface).typed
    forms = {*spoken, *spellings.written_forms(surface, inflects=bool(word.form))}
    yield from (word_key(form, salt) for form in forms if len(form) < LONGEST)
    leads = {form[:length] for form in spoken if len(form) < LONGEST for length in range(LEAD, len(form))}
    yield from (as_lead(word_key(lead, salt)) for lead in leads)
    yield from (kanji_key(letter, salt) for letter in surface if not is_kana(letter))


def compiled(passages: Sequence[Passage], kanji: Kanji) -> Fingerprints:
    entries, keys, openings, salt = [], [], [], 0
    for passage, words in zip(passages, passage_words(passages), strict=True):
        if not words:
            raise InputError(f"The passage {passage.source!r} has no Japanese in it. Remove its row.")
        spoken = [spellings.spoken_forms(word, kanji) for word in words]
        sounds = sum(len(forms[0]) for forms in spoken if forms)
        entries.append(
            Entry(
                passage.citation,
                passage.translation,
                _tags(passage.parse, words),
                " ".join(f"{word}:{offset}" for word, offset in _clause_starts(passage, words)),
                is_verse=sounds in _VERSE and not _PROSE.search(passage.source),
                stands_alone=passage.match == ALONE if passage.match else sounds >= _DISTINCTIVE,
                is_voiced=len(VOICED.findall(passage.source)) > 1,
            )
        )
        keys.append(
            [
                (set(_keys(word, forms, at)), spellings.voicing(word))
                for at, (word, forms) in enumerate(zip(words, spoken, strict=True), salt)
            ]
        )
        # The written opening finds a sentence whose first kanji has no listed reading.
        openings.append([*_openings(spoken), Letters(passage.source).folded[:OPENING]])
        salt += len(words)
    return Fingerprints.build(entries, keys, openings)
