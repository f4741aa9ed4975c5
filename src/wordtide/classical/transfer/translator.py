"""Write out each phrase with the likeliest wordings that can be joined."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

from wordtide.arrays import Floats, Quantiser
from wordtide.classical.parsing import Parse
from wordtide.classical.phrase import Phrase
from wordtide.classical.transfer.chooser import Choices, probabilities
from wordtide.classical.transfer.features import slot_features
from wordtide.classical.transfer.generation.paradigms import Wording
from wordtide.classical.transfer.generation.rhetorical import with_answer
from wordtide.classical.transfer.signs import Ranked, signs_of
from wordtide.classical.transfer.slots import RUNNER_UP, Slot, phrases_of
from wordtide.classical.transfer.tokens import QUESTION, Token, tokens_of
from wordtide.classical.transfer.usage import KIND, VERSION, Usage, bundled_arrays, load_usage
from wordtide.classical.transfer.vocabulary import Option, Vocabulary
from wordtide.models import Folder, save_model

STYLE = "school"
_WEIGHTS = Quantiser(24)
_ALTERNATIVES, _LEAST_ALTERNATIVE = 3, 0.1


def _ranked(options: Sequence[Option], probs: Iterator[float]) -> Ranked:
    """The likeliest sense first. The translation follows the parse, so its runner-up comes last."""
    if len(options) == 1:
        return [(1.0, options[0])]
    pairs = list(zip(islice(probs, len(options)), options, strict=True))
    senses: defaultdict[int, float] = defaultdict(float)
    for prob, option in pairs:
        senses[option.sense] += prob
    return sorted(pairs, key=lambda pair: (pair[1].origin == RUNNER_UP, -senses[pair[1].sense], -pair[0]))


def written(ranked: Sequence[Ranked]) -> tuple[str, list[Option]]:
    """A phrase's text and the options that made it. One that cannot be joined gives way to the next."""
    done, host, taken = "", Wording(""), []
    for options in ranked:
        joined = ((option, new) for _, option in options if (new := option.after(host)))
        option, new = next(joined, (options[0][1], host))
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

    def phrases(self, parses: Sequence[Parse], with_alternatives: bool) -> list[list[Phrase]]:
        """Of each parse."""
        tokens = list(map(tokens_of, parses))
        groups = [list(phrases_of(each, self.vocabulary)) for each in tokens]
        open_slots = [[slot for slots in each for slot in slots if len(slot.options) > 1] for each in groups]
        features = slot_features(list(zip(tokens, open_slots, strict=True)), self.vocabulary.modern, STYLE)
        choices = Choices.of(list(chain.from_iterable(open_slots)), features)
        probs = iter(probabilities(choices, self.weights).tolist())
        return [self._written(*each, probs, with_alternatives) for each in zip(tokens, groups, strict=True)]

    def _written(
        self,
        tokens: Sequence[Token],
        groups: Sequence[Sequence[Slot]],
        probs: Iterator[float],
        with_alternatives: bool,
    ) -> list[Phrase]:
        found: list[Phrase] = []
        for slots in groups:
            ranked = [_ranked(slot.options, probs) for slot in slots]
            covered = tokens[min(slot.first for slot in slots) : max(slot.last for slot in slots) + 1]
            text, taken = written(ranked)
            phrase = Phrase(covered[0].word.start, covered[-1].word.end, text)
            phrase.signs, phrase.unknown = signs_of(
                tokens, zip(slots, ranked, taken, strict=True), self.vocabulary
            )
            phrase.alternatives = _alternatives(ranked, text) if with_alternatives else []
            if any(QUESTION in token.traits and token.word.rhetorical for token in covered):
                phrase.target = with_answer(found[-1].target if found else "", text)
            found.append(phrase)
        return found

    def save(self, folder: Folder) -> None:
        usage = Usage(self.vocabulary.learnt, self.vocabulary.modern)
        arrays = {"weights": _WEIGHTS.encode(self.weights), **usage.arrays()}
        save_model(folder, KIND, VERSION, {}, arrays, compress=True)


@cache
def load_transfer() -> Transfer:
    return Transfer(Vocabulary(*load_usage()), _WEIGHTS.decode(bundled_arrays()["weights"]))
