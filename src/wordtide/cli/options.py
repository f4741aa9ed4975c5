"""Options that many commands share, and the way results leave."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from wordtide.cli.signatures import Argument, Option
from wordtide.errors import InputError
from wordtide.results import FORMATS, Table, output_format
from wordtide.results.table import SCREEN_ROWS

InputPaths = Annotated[
    list[str],
    Argument(metavar="INPUT...", help="Files, folders, a built corpus, or - for standard input."),
]
Output = Annotated[
    Path | None, Option("--output", "-o", help="Write to this file; its ending implies the format.")
]
Format = Annotated[str | None, Option("--format", help=f"One of {', '.join(FORMATS)}.")]
Top = Annotated[int | None, Option(min=1, help="Keep only the first rows.")]
Encoding = Annotated[str | None, Option(help="The input's encoding, if the guess is wrong.")]
Model = Annotated[Path | None, Option(help="A model folder to use instead of the bundled one.")]
Lexicons = Annotated[
    list[Path] | None, Option("--lexicon", help="A dictionary to use instead of the bundled lexicon.")
]
Known = Annotated[list[Path] | None, Option("--known", help="More words to count as recorded.")]
Column = Annotated[str | None, Option(help="The column of a table that holds the text.")]
MecabDictionary = Annotated[Path | None, Option(help="A MeCab dictionary's folder.")]
NewModel = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model folder to write.")]
Workers = Annotated[int | None, Option(min=1, help="Processes; by default, one a core for a long text.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
ReportLanguage = Annotated[str, Option("--report-lang", help="Language of an HTML report: en or ja.")]

Source = str | os.PathLike[str] | None

_log = logging.getLogger(__name__)


def check_output(output: Path | None, format: str | None, inputs: Iterable[Source] = ()) -> None:
    """Call before the work: refuses an unknown format, and an output that is one of the inputs."""
    output_format(output, format)
    refuse_overwrite(output, inputs)


def refuse_overwrite(output: Source, inputs: Iterable[Source]) -> None:
    if output is None or not Path(output).exists():
        return
    for source in inputs:
        if source is None or not Path(source).exists():
            continue
        if Path(output).samefile(source) or Path(output).resolve().is_relative_to(Path(source).resolve()):
            raise InputError(f"Writing {output} would overwrite the input {source}. Choose another name.")


def rows_wanted(top: int | None, output: Path | None, format: str | None) -> int | None:
    """For work that grows with the rows: a printed table shows only a screenful."""
    is_printed_table = output is None and output_format(output, format) == "table"
    return SCREEN_ROWS if top is None and is_printed_table else top


def emit(result: Table, output: Path | None, format: str | None, top: int | None = None) -> None:
    result.write(output, format, top)
    if output or output_format(output, format) != "table":
        for note in result.notes:
            _log.info(note)
    if output:
        say_written(output)


def say_written(output: Path, content: object = None) -> None:
    _log.info("Wrote %s%s.", output, "" if content is None else f": {content}")
