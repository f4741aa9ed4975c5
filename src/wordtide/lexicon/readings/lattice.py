"""The ways to cut a word into pieces and read them, scored by how often the dictionary does so."""

import math
import re
from typing import NamedTuple

from wordtide.languages.japanese.script import KANA, KATAKANA, hiragana
from wordtide.lexicon import unidic
from wordtide.lexicon.readings.numbers import NUMBER, number_reading
from wordtide.lexicon.readings.pieces import JOINED, STEM, Options, Pieces, is_kana, word_context
from wordtide.lexicon.readings.sounds import may_be_voiced, voiced

# Kinds of piece: a recorded word, two kanji, one kanji, kana or a number, a token of UniDic's.
WORD, PAIR, LONE, SPELLED, TOKEN = "wplst"
IN_KANA = re.compile(f"[{KANA}ー・]+(?<![ヵヶ])")
_REPEAT, _NUMBER, _KATAKANA = map(re.compile, ("(.)々", NUMBER, f"[{KATAKANA}]+"))
_BEAM, _HOPELESS = 8, 10.0
_BEFORE_OKURIGANA = -2.6  # for a pair whose second kanji may belong to the kana after it
_TOKEN, _PER_CHARACTER, _VOICED_TOKEN, _LONE_TOKEN = -3.0, 0.7, -2.5, -4.0

Piece = tuple[str, str, str]  # its spelling, its reading and its kind
Path = tuple[float, str, tuple[Piece, ...]]  # log score, reading and pieces


class Token(NamedTuple):
    surface: str
    reading: str  # empty if UniDic has none
    pos: str


def tokens_of(word: str) -> dict[int, Token]:
    """UniDic's, by where they begin. It knows names, inflections and rare kanji."""
    tokens, at = {}, 0
    for surface, pos, _, reading, *_ in unidic.nodes(word):
        tokens[at] = Token(surface, hiragana(reading) if IN_KANA.fullmatch(reading) else "", pos)
        at += len(surface)
    return tokens


def best_paths(word: str, pieces: Pieces, tokens: dict[int, Token]) -> list[Path]:
    """Best first, one for each reading. The word itself is no piece, even if it is recorded."""
    spelled = _REPEAT.sub(r"\1\1", word) if "々" in word else word
    ending_at: list[list[Path]] = [[(0.0, "", ())], *([] for _ in word)]
    for at in range(len(word)):
        if paths := _best(ending_at[at]):
            for piece, kind, options in _pieces_at(word, spelled, at, pieces, tokens.get(at)):
                ending_at[at + len(piece)] += _extended(paths, piece, kind, options)
    return _best(ending_at[-1])


def _extended(paths: list[Path], piece: str, kind: str, options: Options) -> list[Path]:
    return [
        (score + more, reading + sound, (*before, (piece, sound, kind)))
        for more, sound in options
        for score, reading, before in paths
    ]


def _pieces_at(
    word: str, spelled: str, at: int, pieces: Pieces, token: Token | None
) -> list[tuple[str, str, Options]]:
    char, pair, before = spelled[at], spelled[at : at + 2], pieces.before(word, at)
    if number := _NUMBER.match(word, at):
        return [(number[0], SPELLED, [(0.0, number_reading(number[0]))])]
    recorded = [piece for piece in pieces.words.prefixes(word[at:]) if 1 < len(piece) < len(word)]
    found = [
        (piece, WORD, pieces.word(piece, word_context(before)))
        for piece in recorded
        if not IN_KANA.fullmatch(piece)
    ]
    if is_kana(char):
        kana = run[0] if (run := _KATAKANA.match(word, at)) else char
        return [*found, (kana, SPELLED, [(0.0, hiragana(kana).strip("・"))])]
    found.append((char, LONE, pieces.kanji(char, before, pieces.after(word, at + 1))))
    if len(pair) == 2 and not is_kana(pair[1]) and pair not in recorded:
        cost = _BEFORE_OKURIGANA * (pieces.before(word, min(at + 3, len(word))) == STEM)
        found.append((pair, PAIR, [(score + cost, sound) for score, sound in pieces.pair(pair)]))
    if token and token.reading:
        score = _TOKEN + _PER_CHARACTER * len(token.surface) + _LONE_TOKEN * (len(token.surface) == 1)
        may_change = word_context(before) == JOINED and may_be_voiced(token.reading)
        options = [(score, token.reading), (score + _VOICED_TOKEN, voiced(token.reading))]
        found.append((token.surface, TOKEN, options[: 1 + may_change]))
    return found


def _best(paths: list[Path]) -> list[Path]:
    """Paths with the same reading are added up, and keep the pieces of the best."""
    if len(paths) < 2:
        return paths
    paths.sort(reverse=True)
    top, chances, cuts = paths[0][0], dict[str, float](), dict[str, tuple[Piece, ...]]()
    for score, reading, pieces in paths:
        if score < top - _HOPELESS:
            break
        chances[reading] = chances.get(reading, 0) + math.exp(score - top)
        cuts.setdefault(reading, pieces)
    merged = [(top + math.log(chance), reading, cuts[reading]) for reading, chance in chances.items()]
    return sorted(merged, reverse=True)[:_BEAM]
