"""The likeliest readings of a word: the best paths through a lattice of its pieces, reranked."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from marisa_trie import Trie

from wordtide.languages.japanese.script import hiragana
from wordtide.lexicon import unidic
from wordtide.lexicon.compact import Lexicon, stored_trie
from wordtide.lexicon.readings.lattice import IN_KANA, Path, Token, best_paths, tokens_of
from wordtide.lexicon.readings.pieces import FREE, JOINED, Pieces
from wordtide.lexicon.readings.reranking import SLOTS, Features
from wordtide.lexicon.readings.sounds import join_sino, without_p
from wordtide.models import BUNDLED, load_model

KIND, FORMAT, FOLDER = "readings", 1, BUNDLED / "lexicon" / "readings"
WEIGHT_LEVELS = 8  # steps of the reranker's weights to one unit of the lattice's log score
_SHOWN = 3
# These were set on half of JMdict's later entries. The margins are in log score.
_TRUST = 0.7  # in the reranker, whose training words have more relatives in the dictionary than new ones do
_CLEAR = 3.0  # with this lead, a reading needs no closer look
_OFFERED = 7.0  # a reading this far behind the best is not offered


class Reader:
    def __init__(self, table: Trie, lexicon: Lexicon, weights: Sequence[int] = bytes(SLOTS)) -> None:
        self.pieces, self._weights = Pieces(table, lexicon), weights

    def guesses(self, word: str) -> list[str]:
        """Up to three readings in hiragana, best first; none if a character has no known reading."""
        if IN_KANA.fullmatch(word):
            return [hiragana(word)]
        if recorded := word in self.pieces.words and self.pieces.word(word, FREE):
            return [reading for _, reading in recorded[:_SHOWN]]
        paths = best_paths(word, self.pieces, tokens := tokens_of(word))
        offered = [path for path in paths if path[0] > paths[0][0] - _OFFERED]
        if len(offered) > 1 and offered[0][0] - offered[1][0] < _CLEAR:
            offered.sort(key=self._scorer(word, tokens), reverse=True)
        return [reading for _, reading, _ in offered[:_SHOWN]]

    def quick_guesses(self, word: str) -> list[str]:
        """In a tenth of the time: as two recorded words are read, or else as UniDic reads it."""
        for head in reversed(self.pieces.words.prefixes(word[:-2])):
            tails = self.pieces.word(word[len(head) :], JOINED) if len(head) > 1 and head[-1] >= "一" else []
            if tails and (heads := self.pieces.word(head, FREE)):
                return [heads[0][1] + tails[0][1]]
        tagged = hiragana("".join([node[unidic.READING] for node in unidic.nodes(word)]))
        return [tagged] if IN_KANA.fullmatch(tagged) else self.guesses(word)

    def _scorer(self, word: str, tokens: dict[int, Token]) -> Callable[[Path], float]:
        features, weight_of = Features(word, tokens, self.pieces), self._weights.__getitem__
        return lambda path: path[0] + _TRUST / WEIGHT_LEVELS * sum(map(weight_of, features.slots(*path[1:])))

    def reading_within(self, short: str, term: str) -> str:
        """The sounds that the two kanji of `short` have in `term`: 公取 is こうとり in 公正取引."""
        first, second = term.find(short[0]), term.find(short[1], term.find(short[0]) + 1)
        sounds = ("|".join(sorted(self.pieces.sounds(char), key=len, reverse=True)) or ".+" for char in term)
        match = re.fullmatch("".join(f"({each})" for each in sounds), "".join(self.guesses(term)[:1]))
        if not match or not 0 <= first < second:
            return ""
        head, tail = match[first + 1], match[second + 1]
        # A guess with these sounds also has the changes that they undergo side by side.
        fitting = (head + tail, join_sino(head.replace("っ", "つ"), without_p(tail)))
        return next((guess for guess in self.guesses(short) if guess in fitting), fitting[1])


@lru_cache(maxsize=2)
def reader_for(lexicon: Lexicon) -> Reader:
    table, weights = _bundled()
    return Reader(table, lexicon, weights)


def guess_reading(word: str, lexicon: Lexicon) -> str:
    return next(iter(reader_for(lexicon).guesses(word)), "")


@cache
def _bundled() -> tuple[Trie, Sequence[int]]:
    arrays = load_model(FOLDER, KIND, FORMAT).arrays
    return stored_trie(arrays["table"]), arrays["weights"].data
