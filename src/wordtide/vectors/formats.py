"""Vector files: word2vec text and binary, GloVe, and a folder that keeps all that training knew."""

import io
import itertools
import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import orjson

from wordtide.errors import InputError
from wordtide.files import FilePath, name_of, open_bytes
from wordtide.files.atomic import atomic_file
from wordtide.files.document import NoTextError
from wordtide.files.streams import ending_of
from wordtide.files.text import decode_blocks, lines_of
from wordtide.models import check_model_folder, load_model, pack_strings, save_model, unpack_strings
from wordtide.vectors.options import MAX_DIM
from wordtide.vectors.space import Matrix, Vectors

FORMATS = ("text", "binary", "glove", "folder")
_ENDINGS = {".vec": "text", ".txt": "text", ".bin": "binary", ".glove": "glove", "": "folder"}
_KIND, _VERSION = "vectors", 1
_HEADER = re.compile(rb"[ \t]*(\d{1,12})[ \t]+(\d{1,12})[ \t]*\r?\n")
_BATCH = 2048
_KEY_BYTES = 10_000
_CUT_SHORT = "The file looks cut short; download it again."

_log = logging.getLogger(__name__)

Batch = tuple[list[str], list[int], Matrix]  # words, where each stands in the file, vectors


def load(path: FilePath, *, encoding: str | None = None) -> Vectors:
    """Read vectors in any of the formats, compressed or not. The content tells which."""
    if Path(path).is_dir():
        stored = load_model(path, _KIND, _VERSION)
        arrays = stored.arrays
        words = unpack_strings(arrays["words"])
        return Vectors(words, arrays["matrix"], arrays.get("counts"), arrays.get("outputs"), stored.meta)
    name = name_of(path)
    with open_bytes(path) as stream:
        head = stream.peek(4096)
        header = _HEADER.match(head)
        if header and _holds_raw_floats(head[header.end() :], ending_of(path)):
            stream.readline()
            return _collect(_binary_batches(stream, name, int(header[1]), int(header[2])), name, "row")
        try:
            return _collect(
                _text_batches(lines_of(decode_blocks(stream, name, encoding)), name), name, "line"
            )
        except NoTextError:
            raise InputError(
                f"{name}: not a word2vec or GloVe file. Of fastText, give the .vec file; "
                "from gensim, write one with save_word2vec_format."
            ) from None


def _holds_raw_floats(body: bytes, ending: str) -> bool:
    is_text = re.match(rb"\s*[^\n]+?([ \t]+[-+.\deE]+){2}[ \t\r\n]", body) and b"\0" not in body
    return not is_text and (ending == ".bin" or bool(re.search(rb"[\0-\x08\x0e-\x1f]", body)))


def _collect(batches: Iterable[Batch], name: str, place: str) -> Vectors:
    index: dict[str, int] = {}
    repeated: list[int] = []
    data, dim = bytearray(), 0
    for words, numbers, rows in batches:
        finite = np.isfinite(rows).all(axis=1)
        if not finite.all():
            raise InputError(
                f"{name}, {place} {numbers[finite.argmin()]}: a value is not a finite number. "
                "Train or export the vectors again."
            )
        new = [index.setdefault(word, number) == number for word, number in zip(words, numbers, strict=True)]
        repeated += itertools.compress(numbers, np.logical_not(new))
        data += rows[new].tobytes()
        dim = rows.shape[1]
    if not index:
        raise InputError(f"{name}: the file holds no vectors.")
    if repeated:
        _log.warning("%s: a word comes again (%s %s); the first is kept.", name, place, _listed(repeated))
    return Vectors(list(index), np.frombuffer(data, np.float32).reshape(-1, dim))


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:10])) + (f" and {len(numbers) - 10} more" if numbers[10:] else "")


def _check_dim(dim: int, name: str) -> None:
    if not 0 < dim <= MAX_DIM:
        raise InputError(
            f"{name}: found {dim} numbers a word, not 1 to {MAX_DIM:,}. Give a word2vec or GloVe file."
        )


def _binary_batches(stream: io.BufferedReader, name: str, count: int, dim: int) -> Iterator[Batch]:
    _check_dim(dim, name)
    size, data, at, cut = 4 * dim, b"", 0, []
    for first in range(1, count + 1, _BATCH):
        numbers = list(range(first, min(first + _BATCH, count + 1)))
        words, rows = [], []
        for number in numbers:
            if len(data) - at < size + _KEY_BYTES:
                data, at = data[at:] + stream.read(1 << 22), 0
            space = data.find(b" ", at, at + _KEY_BYTES)
            if space < 0 or space + 1 + size > len(data):
                raise InputError(
                    f"{name}, row {number}: expected {count} rows of {dim} numbers. {_CUT_SHORT}"
                )
            key, at = data[at:space].lstrip(b"\n"), space + 1 + size
            # word2vec cuts long keys mid-character; escapes keep such keys distinct.
            words.append(key.decode(errors="backslashreplace"))
            if words[-1].encode() != key:
                cut.append(number)
            rows.append(data[space + 1 : at])
        yield words, numbers, np.frombuffer(b"".join(rows), "<f4").reshape(-1, dim)
    if (data[at:] + stream.read(16)).strip():
        raise InputError(f"{name}: there is more than the {count} rows that the header promises. Correct it.")
    if cut:
        _log.warning("%s: keys are not whole UTF-8 (rows %s); odd bytes are escaped.", name, _listed(cut))


