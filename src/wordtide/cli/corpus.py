"""wordtide corpus"""

from pathlib import Path
from typing import Annotated

from wordtide import corpus
from wordtide.cli.options import (
    Column,
    Encoding,
    Format,
    InputPaths,
    MecabDictionary,
    Output,
    Scheduler,
    Top,
    Workers,
    check_output,
    emit,
    rows_wanted,
)
from wordtide.cli.signatures import Argument, Commands, Option
from wordtide.corpus.reports import CONTEXT

app = Commands(help="Build and search a corpus.")

Folder = Annotated[Path, Argument(metavar="CORPUS", help="A folder that `corpus build` wrote.")]


@app.add()
def build(
    inputs: InputPaths,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The corpus's folder.")],
    lang: Annotated[str | None, Option(help="ja, en or another code; by default the script decides.")] = None,
    pretokenized: Annotated[bool, Option("--pretokenized", help="Split at spaces; change nothing.")] = False,
    dictionary: MecabDictionary = None,
    encoding: Encoding = None,
    column: Column = None,
    append: Annotated[bool, Option("--append", help="Add new files to the corpus.")] = False,
    scheduler: Scheduler = None,
    workers: Workers = None,
    format: Format = None,
) -> None:
    """Tokenise texts once, for all other commands. Run it again to resume after an interruption."""
    check_output(None, format)
    result = corpus.build(
        inputs,
        output,
        lang=lang,
        pretokenized=pretokenized,
        dictionary=dictionary,
        encoding=encoding,
        column=column,
        append=append,
        scheduler=scheduler,
        workers=workers,
    )
    emit(result, None, format)


@app.add()
def info(folder: Folder, output: Output = None, format: Format = None) -> None:
    """Show a corpus's size and dates."""
    check_output(output, format, [folder])
    emit(corpus.info(folder), output, format)


@app.add()
def search(
    folder: Folder,
    text: str,
    word: Annotated[bool, Option("--word", help="Find one word in all its forms and spellings.")] = False,
    context: Annotated[int, Option(min=0, help="Characters on each side.")] = CONTEXT,
    top: Top = None,
    output: Output = None,
    format: Format = None,
) -> None:
    """Show each occurrence of TEXT with its context, source and date."""
    check_output(output, format, [folder])
    top = rows_wanted(top, output, format)
    emit(corpus.search(folder, text, word=word, top=top, context=context), output, format, top)
