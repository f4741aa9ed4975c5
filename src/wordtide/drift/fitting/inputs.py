"""One language's side of a fit: vectors as given, or trained on a corpus once for each seed."""

import os
import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from wordtide.corpus import Corpus, open_corpus
from wordtide.errors import InputError
from wordtide.files import FilePath, open_bytes
from wordtide.files.streams import ending_of
from wordtide.models import MANIFEST
from wordtide.shards import map_shards
from wordtide.vectors import Vectors, load
from wordtide.vectors.options import Options

LanguageInput = FilePath | Vectors | Sequence[FilePath | Vectors]


def holds_vectors(path: FilePath) -> bool:
    if Path(path).is_dir():
        return (Path(path) / MANIFEST).exists()
    if ending_of(path) == ".txt":  # GloVe's files end so too
        with open_bytes(path) as stream:
            return re.match(rb"(\d+ \d+\s+)?\S+( -?\d+\.\d[-\de]*){5}", stream.peek(1024)) is not None
    return ending_of(path) in (".vec", ".bin", ".glove")


def runs_of(
    material: LanguageInput,
    lang: str | None,
    options: Options,
    seeds: int,
    encoding: str | None,
    stack: ExitStack,
) -> tuple[list[Vectors], Corpus | None]:
    """The vectors of each run, and the corpus if there is one; it stays open with `stack`."""
    items = [material] if isinstance(material, Vectors | str | os.PathLike) else list(material)
    if all(isinstance(item, Vectors) or holds_vectors(item) for item in items):
        return [item if isinstance(item, Vectors) else load(item) for item in items], None
    paths = [item for item in items if not isinstance(item, Vectors) and not holds_vectors(item)]
    if len(paths) < len(items):
        raise InputError("Give either texts or vector files for a language, not both.")
    from wordtide.vectors.training import learn

    corpus = stack.enter_context(open_corpus(paths, lang, encoding=encoding, workers=options.threads))
    # One thread a seed: the model is then the same on any number of cores.
    each = [replace(options, seed=options.seed + number, threads=1) for number in range(seeds)]
    runs = map_shards(lambda one: learn([corpus], one), each, workers=options.threads, threads=True)
    return list(runs), corpus
