"""Write out each phrase with the likeliest wordings that can be joined."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from math import log

from wordtide.arrays import Floats, Quantiser
from wordtide.classical.modern import PILLOW
from wordtide.classical.parsing import Parse
from wordtide.classical.smt.decoding.readout import Phrase, Unknown
from wordtide.classical.transfer.chooser import Choices, probabilities
from wordtide.classical.transfer.features import slot_features
from wordtide.classical.transfer.paradigms import Wording
from wordtide.classical.transfer.rhetorical import with_answer
from wordtide.classical.transfer.slots import RUNNER_UP, Slot, phrases_of
from wordtide.classical.transfer.tokens import QUESTION, Token, tokens_of
from wordtide.classical.transfer.vocabulary import ITSELF, Option, Vocabulary
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.models import Folder, load_model, pack_strings, save_model, unpack_strings

KIND, VERSION = "classical-transfer", 1
SIGNS = ("other_sense", "other_wording", "unknown", "scrap", "guessed_word", "length")
STYLE = "school"
_WEIGHTS = Quantiser(24)
_ALTERNATIVES, _LEAST_ALTERNATIVE = 3, 0.1
_RARE = 4  # times seen, at which a word counts as half rare

Ranked = list[tuple[float, Option]]


def _preference(ranked: tuple[float, Option]) -> tuple[bool, float]:
    """The translation follows the parse: its runner-up is only an alternative, and a reason for doubt."""
    return ranked[1].origin == RUNNER_UP, -ranked[0]


def written(ranked: Sequence[Ranked]) -> tuple[str, list[Option]]:
    """A phrase's text and the options that made it. One that cannot be joined gives way to the next."""
    done, host, taken = "", Wording(""), []
    for options in ranked:
        option, new = next(
            ((each, new) for _, each in options if (new := each.after(host))), (options[0][1], host)
        )
        done += "" if option.is_template else host.text
        host = new
        taken.append(option)
    return done + host.text, taken


def _alternatives(ranked: Sequence[Ranked], best: str) -> list[str]:
    """With one choice made otherwise, the likeliest first."""
    swaps = sorted(
        (-prob / options[0][0], at, rank)
        for at, options in enumerate(ranked)
        for rank, (prob, _) in enumerate(options)
        if rank and prob >= _LEAST_ALTERNATIVE
    )
    texts = (written([*ranked[:at], ranked[at][rank:], *ranked[at + 1 :]])[0] for _, at, rank in swaps)
    return list(islice((text for text in dict.fromkeys(texts) if text != best), _ALTERNATIVES))


@dataclass(frozen=True)
class Transfer:
    vocabulary: Vocabulary
    weights: Floats

    def phrases(self, parse: Parse, with_alternatives: bool) -> list[Phrase]:
        tokens = tokens_of(parse)
        groups = list(phrases_of(tokens, self.vocabulary))
        open_slots = [slot for slot in chain.from_iterable(groups) if len(slot.options) > 1]
        probs: Iterator[float] = iter(())
        if open_slots:
            choices = Choices.of(open_slots, slot_features(tokens, open_slots, self.vocabulary.modern, STYLE))
            probs = iter(probabilities(choices, self.weights).tolist())
        found: list[Phrase] = []
        for slots in groups:
            ranked = [
                sorted(zip(islice(probs, len(options)), options, strict=True), key=_preference)
                if len(options := slot.options) > 1
                else [(1.0, options[0])]
                for slot in slots
            ]
            phrase = self._phrase(tokens, slots, ranked)
            phrase.alternatives = _alternatives(ranked, phrase.target) if with_alternatives else []
            ends = (tokens[at] for slot in slots for at in range(slot.first, slot.last + 1))
            if any(QUESTION in token.traits and token.word.rhetorical for token in ends):
                phrase.target = with_answer(found[-1].target if found else "", phrase.target)
            found.append(phrase)
        return found

    def _phrase(self, tokens: Sequence[Token], slots: Sequence[Slot], ranked: Sequence[Ranked]) -> Phrase:
        text, taken = written(ranked)
        first, last = min(slot.first for slot in slots), max(slot.last for slot in slots)
        words = [token.word for token in tokens[first : last + 1]]
        signs, unknown = dict.fromkeys(SIGNS, 0.0), []
        for slot, options, option in zip(slots, ranked, taken, strict=True):
            word = tokens[slot.first].word
            if not slot.lexeme:
                signs["other_wording"] -= log(options[0][0])
            elif word.pos not in ("記号", PILLOW):
                signs["other_sense"] += sum(prob for prob, other in options if other.sense != option.sense)
                signs["guessed_word"] += word.guessed or word.repaired
                seen = sum(count for _, count in self.vocabulary.learnt.get(slot.name, ()))
                if not word.senses and not has_kanji(word.surface):
                    signs["scrap"] += _RARE / (_RARE + seen)
                if (
                    not seen
                    and option.origin.startswith(f"{ITSELF} free False")
                    and not word.surface.isascii()
                ):
                    signs["unknown"] += 1
                    unknown.append(
                        Unknown(word.start, word.end, Wording(option.wording, option.kind or "").stem)
                    )
        signs["length"] = len(slots)
        return Phrase(words[0].start, words[-1].end, text, signs, unknown)

    def save(self, folder: Folder) -> None:
        learnt = (
            "\t".join([name, *(f"{text}\t{count}" for text, count in pairs)])
            for name, pairs in self.vocabulary.learnt.items()
        )
        arrays = {
            "weights": _WEIGHTS.encode(self.weights),
            "wordings": pack_strings(learnt),
            "modern": pack_strings(self.vocabulary.modern),
            "habits": pack_strings(self.vocabulary.modern.values()),
        }
        save_model(folder, KIND, VERSION, {}, arrays, compress=True)


@cache
def load_transfer() -> Transfer:
    arrays = load_model(None, KIND, VERSION).arrays
    rows = (line.split("\t") for line in unpack_strings(arrays["wordings"]))
    learnt = {name: list(zip(rest[::2], map(int, rest[1::2]), strict=True)) for name, *rest in rows}
    modern = dict(zip(unpack_strings(arrays["modern"]), unpack_strings(arrays["habits"]), strict=True))
    return Transfer(Vocabulary(learnt, modern), _WEIGHTS.decode(arrays["weights"]))
