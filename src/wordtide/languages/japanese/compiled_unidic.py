"""unidic-lite's files as arrays, in the binary format of MeCab 0.996."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordtide.arrays import Array

_HEADER_BYTES = 72
_CLASS_NAME_BYTES = 32
_LONGEST_FEATURES = 1024  # in bytes
_BASE = 10  # the feature orthBase
_ENTRY = np.dtype(
    {
        "names": ["left_id", "right_id", "cost", "features"],
        "formats": ["<u2", "<u2", "<i2", "<u4"],
        "offsets": [0, 2, 6, 8],
        "itemsize": 16,
    }
)


class Tables(NamedTuple):
    """What finding the best path needs. A range of entries is packed as `first << 8 | count`."""

    trie: Array
    """A double array over UTF-8 bytes: (base, check). A leaf's base is `~range`."""
    entries: Array
    """(left id, right id, cost) of the dictionary's words, and then of the kinds of unknown word."""
    connection_costs: Array
    """By a word's left id, and the right id of the word before it."""
    char_info: Array
    """MeCab's bit fields, by code point."""
    unknown_ranges: Array
    """By character class."""


class CompiledUnidic:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "sys.dic"
        trie, known, self._features_start = _sections(self._path)
        unknown_trie, unknown, _ = _sections(folder / "unk.dic")
        self._feature_offsets = known["features"]
        self._base_forms: dict[int, str] = {}
        entries = np.empty((len(known) + len(unknown), 3), np.int16)
        for column, name in enumerate(("left_id", "right_id", "cost")):
            entries[:, column] = np.concatenate([known[name], unknown[name]])
        matrix = np.asarray(np.memmap(folder / "matrix.bin", "<i2", "r"))
        classes, char_info = _characters(folder / "char.bin")
        ranges = np.array([_range_of(name, unknown_trie) + (len(known) << 8) for name in classes])
        self.tables = Tables(trie, entries, matrix[2:].reshape(matrix[1], matrix[0]), char_info, ranges)

    def base_forms(self, entries: list[int]) -> list[str]:
        """Empty for an unknown word. They are read, not mapped, which keeps 150 MB out of each worker."""
        forms = self._base_forms
        with self._path.open("rb", buffering=0) as file:
            for entry in entries:
                if entry not in forms and 0 <= entry < len(self._feature_offsets):
                    file.seek(self._features_start + int(self._feature_offsets[entry]))
                    form = file.read(_LONGEST_FEATURES).split(b",", _BASE + 1)[_BASE].decode()
                    forms[entry] = "" if form == "*" else form
        return [forms.get(entry, "") for entry in entries]


@cache
def compiled_unidic() -> CompiledUnidic:
    import unidic_lite

    return CompiledUnidic(Path(unidic_lite.DICDIR))


def _sections(path: Path) -> tuple[Array, Array, int]:
    """A dictionary file's trie and entries, and where its features start."""
    data = np.asarray(np.memmap(path, np.uint8, "r"))
    trie_bytes, entry_bytes = data[24:32].view("<u4").tolist()
    middle = _HEADER_BYTES + trie_bytes
    end = middle + entry_bytes
    return data[_HEADER_BYTES:middle].view("<i4").reshape(-1, 2), data[middle:end].view(_ENTRY), end


def _characters(path: Path) -> tuple[list[bytes], Array]:
    """The names of the classes, and each character's bit fields. The file stops before U+FFFF."""
    data = path.read_bytes()
    count = int.from_bytes(data[:4], "little")
    names = np.frombuffer(data, f"S{_CLASS_NAME_BYTES}", count, 4)
    return names.tolist(), np.frombuffer(data + bytes(4), "<u4", offset=4 + names.nbytes)


def _range_of(key: bytes, trie: Array) -> int:
    state = trie[0, 0]
    for byte in key:
        state = trie[state + byte + 1, 0]
    return ~int(trie[state, 0])
