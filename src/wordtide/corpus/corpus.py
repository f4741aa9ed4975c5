"""A built corpus, open for reading."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtide.corpus.store import Shard, Store, read_manifest
from wordtide.files import FilePath
from wordtide.languages import Tokenizer, tokenizer
from wordtide.models import unpack_strings


class Corpus(os.PathLike[str]):
    """Word ids are in order of first appearance, and stay the same when text is appended."""

    def __init__(self, folder: FilePath) -> None:
        self.path = Path(folder)
        self.manifest = read_manifest(folder)
        self.lang: str = self.manifest["lang"]
        self.dictionary: str | None = self.manifest["dictionary"]
        self.store = Store(folder, self.manifest["shards"])
        self.shards = [Shard(self.store, number) for number in range(len(self.store))]

    @classmethod
    def of(cls, corpus: FilePath) -> "Corpus":
        """An open corpus as it is, with what it has already read."""
        return corpus if isinstance(corpus, Corpus) else cls(corpus)

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Corpus({str(self.path)!r}, lang={self.lang!r}, tokens={self.token_count:,})"

    @property
    def tokenizer(self) -> Tokenizer:
        return tokenizer(self.lang, self.dictionary)

    @property
    def settings(self) -> dict[str, Any]:
        """What a result should say about the corpus that it came from."""
        return {"lang": self.lang, "dictionary": self.dictionary, "tokens": self.token_count}

    @cached_property
    def words(self) -> list[str]:
        return unpack_strings(self.store.column("words"))

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        counts = np.zeros(np.count_nonzero(self.store.column("words") == ord("\n")), np.int64)
        for number in range(len(self.store)):
            part = self.store.part("counts", number)
            counts[part["word"]] += part["count"]
        return counts

    def word_id(self, word: str) -> int | None:
        """One look-up, without making the list of words."""
        words = b"\n" + self.store.column("words").tobytes()
        place = words.find(f"\n{word}\n".encode(errors="replace"))
        return None if place < 0 else words.count(b"\n", 0, place)

    @property
    def tokens(self) -> NDArray[np.int32]:
        """Every shard's tokens, as one memory-mapped array."""
        return self.store.column("tokens")

    @cached_property
    def line_starts(self) -> NDArray[np.int64]:
        """Line i of the whole corpus has `tokens[line_starts[i] : line_starts[i + 1]]`."""
        firsts = self.store.edges["tokens"]
        return np.concatenate([[0], *(shard.line_starts[1:] + firsts[shard.number] for shard in self.shards)])

    @property
    def token_count(self) -> int:
        return int(self.store.edges["tokens"][-1])

    @property
    def line_count(self) -> int:
        return int(self.store.edges["line_starts"][-1]) - len(self.store)
