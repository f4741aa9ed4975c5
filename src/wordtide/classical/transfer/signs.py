"""Signs that a phrase is mistranslated: close choices, and words that are little known."""

from collections.abc import Iterable, Sequence

from wordtide.classical.modern import PILLOW
from wordtide.classical.phrase import Unknown
from wordtide.classical.transfer.generation.paradigms import Wording
from wordtide.classical.transfer.slots import Slot
from wordtide.classical.transfer.tokens import Token
from wordtide.classical.transfer.vocabulary import UNKNOWN, Option, Vocabulary
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

SIGNS = (
    "other_sense", "other_wording", "other_meaning", "unknown", "unseen", "scrap", "recut",
    "verse", "slots",
)  # fmt: skip
_RARE = 2  # times seen, at which a word counts as half rare

Ranked = list[tuple[float, Option]]  # with their probabilities


def signs_of(
    tokens: Sequence[Token], choices: Iterable[tuple[Slot, Ranked, Option]], vocabulary: Vocabulary
) -> tuple[dict[str, float], list[Unknown]]:
    """Of a phrase, from each of its slots and the option taken there; and its unknown words."""
    signs, unknown = dict.fromkeys(SIGNS, 0.0), []
    for slot, ranked, taken in choices:
        word = tokens[slot.first].word
        if word.pos in ("記号", PILLOW):
            continue
        signs["slots"] += 1
        signs["verse"] += word.verse
        elsewhere = sum(prob for prob, option in ranked if option.sense != taken.sense)
        if not slot.lexeme:
            signs["other_wording"] += 1 - ranked[0][0]
            signs["other_meaning"] += elsewhere
            continue
        seen = vocabulary.times_seen(slot.name)
        signs["other_sense"] += elsewhere
        signs["recut"] += word.guessed or word.repaired
        # A rare word in kana is often one that the analyser cut wrongly.
        signs["unseen" if has_kanji(word.surface) else "scrap"] += _RARE / (_RARE + seen)
        is_unknown = not seen and taken.origin.startswith(UNKNOWN) and not word.surface.isascii()
        if is_unknown and not _is_derived(word.units, vocabulary):
            signs["unknown"] += 1
            unknown.append(Unknown(word.start, word.end, Wording(taken.wording, taken.kind or "").stem))
    return signs, unknown


def _is_derived(units: Sequence[Word], vocabulary: Vocabulary) -> bool:
    """A word of today with a suffix: 朝ごと."""
    return len(units) == 2 and units[1].pos == "接尾辞" and units[0].lemma in vocabulary.modern
