"""Translations put together for forms that the phrase table has seldom or never seen.

A unit is split into a *rendering* (思う for 思す) and a *frame* (お + 連用 + に).
Renderings are counted by lexeme and frames by grammatical form, so any of one fits any of the other.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log
from typing import NamedTuple, Self

from wordtide.arrays import Doubles
from wordtide.classical.modern import ModernWord, modern_words, modernised
from wordtide.classical.smt import keys
from wordtide.classical.smt.alignment.bitext import Bitext
from wordtide.classical.smt.features import is_past
from wordtide.classical.smt.sentence import is_content
from wordtide.classical.storage import Arrays, Stored
from wordtide.languages.classical_japanese.conjugation import modern_forms
from wordtide.languages.classical_japanese.words import Word
from wordtide.models import pack_strings, unpack_strings

_RENDERINGS_KEPT, _RENDERINGS_TRIED, _FRAMES_KEPT = 5, 3, 7
_LEAST_FRAME_SHARE = 0.015
_UNINFLECTED = ""
_UNSEEN_FRAME = 0.1
# What follows decides among these modern forms, so each must be on offer.
_NEEDED = {
    "未然": ("未然", "連用", "意志", "終止", "仮定"),
    "連用": ("連用", "音便", "濁音便"),
    "命令": ("連用", "音便", "濁音便", "仮定", "命令"),
}
# Frames that suit any word. One with negation, tense or respect in it would change the sense.
_FRAME_WORDS = {"お", "ご", "に", "の", "は", "が", "を", "な", "で", "だ", "と", "て", "、"}


class Built(NamedTuple):
    words: tuple[ModernWord, ...]
    rendering: float  # log probabilities
    frame: float
    respelt: bool  # the source word itself, which no translation has rendered this way


class _Frame(NamedTuple):
    before: list[ModernWord]
    use: str
    after: list[ModernWord]
    log_prob: float


def _plain_word(surface: str, kind: str, use: str = "", base: str = "") -> ModernWord:
    pos = kind if not use or kind == "形容詞" else "動詞"
    return ModernWord(surface, base or surface, base or surface, "", pos, kind, use)


def _frame_name(source: Word, kind: str) -> str:
    return f"{source.pos} {keys.short_form(source)} {kind}"


def _split(written: Sequence[ModernWord]) -> tuple[str, str] | None:
    """A unit's rendering and frame, each as words and a kind or use with spaces between."""
    content = [at for at, word in enumerate(written) if not word.is_grammar or word.pos == "接尾辞"]
    if not content or any(word.pos == "補助記号" for word in written[: content[-1]]):
        return None
    first, last = content[0], content[-1]
    head = written[last]
    if head.pos in ("動詞", "形容詞") and not head.use:
        return None
    rendering = " ".join(
        [*(word.surface for word in written[first:last]), head.base if head.use else head.surface, head.kind]
    )
    before, after = (
        "+".join(word.surface for word in part) for part in (written[:first], written[last + 1 :])
    )
    return rendering, f"{before} {head.use} {after}"