def _text_batches(lines: Iterable[str], name: str) -> Iterator[Batch]:
    rows = ((number, line.replace("\t", " ").strip(" ")) for number, line in enumerate(lines, 1))
    rows = ((number, line) for number, line in rows if line)
    head = list(itertools.islice(rows, 1))
    if not head:
        return
    header = _HEADER.fullmatch(f"{head[0][1]}\n".encode())
    dim = int(header[2]) if header else len([cell for cell in head[0][1].split(" ") if cell]) - 1
    _check_dim(dim, name)
    remaining, found = itertools.chain([] if header else head, rows), 0
    while batch := list(itertools.islice(remaining, _BATCH)):
        found += len(batch)
        try:
            words, _, values = zip(*(line.partition(" ") for _, line in batch), strict=True)
            numbers = orjson.loads("[[" + "],[".join(values).replace(" ", ",") + "]]")
            matrix = np.array(numbers, np.float32).reshape(len(batch), dim)
        except (ValueError, TypeError):  # an odd row, or numbers that JSON does not spell that way
            words, parsed = zip(*(_parse_row(*row, dim, name) for row in batch), strict=True)
            matrix = np.array(parsed, np.float32)
        yield list(words), [number for number, _ in batch], matrix
    if header and found != int(header[1]):
        advice = _CUT_SHORT if found < int(header[1]) else "Correct the header."
        raise InputError(f"{name}: the header promises {int(header[1])} rows, found {found}. {advice}")


def _parse_row(number: int, line: str, dim: int, name: str) -> tuple[str, list[float]]:
    """The last `dim` cells are the vector, since GloVe's keys may hold spaces."""
    cells = [cell for cell in line.split(" ") if cell]
    extra = cells[1:-dim]
    if len(cells) <= dim or (extra and re.fullmatch(r"-?\d*\.\d+(e.\d+)?", extra[-1])):
        raise InputError(
            f"{name}, line {number}: expected {dim} numbers after {cells[0][:40]!r}, found {len(cells) - 1}. "
            + (_CUT_SHORT if len(cells) <= dim else "Give every word as many numbers.")
        )
    try:
        return " ".join(cells[:-dim]), [float(cell) for cell in cells[-dim:]]
    except ValueError as error:
        raise InputError(f"{name}, line {number}: {error}. Give a word2vec or GloVe file.") from None


def file_format(path: FilePath, format: str | None = None) -> str:
    """The format to write. Call before training, so that a bad name is refused at once."""
    chosen = format or _ENDINGS.get(Path(path).suffix.lower())
    if chosen not in FORMATS:
        raise InputError(
            f"Cannot tell how to write {path}. End the name in .vec, .bin or .glove, leave the ending "
            f"off for a folder, or give --format with one of {', '.join(FORMATS)}."
        )
    if chosen == "folder":
        check_model_folder(path, _KIND)
    return chosen


def save(vectors: Vectors, path: FilePath, format: str | None = None) -> None:
    chosen = file_format(path, format)
    if chosen == "folder":
        parts = {"matrix": vectors.matrix, "counts": vectors.counts, "outputs": vectors.outputs}
        arrays = {name: array for name, array in parts.items() if array is not None}
        save_model(path, _KIND, _VERSION, vectors.settings, {"words": pack_strings(vectors.words), **arrays})
        return
    keys = vectors.words
    if chosen != "glove" and (spaced := sum(" " in word for word in keys)):
        _log.warning("word2vec keys cannot hold a space; %d have a no-break space instead.", spaced)
        keys = [word.replace(" ", "\N{NO-BREAK SPACE}") for word in keys]
    with atomic_file(path) as draft, draft.open("wb") as file:
        if chosen != "glove":
            file.write(b"%d %d\n" % (len(vectors), vectors.dim))
        for key, row in zip(keys, np.ascontiguousarray(vectors.matrix, "<f4"), strict=True):
            file.write(b"%b %b\n" % (key.encode(), row.tobytes() if chosen == "binary" else _as_text(row)))


def _as_text(row: Matrix) -> bytes:
    """The shortest decimals that read back to the same floats, ten times faster than `%f`."""
    return orjson.dumps(row, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].replace(b",", b" ")
