"""wordtide vectors"""

import logging
from pathlib import Path
from typing import Annotated

import typer

from wordtide import vectors
from wordtide.cli.options import Encoding, Format, InputPaths, Output, check_output, emit, refuse_overwrite
from wordtide.vectors.options import Options

app = typer.Typer(no_args_is_help=True, help="Train, query and convert word vectors.")
_log = logging.getLogger(__name__)

VectorFile = Annotated[
    str, typer.Argument(metavar="FILE", help="word2vec text or binary, GloVe, or a folder.")
]
Target = Annotated[
    Path, typer.Option("--output", "-o", help="x.vec, x.bin, x.glove, or a folder, which is best for adapt.")
]
Lang = Annotated[str | None, typer.Option(help="The text's language; by default its script decides.")]
Pretokenized = Annotated[bool, typer.Option("--pretokenized", help="Words are parted by spaces already.")]
Window = Annotated[int, typer.Option(help="The farthest context word on each side.")]
Negative = Annotated[int, typer.Option(help="Negative samples for each word.")]
Sample = Annotated[float, typer.Option(help="Thin out words more frequent than this; 0 keeps all.")]
Epochs = Annotated[int, typer.Option(help="Passes over the text.")]
MinCount = Annotated[int, typer.Option(help="Leave out rarer words.")]
Alpha = Annotated[float | None, typer.Option(help="First learning rate: 0.025, or 0.05 for CBOW.")]
Threads = Annotated[
    int | None, typer.Option(help="All cores by default. One gives the same bytes each time.")
]


@app.command()
def train(
    inputs: InputPaths,
    output: Target,
    lang: Lang = None,
    pretokenized: Pretokenized = False,
    dim: int = Options.dim,
    window: Window = Options.window,
    negative: Negative = Options.negative,
    sample: Sample = Options.sample,
    epochs: Epochs = Options.epochs,
    min_count: MinCount = Options.min_count,
    cbow: Annotated[bool, typer.Option("--cbow", help="CBOW instead of skip-gram.")] = False,
    alpha: Alpha = None,
    threads: Threads = None,
    seed: int = Options.seed,
    encoding: Encoding = None,
) -> None:
    """Train skip-gram or CBOW vectors with negative sampling."""
    refuse_overwrite(output, inputs)
    _log.info("Wrote %s to %s.", vectors.train(**locals()), output)


@app.command()
def adapt(
    start: VectorFile,
    inputs: InputPaths,
    output: Target,
    lang: Lang = None,
    pretokenized: Pretokenized = False,
    window: Window = Options.window,
    negative: Negative = Options.negative,
    sample: Sample = Options.sample,
    epochs: Epochs = Options.epochs,
    min_count: MinCount = Options.min_count,
    cbow: Annotated[
        bool | None, typer.Option("--cbow/--skip-gram", help="By default, as first trained.")
    ] = None,
    alpha: Alpha = None,
    threads: Threads = None,
    seed: int = Options.seed,
    encoding: Encoding = None,
) -> None:
    """Go on training on another corpus, adding its words."""
    options = dict(locals())
    refuse_overwrite(output, [start, *inputs])
    _log.info("Wrote %s to %s.", vectors.adapt(options.pop("start"), **options), output)


@app.command()
def near(
    file: VectorFile,
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    top: Annotated[int, typer.Option(min=1, help="Neighbours for each word.")] = 10,
    output: Output = None,
    format: Format = None,
    encoding: Encoding = None,
) -> None:
    """List each word's nearest neighbours."""
    check_output(output, format, [file])
    result = vectors.near(vectors.load(file, encoding=encoding), words, top=top)
    emit(result, output, format, len(result))


@app.command()
def convert(
    source: VectorFile,
    target: Annotated[Path, typer.Argument(metavar="OUT", help="x.vec, x.bin, x.glove, or a folder.")],
    format: Annotated[str | None, typer.Option(help="text, binary, glove or folder.")] = None,
    encoding: Encoding = None,
) -> None:
    """Write a vector file in another format."""
    refuse_overwrite(target, [source])
    _log.info("Wrote %s to %s.", vectors.convert(source, target, format=format, encoding=encoding), target)
