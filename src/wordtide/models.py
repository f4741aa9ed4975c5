"""Model folders: JSON and arrays under a kind and a format version. Loading one runs no code."""

import io
import json
import os
import shutil
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.errors import InputError
from wordtide.files.atomic import atomic_folder, check_replaceable
from wordtide.files.npz import MappedArrays, write_arrays

BUNDLED = Path(__file__).parent / "bundled"
MANIFEST = "model.json"
ARRAYS = "arrays.npz"
# Windows cannot replace a mapped file, and a recipe may write over the model that it has read.
_MAPS_BUNDLED = os.name != "nt"

Folder = str | os.PathLike[str]


@dataclass(frozen=True)
class StoredModel:
    folder: Path
    meta: dict[str, Any]
    arrays: Mapping[str, NDArray[Any]]  # unpacked at each access: keep what is used twice


class Snapshot(NamedTuple):
    folder: Path
    modified: int


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    """Strings without line feeds as one array."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), dtype=np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> list[str]:
    return str(packed.data, "utf-8").split("\n")[:-1]


class PackedStrings(Sequence[str]):
    """As `unpack_strings`, for a long table of which a run reads little: each is decoded when asked for."""

    def __init__(self, array: NDArray[np.uint8]) -> None:
        self.array, self.starts = array, np.append(0, np.flatnonzero(array == ord("\n")) + 1)
        self._views = array.data, self.starts[:-1].data, self.starts[1:].data

    @classmethod
    def of(cls, strings: Iterable[str]) -> "PackedStrings":
        return cls(pack_strings(strings))

    def __reduce__(self) -> tuple[type, tuple[NDArray[np.uint8]]]:
        return PackedStrings, (self.array,)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[str]:
        return iter(unpack_strings(self.array))

    def __getitem__(self, row: int) -> str:  # type: ignore[override]  # no slices
        return str(self.encoded(row), "utf-8")

    def encoded(self, row: int) -> memoryview:
        content, starts, ends = self._views
        return content[starts[row] : ends[row] - 1]

    def holding(self, text: str) -> list[int]:
        """The rows of the strings in which the text stands."""
        content, wanted, places = self.array.tobytes(), text.encode(errors="replace"), [-1]
        while wanted and (place := content.find(wanted, places[-1] + 1)) >= 0:
            places.append(place)
        return list(dict.fromkeys((self.starts.searchsorted(places[1:], "right") - 1).tolist()))


def check_model_folder(folder: Folder, kind: str) -> None:
    """Call before long training, so that a folder that cannot take the result is refused at once."""
    check_replaceable(folder, MANIFEST)
    if (Path(folder) / MANIFEST).exists():
        _read_manifest(Path(folder), kind)


def save_model(
    folder: Folder,
    kind: str,
    version: int,
    meta: Mapping[str, Any],
    arrays: Mapping[str, NDArray[Any]],
    *,
    files: Mapping[str, bytes] | None = None,
    compress: bool | Collection[str] = False,
) -> None:
    """Replace the model in `folder`. Whatever else lies there (a card, licences) is kept.

    `compress` is for all the arrays, or names some.
    """
    check_model_folder(folder, kind)

    def replaced(place: str, _: list[str]) -> list[str]:
        """Were these links, to copy them would send the new model into the files that they point at."""
        return [MANIFEST, ARRAYS, *(files or ())] if Path(place) == Path(folder) else []

    with atomic_folder(folder, MANIFEST) as draft:
        if Path(folder).exists():
            shutil.copytree(folder, draft, symlinks=True, ignore=replaced, dirs_exist_ok=True)
        manifest = {"kind": kind, "format": version, "meta": meta}
        (draft / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False, indent=1), encoding="utf-8")
        write_arrays(draft / ARRAYS, arrays, arrays.keys() if compress is True else compress or ())
        for name, content in (files or {}).items():
            (draft / name).write_bytes(content)


def load_model(folder: Folder | None, kind: str, version: int) -> StoredModel:
    """Open a model folder; None means the bundled model of this kind. Earlier formats open too."""
    path = BUNDLED / kind if folder is None else Path(folder)
    manifest = _read_manifest(path, kind)
    if manifest.get("format") not in range(1, version + 1):
        raise InputError(
            f"{path} has model format {manifest.get('format')}, and this wordtide reads format {version}. "
            "Upgrade wordtide."
        )
    try:
        if _MAPS_BUNDLED and path.is_relative_to(BUNDLED):
            arrays = MappedArrays(path / ARRAYS)
        else:
            arrays = np.load(io.BytesIO((path / ARRAYS).read_bytes()), allow_pickle=False)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{path / ARRAYS} is missing or damaged. Copy or train the model again.") from error
    return StoredModel(path, manifest["meta"], arrays)


def model_snapshot(folder: Folder | None, kind: str) -> Snapshot:
    """A key under which to keep a loaded model: training into the folder again changes it."""
    path = BUNDLED / kind if folder is None else Path(folder).absolute()
    return Snapshot(path, (path / ARRAYS).stat().st_mtime_ns if (path / ARRAYS).is_file() else 0)


def _read_manifest(path: Path, kind: str) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((path / MANIFEST).read_bytes())
        found = manifest["kind"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} is not a wordtide model: it has no readable {MANIFEST}. "
            "Give the folder that training wrote."
        ) from error
    if found != kind:
        raise InputError(f"{path} holds a {found} model, not a {kind} model. Give another folder.")
    return manifest
