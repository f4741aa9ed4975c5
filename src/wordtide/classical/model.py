"""A model folder: the analyser, the styles and their systems. Parts load when first used."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from wordtide.classical.smt.features import PARSE_FEATURES
from wordtide.classical.storage import KIND, VERSION, Planes, Section, Stored, prefixed
from wordtide.errors import InputError, require
from wordtide.models import BUNDLED, Folder, Snapshot, load_model, model_snapshot, save_model

if TYPE_CHECKING:
    from wordtide.classical.smt.decoding.decoder import Decoder
    from wordtide.classical.smt.language_model import LanguageModel
    from wordtide.classical.smt.system import System
    from wordtide.classical.styles import StylePicker
    from wordtide.languages.classical_japanese.analyser import Analyser

Folders = Folder | Sequence[Folder]
"""Several are an ensemble of the paper's networks."""
Part = TypeVar("Part")
TRANSFER = "transfer"
_TARGET_WORDS = "lstm.target_words"
_GRAMMAR_ONLY = PARSE_FEATURES | {"other_sense": 0.0, "unlisted_sense": 0.0, "glossary": -100.0}


@dataclass(frozen=True)
class Style:
    """A period or kind of text, and how to translate it."""

    system: str  # a phrase-based system, or TRANSFER; empty for text that is modern already
    number: int  # among the styles that the system learnt from
    weights: Mapping[str, float]
    handicap: float = 0.0  # how many nats likelier than the others it must be to be picked
    label: str = ""  # shown in place of a name that would claim too much

    @property
    def follows_parse(self) -> bool:
        return self.system == TRANSFER or any(self.weights.get(name) for name in PARSE_FEATURES)


def _style(stored: Mapping[str, Any]) -> Style:
    """One that was tuned before the parse guided the search follows its grammar, but takes no glossary."""
    return Style(**{**stored, "weights": _GRAMMAR_ONLY | stored["weights"] if stored["system"] else {}})


class Model:
    def __init__(self, folder: Path) -> None:
        self._stored = load_model(folder, KIND, VERSION)
        self._lock = threading.RLock()
        self._parts: dict[tuple[str, str], Any] = {}
        self.method: str = self._stored.meta["method"]
        self.styles: dict[str, Style] = {
            name: _style(stored) for name, stored in self._stored.meta.get("styles", {}).items()
        }

    def _part(self, name: str, prefix: str, make: Callable[[Stored], Part]) -> Part:
        """Made once, however many threads ask."""
        with self._lock:
            if (name, prefix) not in self._parts:
                self._parts[name, prefix] = make(Section(Planes(self._stored.arrays), prefix))
            return cast(Part, self._parts[name, prefix])

    @property
    def analyser(self) -> Analyser:
        from wordtide.languages.classical_japanese.analyser import Analyser

        return self._part("analyser", "analyser.", Analyser.from_arrays)

    @property
    def general(self) -> LanguageModel:
        from wordtide.classical.smt.language_model import LanguageModel

        return self._part("general", "general.", LanguageModel.from_arrays)

    @property
    def lstms(self) -> list[Any]:
        """The networks that translate together."""
        require("torch", "neural")
        from wordtide.classical.paper.presets import Preset
        from wordtide.classical.paper.training import model_from

        return [self._part("lstm", "lstm.", partial(model_from, Preset(**self._stored.meta["preset"])))]

    def decoder(self, system: str) -> Decoder:
        from wordtide.classical.smt.decoding.decoder import Decoder
        from wordtide.classical.smt.system import System

        return self._part(
            "decoder", f"system.{system}.", lambda arrays: Decoder(System.from_arrays(arrays, self.general))
        )

    def label(self, name: str) -> str:
        return name and (self.styles[name].label or name)

    def style_named(self, period: str) -> str:
        """A label stands for the first style that has it."""
        names = {self.label(name): name for name in reversed(self.styles)} | {
            name: name for name in self.styles
        }
        if period.lower() not in names:
            known = f"Choose from {', '.join(sorted(names))}, or leave" if names else "Leave"
            raise InputError(f"This model has no period {period!r}. {known} --period out.")
        return names[period.lower()]

    def pick_styles(self, lines: Sequence[str], period: str | None) -> list[str]:
        """Each line is judged alone, so its translation never depends on what else is in the file."""
        names = list(self.styles) or [""]
        if period is not None or len(names) == 1:
            return [names[0] if period is None else self.style_named(period)] * len(lines)
        from wordtide.classical.styles import StylePicker

        picker = self._part("picker", "picker.", partial(StylePicker.from_arrays, count=len(names)))
        scores = picker.scores(lines) - np.array([style.handicap for style in self.styles.values()])
        return [names[best] for best in scores.argmax(1).tolist()]


class Ensemble(Model):
    """Models of the paper's system, whose probabilities are averaged. The first one cuts the words."""

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__(folders[0])
        self._others = [Model(folder) for folder in folders[1:]]
        for folder, member in zip(folders, [self, *self._others], strict=True):
            if member.method != "lstm":
                raise InputError(
                    f"{folder} was not trained with --method lstm, so it cannot join an ensemble."
                )
            if not np.array_equal(self._stored.arrays[_TARGET_WORDS], member._stored.arrays[_TARGET_WORDS]):
                raise InputError(
                    f"{folders[0]} and {folder} have different vocabularies. "
                    "Train an ensemble's models on the same pairs, with the same preset."
                )

    @property
    def lstms(self) -> list[Any]:
        return super().lstms + [lstm for other in self._others for lstm in other.lstms]


def model_folders(given: Folders | None) -> list[Folder]:
    """The bundled model has none."""
    return [given] if isinstance(given, str | PathLike) else list(given or ())


@lru_cache(maxsize=2)
def _load(*snapshots: Snapshot) -> Model:
    folders = [snapshot.folder for snapshot in snapshots]
    return Ensemble(folders) if len(folders) > 1 else Model(*folders)


def load(folders: Folders | None = None) -> Model:
    """None is the bundled model. A folder is read again only if it has changed."""
    chosen = model_folders(folders) or [BUNDLED / KIND]
    return _load(*(model_snapshot(folder, KIND) for folder in chosen))


def save(
    folder: Folder,
    analyser: Analyser,
    picker: StylePicker,
    styles: Mapping[str, Style],
    systems: Mapping[str, System],
    *,
    small: bool = False,
) -> None:
    """A `small` model takes under half the room, and is slower to write and to open."""
    arrays = prefixed("analyser.", analyser.arrays()) | prefixed("picker.", picker.arrays())
    arrays |= prefixed("general.", next(iter(systems.values())).general.arrays())
    for name, system in systems.items():
        arrays |= prefixed(f"system.{name}.", system.arrays())
    meta = {"method": "phrases", "styles": {name: asdict(style) for name, style in styles.items()}}
    save_model(folder, KIND, VERSION, meta, Planes.of(arrays) if small else arrays, compress=small)
