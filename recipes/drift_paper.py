"""Every experiment of Takamura, Nagata and Kawasaki (2017), with the paper's method and settings.

    python recipes/drift_paper.py DATA WORK

writes WORK/paper.html and WORK/figure1.png. DATA stands in for the paper's corpora. Those who have
them give --japanese and --english (Wikipedia dumps), --parallel (JENAAD as a table of ja and en),
--learner (Lang-8) and --pairs (the Wiktionary loanwords).
"""

import argparse
from functools import cache
from pathlib import Path

from wordtide import corpus, drift, vectors
from wordtide.drift.alignment import Language
from wordtide.drift.dictionary import read_dictionary
from wordtide.drift.fitting import fit_spaces, language
from wordtide.files import is_corpus
from wordtide.results import plots

GRID = (
    (600, 300),
    (100, 100),
    (200, 100),
    (200, 200),
    (400, 200),
    (300, 300),
)  # the first gives Tables 2 to 4
WORD2VEC = {"window": 5, "sample": 1e-4, "negative": 5, "epochs": 3}  # the paper's note 4
MIN_COUNT = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    for name in ("japanese", "english", "parallel", "learner", "pairs", "dictionary"):
        parser.add_argument(f"--{name}", type=Path)
    given = parser.parse_args()
    data, work = given.data, given.work
    texts = {"ja": given.japanese or data / "ja-modern", "en": given.english or data / "en-modern"}
    entries = read_dictionary(given.dictionary or "/usr/share/edict/edict", given.pairs, None)

    @cache
    def side(lang: str, dim: int) -> Language:
        text = texts[lang] if is_corpus(texts[lang]) else work / lang
        if not is_corpus(text):
            corpus.build(texts[lang], text, lang=lang)
        if not (trained := work / f"{lang}-{dim}").exists():
            vectors.train(text, trained, dim=dim, **WORD2VEC)
        return language([vectors.load(trained)], None, MIN_COUNT)

    folders = [work / f"ja{japanese}-en{english}" for japanese, english in GRID]
    for folder, (japanese, english) in zip(folders, GRID, strict=True):
        if not folder.exists():
            fit_spaces(
                side("ja", japanese), side("en", english), entries, "least-squares", MIN_COUNT, None
            ).save(folder)
    result = drift.eval(
        [*folders, None],
        dice=data / "evaluation" / "loanword-dice.tsv",
        parallel=given.parallel or data / "ja-en-parallel" / "tanaka-tatoeba.tsv.xz",
        learner=given.learner or data / "learner" / "kyoto-native-revisions.tsv.xz",
        pivots=data / "semantic-change" / "loanword-known-changes.tsv.xz",
    )
    result.write(work / "paper.html")
    plots.save(result.plot(), work / "figure1.png")
    print(result)


if __name__ == "__main__":
    main()
