"""From the school parse to the sentence that the translator reads."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from wordtide.classical.modern import PILLOW, modern_words, modernised
from wordtide.classical.parsing import Parse, SchoolWord, Sense
from wordtide.classical.parsing.index import SENSE
from wordtide.classical.parsing.knowledge import load_knowledge
from wordtide.classical.smt.markers import Marker
from wordtide.classical.smt.sentence import OPENING, Annotation, Demand, Gloss, Sentence
from wordtide.classical.translation.meanings import demand_of, ends_question, is_unbroken
from wordtide.languages.classical_japanese.connection import IMPERATIVE, auxiliary_name
from wordtide.languages.classical_japanese.school.clauses import STOPS, is_question_word
from wordtide.languages.classical_japanese.spelling import has_kanji, modern_kana
from wordtide.languages.classical_japanese.words import Word

_FULL_STOP = Word("。", "。", "補助記号", "", "", "")
_CONJUGATIONS = {"ず": "文語助動詞-ズ", "ぬ": "文語助動詞-ヌ"}


def _units(word: SchoolWord) -> tuple[Word, ...]:
    """Its short units, with what the parse decided otherwise than the analyser."""
    if word.pos == PILLOW:
        return (Word(word.surface, word.surface, PILLOW, "", "", ""),)
    last = word.units[-1]
    if word.auxiliary in _CONJUGATIONS and auxiliary_name(last) != word.auxiliary:
        name = word.auxiliary
        last = last._replace(lemma=name, reading=name, conjugation=_CONJUGATIONS[name])
    if last.form and word.form and not last.form.startswith(word.form) and word.after.auxiliary != "り":
        last = last._replace(form=word.form + "-一般" * (word.form != IMPERATIVE))
    return *word.units[:-1], last


def _wordings(sense: Sense, in_pattern: bool) -> tuple[str, ...]:
    """Those that can stand alone. 〜 is the neighbouring verb, which comes before a pattern anyway."""
    texts = (text.removeprefix("〜") if in_pattern else text for text in sense.wordings)
    return tuple(text for text in texts if text and "〜" not in text)


def is_bundled(sense: Sense) -> bool:
    return any(sense in entry.senses for entry in load_knowledge().glossary.find(SENSE, sense.text))


@lru_cache(1 << 13)
def _gloss(
    sense: Sense, senses: tuple[Sense, ...], units: tuple[Word, ...], cued: bool, in_pattern: bool
) -> Gloss | None:
    if not (chosen := _wordings(sense, in_pattern)):
        return None
    others = [_wordings(each, in_pattern) for each in senses if each != sense]
    if not is_bundled(sense):
        return Gloss(len(units), chosen, is_users=True)
    first = units[0].surface[0]
    if (
        len(units) == 1
        and has_kanji(first)
        and not (first in sense.text or sense.false_friend or sense.honorific)
    ):
        others.append((modernised(units[0])[0],))  # the word itself still serves
    return Gloss(len(units), chosen, tuple(filter(None, others)), cued, sense.false_friend)


@lru_cache(1 << 13)
def _compound(units: tuple[Word, ...], pos: str) -> Gloss | None:
    """A name or number in kanji, or a compound verb that is still in use, stands for itself."""
    text = (
        "".join(modern_kana(unit.surface, long_vowels=False) for unit in units[:-1])
        + modernised(units[-1])[0]
    )
    lives_on = all(map(has_kanji, text)) if pos == "名詞" else pos == "動詞" and len(modern_words(text)) == 1
    return Gloss(len(units), (text,)) if lives_on else None


def _gloss_of(word: SchoolWord, units: Sequence[tuple[Word, ...]]) -> Gloss | None:
    if word.pos == PILLOW or (word.pattern and not is_unbroken(word.pattern)):
        return None
    if word.sense is None:
        return _compound(units[word.index], word.pos) if len(word.units) > 1 and not word.pattern else None
    if word.subsidiary and not word.pattern:  # the あり of にあらず
        return None
    covered = tuple(unit for at in word.pattern or [word.index] for unit in units[at])
    return _gloss(
        word.sense, word.senses, covered, word.sense_by_cue or bool(word.pattern), bool(word.pattern)
    )


def _sense_markers(gloss: Gloss) -> int:
    cued, misleading = Marker.CUED_SENSE * gloss.cued, Marker.FALSE_FRIEND_SENSE * gloss.false_friend
    return Marker.CHOSEN_SENSE.value | Marker.LISTED_SENSE.value | cued | misleading


def opens_phrase(word: SchoolWord) -> bool:
    before = word.before
    is_in_pattern = is_unbroken(word.pattern) and word.pattern == before.pattern
    if before.pos == "接頭辞" or before.surface in OPENING or word.subsidiary or is_in_pattern:
        return False
    return word.surface in OPENING or not word.pos.endswith(("助詞", "助動詞", "接尾辞", "記号"))


def _demands(words: Sequence[SchoolWord], glosses: Sequence[Gloss | None]) -> dict[int, Demand]:
    """By the first word of each phrase (文節)."""
    starts = [0, *(word.index for word in words[1:] if opens_phrase(word))]
    demands, is_asking = {}, False
    for first, last in pairwise([*starts, len(words)]):
        phrase = words[first:last]
        # A question that only いかで or など opens may end in か.
        is_asking = is_asking or any(map(is_question_word, phrase))
        glossed = next(
            (word for word in phrase if glosses[word.index] and (word.sense or not word.form)), None
        )
        gloss = glossed and glosses[glossed.index]
        demands[first] = demand_of(
            phrase, words, _sense_markers(gloss) if gloss else 0, Marker.QUESTION * is_asking
        )
        is_asking = is_asking and phrase[-1].surface not in STOPS
    return demands


def _spans(word: SchoolWord, units: Sequence[Word]) -> Iterator[tuple[int, int]]:
    cuts = accumulate((len(unit.surface) for unit in units[:-1]), initial=word.start)
    return pairwise([*(min(cut, word.end) for cut in cuts), word.end])


def full_stops(parse: Parse) -> set[int]:
    """The words after which a poem's sentences end, though no mark says so."""
    ends = (
        parse.words[poem.measures[number - 1][-1]] for poem in parse.poems for number in (*poem.breaks, 0)
    )
    return {
        word.index
        for word in ends
        if word.pos != "記号" and (word is parse.words[-1] or opens_phrase(word.after))
    }


def annotated(parse: Parse) -> Sentence:
    """The parse's short units, with a full stop at each break of a poem (句切れ)."""
    words, stops = parse.words, full_stops(parse)
    units = list(map(_units, words))
    glosses = [_gloss_of(word, units) for word in words]
    demands = _demands(words, glosses)
    sentence = Sentence([], [], [])
    for at, word in enumerate(words):
        question = ("反語" if word.rhetorical else "疑問") * ends_question(word, words)
        meaning = word.meaning + word.nuance
        role = (
            word.honorific
            + "補助" * word.subsidiary
            + question
            + "歌" * word.verse
            + "句" * word.ends_measure
        )
        first = Annotation(meaning, role, glosses[at], demands.get(at), word.guessed or word.repaired)
        sentence.words.extend(units[at])
        sentence.spans.extend(_spans(word, units[at]))
        sentence.annotations.append(first)
        sentence.annotations.extend([Annotation(meaning, role)] * (len(units[at]) - 1))
        if at in stops:
            sentence.words.append(_FULL_STOP)
            sentence.spans.append((word.end, word.end))
            sentence.annotations.append(Annotation(role="句切れ"))
    return sentence
