"""Several parts' arrays in one model folder."""

from collections.abc import Iterator, Mapping
from typing import Any

from numpy.typing import NDArray

KIND, VERSION = "classical", 1

Arrays = dict[str, NDArray[Any]]
Stored = Mapping[str, NDArray[Any]]


def prefixed(prefix: str, arrays: Stored) -> Arrays:
    return {prefix + name: array for name, array in arrays.items()}


class Section(Stored):
    """The arrays whose names have a prefix, without it. None is read before it is asked for."""

    def __init__(self, arrays: Stored, prefix: str) -> None:
        self._arrays, self._prefix = arrays, prefix

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._arrays[self._prefix + name]

    def __iter__(self) -> Iterator[str]:
        return (name.removeprefix(self._prefix) for name in self._arrays if name.startswith(self._prefix))

    def __len__(self) -> int:
        return sum(1 for _ in self)
