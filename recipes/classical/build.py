"""Rebuild the bundled classical model: about half an hour on one core.

python recipes/classical/build.py DATA WORK [-o FOLDER]

Finished stages are kept in WORK. Delete one's file, and those of the stages after it, to make it again.
"""

import argparse
import logging
import sys
from functools import partial
from pathlib import Path

import numpy as np
import texts
from analyser_data import training_data

from wordtide.classical import model
from wordtide.classical.modern import modern_words
from wordtide.classical.smt.alignment.bitext import align_bitext
from wordtide.classical.smt.features import FEATURES, PARSE_FEATURES
from wordtide.classical.smt.language_model import LanguageModel
from wordtide.classical.smt.system import System
from wordtide.classical.smt.training.network import NetworkSize
from wordtide.classical.smt.training.system import SystemSize, train_system
from wordtide.classical.smt.training.tuning import tune
from wordtide.classical.storage import KIND
from wordtide.classical.styles import StylePicker
from wordtide.classical.training import cut_pairs
from wordtide.classical.transfer.generation.rhetorical import without_answer
from wordtide.files.atomic import atomic_file
from wordtide.languages.classical_japanese.analyser import Analyser, train_analyser
from wordtide.models import BUNDLED, check_model_folder

sys.path.append(str(Path(__file__).parents[1]))
from manifest import require

# The works of each phrase-based system, with the weight of their pairs. The plain style is transfer.py's.
WORKS = {"court": {"genji": 1.0, "school": 0.15}, "bible": {"bible_ot": 1.0, "bible_nt": 1.0}}
SIZES = {
    "court": SystemSize(3, 2, (1, 1, 2), NetworkSize(epochs=10)),
    "bible": SystemSize(2, 3, (1, 2, 2), NetworkSize(48, 64, 256, 192, epochs=3, dropout=0.1)),
}
PARSED = ("court",)
TUNING_ROUNDS = 5
# name: system, the work whose manner it takes, the handicap in picking it, its label
STYLES = {
    "heian": (model.TRANSFER, "school", 0, "plain"),
    "nara": (model.TRANSFER, "school", 2, "plain"),
    "kamakura": (model.TRANSFER, "school", 0, "plain"),
    "edo": (model.TRANSFER, "school", 2, "plain"),
    "meiji": (model.TRANSFER, "school", 0, "plain"),
    "nara-poetry": (model.TRANSFER, "school", 2, "plain"),
    "heian-poetry": (model.TRANSFER, "school", 0, "plain"),
    "genji": ("court", "genji", 8, "court"),
    "old-testament": ("bible", "bible_ot", 6, ""),
    "new-testament": ("bible", "bible_nt", 6, ""),
    "contemporary": ("", "", 8, ""),
}


def cached(path, make, from_arrays):
    if not path.exists():
        print(f"Making {path.name}", flush=True)
        arrays = make().arrays()
        with atomic_file(path) as draft, draft.open("wb") as stream:
            np.savez_compressed(stream, **arrays)
    return from_arrays(np.load(path))


def make_system(name, pairs, analyser, general):
    works = list(WORKS[name])
    pairs = [pair._replace(target=without_answer(pair.target)) for pair in pairs if pair.work in works]
    cut = cut_pairs(pairs, analyser, parsed=name in PARSED)
    bitext = align_bitext(*cut, [works.index(pair.work) for pair in pairs])
    return train_system(bitext, list(WORKS[name].values()), general, SIZES[name])


def make_style(name, systems, dev, analyser):
    system, work, *rest = STYLES[name]
    if system not in systems:
        return model.Style(system, 0, {}, *rest)
    print(f"Tuning {work}", flush=True)
    pairs = [pair for pair in dev if pair.work == work]
    sources, targets = cut_pairs(pairs, analyser, parsed=system in PARSED)
    references = [[word.surface for word in words] for words in targets]
    number, off = (
        list(WORKS[system]).index(work),
        {} if system in PARSED else dict.fromkeys(PARSE_FEATURES, 0.0),
    )
    weights = tune(systems[system], number, sources, references, FEATURES | off, off, TUNING_ROUNDS)
    return model.Style(system, number, weights, *rest)


def style_text(data, name, train):
    """What the picker knows a style by. Heian is the school texts, so that only Genji itself is `genji`."""
    if name == "contemporary":
        return list(texts.modern_prose(data))[::4]
    if name in ("nara", "kamakura", "edo", "meiji"):
        return texts.column(data / f"classical/mono/{name}.tsv.xz", "source")
    work = {"nara-poetry": "manyoshu", "heian-poetry": "kokinshu"}.get(name, STYLES[name][1])
    return [pair.source for pair in train if pair.work == work]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds classical/ and ja-dated/")
    parser.add_argument("work", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED / "classical")
    options = parser.parse_args()
    data, work = options.data, options.work
    require(data, *texts.NEEDED, "classical/segmented/*")
    work.mkdir(parents=True, exist_ok=True)
    check_model_folder(options.output, KIND)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("wordtide").setLevel(logging.DEBUG)

    analyser = cached(
        work / "analyser.npz",
        lambda: train_analyser(*training_data(data / "classical/segmented")),
        Analyser.from_arrays,
    )
    general = cached(
        work / "general.npz",
        lambda: LanguageModel.train(list(map(modern_words, texts.modern_prose(data))), 4, 4, (3, 4, 6)),
        LanguageModel.from_arrays,
    )
    train, dev = texts.aligned(data, "train") + texts.school_pairs(data), texts.aligned(data, "dev")
    systems = {
        name: cached(
            work / f"{name}.npz",
            partial(make_system, name, train, analyser, general),
            partial(System.from_arrays, general=general),
        )
        for name in WORKS
    }
    styles = {name: make_style(name, systems, dev, analyser) for name in STYLES}
    picker = StylePicker.train([style_text(data, name, train) for name in STYLES])
    model.save(options.output, analyser, picker, styles, systems, small=True)


if __name__ == "__main__":
    main()
