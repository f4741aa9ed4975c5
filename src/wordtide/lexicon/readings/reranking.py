"""Features of a whole reading, which a log-linear model weighs: the lattice sees one piece at a time."""

from collections.abc import Iterator
from zlib import crc32

from wordtide.lexicon import traits
from wordtide.lexicon.readings.lattice import LONE, PAIR, SPELLED, WORD, Piece, Token
from wordtide.lexicon.readings.pieces import Pieces
from wordtide.lexicon.readings.sounds import ON, TWO_ON, is_voiced, voiced

SLOTS = 1 << 19
_TRAITS = traits.COMMON | traits.SUFFIX | traits.PREFIX | traits.SURU | traits.VERB | traits.PROPER


class Features:
    """Of one word's readings, which share most of their pieces."""

    def __init__(self, word: str, tokens: dict[int, Token], pieces: Pieces) -> None:
        self._word, self._tokens, self._pieces = f"{word}$", tokens, pieces
        self._tagged = "".join(token.reading for token in tokens.values())
        self._known: dict[tuple[int, Piece], tuple[str, list[int]]] = {}

    def slots(self, reading: str, cut: tuple[Piece, ...]) -> list[int]:
        names = [f"U{reading == self._tagged}{min(len(self._tokens), 3)}{min(len(self._word), 6)}"]
        slots, classes, at, earlier, previous = [], [], 0, "^", "^"
        for piece in cut:
            if (known := self._known.get((at, piece))) is None:
                class_ = self._class_of(*piece)
                known = self._known[at, piece] = class_, _hashed(self._of_piece(at, *piece, class_))
            class_, own = known
            slots += own
            unit, sound = piece[0] + piece[1], piece[1]
            classes.append(class_)
            at += len(piece[0])
            is_last = at == len(self._word) - 1
            names += (
                f"a{earlier}{class_}{is_voiced(sound)}{is_last}",
                f"b{earlier}{unit}",
                f"c{previous}{class_}",
                f"d{previous[-1]}{sound[:1]}{earlier[0]}{class_[0]}",
                f"e{previous[-2:]}{piece[0][0]}{sound[:2]}",
            )
            earlier, previous = class_, unit
        names.append("".join(classes[:4]))
        return slots + _hashed(iter(names))

    def _class_of(self, piece: str, sound: str, kind: str) -> str:
        """Its stratum, its kind and its length."""
        if kind == SPELLED:
            return "H" if "ぁ" <= piece <= "ゖ" else "L"
        if kind == LONE or len(piece) == 1:
            is_sino = ON.fullmatch(sound) is not None and self._pieces.is_on(piece, sound)
        else:
            is_sino = min(piece) >= "一" and (len(piece) > 2 or TWO_ON.fullmatch(sound) is not None)
        return f"{'S' if is_sino else 'N'}{kind}{min(len(piece), 3)}{'h' * (piece[-1] < 'ァ')}"

    def _of_piece(self, at: int, piece: str, sound: str, kind: str, class_: str) -> Iterator[str]:
        word, end = self._word, at + len(piece)
        before, after, place = word[at - 1], word[end], f"{at == 0}{end == len(word) - 1}"
        if kind == SPELLED:
            return
        token = self._tokens.get(at)
        agrees = (
            token
            and token.surface == piece
            and (sound == token.reading, sound == voiced(token.reading or " "))
        )
        yield f"f{class_}{place}{agrees}{token and agrees and token.pos}"
        yield f"g{class_}{at in self._tokens}{end in self._tokens or after == '$'}"
        yield f"h{piece}{sound}"
        yield f"i{piece}{sound}{place}"
        yield f"j{before}{piece[0]}{sound[:2]}"
        yield f"k{piece[-1]}{sound[-2:]}{after}"
        yield f"l{before}{class_}{is_voiced(sound)}"
        yield f"m{class_}{after}"
        yield f"n{piece[0]}{class_}{at == 0}"
        yield f"o{piece[-1]}{class_}{after == '$'}"
        if kind == WORD:
            found, is_main = self._pieces.traits(piece) & _TRAITS, sound == self._pieces.main_reading(piece)
            yield f"p{class_}{place}{found}{is_main}"
        elif kind == PAIR:
            yield f"q{piece[0]}{sound[:2]}{place}"
            yield f"r{piece[1]}{sound[-2:]}{place}"


def _hashed(names: Iterator[str]) -> list[int]:
    return [crc32(name.encode("utf-8", "surrogatepass")) % SLOTS for name in names]
