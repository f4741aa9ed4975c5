"""adapt: word vectors taken from today's Japanese back through time (section 3)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wordtide.classical import pieces
from wordtide.classical.model import load
from wordtide.classical.modern import modern_words
from wordtide.classical.paper.presets import Preset
from wordtide.errors import InputError
from wordtide.files import FilePath, Inputs, as_paths
from wordtide.files.atomic import atomic_file
from wordtide.progress import track
from wordtide.results import Table
from wordtide.vectors import Vectors, commands, formats

CONTEMPORARY = "contemporary"
# Those of NWJC2vec (Table 4), and of Table 5 but for its batch size: our trainer updates at every word.
_PRETRAINING: dict[str, Any] = {"window": 8, "negative": 25, "sample": 1e-4, "epochs": 15}
_FINE_TUNING: dict[str, Any] = {"window": 5, "negative": 5, "epochs": 10}


def classical_words(lines: Iterable[str], dictionary: FilePath | None = None) -> Iterator[list[str]]:
    """As the encoder reads them. `wordtide vectors` would cut them as modern text, and count lemmas."""
    analyser = load().analyser
    for texts in pieces.batches(lines):
        for _, analysis in chain.from_iterable(pieces.analysed_pieces(analyser, texts, dictionary)):
            yield [word.surface for word in analysis.words]


def contemporary_words(lines: Iterable[str]) -> Iterator[list[str]]:
    """As the decoder writes them."""
    return ([word.surface for word in modern_words(line)] for line in lines if pieces.has_japanese(line))


def write_spaced(path: Path, sentences: Iterable[Sequence[str]]) -> Path:
    with atomic_file(path) as draft, draft.open("w", encoding="utf-8") as stream:
        stream.writelines(" ".join(words) + "\n" for words in sentences)
    return path


def pretrain(spaced: Path, dim: int, seed: int = 1) -> Vectors:
    return commands.train(spaced, pretokenized=True, cbow=True, dim=dim, seed=seed, **_PRETRAINING)


def fine_tune(start: Vectors, spaced: Sequence[Path], seed: int = 1) -> Vectors:
    """New words of the texts join the vocabulary."""
    return commands.adapt(start, spaced, pretokenized=True, cbow=True, seed=seed, **_FINE_TUNING)


def adapt(
    periods: Inputs,
    output: FilePath,
    *,
    contemporary: Inputs | None = None,
    vectors: FilePath | None = None,
    dim: int = Preset.embedding,
    dictionary: FilePath | None = None,
    seed: int = 1,
    encoding: str | None = None,
) -> Table:
    """Fine-tune vectors on each period's file or folder in turn, given from the newest to the oldest.

    They start as `vectors`, or are first trained on `contemporary` text, with `dim` dimensions.
    The vectors after heian.txt are saved as OUTPUT/heian.
    """
    if (contemporary is None) == (vectors is None):
        raise InputError("Start from either --contemporary TEXT or --vectors FILE of today's Japanese.")
    paths = as_paths(periods)
    names = [Path(path).absolute().name.partition(".")[0] for path in paths]
    if len({CONTEMPORARY, "", *names}) < len(names) + 2:
        raise InputError(
            f"Each period's file or folder needs a name of its own, other than {CONTEMPORARY}: "
            "its vectors are saved under it."
        )
    for name in [CONTEMPORARY] * (vectors is None) + names:
        formats.file_format(Path(output, name))  # refuses a folder that holds something else
    rows = []

    def keep(name: str, made: Vectors) -> Vectors:
        formats.save(made, Path(output, name))
        rows.append({"period": name, "words": len(made), "vectors": str(Path(output, name))})
        return made

    with TemporaryDirectory() as scratch:

        def spaced(name: str, sentences: Iterable[Sequence[str]]) -> Path:
            path = write_spaced(Path(scratch, f"{name}.txt"), track(sentences, f"Cutting {name}"))
            if not path.stat().st_size:
                raise InputError(f"There is no Japanese in the text for {name}. Give another file.")
            return path

        # Every text is read first, so that a fault in the last is not found after hours of training.
        texts = {
            name: spaced(name, classical_words(pieces.file_lines(path, encoding), dictionary))
            for name, path in zip(names, paths, strict=True)
        }
        if contemporary is not None:
            today = spaced(CONTEMPORARY, contemporary_words(pieces.file_lines(contemporary, encoding)))
            current = keep(CONTEMPORARY, pretrain(today, dim, seed))
        elif vectors is not None:
            current = formats.load(vectors)
        for name, text in texts.items():
            current = keep(name, fine_tune(current, [text], seed))
    return Table(list(rows[0]), rows, {"dim": current.dim, "seed": seed}, "Vectors adapted in order of time")
