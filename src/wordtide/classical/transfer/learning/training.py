"""Learn words' usual wordings, and the weights of the choices, from parses and their translations."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wordtide.classical.modern import ModernWord
from wordtide.classical.parsing import Parse
from wordtide.classical.transfer.chooser import Choices, fit
from wordtide.classical.transfer.features import PERSON, Hashes, slot_features
from wordtide.classical.transfer.learning.oracle import paths_taken
from wordtide.classical.transfer.slots import Slot, phrases_of
from wordtide.classical.transfer.tokens import tokens_of
from wordtide.classical.transfer.translator import Transfer
from wordtide.classical.transfer.usage import Learnt
from wordtide.classical.transfer.vocabulary import Vocabulary

_EPOCHS = 2
_CASES, _COMMON = ("が", "は", "を", "に", "と", "で"), 4
_OF_PEOPLE, _ANIMATE_SHARE = ("居る", "言う", "答える", "笑う", "思う"), 0.01
_WORDINGS_KEPT, _LEAST_SHARE = 5, 0.06
_LEAST_COUNT = 2  # for a wording that only translators offer


class Example(NamedTuple):
    """The slots of one sentence whose wording is known."""

    style: str
    slots: list[Slot]
    wordings: list[str]
    features: Hashes


def particle_habits(sentences: Iterable[Sequence[ModernWord]]) -> dict[str, str]:
    """Today's common words. A verb has the particles that usually come before it, and a noun those after it.

    They tell a subject from an object, where classical Japanese marks neither. Nouns for people are marked.
    """
    counts: Counter[str] = Counter()
    animate: Counter[str] = Counter()
    particles: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for words in sentences:
        counts.update(word.base for word in words)
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            is_acting = word.surface in ("が", "は", "も") and after.lemma in _OF_PEOPLE
            animate.update([before.base] * (before.pos == "名詞" and (is_acting or word.surface == "たち")))
            if word.surface in _CASES and word.pos.startswith("助詞"):
                particles[before.base].update([word.surface] * (not before.use))
                particles[after.base].update([word.surface] * (after.pos == "動詞"))

    def habit(word: str) -> str:
        seen = particles[word]
        usual = [
            case * (1 + (2 * count > seen.total()))
            for case, count in seen.most_common(2)
            if 5 * count > seen.total()
        ]
        is_person = animate[word] >= max(2, _ANIMATE_SHARE * counts[word])
        return PERSON * is_person + "".join(usual) * (seen.total() >= _COMMON)

    return {word: habit(word) for word in sorted(counts) if counts[word] >= _COMMON and word.isalpha()}


def examples(pairs: Iterable[tuple[Parse, str, str]], modern: Mapping[str, str]) -> Iterator[Example]:
    """From each parse, its translation and the name of that translation's style."""
    vocabulary = Vocabulary({}, modern)
    for parse, translation, style in pairs:
        tokens = tokens_of(parse)
        phrases = list(phrases_of(tokens, vocabulary))
        known = [
            (slot, wording)
            for slots, path in zip(phrases, paths_taken(phrases, translation), strict=True)
            for slot, wording in zip(slots, path or (), strict=False)
            if wording and (slot.lexeme.pos != "記号" if slot.lexeme else len(slot.options) > 1)
        ]
        if known:
            slots, wordings = map(list, zip(*known, strict=True))
            yield Example(style, slots, wordings, slot_features([(tokens, slots)], modern, style))


def _learnt(found: Sequence[Example], styles: Mapping[str, float]) -> Learnt:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    offered = set()
    for example in found:
        for slot, wording in zip(example.slots, example.wordings, strict=True):
            option = next((each for each in slot.options if each.wording == wording), None)
            if slot.lexeme and not (option and option.is_template):
                counts[slot.name][wording] += styles[example.style]  # type: ignore[assignment]
                offered.add((slot.name, wording) if option else ())
    learnt = {
        name: [
            (wording, round(count + 0.4))
            for wording, count in each.most_common(_WORDINGS_KEPT)
            if count >= _LEAST_SHARE * each.total() and (count >= _LEAST_COUNT or (name, wording) in offered)
        ]
        for name, each in counts.items()
    }
    return {name: pairs for name, pairs in learnt.items() if pairs}


def train_transfer(
    found: Sequence[Example], styles: Mapping[str, float], modern: Mapping[str, str]
) -> Transfer:
    """`styles` says how much a sentence of each style counts."""
    vocabulary = Vocabulary(_learnt(found, styles), modern)
    slots, answers, scales, features = [], [], [], []
    for example in found:
        for slot, wording, row in zip(example.slots, example.wordings, example.features, strict=True):
            options = vocabulary.options(slot.lexeme) if slot.lexeme else slot.options
            wordings = [option.wording for option in options]
            if len(options) > 1 and wording in wordings:
                slots.append(slot._replace(options=options))
                answers.append(wordings.index(wording))
                scales.append(styles[example.style])
                features.append(row)
    choices = Choices.of(slots, np.array(features))
    return Transfer(vocabulary, fit(choices, np.array(answers), np.array(scales, np.float32), _EPOCHS))