@dataclass(frozen=True)
class Renderings:
    spellings: frozenset[str]  # those that make a lexeme of their own
    by_lexeme: dict[str, str]  # "times seen\trendering\ttimes\trendering\ttimes...", parsed when asked for
    frames: dict[str, dict[str, float]]

    @classmethod
    def learn(cls, bitext: Bitext, style_weights: Sequence[float], strays: Doubles) -> Self:
        renderings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        frames: defaultdict[str, Counter[str]] = defaultdict(Counter)
        styles = (
            style for style, words in zip(bitext.styles.tolist(), bitext.sources, strict=True) for _ in words
        )
        units = Counter(zip(bitext.source_words(), bitext.written(), styles, strays.tolist(), strict=True))
        for (source, written, style, stray), count in units.items():
            parts = _split(written) if is_content(source) or source.pos == "接尾辞" else None
            lexeme = keys.lexeme(source, bitext.spellings)
            weight = max(round(count * style_weights[style] / style_weights[0]), 1)
            if parts is None:
                renderings[lexeme]["".join(word.surface for word in written) + " "] += weight
                continue
            renderings[lexeme][parts[0] if stray < 1 else " "] += weight
            before, _, after = parts[1].split(" ")
            if _FRAME_WORDS.issuperset(filter(None, f"{before}+{after}".split("+"))):
                frames[_frame_name(source, parts[0].rpartition(" ")[2])][parts[1]] += 1
        by_lexeme = {
            lexeme: "\t".join(
                [str(counts.total()), *(f"{text}\t{n}" for text, n in counts.most_common(_RENDERINGS_KEPT))]
            )
            for lexeme, counts in renderings.items()
        }
        shares = {
            name: {
                frame: round(count / counts.total(), 3)
                for frame, count in counts.most_common(_FRAMES_KEPT)
                if count >= _LEAST_FRAME_SHARE * counts.total()
            }
            for name, counts in frames.items()
        }
        return cls(bitext.spellings, by_lexeme, shares)

    def __contains__(self, word: Word) -> bool:
        return keys.lexeme(word, self.spellings) in self.by_lexeme

    def times_seen(self, word: Word) -> int:
        return int(self.by_lexeme.get(keys.lexeme(word, self.spellings), "0").partition("\t")[0])

    def _counts(self, word: Word) -> tuple[int, dict[str, int]]:
        """How often its lexeme was seen, and its usual renderings. One with no kind is no content word."""
        total, *rest = self.by_lexeme.get(keys.lexeme(word, self.spellings), "0").split("\t")
        return int(total), dict(zip(rest[::2], map(int, rest[1::2]), strict=True))

    def build(self, source: Word) -> Iterator[Built]:
        """Always at least one: the word in modern spelling."""
        # 読んだ: too rare after each auxiliary for the phrase table to be sure to have it.
        if is_past(source):
            yield Built((_plain_word("だ", "助動詞", base="た"),), -2.0, 0.0, False)
        total, counts = self._counts(source)
        own = " ".join(modernised(source))
        is_finite_verb = source.pos == "動詞" and not source.form.startswith("連用")
        usual = [text for text in counts if not text.endswith(" ")][:_RENDERINGS_TRIED]
        for rendering in dict.fromkeys([*usual, own] if not source.is_symbol else [own]):
            if is_finite_verb and rendering != own and not modern_forms(*rendering.split(" ")[-2:]):
                continue
            share = log((counts.get(rendering, 0.3) - 0.2 + (rendering == own) * 0.9) / (total + 1))
            yield from self.inflect(source, rendering, share, respelt=rendering not in counts)

    def inflect(self, source: Word, rendering: str, share: float, *, respelt: bool) -> list[Built]:
        """A rendering in each frame that suits the source word's form."""
        *lead, base, kind = rendering.split(" ")
        leading = [_word(surface) for surface in lead if surface]
        forms = modern_forms(base, kind) or {_UNINFLECTED: base}
        uses, frames = self._suitable(_frame_name(source, kind), source.form[:2], tuple(forms))
        heads = {use: _plain_word(forms[use], kind, use, base) for use in uses}
        return [
            Built((*before, *leading, heads[use], *after), share, score, respelt)
            for before, use, after, score in frames
        ]

    @cached_property
    def _suitable(self) -> Callable[[str, str, tuple[str, ...]], tuple[set[str], list[_Frame]]]:
        @lru_cache(1 << 12)
        def suitable(name: str, form: str, uses: tuple[str, ...]) -> tuple[set[str], list[_Frame]]:
            """The frames that can be filled with these modern forms, after the forms that they need."""
            fitting = {
                frame: p for frame, p in self.frames.get(name, {}).items() if frame.split(" ")[1] in uses
            }
            needed = [use for use in uses if not fitting or use in _NEEDED.get(form, ())]
            chances = {f" {use} ": _UNSEEN_FRAME for use in needed} | fitting
            frames = [_read_frame(*each) for each in chances.items()]
            return {frame.use for frame in frames}, frames

        return suitable

    def arrays(self) -> Arrays:
        frames = (
            f"{name}\t{frame}\t{share}" for name, each in self.frames.items() for frame, share in each.items()
        )
        return {
            "spellings": pack_strings(sorted(self.spellings)),
            "renderings": pack_strings(f"{lexeme}\t{counts}" for lexeme, counts in self.by_lexeme.items()),
            "frames": pack_strings(frames),
        }

    @classmethod
    def from_arrays(cls, arrays: Stored) -> Self:
        frames: dict[str, dict[str, float]] = {}
        for name, frame, share in (line.split("\t") for line in unpack_strings(arrays["frames"])):
            frames.setdefault(name, {})[frame] = float(share)
        by_lexeme = dict(line.split("\t", 1) for line in unpack_strings(arrays["renderings"]))
        return cls(frozenset(unpack_strings(arrays["spellings"])), by_lexeme, frames)


def potential(option: Built) -> Built | None:
    """歩くことができ, from an option that is a bare verb in the dictionary form."""
    last = option.words[-1]
    if last.pos != "動詞" or last.use != "終止":
        return None
    able = _word("こと"), _word("が"), _plain_word("でき", "一段", "連用", "できる")
    return option._replace(words=(*option.words, *able), frame=0.0)


@lru_cache(1 << 12)
def _word(surface: str) -> ModernWord:
    if surface in _FRAME_WORDS:
        return _plain_word(surface, "接頭辞" if surface in "おご" else "助詞")
    return modern_words(surface)[0]._replace(surface=surface)


def _read_frame(frame: str, chance: float) -> _Frame:
    before, use, after = frame.split(" ")
    lead, tail = ([_word(surface) for surface in part.split("+") if surface] for part in (before, after))
    return _Frame(lead, use, tail, log(chance))
