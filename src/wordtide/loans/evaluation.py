"""Score a model against labelled words or text."""

from collections.abc import Collection, Hashable, Sequence
from typing import Any

from wordtide.errors import InputError
from wordtide.files import FilePath, name_of
from wordtide.loans import models
from wordtide.loans.conll import Sentence, Span, read_conll
from wordtide.loans.examples import choose_language, is_word_list, read_examples
from wordtide.loans.labels import NONE, language_label
from wordtide.loans.spans import SpanModel
from wordtide.loans.uyghur.model import UyghurModel
from wordtide.loans.words import WordModel
from wordtide.models import Folder
from wordtide.results import Table

SCORE_COLUMNS = ("label", "precision", "recall", "f1", "support")

Labelled = Collection[tuple[Hashable, str]]
"""Items, each with its label."""


def eval(
    data: FilePath, *, model: Folder | None = None, lang: str | None = None, encoding: str | None = None
) -> Table:
    """Precision, recall and F1 by donor: of words for a word list, of exact spans for CoNLL text."""
    loaded = models.load(model)
    if is_word_list(data):
        segments = isinstance(loaded, WordModel) and loaded.segments
        examples = choose_language(
            read_examples(data, segments=segments, encoding=encoding), lang, name_of(data)
        )
        words = [" ".join(each.sounds) if segments else each.word for each in examples]
        readings = loaded.read(words, [each.concept for each in examples])
        gold: Labelled = list(enumerate(each.label for each in examples))
        guessed: Labelled = list(enumerate(language_label(each.origin.donor()) for each in readings))
    else:
        gold, guessed = compare_spans(loaded, list(read_conll(data, encoding=encoding)))
    if all(label == NONE for _, label in gold):
        raise InputError(
            f"{name_of(data)} labels no word as borrowed, so there is nothing to score. Add a donor column."
        )
    settings = {"data": name_of(data), "model": str(model or "bundled"), "lang": lang}
    return Table(SCORE_COLUMNS, score_rows(gold, guessed), settings, "Loanword identification")


def compare_spans(model: models.LoanModel, sentences: Sequence[Sentence]) -> tuple[Labelled, Labelled]:
    """The true spans, and those that the model finds at labelled words."""

    def items(spans: list[list[Span]]) -> Labelled:
        return [
            ((number, start, end), label.lower())
            for number, each in enumerate(spans)
            for start, end, label in each
            if start not in sentences[number].unlabelled
        ]

    return items([each.spans for each in sentences]), items(_find(model, [each.words for each in sentences]))


def _find(model: models.LoanModel, sentences: list[list[str]]) -> list[list[Span]]:
    if isinstance(model, SpanModel):
        return [[span for span, _ in found] for found in model.find(sentences)]
    words = list({word for each in sentences for word in each if any(map(str.isalpha, word))})
    readings = model.read_in_text(words) if isinstance(model, UyghurModel) else model.read(words)
    donors = {word: reading.origin.donor() for word, reading in zip(words, readings, strict=True)}
    return [
        [Span(at, at + 1, donors[word]) for at, word in enumerate(each) if donors.get(word, NONE) != NONE]
        for each in sentences
    ]


def score_rows(gold: Labelled, guessed: Labelled) -> list[dict[str, Any]]:
    """A row for each label, for all labels pooled, and for borrowed or not."""
    sides = [{pair for pair in side if pair[1] != NONE} for side in (gold, guessed)]
    labels = sorted({label for side in sides for _, label in side})
    return [
        *(
            _scores(label, *({pair for pair in side if pair[1] == label} for side in sides))
            for label in labels
        ),
        _scores("pooled", *sides),
        _scores("any donor", *({item for item, _ in side} for side in sides)),
    ]


def _scores(label: str, right: set[Any], found: set[Any]) -> dict[str, Any]:
    hits = len(right & found)
    return {
        "label": label,
        "precision": hits / max(len(found), 1),
        "recall": hits / max(len(right), 1),
        "f1": 2 * hits / max(len(right) + len(found), 1),
        "support": len(right),
    }
