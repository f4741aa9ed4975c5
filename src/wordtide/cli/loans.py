"""wordtide loans"""

from pathlib import Path
from typing import Annotated

import wordtide
from wordtide.cli.options import (
    Encoding,
    Format,
    InputPaths,
    Model,
    NewModel,
    Output,
    Scheduler,
    Top,
    Workers,
    check_output,
    emit,
)
from wordtide.cli.signatures import Argument, Commands, Option
from wordtide.errors import InputError

app = Commands(help="Borrowed words, their donor language and source word.")

Names = Annotated[bool, Option("--names", help="Count names as loans, as Mi et al. do.")]
Etymologies = Annotated[
    list[Path] | None,
    Option(
        "--etymologies",
        "--known",
        "--lexicon",
        help="Your table of word, donor and source; it overrides the model.",
    ),
]
Force = Annotated[bool, Option("--force", help="Go on even if the text does not look like Uyghur.")]
Data = Annotated[Path, Argument(help="CoNLL text, a table of labelled words, or a CLDF folder.")]
Lang = Annotated[str | None, Option(help="The language to take from a list of several; ug for Uyghur.")]


@app.add()
def tag(
    inputs: InputPaths,
    by: Annotated[
        str | None,
        Option(help="token (default for files), stem (for folders), or shares by file, date, month, year."),
    ] = None,
    names: Names = False,
    every_word: Annotated[bool, Option("--all", help="Also list words with no sign of borrowing.")] = False,
    model: Model = None,
    etymologies: Etymologies = None,
    force: Force = False,
    encoding: Encoding = None,
    scheduler: Scheduler = None,
    workers: Workers = None,
    output: Output = None,
    format: Format = None,
    top: Top = None,
) -> None:
    """Mark each borrowed word of a text with its donor language and likely source word."""
    check_output(output, format, [*inputs, *(etymologies or ())])
    result = wordtide.loans.tag(
        inputs, by=by, names=names, every_word=every_word, model=model, etymologies=etymologies or (),
        force=force, encoding=encoding, scheduler=scheduler, workers=workers,
    )  # fmt: skip
    emit(result, output, format, top)


@app.add()
def classify(
    file: Annotated[str, Argument(help="One word a line; - is standard input.")] = "-",
    names: Names = False,
    model: Model = None,
    etymologies: Etymologies = None,
    force: Force = False,
    encoding: Encoding = None,
    output: Output = None,
    format: Format = None,
    top: Top = None,
) -> None:
    """Give the donor and likely source of each word in a list."""
    check_output(output, format, [file, *(etymologies or ())])
    result = wordtide.loans.classify(
        file, names=names, model=model, etymologies=etymologies or (), force=force, encoding=encoding
    )
    emit(result, output, format, top)


@app.add()
def dictionary(
    inputs: InputPaths,
    min_probability: Annotated[float, Option(min=0, max=1, help="Of donor and source together.")] = 0.5,
    names: Names = False,
    model: Model = None,
    etymologies: Etymologies = None,
    force: Force = False,
    encoding: Encoding = None,
    scheduler: Scheduler = None,
    workers: Workers = None,
    output: Output = None,
    format: Format = None,
    top: Top = None,
) -> None:
    """Export a text's loans and their source words as a bilingual dictionary."""
    check_output(output, format, [*inputs, *(etymologies or ())])
    result = wordtide.loans.dictionary(
        inputs, min_probability=min_probability, names=names, model=model, etymologies=etymologies or (),
        force=force, encoding=encoding, scheduler=scheduler, workers=workers,
    )  # fmt: skip
    emit(result, output, format, top)


@app.add()
def train(
    data: Data,
    output: NewModel,
    donors: Annotated[
        list[str] | None,
        Option(
            "--donor",
            metavar="LABEL=FILE",
            help="A donor's words. For CoNLL text, none=FILE gives the language's own.",
        ),
    ] = None,
    lang: Lang = None,
    segments: Annotated[
        bool, Option("--segments", help="Learn from the segments column, not the spelling.")
    ] = False,
    method: Annotated[str, Option(help="default, or paper for Mi et al.'s BiLSTM-CNN.")] = "default",
    preset: Annotated[str, Option(help="The network's size: paper or small.")] = "paper",
    features: Annotated[
        str | None, Option(help="The network's features, such as ps,pos,hlm, or none.")
    ] = None,
    vectors: Annotated[Path | None, Option(help="The network's word vectors: word2vec or GloVe.")] = None,
    dev: Annotated[Path | None, Option(help="CoNLL text for the network's early stopping.")] = None,
    encoding: Encoding = None,
) -> None:
    """Train a model for any language."""
    pairs = [donor.partition("=") for donor in donors or ()]
    if not all(label and path for label, _, path in pairs):
        raise InputError("--donor takes a label and a file, as in --donor spanish=spanish-words.txt.")
    lists = {label: path for label, _, path in pairs}
    chosen = (
        None if features is None else [name for name in features.replace(",", " ").split() if name != "none"]
    )
    result = wordtide.loans.train(
        data, output, donors=lists, lang=lang, segments=segments, method=method, preset=preset,
        features=chosen, vectors=vectors, dev=dev, encoding=encoding,
    )  # fmt: skip
    emit(result, None, None)


@app.add("eval")
def evaluate(
    data: Data,
    model: Model = None,
    lang: Lang = None,
    encoding: Encoding = None,
    output: Output = None,
    format: Format = None,
) -> None:
    """Score a model against labelled words or text."""
    check_output(output, format, [data])
    emit(wordtide.loans.eval(data, model=model, lang=lang, encoding=encoding), output, format)
