"""Fit a drift model for any pair of languages."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain

from wordtide.corpus import Corpus
from wordtide.drift.fitting.alignment import METHODS, Language
from wordtide.drift.fitting.cognates import lookalikes
from wordtide.drift.fitting.collocations import collocation_stats
from wordtide.drift.fitting.dictionary import Dictionary
from wordtide.drift.fitting.inputs import LanguageInput, runs_of
from wordtide.drift.fitting.origins import OriginRanker
from wordtide.drift.fitting.reading import opened_dictionary
from wordtide.drift.fitting.space import shared_space
from wordtide.drift.loanwords import Loanwords
from wordtide.drift.model import KIND, POOR_FIT, DriftModel
from wordtide.errors import InputError
from wordtide.files import FilePath
from wordtide.models import check_model_folder
from wordtide.progress import track
from wordtide.shards import collector_paused
from wordtide.vectors import Vectors
from wordtide.vectors.commands import as_vectors
from wordtide.vectors.options import Options

_BACKGROUND_WEIGHTS = 1.7, 0.75  # of the borrower's and the donor's, beside their own vectors
_MOST_CANDIDATES = 30_000  # the words of each language that are compared by spelling
_ENOUGH_TOKENS, _ENOUGH_SEEDS = 10_000_000, 5_000

_log = logging.getLogger(__name__)


def fit(
    borrower: LanguageInput,
    donor: LanguageInput,
    dictionary: FilePath,
    output: FilePath | None = None,
    *,
    pairs: FilePath | None = None,
    method: str = "cca",
    lang: str | None = None,
    source_lang: str | None = None,
    dim: int = 300,
    source_dim: int | None = None,
    window: int = 10,
    epochs: int = 5,
    min_count: int = 10,
    seeds: int = 3,
    threads: int | None = None,
    background: FilePath | Vectors | None = None,
    source_background: FilePath | Vectors | None = None,
    corpus: FilePath | None = None,
    encoding: str | None = None,
) -> DriftModel:
    """Put the borrowing and the donor language in one space, and save the model to `output`.

    Each language is texts, a built corpus, or vectors (several, if trained with several seeds).
    `dictionary` is JMdict, EDICT, or a table of word and translation; `pairs` names the loanwords,
    which a table otherwise finds by spelling. A background is a second set of vectors, from more text.
    `corpus` is the built corpus behind given `borrower` vectors, in which to find names and phrases.
    """
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Choose one of {', '.join(METHODS)}.")
    if seeds < 1:
        raise InputError(f"--seeds must be 1 or more, not {seeds}.")
    if output is not None:
        check_model_folder(output, KIND)
    options = Options(dim=dim, window=window, epochs=epochs, min_count=min(5, min_count), threads=threads)
    with ExitStack() as stack:
        dictionary_for = stack.enter_context(opened_dictionary(dictionary, pairs, encoding, threads))
        backgrounds = [[] if each is None else [as_vectors(each)] for each in (background, source_background)]
        own, text = runs_of(borrower, lang, options, seeds, encoding, stack)
        other, _ = runs_of(
            donor, source_lang, replace(options, dim=source_dim or dim), seeds, encoding, stack
        )
        entries = dictionary_for(chain(own[0].words, *(each.words for each in backgrounds[0])))
        model = fit_vectors(
            (own, other), backgrounds, entries, method, min_count, Corpus(corpus) if corpus else text
        )
    if model.is_poor:
        _log.warning("%s %s", POOR_FIT, _advice(model))
    if output is not None:
        model.save(output)
    return model


@collector_paused()
def fit_vectors(
    runs: Sequence[Sequence[Vectors]],
    backgrounds: Sequence[Sequence[Vectors]],
    entries: Dictionary,
    method: str,
    min_count: int,
    text: Corpus | None,
) -> DriftModel:
    """`runs` and `backgrounds` hold the borrower's vectors, then the donor's."""
    own = Language(runs[0], method, min_count, backgrounds[0], _BACKGROUND_WEIGHTS[0], entries.origins)
    other = Language(
        runs[1], method, min(5, min_count), backgrounds[1], _BACKGROUND_WEIGHTS[1], entries.donor_words
    )
    if not entries.origins:
        words, donor_words = own.words[:_MOST_CANDIDATES], other.words[:_MOST_CANDIDATES]
        entries = entries.with_loanwords(lookalikes(words, donor_words, entries.translations).items())
    model = shared_space(own, other, entries, min_count)
    ranker = OriginRanker(model, entries, collocation_stats(text, list(entries.origins)) if text else {})
    model.loanwords = Loanwords.packed(
        {word: ranker.loanword(word) for word in track(entries.origins, "Weighing sources")}
    )
    return model


def _advice(model: DriftModel) -> str:
    """What would most help a poor fit."""
    steps = [
        f"more {side} text ({tokens:,} tokens now; about {_ENOUGH_TOKENS:,} are usual) "
        f"or ready-made vectors with {option}"
        for side, option, tokens in zip(
            ("borrower", "donor"),
            ("--background", "--source-background"),
            model.settings["tokens"],
            strict=True,
        )
        if tokens and tokens < _ENOUGH_TOKENS
    ]
    if (seeds := model.settings["seed_pairs"]) < _ENOUGH_SEEDS:
        steps.append(f"a larger dictionary ({seeds:,} usable pairs now; about {_ENOUGH_SEEDS:,} are usual)")
    return f"What would help: {'; '.join(steps) or 'texts of like genres, and a dictionary of common words'}."
