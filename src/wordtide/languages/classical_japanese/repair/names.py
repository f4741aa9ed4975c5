"""Runs of kanji, where the modern dictionary knows the names and titles that the analyser cut up."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from wordtide.languages.classical_japanese.mecab import unidic
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word, bounds_in, text_of

NAME = "名詞-固有名詞"
_LONGEST_RUN = 12  # words


@lru_cache(maxsize=1 << 16)
def _is_in_run(word: Word) -> bool:
    return word.pos.startswith(("名詞", "接")) and not word.form and all(map(has_kanji, word.surface))


@lru_cache(maxsize=1 << 13)
def _modern_words(text: str) -> list[Word]:
    return [node.word for node in unidic().nodes(text)]


def _loose_kanji(words: Sequence[Word]) -> int:
    return sum(len(word.surface) == 1 for word in words)


def recut_runs(
    words: Sequence[Word], is_attested: Callable[[Word], bool]
) -> Iterator[tuple[int, int, list[Word]]]:
    """Ranges of words, each with those that should replace them: 土御門, 佐々木, 新中納言知盛卿."""
    last = 0
    for is_run, group in groupby(words, _is_in_run):
        run = list(group)
        first, last = last, last + len(run)
        if not is_run or not 1 < len(run) <= _LONGEST_RUN:
            continue
        modern = _modern_words(text_of(run))
        if not all(word.reading and _is_in_run(word) for word in modern):
            continue
        if not all(word.reading for word in run) and _loose_kanji(modern) <= _loose_kanji(run):
            yield first, last, modern
            continue
        is_province = text_of(words[last : last + 2]) in ("の国", "の守")
        index_at = {bound: at for at, bound in enumerate(bounds_in(run))}
        for word, start in zip(modern, bounds_in(modern), strict=False):
            at, end = index_at.get(start), index_at.get(start + len(word.surface))
            if at is None or end is None or (word.pos != NAME and (len(word.surface) < 3 or end == at + 1)):
                continue
            # Many pairs of common kanji are also somebody's name.
            if len(word.surface) > 2 or is_province or (at and end == at + 1 and not is_attested(run[at])):
                yield first + at, first + end, [word]
