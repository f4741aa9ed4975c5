"""Train and score a model for any language."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any

from wordtide.errors import InputError, require
from wordtide.files import FilePath, name_of
from wordtide.files.streams import ending_of
from wordtide.files.tables import TABLE_ENDINGS
from wordtide.loans import models
from wordtide.loans.conll import read_conll
from wordtide.loans.donors import donor_list
from wordtide.loans.examples import NONE, Example, is_cldf, read_donor_words, read_examples
from wordtide.loans.spans import SpanModel, train_spans
from wordtide.loans.uyghur import UyghurModel, train_uyghur
from wordtide.loans.words import WordModel, train_words
from wordtide.models import Folder, check_model_folder
from wordtide.results import Table

FEWEST_WORDS = 20
RARE_LABEL = 5  # donors with fewer words than this are pooled as "other"
SCORE_COLUMNS = ("label", "precision", "recall", "f1", "support")


def train(
    data: FilePath,
    output: Folder,
    *,
    donors: Mapping[str, FilePath] | None = None,
    lang: str | None = None,
    segments: bool = False,
    method: str = "default",
    preset: str = "paper",
    features: Sequence[str] | None = None,
    vectors: FilePath | None = None,
    dev: FilePath | None = None,
    encoding: str | None = None,
) -> Table:
    """Train on CoNLL text, a table of labelled words or a CLDF word list.

    `donors` gives a word list for each label. `lang` picks one language out of a word list that has
    several; "ug" also brings Uyghur's scripts and morphology, and the bundled donor lists.
    `method="paper"` trains Mi et al.'s network on CoNLL text, with its `preset` ("paper" or "small"),
    `features` (of "ps", "pos" and "hlm"), word `vectors`, and `dev` text for early stopping.
    """
    check_model_folder(output, models.KIND)
    if method not in ("default", "paper"):
        raise InputError(f"There is no method {method!r}. Give --method default or --method paper.")
    if method == "paper" and _is_word_list(data):
        raise InputError(f"The paper's network learns from CoNLL text, and {name_of(data)} is a word list.")
    if method != "paper" and (features is not None or vectors or dev):
        raise InputError("--features, --vectors and --dev are for the paper's network. Add --method paper.")
    lists = {name.lower(): read_donor_words(path, encoding=encoding) for name, path in (donors or {}).items()}
    model: models.LoanModel
    if not _is_word_list(data):
        sentences = list(read_conll(data, encoding=encoding))
        counts = Counter(span.label.lower() for sentence in sentences for span in sentence.spans)
        if not counts:
            raise InputError(
                f"{name_of(data)} has no borrowed spans to learn from. Tag them B-LABEL and I-LABEL."
            )
        if method == "paper":
            require("torch", "neural")
            from wordtide.loans.paper.model import train_from_options

            held_out = list(read_conll(dev, encoding=encoding)) if dev else []
            model = train_from_options(sentences, held_out, lists, _uyghur(lang), preset, features, vectors)
        else:
            model = train_spans(sentences, lists)
    else:
        examples, others = _examples(data, lang, segments, encoding)
        if len(examples) < FEWEST_WORDS:
            raise InputError(
                f"{name_of(data)} has {len(examples)} words, and training needs {FEWEST_WORDS} or more."
            )
        counts = Counter(example.label for example in examples)
        rare = {
            label for label, count in counts.items() if count < RARE_LABEL and label not in (NONE, *lists)
        }
        examples = [each._replace(label="other") if each.label in rare else each for each in examples]
        counts = Counter(example.label for example in examples)
        # A CLDF list often holds the donor's words too.
        for name in (counts.keys() & {each.language.lower() for each in others}) - lists.keys():
            lists[name] = [each.as_donor_word() for each in others if each.language.lower() == name]
        built = {name: donor_list(words) for name, words in lists.items()}
        if bundled := _uyghur(lang):
            usable = {
                name: each
                for name, each in bundled.classifier.lists.items()
                if counts.keys() & {name, *each.witness_for}
            }
            model = train_uyghur(examples, usable | built, bundled.stemmer, bundled.pos, {})
        else:
            model = train_words(examples, built, segments)
    models.save(model, output)
    rows = [
        {"label": label, "examples": count, "donor_words": len(lists.get(label, ())) or None}
        for label, count in counts.most_common()
    ]
    settings = {"data": name_of(data), "model": str(output), "lang": lang, "segments": segments}
    return Table(
        ("label", "examples", "donor_words"),
        rows,
        settings,
        "Training data",
        [f"Saved the model in {output}."],
    )


def eval(
    data: FilePath, *, model: Folder | None = None, lang: str | None = None, encoding: str | None = None
) -> Table:
    """Precision, recall and F1 by donor: of words for a word list, of exact spans for CoNLL text."""
    loaded = models.load(model)
    gold: set[tuple[Any, str]]
    guessed: set[tuple[Any, str]]
    if _is_word_list(data):
        segments = isinstance(loaded, WordModel) and loaded.segments
        examples, _ = _examples(data, lang, segments, encoding)
        words = [" ".join(each.sounds) if segments else each.word for each in examples]
        readings = loaded.read(words, [each.concept for each in examples])
        gold = {(number, each.label) for number, each in enumerate(examples)}
        guessed = {(number, each.origin.donor()) for number, each in enumerate(readings)}
    else:
        sentences = list(read_conll(data, encoding=encoding))
        gold = {
            ((n, *span[:2]), span.label.lower()) for n, each in enumerate(sentences) for span in each.spans
        }
        if isinstance(loaded, SpanModel):
            found = loaded.find([sentence.words for sentence in sentences])
            guessed = {
                ((n, *span[:2]), span.label.lower()) for n, spans in enumerate(found) for span, _ in spans
            }
        else:
            guessed = _word_spans(loaded, [sentence.words for sentence in sentences])
        guessed = {(span, label) for span, label in guessed if span[1] not in sentences[span[0]].unlabelled}
    if all(label == NONE for _, label in gold):
        raise InputError(
            f"{name_of(data)} labels no word as borrowed, so there is nothing to score. Add a donor column."
        )
    settings = {"data": name_of(data), "model": str(model or "bundled"), "lang": lang}
    return Table(SCORE_COLUMNS, score_rows(gold, guessed), settings, "Loanword identification")


def score_rows(
    gold: Collection[tuple[Hashable, str]], guessed: Collection[tuple[Hashable, str]]
) -> list[dict[str, Any]]:
    """From (item, label) pairs: a row for each label, for all labels pooled, and for borrowed or not."""

    def row(label: str, right: set[Any], found: set[Any]) -> dict[str, Any]:
        hits = len(right & found)
        scores = (
            hits / max(len(found), 1),
            hits / max(len(right), 1),
            2 * hits / max(len(right) + len(found), 1),
        )
        return dict(zip(SCORE_COLUMNS, (label, *scores, len(right)), strict=True))

    sides = [{pair for pair in side if pair[1] != NONE} for side in (gold, guessed)]
    labels = sorted({label for side in sides for _, label in side})
    return [
        *(row(label, *({pair for pair in side if pair[1] == label} for side in sides)) for label in labels),
        row("pooled", *sides),
        row("any donor", *({item for item, _ in side} for side in sides)),
    ]


def _word_spans(model: UyghurModel | WordModel, sentences: list[list[str]]) -> set[tuple[Any, str]]:
    kinds = list({word for words in sentences for word in words if any(map(str.isalpha, word))})
    readings = model.read(kinds, listed=False) if isinstance(model, UyghurModel) else model.read(kinds)
    donors = {word: reading.origin.donor() for word, reading in zip(kinds, readings, strict=True)}
    return {
        ((n, at, at + 1), donors.get(word, NONE))
        for n, words in enumerate(sentences)
        for at, word in enumerate(words)
    }


def _uyghur(lang: str | None) -> UyghurModel | None:
    bundled = models.load() if lang == "ug" else None
    return bundled if isinstance(bundled, UyghurModel) else None


def _is_word_list(data: FilePath) -> bool:
    return is_cldf(data) or ending_of(data) in TABLE_ENDINGS


def _examples(
    data: FilePath, lang: str | None, segments: bool, encoding: str | None
) -> tuple[list[Example], list[Example]]:
    """The words of the chosen language, and those of the others."""
    examples = read_examples(data, segments=segments, encoding=encoding)
    languages: Sequence[str] = sorted({example.language for example in examples})
    if len(languages) < 2:
        return examples, []
    if (lang or "").lower() not in map(str.lower, languages):
        raise InputError(
            f"{name_of(data)} has several languages. Choose one with --lang: {', '.join(languages[:50])}."
        )
    chosen = [example for example in examples if example.language.lower() == (lang or "").lower()]
    return chosen, [example for example in examples if example.language != chosen[0].language]
