"""Uploaded files, saved under names that are safe on any system and still tell their format."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from fastapi import UploadFile

_LONGEST = 60  # characters, each of up to four bytes
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.I)


def safe_name(given: str) -> str:
    """No folder, no hidden file, no Windows device, and not "-", which stands for standard input."""
    name = re.sub(r'[<>:"|?*]', "_", "".join(filter(str.isprintable, re.split(r"[/\\]", given)[-1])))
    name = name[-_LONGEST:].lstrip(".- ").rstrip(". ") or "file"
    return f"_{name}" if _DEVICE.match(name) else name


def save_uploads(files: Sequence[UploadFile], folder: Path) -> list[str]:
    names = []
    for number, file in enumerate(files, 1):
        name = safe_name(file.filename or "")
        while (folder / name).exists():
            name = f"{number}-{name}"
        with (folder / name).open("xb") as stream:
            shutil.copyfileobj(file.file, stream)
        names.append(name)
    return names
