"""A text as bare letters, and the sounds that they can stand for in any edition."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from wordtide.classical.model import load
from wordtide.languages import normalise
from wordtide.languages.classical_japanese.old_kanji import NEW_FORMS
from wordtide.languages.classical_japanese.spelling import KANJI, WHOLE_MARKS, expand_repeats, modern_kana
from wordtide.languages.japanese.script import hiragana, voiced

LONGEST_RUN = 4  # kanji that are read as one: 時鳥, 女郎花
VOICED = re.compile("[がぎぐげござじずぜぞだぢづでどばびぶべぼ]")
_LETTERS = re.compile(rf"[ぁ-ゖa-zA-Z々{KANJI}]+")
NOT_KANA = "[^a-zA-Z々-ゖ]"  # as `is_kana`, among the letters
_RUN_TEXT = re.compile(f"(?=({NOT_KANA}{{1,{LONGEST_RUN + 1}}}|.))")
_STOP = re.compile("[。、]")
_DITTO = re.compile("(..)々々|(.)々")
_ALIKE = dict(
    zip(
        "ぁぃぅぇぉっゃゅょゎゕゖゐゑをはひふへほむ",
        "あいうえおつやゆよわかけいえおわいうえおん",
        strict=True,
    )
)
_UNVOICED = {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(ord("ぁ"), ord("ゖ") + 1)}
_FOLDED = {code: _ALIKE.get(plain, plain) for code, plain in _UNVOICED.items()}


def fold(text: str) -> str:
    """Without the distinctions that editions do not keep: voicing, small kana, は行, ゐゑを, む and ん."""
    return text.translate(_FOLDED)


def is_kana(letter: str) -> bool:
    return letter <= "ゖ"


@dataclass(frozen=True, eq=False)
class Kanji:
    """Values are separated by spaces."""

    readings: Mapping[str, str]  # of a kanji or a run of them, in modern kana
    with_okurigana: Mapping[str, str]  # readings that take in an unwritten ending: 給 as たまい
    variants: Mapping[str, str]  # other kanji that spell one of the same words: 川 and 河

    def word_readings(self, word: str, *, loosely: bool = False) -> Iterator[str]:
        """Every way to read a word in modern kana, the likeliest first.

        `loosely` also supplies the okurigana, voicing marks and small kana that an edition may leave out.
        """
        if not word:
            yield ""
        for length in range(len(word), 0, -1):
            run = word[:length]
            heads = self.readings.get(run, "").split()
            if loosely:
                heads += self.with_okurigana.get(run, "").split()
            if length == 1 and is_kana(run):
                marked = [voiced(run), run.replace("つ", "っ")] if loosely else []
                heads = list(dict.fromkeys([modern_kana(f"・{run}")[1:], run, *marked]))
            for head in heads:
                for tail in self.word_readings(word[length:], loosely=loosely):
                    yield head + tail


class Run:
    """A kana, or kanji that are read as one, as the folded sounds that it can stand for."""

    def __init__(self, sounds: Iterable[str]) -> None:
        self._sounds = list(dict.fromkeys(sounds))
        self.grouped = cache(self._grouped)

    def _grouped(self, length: int) -> list[tuple[str, list[str]]]:
        """By their first sounds, so that those that start alike can be given up together."""
        groups: dict[str, list[str]] = {}
        for sounds in self._sounds:
            groups.setdefault(sounds[:length], []).append(sounds)
        return list(groups.items())


@cache
def _run(kanji: Kanji, text: str, before_kanji: bool) -> Run:
    """Between kanji, の may go unwritten: 梅花."""
    if is_kana(text[0]):
        return Run([text])
    plain, longer = (fold(table.get(text, "")).split() for table in (kanji.readings, kanji.with_okurigana))
    return Run([*plain, *longer, *(f"{each}の" for each in plain if before_kanji)])


@lru_cache(maxsize=1 << 15)
def _runs(kanji: Kanji, text: str) -> list[tuple[int, Run]]:
    """Those that start a text, which is one kana or all kanji."""
    if is_kana(text):
        return [(1, _run(kanji, text, False))] if text else []
    lengths = range(1, min(len(text), LONGEST_RUN) + 1)
    return [(n, _run(kanji, text[:n], n < len(text))) for n in lengths if text[:n] in kanji.readings]


class Letters:
    """The kana and kanji of a text: hiragana, new kanji forms, repeat marks written out."""

    def __init__(self, text: str) -> None:
        self._normalised = normalise(text.translate(WHOLE_MARKS))
        regular = hiragana(self._normalised.text.translate(NEW_FORMS))
        regular, self._places = expand_repeats(regular, lambda word: word in load().analyser.lexicon)
        self._kept: list[int] = []
        self.breaks = {0}  # the indices at which punctuation, a space or a line end stood
        runs = []
        for run in _LETTERS.finditer(regular):
            runs.append(run[0])
            self._kept += range(*run.span())
            self.breaks.add(len(self._kept))
        self.with_dittos = "".join(runs)
        self.typed = _DITTO.sub(lambda found: (found[1] or found[2]) * 2, self.with_dittos)
        self.folded = fold(self.typed)
        self._regular = regular

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where these letters are in the text."""
        first, last = self._places[self._kept[start]], self._places[self._kept[end - 1] + 1]
        return self._normalised.span(first, max(last, first + 1))

    def line_around(self, at: int) -> str:
        """Up to 200 characters either side of a letter, within its line."""
        place = self._kept[at]
        before, after = self._regular[max(place - 200, 0) : place], self._regular[place : place + 200]
        return before.rpartition("\n")[2] + after.partition("\n")[0]

    def opens_bare_line(self, at: int) -> bool:
        """Whether the letter is the first of a line that has no punctuation, as a poem's line has none."""
        is_first = at == 0 or "\n" in self._regular[self._kept[at - 1] : self._kept[at]]
        return is_first and not _STOP.search(self.line_around(at))

    @cached_property
    def _run_texts(self) -> list[str]:
        return [*_RUN_TEXT.findall(self.folded), ""]

    def runs(self, at: int, kanji: Kanji) -> list[tuple[int, Run]]:
        """What can be read next, each with its number of letters."""
        return _runs(kanji, self._run_texts[at])
