"""NumPy's .npz files, laid out so that their arrays can be used in place: `np.load` maps only .npy."""

import mmap
import struct
import zipfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, cast

import numpy as np
from numpy.typing import NDArray

_ZIP_HEADER = struct.Struct("<26xHH")  # ends with the lengths of the member's name and of its extra field
_ZIP64_FIELD = 20  # bytes
_PADDING, _PADDING_ID = struct.Struct("<HH"), 0xD935  # an extra field's id and size


class _MappedFile(mmap.mmap):
    def seekable(self) -> bool:  # which zipfile asks, and mmap answers only from Python 3.13
        return True


class MappedArrays(Mapping[str, NDArray[Any]]):
    """An .npz file whose uncompressed arrays are read only where they are used.

    A write to one stays in memory, where later accesses see it.
    """

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._content = _MappedFile(file.fileno(), 0, access=mmap.ACCESS_COPY)
        self._file = np.load(cast(BinaryIO, self._content), allow_pickle=False)

    def __contains__(self, name: object) -> bool:
        return name in self._file

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._file))

    def __len__(self) -> int:
        return len(self._file)

    def __getitem__(self, name: str) -> NDArray[Any]:
        member = self._file.zip.getinfo(f"{name}.npy")
        if member.compress_type != zipfile.ZIP_STORED:
            return np.asarray(self._file[name])
        lengths = _ZIP_HEADER.unpack_from(self._content, member.header_offset)
        with self._file.zip.open(member) as stream:
            np.lib.format.read_magic(stream)
            shape, by_column, dtype = np.lib.format.read_array_header_1_0(stream)
            start = member.header_offset + _ZIP_HEADER.size + sum(lengths) + stream.tell()
        view = np.ndarray(shape, dtype, self._content, start, order="F" if by_column else "C")
        return np.require(view, requirements=["ALIGNED"])


def write_arrays(path: Path, arrays: Mapping[str, NDArray[Any]], compressed: Collection[str]) -> None:
    with path.open("wb") as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type = zipfile.ZIP_DEFLATED if name in compressed else zipfile.ZIP_STORED
            # An extra field of padding aligns the array in the file, so that it can be used in place.
            headers = _ZIP_HEADER.size + len(member.filename.encode()) + _ZIP64_FIELD + _PADDING.size
            gap = -(file.tell() + headers) % np.lib.format.ARRAY_ALIGN
            member.extra = _PADDING.pack(_PADDING_ID, gap) + bytes(gap)
            with archive.open(member, "w", force_zip64=True) as stream:
                np.lib.format.write_array(stream, np.asarray(array), allow_pickle=False)
