"""wordtide scan"""

from typing import Annotated

from wordtide.cli.options import (
    Encoding,
    Format,
    InputPaths,
    Known,
    Lexicons,
    MecabDictionary,
    Model,
    Output,
    ReportLanguage,
    Top,
    check_output,
    emit,
)
from wordtide.cli.signatures import Option, command
from wordtide.scan import scan


def run(
    inputs: InputPaths,
    lang: Annotated[
        str | None, Option(help="ja, en, ja-classical or ug; by default the script decides.")
    ] = None,
    output: Output = None,
    format: Format = None,
    top: Top = None,
    report_lang: ReportLanguage = "en",
    model: Model = None,
    lexicon: Lexicons = None,
    known: Known = None,
    dictionary: MecabDictionary = None,
    encoding: Encoding = None,
) -> None:
    """All that wordtide can say about a text. With -o report.html, a page to hand out."""
    check_output(output, format, [*inputs, *(lexicon or ()), *(known or ()), model])
    report = scan(
        inputs,
        lang=lang,
        model=model,
        lexicon=lexicon or (),
        known=known or (),
        dictionary=dictionary,
        report_lang=report_lang,
        encoding=encoding,
    )
    emit(report, output, format, top)


app = command(run, no_args_is_help=True)
