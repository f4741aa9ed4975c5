"""Which of its senses a word has in each use, from the patterns, cues and vectors of the words around it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordtide.arrays import Doubles, Ints, Ragged
from wordtide.drift.senses.context import context_vectors
from wordtide.drift.senses.names import HONORIFIC
from wordtide.drift.senses.table import MISLEADING, NAME, Sense
from wordtide.languages import Tokenizer
from wordtide.languages.japanese.script import HIRAGANA
from wordtide.languages.japanese.spelling import spelling_key

_REACH = 30  # characters on each side, within the sentence
_SENTENCE_END = re.compile("[。!?\n]")
_PARTICLE = re.compile("^[がはをもにでの]")
_ONLY_KANA = re.compile(f"[{HIRAGANA}]*")
_KANA_ENDING = re.compile(f"~[{HIRAGANA}]+")
_ADJACENT_WORDS = 4


class Weights(NamedTuple):
    """Evidence for a sense, in the units of the usual sense's head start."""

    head_start: float = 1.0
    pattern: float = 4.0
    grammar: float = 1.5  # a pattern of kana alone, such as ~な or ~する
    cue: float = 1.8  # beside the word
    half_distance: float = 12.0  # in words: where a cue counts half
    similar: float = 2.0  # for a word as like a cue as can be
    least_cosine: float = 0.35
    honorific: float = 3.0  # for a name
    # Against a misleading sense in a compound. Most are borrowed whole, and few begin with a false friend.
    head: float = 1.3
    modifier: float = 3.0


WEIGHTS = Weights()


class Use(NamedTuple):
    start: int
    end: int
    in_compound: bool = False
    is_head: bool = True  # the last part


class Choice(NamedTuple):
    sense: int
    cue: str  # what decided; empty if nothing did


class Disambiguator:
    """Reads the surroundings of all the uses at once, since the tokeniser is quickest in bulk."""

    def __init__(self, text: str, uses: Sequence[Use], tokenizer: Tokenizer) -> None:
        self.uses = uses
        self.before = [_SENTENCE_END.split(text[max(0, use.start - _REACH) : use.start])[-1] for use in uses]
        self.after = [_SENTENCE_END.split(text[use.end : use.end + _REACH], 1)[0] for use in uses]
        self.words, ids, ends = tokenizer.encode("\n".join([*self.before, *self.after]))
        self.lines = Ragged(ids, np.append(0, ends))

    def choose(self, senses: Sequence[Sense], rows: Sequence[int]) -> list[Choice]:
        """For the uses of one word, given by their places in `uses`."""
        scores, cues = self._context_scores(senses, np.array(rows))
        patterns = [
            sorted((_Pattern.of(cue) for cue in sense.cues.split() if "~" in cue), reverse=True)
            for sense in senses
        ]
        for at, row in enumerate(rows):
            before, after = self._adjacent(row)
            fitting = _most_specific([_best_pattern(own, before, after) for own in patterns])
            for number, (sense, (weight, pattern)) in enumerate(zip(senses, fitting, strict=True)):
                if sense.status == NAME and (honorific := HONORIFIC.match(after[0])):
                    weight, pattern = max((weight, pattern), (WEIGHTS.honorific, f"~{honorific[0]}"))
                scores[at, number] += weight
                cues[at][number] = pattern or cues[at][number]
                if self.uses[row].in_compound and sense.status in MISLEADING:
                    scores[at, number] -= WEIGHTS.head if self.uses[row].is_head else WEIGHTS.modifier
        evidence = scores - scores.min(axis=1, keepdims=True)
        scores[:, 0] += WEIGHTS.head_start
        return [
            Choice(best, cues[at][best] if evidence[at, best] > WEIGHTS.head_start / 2 else "")
            for at, best in enumerate(scores.argmax(axis=1).tolist())
        ]

    def _adjacent(self, row: int) -> tuple[str, tuple[str, str]]:
        """The text before a use, and that after it: as written, and in dictionary forms."""
        ids = self.lines.row(len(self.uses) + row)[:_ADJACENT_WORDS].tolist()
        return self.before[row], (self.after[row], "".join([self.words[each] for each in ids]))

    def _context_scores(self, senses: Sequence[Sense], rows: Ints) -> tuple[Doubles, list[list[str]]]:
        """[uses, senses]: the evidence of the other words in the sentence, and the word that gave most."""
        before, after = self.lines.take(rows), self.lines.take(rows + len(self.uses))
        use_before, use_after = (np.repeat(np.arange(len(rows)), np.diff(s.bounds)) for s in (before, after))
        uses = np.concatenate([use_before, use_after])
        distances = np.concatenate([
            before.bounds[use_before + 1] - 1 - np.arange(len(use_before)),
            np.arange(len(use_after)) - after.bounds[use_after],
        ])  # fmt: skip
        cue_words = [{spelling_key(_content(cue)) for cue in sense.cues.split()} - {""} for sense in senses]
        words, places = self._with_whole_cues(np.concatenate([before.values, after.values]), uses, cue_words)
        evidence = _word_scores(cue_words, words)[places] / (1 + distances[:, None] / WEIGHTS.half_distance)
        scores = np.zeros((len(rows), len(senses)))
        np.add.at(scores, uses, evidence)
        cues = [[""] * len(senses) for _ in rows]
        tokens, numbers = np.nonzero(evidence)
        for at in np.argsort(evidence[tokens, numbers]).tolist():
            cues[uses[tokens[at]]][numbers[at]] = words[places[tokens[at]]]
        return scores, cues

    def _with_whole_cues(self, tokens: Ints, uses: Ints, cue_words: list[set[str]]) -> tuple[list[str], Ints]:
        """The distinct words, and each token's among them. A cue that was cut in two (自転|車) is joined."""
        ids, places = np.unique(tokens, return_inverse=True)
        words = [self.words[each] for each in ids.tolist()]
        index = {word: place for place, word in enumerate(words)}
        for cue in sorted(set().union(*cue_words)):
            for head, tail in ((cue[:cut], cue[cut:]) for cut in range(1, len(cue))):
                if head in index and tail in index:
                    found = np.flatnonzero((places[:-1] == index[head]) & (places[1:] == index[tail]))
                    found = found[uses[found] == uses[found + 1]]
                    places[found], places[found + 1] = len(words), len(words) + 1
                    words += [cue, ""]
        return words, places


