"""The loanwords of a Japanese text, each use under the sense that it has there."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from typing import Any

from wordtide.drift import neighbours
from wordtide.drift.model import ModelSource
from wordtide.drift.results import Finding
from wordtide.drift.senses import names
from wordtide.drift.senses.compounds import Splitter
from wordtide.drift.senses.disambiguation import Choice, Disambiguator, Use
from wordtide.drift.senses.judge import Judge
from wordtide.drift.senses.table import NOT_LOANWORDS, SenseFiles
from wordtide.drift.verdicts import STABLE, VERDICTS
from wordtide.files import FilePath
from wordtide.languages import Normalised, tokenizer
from wordtide.languages.japanese.script import KATAKANA_WORD
from wordtide.lexicon import Lexicon

_KATAKANA_RUN = re.compile(f"{KATAKANA_WORD}(?:・{KATAKANA_WORD})*")
_NEIGHBOURS = 6
_CUES_SHOWN = 5


def loanword_uses(
    text: Normalised,
    lexicon: Lexicon,
    skipped: Container[str] = (),
    *,
    dictionary: FilePath | None = None,
    model: ModelSource = None,
    senses: SenseFiles = (),
) -> list[Finding]:
    """One finding for each word and sense, the most misleading first.

    `skipped` words are not searched for loanwords; `dictionary` is MeCab's.
    """
    judge = Judge.of(model, senses)
    uses = _uses(text.text, Splitter(judge, lexicon), skipped)
    findings = [
        Finding(word, row, [text.span(use.start, use.end) for use in found])
        for word, choices in _choices(text.text, uses, judge, dictionary)
        for row, found in _rows(judge, word, uses[word], choices)
    ]
    # Neighbours take most of the time, and say nothing of a word that the table finds harmless.
    for _, row, _ in findings:
        row |= {column: [] for column in neighbours.NEIGHBOUR_COLUMNS}
    in_doubt = [row for word, row, _ in findings if row["verdict"] != STABLE or word not in judge.senses]
    neighbours.add_neighbours(judge.model, in_doubt, _NEIGHBOURS)
    return sorted(
        findings, key=lambda found: (VERDICTS.index(found.row["verdict"]), -(found.row["drift"] or 0))
    )


def _uses(text: str, splitter: Splitter, skipped: Container[str]) -> dict[str, list[Use]]:
    uses: defaultdict[str, list[Use]] = defaultdict(list)
    judge = splitter.judge
    for match in _KATAKANA_RUN.finditer(names.without_titles(text)):
        run = match[0][: splitter.role_length(match[0]) or None]
        start, end = match.start(), match.start() + len(run)
        if names.is_followed_by_rank(text, end) or (run in skipped and run not in judge):
            continue
        parts = splitter.parts(run)
        if parts and parts[-1].word not in judge.senses and names.HONORIFIC.match(text, end):
            word = parts[-1].word
            if word not in judge or word in splitter.lexicon.names:
                continue
        for word, first, last in parts:
            uses[word].append(
                Use(start + first, start + last, len(parts) > 1 and "・" not in run, start + last == end)
            )
    return uses


def _choices(
    text: str, uses: dict[str, list[Use]], judge: Judge, dictionary: FilePath | None
) -> Iterator[tuple[str, list[Choice]]]:
    """Only the words with several senses have their sentences read."""
    ambiguous = {word: senses for word in uses if len(senses := judge.senses.get(word, ())) > 1}
    yield from ((word, [Choice(0, "")] * len(uses[word])) for word in uses if word not in ambiguous)
    if ambiguous:
        in_order = [use for word in ambiguous for use in uses[word]]
        disambiguator, first = Disambiguator(text, in_order, tokenizer("ja", dictionary)), 0
        for word, senses in ambiguous.items():
            yield word, disambiguator.choose(senses, range(first, first := first + len(uses[word])))


def _rows(
    judge: Judge, word: str, uses: list[Use], choices: list[Choice]
) -> Iterator[tuple[dict[str, Any], list[Use]]]:
    if word not in judge.senses:
        yield judge.word_row(word) | {"cues": []}, uses
        return
    senses = judge.senses[word]
    for number, sense in enumerate(senses):
        chosen = [
            (use, choice.cue) for use, choice in zip(uses, choices, strict=True) if choice.sense == number
        ]
        if chosen and sense.status not in NOT_LOANWORDS:
            cues = Counter(cue for _, cue in chosen)
            row = judge.sense_row(word, sense, senses if cues.pop("", 0) else ())
            yield (
                row | {"cues": [cue for cue, _ in cues.most_common(_CUES_SHOWN)]},
                [use for use, _ in chosen],
            )
