"""One way of writing each character, with a map back to the text as it was written."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache

from wordtide.files.patterns import deferred
from wordtide.languages.japanese.script import KANA, voiced

# Runs of anything but the common characters that normalising never changes.
_UNUSUAL = re.compile("([^\n -~À-ıЀ-҂ء-يٹ-ە‘-”、-〉《-】ぁ-ゖゝゞァ-ヾ一-鿿]+)")
_VOICING_MARKS = str.maketrans("゛゜ﾞﾟ", "\u3099\u309a\u3099\u309a")
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# PDFs give radicals for the kanji that share their glyphs. NFKC leaves these, or gives a Chinese form.
_RADICALS = str.maketrans(
    "⺁⺂⺃⺅⺆⺉⺋⺎⺏⺐⺒⺓⺔⺖⺘⺙⺛⺜⺝⺞⺠⺡⺢⺣⺤⺦⺧⺨⺩⺫⺬⺭⺯⺰⺱⺲⺶⺹⺻⺼⺾⺿⻀⻁⻂⻃⻄⻅⻆⻈⻉⻋⻌⻍⻐⻑⻒⻓⻔⻖⻗⻘⻙⻚⻛⻜⻝⻟⻠⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⼾⾭⿈⿊",
    "厂乛乚亻冂刂㔾兀尣尢巳幺彑忄扌攵旡日月歺民氵氺灬爫丬牛犭王罒示礻糹纟罓罒羊耂聿肉艹艹艹虎衤覀西见角讠贝车辶辶钅長镸长门阝雨青韦页风飞食飠饣马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀戸青黄黒",
)
_KANA_REPEAT = deferred(f"([{KANA}])([ゝゞヽヾ]+)")
_LONG_REPEAT = deferred("[〳〴]〵")
_LETTERS = deferred(f"[{KANA}ー一-鿿]{{2,}}$")
_REPEAT_CONTEXT = 8  # characters before a mark, enough to cut its last words rightly
_LONGEST_CLUSTER = 32
_LONGEST_CACHED = 16


class Normalised:
    """NFKC text without invisible characters, with kana repeat marks spelled out. Lines are kept."""

    def __init__(self, original: str) -> None:
        self.original = original
        parts = _UNUSUAL.split(original)
        runs = {run: _normal(run) for run in set(parts[1::2])}
        marked = set(filter(_leans_back, runs))
        for at in range(1, len(parts), 2) if marked else ():
            if parts[at] in marked and parts[at - 1][-1:] not in ("", "\n"):
                parts[at - 1], parts[at] = parts[at - 1][:-1], parts[at - 1][-1] + parts[at]
                runs[parts[at]] = _normal(parts[at])
        parts[1::2] = map(runs.__getitem__, parts[1::2])
        text = "".join(parts)
        if any(mark in text for mark in "ゝゞヽヾ"):  # こゝろ to こころ, which moves no offset
            text = _KANA_REPEAT.sub(_repeat_kana, text)
        self.text, self._added = _spell_out_long_repeats(text) if "〵" in text else (text, [])

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the original."""
        if len(self._edits[0]) == 1 and not self._added:  # most text: each character stayed one
            return start, end
        first = self._source(start)[0]
        return first, self._source(end - 1)[1] if end > start else first

    def _source(self, index: int) -> tuple[int, int]:
        starts, edits = self._edits
        index -= bisect_right(self._added, index)
        new_end, old_start, old_end = edits[bisect_right(starts, index) - 1]
        if index < new_end:
            return old_start, old_end
        return old_end + index - new_end, old_end + index - new_end + 1

    @cached_property
    def _edits(self) -> tuple[list[int], list[tuple[int, int, int]]]:
        """For each cluster that is not one character for one: new start; new end, old start, old end."""
        starts, edits, growth = [0], [(0, 0, 0)], 0
        for start, end in _unusual_runs(self.original):
            for cluster in _clusters(self.original[start:end]):
                size = len(_cluster(cluster))
                if size != 1 or len(cluster) != 1:
                    starts.append(start + growth)
                    edits.append((start + growth + size, start, start + len(cluster)))
                    growth += size - len(cluster)
                start += len(cluster)
        return starts, edits


def normalise(text: str) -> Normalised:
    return Normalised(text)


def _unusual_runs(text: str) -> Iterator[tuple[int, int]]:
    for match in _UNUSUAL.finditer(text):
        start, end = match.span()
        if start and text[start - 1] != "\n" and _leans_back(match[0]):
            start -= 1
        yield start, end


def _leans_back(run: str) -> bool:
    """Whether the run may combine with the character before it."""
    return any(map(_attaches, run[:2]))


@lru_cache(maxsize=1 << 14)
def _attaches(char: str) -> bool:
    """Whether the character combines with the one before: marks, and Hangul vowels and finals."""
    return unicodedata.category(char)[0] == "M" or char in "゛゜ﾞﾟ" or "\u1160" <= char <= "\u11ff"


def _clusters(run: str) -> Iterator[str]:
    start = 0
    for index in range(1, len(run)):
        if not any(map(_attaches, run[index : index + 1 + _invisible(run[index])])) or (
            index - start == _LONGEST_CLUSTER
        ):
            yield run[start:index]
            start = index
    yield run[start:]


def _run(run: str) -> str:
    return "".join(map(_cluster, _clusters(run)))


_short_run = lru_cache(maxsize=1 << 16)(_run)


def _normal(run: str) -> str:
    return _short_run(run) if len(run) <= _LONGEST_CACHED else _run(run)


@lru_cache(maxsize=1 << 14)
def _invisible(char: str) -> bool:
    return unicodedata.category(char) in ("Cf", "Cc") or bool(_VARIATION_SELECTOR.match(char))


@lru_cache(maxsize=1 << 16)
def _cluster(cluster: str) -> str:
    visible = "".join(
        " " if char.isspace() else "\ufffd" if "\ud800" <= char <= "\udfff" else char
        for char in cluster
        if char in "\t\x85" or not _invisible(char)
    )
    return unicodedata.normalize("NFKC", visible.translate(_VOICING_MARKS).translate(_RADICALS))


def _spell_out_long_repeats(text: str) -> tuple[str, list[int]]:
    """いよ〳〵 to いよいよ. Also returns where the text has characters beyond the marks' own two."""
    from wordtide.languages.japanese.repeats import modern_copy

    parts, added, done = list[str](), list[int](), 0
    for mark in _LONG_REPEAT.finditer(text):
        if before := _LETTERS.search(text, max(done, mark.start() - _REPEAT_CONTEXT), mark.start()):
            copy = modern_copy(before[0], mark[0][0] == "〴")
            end = mark.end() + len(added)
            added += range(end, end + len(copy) - len(mark[0]))
            parts += text[done : mark.start()], copy
            done = mark.end()
    return "".join(parts) + text[done:], added


def _repeat_kana(match: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFD", match[1])[0]
    return match[1] + "".join(voiced(plain) if mark in "ゞヾ" else plain for mark in match[2])
