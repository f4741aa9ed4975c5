"""Writing that leaves earlier output whole until the new one is complete."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wordtide.errors import InputError


def _beside(target: Path, role: str) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    return target.with_name(f".{role}-{os.urandom(4).hex()}-{target.name}")


@contextmanager
def atomic_file(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path, with the same ending, that replaces `path` if the block succeeds."""
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file to write.")
    if Path(path).exists() and not Path(path).is_file():  # a pipe or device is written, never replaced
        yield Path(path)
        return
    target = Path(path).resolve()
    draft = _beside(target, "draft")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def check_replaceable(path: str | os.PathLike[str], marker: str) -> None:
    """Only an empty folder, or one of ours (it holds the file `marker`), may be replaced."""
    target = Path(path)
    if target.is_file() or (target.is_dir() and any(target.iterdir()) and not (target / marker).exists()):
        raise InputError(f"{path} already exists and holds something else. Choose a new or empty folder.")


@contextmanager
def atomic_folder(path: str | os.PathLike[str], marker: str) -> Iterator[Path]:
    """Yield a temporary folder that replaces `path` if the block succeeds."""
    check_replaceable(path, marker)
    target = Path(path).resolve()
    draft = _beside(target, "draft")
    draft.mkdir()
    try:
        yield draft
        replace_folder(draft, target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def replace_folder(new: Path, target: Path) -> None:
    earlier = _beside(target, "earlier")
    try:
        if target.exists():
            target.rename(earlier)
        new.rename(target)
    finally:
        if earlier.exists() and not target.exists():
            earlier.rename(target)
        shutil.rmtree(earlier, ignore_errors=True)
