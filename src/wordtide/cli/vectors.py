"""wordtide vectors"""

from pathlib import Path
from typing import Annotated

from wordtide import vectors
from wordtide.cli.options import (
    Encoding,
    Format,
    InputPaths,
    Output,
    check_output,
    emit,
    refuse_overwrite,
    say_written,
)
from wordtide.cli.signatures import Argument, Commands, Option
from wordtide.vectors.options import EPOCHS, Options

app = Commands(help="Train, query and convert word vectors.")

VectorFile = Annotated[str, Argument(metavar="FILE", help="word2vec text or binary, GloVe, or a folder.")]
Target = Annotated[
    Path, Option("--output", "-o", help="x.vec, x.bin, x.glove, or a folder, which is best for adapt.")
]
Lang = Annotated[str | None, Option(help="The text's language; by default its script decides.")]
Pretokenized = Annotated[bool, Option("--pretokenized", help="Words are parted by spaces already.")]
Window = Annotated[int, Option(help="The farthest context word on each side.")]
Negative = Annotated[int, Option(help="Negative samples for each word.")]
Sample = Annotated[float, Option(help="Thin out words more frequent than this; 0 keeps all.")]
MinCount = Annotated[int, Option(help="Leave out rarer words.")]
Alpha = Annotated[float | None, Option(help="First learning rate: 0.025, or 0.05 for CBOW.")]
Threads = Annotated[int | None, Option(help="All cores by default. One gives the same bytes each time.")]


@app.add()
def train(
    inputs: InputPaths,
    output: Target,
    lang: Lang = None,
    pretokenized: Pretokenized = False,
    dim: int = Options.dim,
    window: Window = Options.window,
    negative: Negative = Options.negative,
    sample: Sample = Options.sample,
    epochs: Annotated[
        int | None, Option(help="Passes over the text: 5, or up to 50 over a short one.")
    ] = None,
    min_count: MinCount = Options.min_count,
    cbow: Annotated[bool, Option("--cbow", help="CBOW instead of skip-gram.")] = False,
    alpha: Alpha = None,
    threads: Threads = None,
    seed: int = Options.seed,
    encoding: Encoding = None,
) -> None:
    """Train skip-gram or CBOW vectors with negative sampling."""
    refuse_overwrite(output, inputs)
    say_written(output, vectors.train(**locals()))


@app.add()
def adapt(
    start: VectorFile,
    inputs: InputPaths,
    output: Target,
    lang: Lang = None,
    pretokenized: Pretokenized = False,
    window: Window = Options.window,
    negative: Negative = Options.negative,
    sample: Sample = Options.sample,
    epochs: Annotated[int, Option(help="Passes over the text.")] = EPOCHS,
    min_count: MinCount = Options.min_count,
    cbow: Annotated[bool | None, Option("--cbow/--skip-gram", help="By default, as first trained.")] = None,
    alpha: Alpha = None,
    threads: Threads = None,
    seed: int = Options.seed,
    encoding: Encoding = None,
) -> None:
    """Go on training on another corpus, adding its words."""
    options = dict(locals())
    refuse_overwrite(output, [start, *inputs])
    say_written(output, vectors.adapt(options.pop("start"), **options))


@app.add()
def near(
    file: VectorFile,
    words: Annotated[list[str], Argument(metavar="WORD...")],
    top: Annotated[int, Option(min=1, help="Neighbours for each word.")] = 10,
    output: Output = None,
    format: Format = None,
    encoding: Encoding = None,
) -> None:
    """List each word's nearest neighbours."""
    check_output(output, format, [file])
    result = vectors.near(vectors.load(file, encoding=encoding), words, top=top)
    emit(result, output, format, len(result))


@app.add()
def convert(
    source: VectorFile,
    target: Annotated[Path, Argument(metavar="OUT", help="x.vec, x.bin, x.glove, or a folder.")],
    format: Annotated[str | None, Option(help="text, binary, glove or folder.")] = None,
    encoding: Encoding = None,
) -> None:
    """Write a vector file in another format."""
    refuse_overwrite(target, [source])
    say_written(target, vectors.convert(source, target, format=format, encoding=encoding))
