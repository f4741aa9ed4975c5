"""The kinds of model that tagging can use, and their folder."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import lru_cache

from wordtide.errors import require
from wordtide.languages.uyghur.pos import PosTagger
from wordtide.languages.uyghur.stems import Stemmer
from wordtide.loans.classifier import LEARNED, WordClassifier
from wordtide.loans.origins import NAME, Etymology
from wordtide.loans.spans import CrfModel, SpanModel
from wordtide.loans.uyghur.model import UyghurModel
from wordtide.loans.words import WordModel
from wordtide.models import Folder, Snapshot, load_model, model_snapshot, save_model

KIND, VERSION = "loans", 1

LoanModel = UyghurModel | WordModel | SpanModel


def save(model: LoanModel, folder: Folder) -> None:
    meta, arrays = model.stored() if isinstance(model, SpanModel) else model.classifier.stored()
    if isinstance(model, UyghurModel):
        meta["type"] = "uyghur"
        arrays |= model.stemmer.arrays() | model.pos.arrays()
        meta |= {"etymologies": _lines(model.etymologies), "hints": _lines(model.hints)}
    elif isinstance(model, WordModel):
        meta |= {"type": "words", "segments": model.segments}
    save_model(folder, KIND, VERSION, meta, arrays, compress=True)


def load(folder: Folder | None = None, etymologies: Mapping[str, Etymology] | None = None) -> LoanModel:
    """The bundled Uyghur model, or the one in `folder`, overruled by the user's `etymologies`."""
    return _load(model_snapshot(folder, KIND), tuple((etymologies or {}).items()))


@lru_cache(maxsize=3)
def _load(snapshot: Snapshot, own: tuple[tuple[str, Etymology], ...]) -> LoanModel:
    if own:
        model = _load(snapshot, ())
        # `replace` gives a word model fresh caches, but it would give a network fresh weights.
        model = copy(model) if isinstance(model, SpanModel) else replace(model)
        model.etymologies = {**model.etymologies, **{model.key(word): each for word, each in own}}
        return model
    stored = load_model(snapshot.folder, KIND, VERSION)
    meta, arrays = stored.meta, stored.arrays
    if meta["type"] == "spans":
        return CrfModel.from_stored(meta, arrays)
    if meta["type"] == "paper":
        require("torch", "neural")
        from wordtide.loans.paper.model import PaperModel

        return PaperModel.from_stored(meta, arrays)
    classifier = WordClassifier.from_stored(meta, arrays)
    if meta["type"] == "words":
        return WordModel(classifier, meta["segments"])
    listed, hints = _etymologies(meta["etymologies"]), _etymologies(meta["hints"])
    return UyghurModel(classifier, Stemmer.from_arrays(arrays), PosTagger.from_arrays(arrays), listed, hints)


def _lines(etymologies: Mapping[str, Etymology]) -> list[str]:
    return ["|".join([stem, each.label, each.source, NAME * each.name]) for stem, each in etymologies.items()]


def _etymologies(lines: list[str]) -> dict[str, Etymology]:
    return {
        stem: Etymology(label, source, bool(name), LEARNED, "built-in list")
        for stem, label, source, name in (line.split("|") for line in lines)
    }
