"""Every word that a stretch of text may hold, and the likeliest path through them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import inf
from operator import itemgetter

from wordtide.languages.classical_japanese.conjugation import modern_base, paradigm
from wordtide.languages.classical_japanese.connection import (
    CONTINUATIVE,
    State,
    is_phrase,
    state_of,
)
from wordtide.languages.classical_japanese.lexicon import Lexicon
from wordtide.languages.classical_japanese.repair.costs import UNLIKELY, Costs, is_known
from wordtide.languages.classical_japanese.spelling import KANJI, has_kanji
from wordtide.languages.classical_japanese.words import Word, bounds_in, text_of

_KEPT = 2.0  # nats taken off each of the analyser's words
_KEPT_LETTER = 0.6  # and for each letter after the first, or many short words would outbid it
_BEAM = 10.0  # nats behind the best path
_DEAREST = 13.0  # and 3 for each letter: a short word this rare never wins
_UNKNOWN, _UNKNOWN_LETTER = 14.0, 2.0
_KANJI_RUN = re.compile(f"[{KANJI}]{{1,3}}")
_BARE_VERB = re.compile(f"[{KANJI}](?=て|た[りるれ]|け[りるれ])")
_CONTINUATIVE_ENDINGS = "きぎしじちひびみりえけげせてでねへべめれ"
_UNWRITTEN = 4.0  # nats taken off such a verb, whose spelling is otherwise rare
_ADJECTIVAL_STEM = re.compile(f"(?:[{KANJI}]|[ぁ-ゖ]{{2}})[やらろ]か(?=に|な[らりるれ])")
_GUESSED_CLASSES = (
    *(f"文語四段-{row}行" for row in "カガサタハバマラ"),
    *(f"文語下二段-{row}行" for row in "カガサタダハマヤラ"),
    "文語形容詞-シク",
    "文語形容詞-ク",
)


Node = tuple[Word, State, float]  # with its cost
Path = tuple["Path", Word] | None


class Lattice:
    def __init__(self, costs: Costs, lexicons: Sequence[Lexicon]) -> None:
        self._costs, self._lexicons = costs, lexicons
        self.listed = lru_cache(maxsize=1 << 15)(self._listed_words)
        self.bare_verb = lru_cache(maxsize=1 << 12)(self._bare_verb)
        self._own = lru_cache(maxsize=1 << 15)(lambda word: list(self._own_nodes(word)))

    def _listed_words(self, surface: str) -> list[Node]:
        best: dict[State, Node] = {}
        for lexicon in self._lexicons:
            for word in filter(is_known, lexicon.words(surface)):
                state = state_of(word)
                best.setdefault(state, (word, state, self._costs.emission(word)))
        return sorted(
            (node for node in best.values() if node[2] < _DEAREST + 3 * len(surface)), key=itemgetter(2)
        )

    def continuative(self, *surfaces: str) -> Word | None:
        """The likeliest verb that has one of these as its 連用形."""
        nodes = (node for each in surfaces for node in self.listed(each))
        verbs = (node for node in nodes if (node[0].pos, node[0].form) == ("動詞", f"{CONTINUATIVE}-一般"))
        # The dictionary also files a kanji under words that it seldom spells: 犯る under 遣る.
        best = min(verbs, key=lambda node: (node[0].lemma[0] != node[0].surface[0], node[2]), default=None)
        return best[0] if best else None

    def _bare_verb(self, kanji: str) -> Word | None:
        """A 連用形 of one or two kanji with no okurigana, as old editions print it: 越(て), 申上(候)."""
        if len(kanji) > 2:
            return None
        verb = self.continuative(*map("".join, product(*map(self._with_okurigana, kanji))))
        return verb and verb._replace(surface=kanji)

    def _with_okurigana(self, kanji: str) -> list[str]:
        spelt = (kanji + ending for ending in _CONTINUATIVE_ENDINGS)
        return [kanji, *(each for each in spelt if any(each in lexicon for lexicon in self._lexicons))]

    def _nodes(self, words: Sequence[Word], text: str) -> list[list[Node]]:
        """The words that may start at each character."""
        bounds = bounds_in(words)
        index_at = {bound: at for at, bound in enumerate(bounds)}
        nodes: list[list[Node]] = []
        for start in range(len(text)):
            rest = text[start:]
            surfaces = dict.fromkeys([found for each in self._lexicons for found in each.prefixes(rest)])
            nodes.append([])
            for surface in surfaces:
                first, last = index_at.get(start), index_at.get(start + len(surface))
                listed = self.listed(surface)
                is_compound = first is not None and last is not None and last - first > 1
                nodes[-1] += self._rivals(words[first:last], listed) if is_compound else listed
            if (run := _KANJI_RUN.match(text, start)) and run[0] not in surfaces:
                nodes[-1].append(self._unknown(Word(run[0], run[0], "名詞", "", "", "")))
            is_bare = _BARE_VERB.match(text, start) and not self._is_verb(text[start : start + 2])  # 討て
            if is_bare and (verb := self.bare_verb(text[start])):
                nodes[-1].append((verb, state_of(verb), self._costs.emission(verb) - _UNWRITTEN))
            if (stem := _ADJECTIVAL_STEM.match(text, start)) and stem[0] not in surfaces:
                nodes[-1].append(self._unknown(Word(stem[0], stem[0], "形状詞", "", "", ""), _KEPT * 3.5))
        for word, start in zip(words, bounds, strict=False):
            nodes[start] += self._own(word)
        for start, each in enumerate(nodes):
            for at, (word, state, cost) in enumerate(each):
                if word.pos == "名詞" and self.hides_verb(word, text[start + len(word.surface) :]):
                    each[at] = word, state, cost + 2 * UNLIKELY + _KEPT
        return nodes

    def _rivals(self, parts: Sequence[Word], wholes: list[Node]) -> list[Node]:
        """A listed compound of the analyser's words is no better than they are: joining comes later."""
        last = parts[-1]
        if is_phrase(parts) and all(map(self._costs.is_sound, parts)):
            return []
        is_head = last.form and last.pos != "助動詞" and not parts[0].pos.startswith("助")
        is_head = is_head and self._costs.is_sound(last)
        return [node for node in wholes if node[0].form != last.form] if is_head else wholes

    def hides_verb(self, word: Word, rest: str) -> bool:
        """An unseen noun whose last kanji makes a verb with the kana after it: 花咲 in 花咲かば."""
        if word.pos != "名詞" or len(word.surface) < 2 or not rest or not has_kanji(word.surface[-1]):
            return False
        if self._costs.is_attested(word):
            return False
        return self._is_verb(word.surface[-1] + rest[0])

    def _is_verb(self, surface: str) -> bool:
        return any(node[0].pos == "動詞" for node in self.listed(surface))

    def _own_nodes(self, word: Word) -> Iterator[Node]:
        """One of the analyser's words as it was tagged and, if that is doubtful, as its ending suggests."""
        if is_known(word):
            # The analyser is less to be trusted on a word that it never saw.
            kept = 1.15 * _KEPT if self._costs.is_attested(word) else _KEPT / 2
            yield (
                word,
                state_of(word),
                self._costs.emission(word) - kept - _KEPT_LETTER * (len(word.surface) - 1),
            )
        elif word.pos == "助動詞" or not word.form:
            yield self._unknown(word)
        else:
            yield self._unknown(Word(word.surface, word.surface, "名詞", "", "", ""))
        if not word.is_grammar and self._costs.is_doubtful(word):
            for guess in _guesses(word.surface):
                yield self._unknown(guess, _KEPT * ((guess.pos, guess.form) == (word.pos, word.form)))

    @staticmethod
    def _unknown(word: Word, bonus: float = 0.0) -> Node:
        return (
            word,
            state_of(word),
            _UNKNOWN + _UNKNOWN_LETTER * (len(word.surface) + bool(word.form)) - bonus,
        )

    def best_path(self, words: Sequence[Word], before: State, after: State, cuts: set[int]) -> list[Word]:
        text, transitions_from = text_of(words), self._costs.transitions
        # For each place and the state that ends there: the cost so far, and the last word linked to the rest.
        paths: list[dict[State, tuple[float, Path]]] = [{} for _ in range(len(text) + 1)]
        paths[0][before] = (0.0, None)
        least = [0.0] + [inf] * len(text)
        for start, nodes in enumerate(self._nodes(words, text)):
            so_far = least[start]
            alive = [
                (cost, transitions_from(last), path)
                for last, (cost, path) in paths[start].items()
                if cost < so_far + _BEAM
            ]
            for word, state, emission in nodes if alive else ():
                end = start + len(word.surface)
                if so_far + emission > least[end] + _BEAM:
                    continue
                if cuts and not cuts.isdisjoint(range(start + 1, end)):
                    continue
                best, way = inf, None
                for cost, transitions, path in alive:
                    if (cost := cost + transitions[state]) < best:
                        best, way = cost, path
                best += emission + UNLIKELY if start in cuts and is_dependent(state) else emission
                if (rival := paths[end].get(state)) is None or best < rival[0]:
                    paths[end][state] = (best, (way, word))
                    if best < least[end]:
                        least[end] = best
        ends = [(cost + transitions_from(last)[after], path) for last, (cost, path) in paths[-1].items()]
        return _words_of(min(ends, key=itemgetter(0))[1]) if ends else list(words)


