"""Figures through matplotlib (the `eval` extra), without a window or global state."""

import io
import os
from pathlib import Path
from typing import Any

from wordtide.errors import InputError, require
from wordtide.files.atomic import atomic_file

_ENDINGS = (".png", ".svg", ".pdf")


def figure(panels: int) -> tuple[Any, list[Any]]:
    drawing = require("matplotlib.figure", "eval").Figure((4.5 * panels, 3.6), layout="constrained")
    return drawing, list(drawing.subplots(1, panels, squeeze=False)[0])


def svg(drawing: Any) -> str:
    """The figure as an element of a page."""
    text = io.StringIO()
    drawing.savefig(text, format="svg", metadata={"Date": None})
    return text.getvalue()[text.getvalue().index("<svg") :]


def check_plot_name(path: str | os.PathLike[str] | None) -> None:
    if path is not None and Path(path).suffix.lower() not in _ENDINGS:
        raise InputError(f"Cannot tell how to draw {path}. End the name in {', '.join(_ENDINGS)}.")


def save(drawing: Any, path: str | os.PathLike[str]) -> None:
    check_plot_name(path)
    with atomic_file(path) as draft:
        drawing.savefig(draft, dpi=200)
