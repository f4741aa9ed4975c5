"""A drift model, without the table of senses, against Dice and the model-labelled lists in labels/.

python benchmarks/drift_quality.py DATA [--model FOLDER] [--vectors JAPANESE ENGLISH]

--vectors also fits each method on those two sets of vectors and EDICT alone, to compare like with like.
"""

import argparse
from pathlib import Path

from sklearn.metrics import roc_auc_score

from wordtide import drift, vectors
from wordtide.drift.fitting.alignment import METHODS, Language
from wordtide.drift.fitting.reading import read_dictionary
from wordtide.drift.fitting.space import shared_space
from wordtide.drift.model import DriftModel
from wordtide.drift.verdicts import MISLEADING, NOT_ENGLISH, STABLE
from wordtide.files import read_table
from wordtide.models import BUNDLED

LABELS = Path(__file__).parent / "labels"


def dice(name: str, model: DriftModel, data: Path) -> None:
    for row in drift.eval([model], dice=data / "evaluation" / "loanword-dice.tsv").rows:
        print(name, "{score}: {pairs} pairs, Spearman {spearman:.3f}, partial {partial:.3f}".format(**row))


def labelled_list(name: str, model: DriftModel) -> None:
    table = list(read_table(LABELS / name, ["loanword", "source", "label"]))
    misleads = {row["loanword"]: row["label"] != STABLE for row in table}
    rows = drift.rank([(row["loanword"], row["source"]) for row in table], model=model).rows
    print(name)
    for score in ("drift", "probability"):
        scored = [row for row in rows if row[score] is not None]
        auc = roc_auc_score([misleads[row["loanword"]] for row in scored], [row[score] for row in scored])
        print(f"  AUC of {score} {auc:.3f}, over the {len(scored)} of {len(rows)} pairs that have one")
    marked = [misleads[row["loanword"]] for row in rows if row["verdict"] in (*MISLEADING, NOT_ENGLISH)]
    false_friends = sum(misleads.values())
    print(
        f"  marks {marked.count(True)} of {false_friends} false friends "
        f"and {marked.count(False)} of {len(misleads) - false_friends} stable loans"
    )


def top_of_ranking(name: str, model: DriftModel) -> None:
    table = read_table(LABELS / "drift-top-100.tsv", ["loanword", "real"])
    labels = {row["loanword"]: row["real"] for row in table}
    found = [labels.get(row["loanword"]) for row in drift.rank(model=model).rows[:100]]
    print(f"top 100 {name}: {found.count('yes')} real differences, {found.count(None)} not labelled")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", type=Path, default=BUNDLED / "drift")
    parser.add_argument("--vectors", type=Path, nargs=2)
    parser.add_argument("--edict", type=Path, default=Path("/usr/share/edict/edict"))
    given = parser.parse_args()
    model = drift.load(given.model)  # a model that is named by its folder comes without the table
    print(model)
    dice("Dice,", model, given.data)
    for name in ("false-friends.tsv", "false-friends-everyday.tsv", "false-friends-later.tsv"):
        labelled_list(name, model)
    top_of_ranking("without the table", model)
    top_of_ranking("of the default ranking", drift.load())
    if given.vectors:
        runs = list(map(vectors.load, given.vectors))
        entries = read_dictionary(given.edict, runs[0].words)
        for method in METHODS:
            sides = Language(runs[:1], method, 10), Language(runs[1:], method, 5)
            dice(f"Dice, {method} on the same vectors,", shared_space(*sides, entries, 10), given.data)


if __name__ == "__main__":
    main()
