"""wordtide change"""

from typing import Annotated

from wordtide import change
from wordtide.cli.options import Encoding, Format, Output, ReportLanguage, Top, check_output, emit
from wordtide.cli.signatures import Argument, Commands, Option

app = Commands(help="Words whose meaning differs between corpora or periods.")

Text = Annotated[str, Argument(help="A dated corpus, or the earlier of two: a file, a folder or built.")]
Later = Annotated[str | None, Argument(help="The later corpus.")]
Lang = Annotated[str | None, Option(help="The language, or pretokenized; by default the script decides.")]
Span = Annotated[int | None, Option(help="Years in each period of a dated corpus.")]
MinCount = Annotated[int, Option(help="Uses that a word needs on each side to be judged.")]


@app.add()
def rank(
    corpus: Text,
    later: Later = None,
    lang: Lang = None,
    span: Span = None,
    min_count: MinCount = 20,
    seed: int = 1,
    content_words: Annotated[
        bool, Option("--content-words", help="Leave out particles and other grammar.")
    ] = False,
    output: Output = None,
    format: Format = None,
    top: Top = None,
    encoding: Encoding = None,
) -> None:
    """Words by change of use, largest first."""
    check_output(output, format, [corpus, later])
    result = change.rank(
        corpus, later, lang=lang, span=span, min_count=min_count, seed=seed, content_words=content_words,
        encoding=encoding,
    )  # fmt: skip
    emit(result, output, format, top)


@app.add()
def show(
    word: Annotated[str, Argument(help="A word, or several parted by commas.")],
    corpus: Text,
    later: Later = None,
    lang: Lang = None,
    span: Span = None,
    min_count: MinCount = 20,
    seed: int = 1,
    output: Output = None,
    format: Format = None,
    encoding: Encoding = None,
    report_lang: ReportLanguage = "en",
) -> None:
    """A word's frequency and neighbours in each period. With -o FILE.html, its timeline."""
    check_output(output, format, [corpus, later])
    words = word.replace("、", ",").split(",")
    result = change.show(
        words, corpus, later, lang=lang, span=span, min_count=min_count, seed=seed, encoding=encoding
    )
    result.language = report_lang
    emit(result, output, format)