def _word_scores(cue_words: list[set[str]], words: list[str]) -> Doubles:
    """[words, senses]: a cue counts for its senses alone, and another word by its likeness to cues."""
    is_cue, cosines = np.zeros((2, len(words), len(cue_words)))
    vectors = context_vectors(words)
    for number, cues in enumerate(cue_words):
        is_cue[:, number] = [word in cues for word in words]
        cosines[:, number] = (vectors @ context_vectors([*cues]).T).max(axis=1, initial=0)
    likeness = np.maximum(0, cosines - WEIGHTS.least_cosine) / (1 - WEIGHTS.least_cosine)
    similar = np.minimum(WEIGHTS.similar * likeness, WEIGHTS.cue)
    scores = np.where(is_cue.any(axis=1, keepdims=True), WEIGHTS.cue * is_cue, similar)
    return np.asarray(scores - scores.min(axis=1, keepdims=True))


def _content(cue: str) -> str:
    """The word in a cue, if it says anything from further off: 握る in ~を握る, but not する in ~する."""
    if "~" not in cue:
        return cue
    word = _PARTICLE.sub("", cue.strip("~"))
    return "" if len(word) < 2 or _ONLY_KANA.fullmatch(word) else word


class _Pattern(NamedTuple):
    weight: float
    text: str
    left: str
    right: str
    is_loose: bool  # `right` is without its particle, which speech drops and swaps

    @classmethod
    def of(cls, text: str) -> "_Pattern":
        left, _, right = text.partition("~")
        word, is_grammar = _PARTICLE.sub("", right), _ONLY_KANA.fullmatch(left + right)
        is_loose = not is_grammar or len(word) > 1
        weight = (WEIGHTS.grammar if is_grammar else WEIGHTS.pattern) + 0.1 * len(text)
        return cls(weight, text, left, word if is_loose else right, is_loose)


def _most_specific(fitting: list[tuple[float, str]]) -> list[tuple[float, str]]:
    """Of the senses' endings in kana, the longest alone counts: ~してくれる is no evidence for ~する."""
    longest = max((len(text) for _, text in fitting if _KANA_ENDING.fullmatch(text)), default=0)
    return [
        (0.0, "") if _KANA_ENDING.fullmatch(text) and len(text) < longest else (weight, text)
        for weight, text in fitting
    ]


def _best_pattern(patterns: list[_Pattern], before: str, after: tuple[str, str]) -> tuple[float, str]:
    """The weight and the text of the first pattern that fits."""
    loose = _PARTICLE.sub("", after[0]), _PARTICLE.sub("", after[1])
    for weight, text, left, right, is_loose in patterns:
        written, lemmas = loose if is_loose else after
        if (written.startswith(right) or lemmas.startswith(right)) and before.endswith(left):
            return weight, text
    return 0.0, ""
