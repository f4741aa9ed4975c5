"""Building a corpus: read, encode on workers, merge the vocabulary, append a shard, note the position."""

import itertools
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from wordtide.corpus.corpus import Corpus
from wordtide.corpus.encoding import SHARD_BYTES, Position, batches, encode_shard
from wordtide.corpus.language import LanguageCheck
from wordtide.corpus.store import Store, StoreWriter
from wordtide.corpus.summary import info
from wordtide.corpus.workspace import Workspace, already_in, build_workspace
from wordtide.errors import InputError
from wordtide.files import Document, FilePath, Inputs, input_files, is_corpus
from wordtide.files.atomic import errors_naming
from wordtide.files.inputs import InputFile
from wordtide.files.reading import Reader, no_text_in
from wordtide.languages import PRETOKENIZED, tokenizer
from wordtide.models import pack_strings, unpack_strings
from wordtide.progress import track
from wordtide.results import Table
from wordtide.shards import map_shards

_PLAIN_TEXT = (".txt", ".tsv", ".csv", ".md")


def build(
    inputs: Inputs,
    output: FilePath,
    *,
    lang: str | None = None,
    pretokenized: bool = False,
    dictionary: FilePath | None = None,
    encoding: str | None = None,
    column: str | None = None,
    append: bool = False,
    scheduler: str | None = None,
    workers: int | None = None,
) -> Table:
    """Tokenise texts into the folder `output`, and return its `info`.

    Without `lang`, the script decides, and the files must agree. The same call resumes an interrupted build.
    """
    files = input_files(inputs)
    options = _Options.checked(PRETOKENIZED if pretokenized else lang, dictionary)
    reader = Reader(encoding, column, scheduler, workers, options.lang)
    append = append and is_corpus(output)
    with build_workspace(Path(output), files, append) as workspace:
        if append:
            options = options.agreeing_with(Corpus(output))
            files = [file for file in files if not already_in(workspace.manifest, file)]
        if files:
            workspace.plan(files, [options.lang, options.dictionary, encoding, column])
            _fill(workspace, files, reader, options)
    return info(output)


@contextmanager
def open_corpus(
    inputs: Inputs,
    lang: str | None = None,
    *,
    dictionary: FilePath | None = None,
    encoding: str | None = None,
    column: str | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    tokens: bool = True,
) -> Iterator[Corpus]:
    """The built corpus that `inputs` names, or a temporary one made of them.

    `lang` may be "pretokenized". Without `tokens`, a temporary corpus has only text, and is made far faster.
    """
    files = input_files(inputs)
    options = _Options.checked(lang, dictionary)
    if len(files) == 1 and is_corpus(files[0].path):
        corpus = Corpus(files[0].path)
        if corpus.lang != PRETOKENIZED:
            options.agreeing_with(corpus)
        yield corpus
        return
    with tempfile.TemporaryDirectory(prefix="wordtide-", ignore_cleanup_errors=True) as folder:
        workspace = Workspace(Path(folder), durable=False)
        workspace.plan(files, [])
        options = replace(options, indexed=False, tokens=tokens)
        with errors_naming(f"the temporary corpus in {Path(folder).parent}", Path(folder)):
            _fill(workspace, files, Reader(encoding, column, scheduler, workers, options.lang), options)
        corpus = Corpus(folder)
        with closing(corpus.store):
            yield corpus


@dataclass(frozen=True)
class _Options:
    lang: str | None
    dictionary: str | None
    indexed: bool = True
    tokens: bool = True

    @classmethod
    def checked(cls, lang: str | None, dictionary: FilePath | None) -> "_Options":
        if dictionary is not None:
            lang = lang or "ja"
            tokenizer(lang, dictionary).encode("")
            return cls(lang, str(Path(dictionary).resolve()))
        tokenizer(lang or "ja")
        return cls(lang, None)

    def agreeing_with(self, corpus: Corpus) -> "_Options":
        if self.lang not in (None, corpus.lang) or self.dictionary not in (None, corpus.dictionary):
            raise InputError(
                f"{corpus.path} was built as {corpus.lang} with {corpus.dictionary or 'no --dictionary'}, "
                f"not as {self.lang} with {self.dictionary or 'none'}. Give the same, or build it again."
            )
        return _Options(corpus.lang, corpus.dictionary)


def _fill(workspace: Workspace, files: list[InputFile], reader: Reader, options: _Options) -> None:
    store = Store(workspace.folder, workspace.shards)
    known = unpack_strings(store.column("words"))
    vocabulary = defaultdict(itertools.count(len(known)).__next__, zip(known, itertools.count()))
    writer = StoreWriter(store)
    check = LanguageCheck(workspace.lang or options.lang, stated=reader.lang is not None)
    pending = batches(_documents(files, reader, workspace.position, check))
    first = list(itertools.islice(pending, 1))
    if not (first or writer.shards):
        raise no_text_in(files)
    lang = check.settle()
    encode = partial(encode_shard, **asdict(replace(options, lang=lang)))
    shards = map_shards(
        encode,
        itertools.chain(first, pending),
        scheduler=reader.scheduler,
        workers=reader.workers,
        threads=lang == PRETOKENIZED,
    )
    expected = _expected_shards(files, writer.shards - workspace.manifest["shards"])
    with closing(shards):
        for words, columns, position in track(shards, "Building the corpus", expected):
            size = len(vocabulary)
            ids = np.fromiter(map(vocabulary.__getitem__, words), np.int32, len(words))
            columns["tokens"] = ids[columns["tokens"]]
            counts = columns["counts"] = columns["counts"].copy()
            counts["word"] = ids
            columns["words"] = pack_strings([words[index] for index in np.flatnonzero(ids >= size).tolist()])
            writer.add(columns)
            workspace.checkpoint(writer.shards, position, lang)
    workspace.finish(writer, lang, options.dictionary)


def _expected_shards(files: list[InputFile], done: int) -> int | None:
    """For the progress bar. Only of plain text does the size on disk tell."""
    paths = [Path(file.path) for file in files]
    if not all(path.suffix.lower() in _PLAIN_TEXT and path.is_file() for path in paths):
        return None
    return max(sum(path.stat().st_size for path in paths) // SHARD_BYTES - done, 0) + 1


def _documents(
    files: list[InputFile], reader: Reader, start: Position, check: LanguageCheck
) -> Iterator[tuple[Position, Document]]:
    for file in range(start[0], len(files)):
        for count, document in enumerate(check.watch(reader.documents(files[file]), files[file].path), 1):
            if (file, count) > start:
                yield (file, count), document