def _words_of(path: Path) -> list[Word]:
    words = []
    while path:
        path, word = path
        words.append(word)
    return words[::-1]


def is_dependent(state: State) -> bool:
    return state.pos.startswith(("助", "接尾辞")) and state.name not in ("と", "とて", "など")


@lru_cache(maxsize=256)
def _endings_in(letter: str) -> list[tuple[str, str, str]]:
    """The class, form and ending of each inflection that ends in this letter."""
    return [
        (conjugation, form, ending)
        for conjugation in _GUESSED_CLASSES
        for form, ending in paradigm(conjugation)
        if ending.endswith(letter) and not form.endswith(("イ音便", "促音便", "撥音便"))
    ]


def _guesses(surface: str) -> Iterator[Word]:
    """The verbs and adjectives that an unlisted word may be, going by its ending."""
    for conjugation, form, ending in _endings_in(surface[-1]):
        pos = "形容詞" if "形容詞" in conjugation else "動詞"
        stem = surface.removesuffix(ending)
        has_stem = stem != surface and (len(stem) > 1 or has_kanji(stem))
        if has_stem and ("シク" in conjugation) == (pos == "形容詞" and stem.endswith(("し", "じ"))):
            yield Word(surface, modern_base(stem, conjugation)[0], pos, "", conjugation, form)
