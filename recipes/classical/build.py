"""Rebuild the bundled classical model: about 40 minutes on one core.

python recipes/classical/build.py DATA WORK [-o FOLDER]

Finished stages are kept in WORK. Delete one's file, and those of the stages after it, to make it again.
"""

import argparse
import logging
import re
import sys
from pathlib import Path
from zlib import crc32

import numpy as np
import translations
from analyser_data import training_data

from wordtide.classical import model
from wordtide.classical.modern import modern_words
from wordtide.classical.pairs import Pair, read_pairs
from wordtide.classical.sentence_alignment import align_texts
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
from wordtide.classical.transfer.rhetorical import without_answer
from wordtide.files import read_table
from wordtide.files.atomic import atomic_file
from wordtide.languages.classical_japanese.analyser import Analyser, train_analyser
from wordtide.models import BUNDLED, check_model_folder

sys.path.append(str(Path(__file__).parents[1]))
from manifest import require

# The works of each system, with the weight of their pairs. The networks of `plain` and `court` go on from
# that of `first`, which does not ship. The Bible has a system to itself, so none of it reaches other text.
WORKS = {
    "first": {"genji": 1.0, "school": 4.0, "kojiki": 0.7, "kokinshu": 0.4, "manyoshu": 0.4},
    "plain": {"genji": 0.25, "school": 1.5, "ise-tosa": 0.4},
    "court": {"genji": 1.0, "school": 0.3, "ise-tosa": 0.1},
    "bible": {"bible_ot": 1.0, "bible_nt": 1.0},
}
SIZES = {
    "first": SystemSize(4, 2, (1,), NetworkSize(epochs=9)),
    "plain": SystemSize(1, 2, (2,), NetworkSize(epochs=4), text_repeats=(1, 3, 1)),
    "court": SystemSize(2, 2, (1, 1, 2), NetworkSize(epochs=3)),
    "bible": SystemSize(2, 3, (1, 2, 2), NetworkSize(48, 64, 256, 192, epochs=3, dropout=0.1)),
}
PARSED = ("plain", "court")
# name: system, the work whose manner it takes, the handicap in picking it, its label
STYLES = {
    "heian": ("plain", "school", 0, "plain"),
    "nara": ("plain", "school", 2, "plain"),
    "kamakura": ("plain", "school", 0, "plain"),
    "edo": ("plain", "school", 2, "plain"),
    "meiji": ("plain", "school", 0, "plain"),
    "nara-poetry": ("plain", "school", 2, "plain"),
    "heian-poetry": ("plain", "school", 0, "plain"),
    "genji": ("court", "genji", 12, "court"),
    "old-testament": ("bible", "bible_ot", 6, ""),
    "new-testament": ("bible", "bible_nt", 6, ""),
}
CONTEMPORARY_HANDICAP = 8
# A crib should neither embroider nor leave out. BLEU hardly minds either, so these are not tuned.
FAITHFUL = {
    "lexical": 0.05, "inverse_lexical": 0.05, "dropped": -1.5, "added": -0.7, "copied": 0.3, "stray": -2.0,
    "once": -0.3, "negation_lost": -1.5, "negation_added": -1.5, "honorific_added": -1.0, "clash": -3.0,
    "polite_added": -1.5, "kanji_lost": -2.5, "wrong_negation": -2.5, "meaning_lost": -1.3,
    "meaning_added": -3.5, "other_sense": -0.5, "unlisted_sense": -0.7, "network": 0.38,
    "network_advance": 0.48, "own_ngrams": 0.18, "general_ngrams": 0.06, "consensus": 0.0,
}  # fmt: skip
FIXED = {"plain": FAITHFUL, "court": {}, "bible": dict.fromkeys(PARSE_FEATURES, 0.0)}
DEV_EVERY = 9  # of the sections that have school translations
POLITE, POLITE_SOURCE = re.compile("ま[すしせ]|で[すし]"), re.compile("侍|はべ|候|さぶら")
LEAST_ALIGNMENT_SCORE = 0
FULL_SIZE_TSU = re.compile("(?<![一二三四五六七八九ずづ待立持打])つ(?=[たて])")


def cached(path, make, from_arrays):
    if not path.exists():
        print(f"Making {path.name}", flush=True)
        arrays = make().arrays()
        with atomic_file(path) as draft, draft.open("wb") as stream:
            np.savez_compressed(stream, **arrays)
    return from_arrays(np.load(path))


def column(path, name, work=None):
    return [row[name] for row in read_table(path, [name, "work"]) if work in (None, row["work"])]


