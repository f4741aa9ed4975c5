"""From the paths that a user names to the files that are read."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from wordtide.errors import InputError
from wordtide.files.streams import STDIN, FilePath

Inputs = FilePath | Iterable[FilePath]
"""Files, folders, built corpora, or "-" for standard input."""

CORPUS_MANIFEST = "corpus.json"
CORPUS_CHECKPOINT = "checkpoint.json"

_NOT_CONTENT = re.compile(
    r"\.|~\$|__MACOSX$|__pycache__$|Thumbs\.db$|desktop\.ini$"
    r"|(?i:readme|licen[cs]es?)(?![A-Za-z])|(COPYING|CREDITS|NOTICE)(\.\w+)?$"
)


class InputFile(NamedTuple):
    path: str
    named: bool
    """Named by the user, not merely found in a folder."""


def as_paths(inputs: Inputs) -> list[str]:
    several = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    return [os.fspath(path) for path in several]


def is_corpus(path: FilePath) -> bool:
    return (Path(path) / CORPUS_MANIFEST).is_file() and (Path(path) / "tokens.bin").is_file()


def is_content(name: str) -> bool:
    """False for what comes along with texts: hidden files, READMEs and licences."""
    return not _NOT_CONTENT.match(name)


def input_files(inputs: Inputs) -> list[InputFile]:
    """Each file or built corpus once, in the order given; a folder's in order of name."""
    files: dict[str, InputFile] = {}
    for path in as_paths(inputs):
        if path != STDIN and not Path(path).exists():
            raise InputError(f"{path}: no such file or folder. Check the path.")
        if path != STDIN and Path(path).is_dir() and not is_corpus(path):
            found = [InputFile(str(each), False) for each in _walk(Path(path), set())]
            if not found:
                raise InputError(f"{path}: the folder has no files to read.")
        else:
            found = [InputFile(path, True)]
        for file in found:
            files.setdefault(os.path.realpath(file.path), file)
    if not files:
        raise InputError("No input was given. Name a file, a folder, or - for standard input.")
    return list(files.values())


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    # A corpus that was built inside its own source folder would count each text twice.
    if folder.resolve() in seen or is_corpus(folder) or (folder / CORPUS_CHECKPOINT).exists():
        return
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if is_content(path.name):
            if path.is_dir():
                yield from _walk(path, seen)
            elif path.is_file():
                yield path
