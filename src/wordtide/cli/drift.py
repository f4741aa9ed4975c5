"""wordtide drift"""

from pathlib import Path
from typing import Annotated

from wordtide import drift
from wordtide.cli.options import (
    Encoding,
    Format,
    Model,
    NewModel,
    Output,
    ReportLanguage,
    Top,
    check_output,
    emit,
    refuse_overwrite,
    say_written,
)
from wordtide.cli.signatures import Argument, Commands, Option

app = Commands(help="Loanwords that no longer mean what their source means.")

Pairs = Annotated[str | None, Option(metavar="FILE", help="A table of loanword and source.")]
Material = Annotated[str, Argument(help="A text file, a folder, a built corpus, or a vector file.")]
Background = Annotated[Path | None, Option(help="A second set of vectors for that language.")]


@app.add()
def show(
    words: Annotated[list[str], Argument(metavar="WORD...", help="Loanwords, or their source words.")],
    source: Annotated[str | None, Option(help="Compare with this word, not the likeliest source.")] = None,
    pivot: Annotated[list[str] | None, Option(help="A word to measure against both sides.")] = None,
    top: Annotated[int, Option(min=1, help="Neighbours on each side.")] = 10,
    corpus: Annotated[Path | None, Option(help="Take example sentences from here.")] = None,
    lexicon: Annotated[Path | None, Option(help="Take glosses from this JMdict or EDICT.")] = None,
    model: Model = None,
    output: Output = None,
    format: Format = None,
    report_lang: ReportLanguage = "en",
) -> None:
    """A loanword's verdict, and its neighbours beside its source's."""
    check_output(output, format, [corpus, lexicon, model])
    result = drift.show(
        words, source=source, pivot=pivot or (), top=top, corpus=corpus, lexicon=lexicon, model=model
    )
    result.language = report_lang
    emit(result, output, format, len(result))


@app.add()
def rank(
    pairs: Pairs = None,
    flagged: Annotated[bool, Option("--flagged", help="Keep homophones, names and unclear words.")] = False,
    verdict: Annotated[list[str] | None, Option(help="Keep only this verdict.")] = None,
    min_count: Annotated[int, Option(help="Keep only words seen this often.")] = 0,
    model: Model = None,
    output: Output = None,
    format: Format = None,
    top: Top = None,
    encoding: Encoding = None,
    report_lang: ReportLanguage = "en",
) -> None:
    """Loanwords by drift, furthest first."""
    check_output(output, format, [pairs, model])
    result = drift.rank(
        pairs, flagged=flagged, verdict=verdict or (), min_count=min_count, model=model, encoding=encoding
    )
    result.language = report_lang
    emit(result, output, format, top)


@app.add()
def fit(
    borrower: Material,
    donor: Material,
    dictionary: Annotated[Path, Option(help="JMdict, EDICT, or a table of word and translation.")],
    output: NewModel,
    pairs: Pairs = None,
    method: Annotated[str, Option(help="cca, orthogonal, or the paper's least-squares.")] = "cca",
    lang: Annotated[str | None, Option(help="The borrower's language, or pretokenized.")] = None,
    source_lang: Annotated[str | None, Option(help="The donor's language, or pretokenized.")] = None,
    dim: int = 300,
    source_dim: Annotated[int | None, Option(help="The donor's dimensions, if not --dim.")] = None,
    window: int = 10,
    epochs: int = 5,
    min_count: Annotated[int, Option(help="Rarer loanwords are not scored.")] = 10,
    seeds: Annotated[int, Option(help="Training runs; two or more give an interval.")] = 3,
    threads: Annotated[int | None, Option(help="Runs at a time; the model is the same.")] = None,
    background: Background = None,
    source_background: Background = None,
    corpus: Annotated[Path | None, Option(help="The built corpus behind the borrower's vectors.")] = None,
    encoding: Encoding = None,
) -> None:
    """Fit a model for a borrowing language and its donor."""
    refuse_overwrite(output, [borrower, donor, background, source_background, corpus])
    say_written(output, drift.fit(**locals()))


@app.add("eval")
def evaluate(
    model: Annotated[list[Path] | None, Option(help="A model folder; several give a grid.")] = None,
    dice: Annotated[Path | None, Option(help="A table of loanword, source and dice.")] = None,
    parallel: Annotated[Path | None, Option(help="Sentence pairs, a column for each language.")] = None,
    learner: Annotated[Path | None, Option(help="Corrections: a table, Lang-8 or M2.")] = None,
    pivots: Annotated[Path | None, Option(help="Known changes with their two pivot words.")] = None,
    pairs: Pairs = None,
    native: Annotated[str, Option(help="The learners' first language.")] = "Japanese",
    lang: str = "ja",
    source_lang: str = "en",
    plot: Annotated[Path | None, Option(help="Draw cosine against Dice: .png, .svg or .pdf.")] = None,
    output: Output = None,
    format: Format = None,
    encoding: Encoding = None,
) -> None:
    """Run the paper's evaluation."""
    from wordtide.results import plots

    check_output(output, format, [dice, parallel, learner, pivots, pairs, *(model or ())])
    plots.check_plot_name(plot)
    result = drift.eval(
        model or (),
        dice=dice,
        parallel=parallel,
        learner=learner,
        pivots=pivots,
        pairs=pairs,
        native=native,
        lang=lang,
        source_lang=source_lang,
        encoding=encoding,
    )
    emit(result, output, format)
    if plot:
        plots.save(result.plot(), plot)