def modern_prose(data):
    """Literature in today's spelling, and modern tellings of the classics."""
    works = read_table(data / "ja-dated/aozora-works.tsv.xz", ["work", "kana", "kanji"])
    modern = {row["work"] for row in works if row["kana"] == row["kanji"] == "new"}
    for decade in (1930, 1940, 1950, 1960):
        rows = read_table(data / f"ja-dated/aozora-{decade}s.tsv.xz", ["work", "text"])
        yield from (row["text"] for row in rows if row["work"] in modern)
    for name in ("mono/contemporary", "aligned_yosano/train"):
        yield from column(data / f"classical/{name}.tsv.xz", "target")


def all_pairs(data, analyser):
    """(train, dev). Kojiki is aligned here, and every twelfth of its episodes is dev."""
    train, dev = (read_pairs(data / f"classical/aligned/{part}.tsv.xz") for part in ("train", "dev"))
    for section, pair in translations.joined(data):
        is_dev = crc32(section.encode()) % DEV_EVERY == 0
        (dev if is_dev else train).append(pair._replace(target=without_answer(pair.target)))
    written = {pair.source for pair in train + dev}
    train += [
        pair._replace(work="ise-tosa")
        for pair in read_pairs(data / "classical/ise-tosa/literal.tsv.xz")
        if pair.source not in written
        and (POLITE_SOURCE.search(pair.source) or not POLITE.search(pair.target))
    ]
    for number, episode in enumerate(read_pairs(data / "classical/coarse/kojiki.tsv.xz"), 1):
        modern = FULL_SIZE_TSU.sub("っ", episode.target)
        for source, target, score in align_texts(episode.source, modern, analyser):
            if score >= LEAST_ALIGNMENT_SCORE:
                (train if number % 12 else dev).append(Pair(source, target, "nara", "kojiki"))
    return train, dev


def make_system(name, pairs, analyser, general, first=None):
    works = list(WORKS[name])
    pairs = [pair for pair in pairs if pair.work in works]
    cut = cut_pairs(pairs, analyser, parsed=name in PARSED)
    bitext = align_bitext(*cut, [works.index(pair.work) for pair in pairs])
    return train_system(bitext, list(WORKS[name].values()), general, SIZES[name], start=first)


def tuned_weights(name, work, system, dev, analyser):
    print(f"Tuning {work}", flush=True)
    sources, targets = cut_pairs([pair for pair in dev if pair.work == work], analyser, parsed=name in PARSED)
    references = [[word.surface for word in words] for words in targets]
    return tune(
        system, list(WORKS[name]).index(work), sources, references, FEATURES | FIXED[name], FIXED[name]
    )


def style_text(data, name, train):
    """What the picker knows a style by. Heian is the school texts, so that only Genji itself is `genji`."""
    works = {"nara": "kojiki", "nara-poetry": "manyoshu", "heian-poetry": "kokinshu"}
    if name in ("kamakura", "edo", "meiji"):
        return column(data / f"classical/mono/{name}.tsv.xz", "source")
    chosen = ("school", "ise-tosa") if name == "heian" else (works.get(name, STYLES[name][1]),)
    return [pair.source for pair in train if pair.work in chosen]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds classical/ and ja-dated/")
    parser.add_argument("work", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED / "classical")
    options = parser.parse_args()
    data, work = options.data, options.work
    require(
        data,
        *(f"classical/{name}/*" for name in ("aligned", "aligned_yosano", "coarse", "mono", "ise-tosa")),
        "ja-dated/aozora-*",
    )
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
        lambda: LanguageModel.train(list(map(modern_words, modern_prose(data))), 4, 4, (3, 4, 6)),
        LanguageModel.from_arrays,
    )
    train, dev = all_pairs(data, analyser)

    def system(name):
        def make():
            return make_system(name, train, analyser, general, system("first") if name in PARSED else None)

        return cached(work / f"{name}.npz", make, lambda arrays: System.from_arrays(arrays, general))

    systems = {name: system(name) for name in FIXED}
    weights = {
        like: tuned_weights(name, like, systems[name], dev, analyser)
        for name, like in dict.fromkeys(style[:2] for style in STYLES.values())
    }
    styles = {
        name: model.Style(system, list(WORKS[system]).index(like), weights[like], *rest, like == "school")
        for name, (system, like, *rest) in STYLES.items()
    }
    styles["contemporary"] = model.Style("", 0, {}, CONTEMPORARY_HANDICAP)
    texts = [style_text(data, name, train) for name in STYLES] + [list(modern_prose(data))[::4]]
    model.save(options.output, analyser, StylePicker.train(texts), styles, systems, in_planes=True)


if __name__ == "__main__":
    main()
