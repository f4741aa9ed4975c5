"""Files and standard input as streams of bytes, unpacked where they are compressed."""

import bz2
import gzip
import io
import lzma
import os
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from wordtide.errors import InputError
from wordtide.files import limits

FilePath = str | os.PathLike[str]
STDIN = "-"

_COMPRESSED_ENDINGS = (".gz", ".bz2", ".xz")
_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    **{b"BZh%d1AY" % level: bz2.open for level in range(1, 10)},
}


def name_of(path: FilePath) -> str:
    """The path as messages show it."""
    return "standard input" if path == STDIN else os.fspath(path)


def ending_of(path: FilePath) -> str:
    """The ending that tells the format: ".tsv" for "a.TSV.gz"."""
    name = Path(os.fspath(path).lower())
    return Path(name.stem).suffix if name.suffix in _COMPRESSED_ENDINGS else name.suffix


@contextmanager
def open_bytes(path: FilePath) -> Iterator[io.BufferedReader]:
    """Open a file, or "-" for standard input. Gzip, bzip2 and xz are known by their content."""
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if path == STDIN else stack.enter_context(Path(path).open("rb"))
        except FileNotFoundError:
            raise InputError(f"{name_of(path)}: no such file. Check the path.") from None
        except OSError as error:
            raise InputError(f"{name_of(path)}: cannot be read: {error.strerror}.") from None
        packed = _Counted(file)
        stream = buffered(packed)
        head = stream.peek(8)
        for magic, unpack in _UNPACKERS.items():
            if head.startswith(magic):
                unpacked = _Unpacked(stack.enter_context(unpack(stream)), packed, name_of(path))
                stream = buffered(unpacked)
        yield stream


def buffered(stream: Any) -> io.BufferedReader:
    """A stream whose first `peek` shows enough to tell the format."""
    return io.BufferedReader(stream, 1 << 16)


def join_whole(blocks: Iterable[str], name: str) -> str:
    kept, size = [], 0
    for block in blocks:
        kept.append(block)
        size += len(block)
        check_whole_size(size, name)
    return "\n".join(kept)


def read_whole(stream: IO[bytes], name: str) -> bytes:
    """All of a file whose format cannot be streamed."""
    chunks = []
    while chunk := stream.read(limits.MB):
        chunks.append(chunk)
        check_whole_size(len(chunks) * limits.MB, name)
    return b"".join(chunks)


def check_whole_size(size: int, name: str) -> None:
    if size > limits.WHOLE_FILE_BYTES:
        raise InputError(
            f"{name}: over {limits.WHOLE_FILE_BYTES // limits.MB} MB unpacked, the limit for a "
            "format that is read whole. Split it, or save it as plain text."
        )


def check_expansion(unpacked: int, packed: int, name: str, *, markup: bool = False) -> None:
    free = limits.MARKUP_FREE_BYTES if markup else limits.EXPANSION_FREE_BYTES
    ratio = limits.MARKUP_RATIO if markup else limits.EXPANSION_RATIO
    if unpacked > max(free, packed * ratio):
        way_out = "save it as plain text" if markup else "unpack it first"
        raise InputError(
            f"{name}: unpacks to over {ratio} times its size, which real text "
            f"never does. If you trust the file, {way_out}."
        )


def checked_zip(stream: IO[bytes], name: str, *, markup: bool = False) -> io.BytesIO:
    """The archive in memory. zipfile unpacks no more than the sizes that are checked here."""
    data = read_whole(stream, name)
    with as_damage(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
    check_expansion(size, len(data), name, markup=markup)
    check_whole_size(size, name)
    return io.BytesIO(data)


class _Counted(io.RawIOBase):
    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(len(buffer))
        buffer[: len(data)] = data
        self.count += len(data)
        return len(data)


class _Unpacked(_Counted):
    def __init__(self, stream: IO[bytes], packed: _Counted, name: str) -> None:
        super().__init__(stream)
        self.packed = packed
        self.name = name

    def readinto(self, buffer: Any) -> int:
        try:
            size = super().readinto(buffer)
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise damaged(self.name, error) from None
        check_expansion(self.count, self.packed.count, self.name)
        return size


def damaged(name: str, cause: object) -> InputError:
    return InputError(f"{name}: the file is cut short or damaged ({cause}). Download or save it again.")


@contextmanager
def as_damage(name: str) -> Iterator[None]:
    """Formats' libraries raise errors of many kinds on a broken file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise damaged(name, error) from None
