"""A drift model against Dice, and against the model-labelled lists in labels/.

python benchmarks/drift_quality.py DATA [--model FOLDER]
"""

import argparse
from pathlib import Path

from sklearn.metrics import roc_auc_score

from wordtide import drift
from wordtide.drift.verdicts import MISLEADING, NOT_ENGLISH, STABLE
from wordtide.files import Document, read_table
from wordtide.scan import ScanOptions, scan_documents

LABELS = Path(__file__).parent / "labels"


def labelled_list(name: str, model: Path | None) -> None:
    rows = list(read_table(LABELS / name, ["loanword", "source", "label"]))
    labels = {row["loanword"]: row["label"] for row in rows}
    ranking = drift.rank([(row["loanword"], row["source"]) for row in rows], model=model).rows
    scored = [row for row in ranking if row["drift"] is not None]
    auc = roc_auc_score(
        [labels[row["loanword"]] != STABLE for row in scored], [row["drift"] for row in scored]
    )
    print(f"{name}: AUC {auc:.3f} over the {len(scored)} of {len(rows)} pairs that have vectors")
    text = "\n".join(labels)
    report = scan_documents([Document(text)], "ja", ScanOptions(model))
    verdicts = {text[row["offsets"][0] : row["ends"][0]]: row["verdict"] for row in report.rows}
    for label, right in (("false friend", (*MISLEADING, NOT_ENGLISH)), (STABLE, (STABLE,))):
        words = [word for word in labels if labels[word] == label]
        wrong = [word for word in words if verdicts.get(word) not in right]
        print(f"  scan is right for {len(words) - len(wrong)} of {len(words)} {label}; not {' '.join(wrong)}")


def top_of_ranking(model: Path | None) -> None:
    labels = {
        row["loanword"]: row["real"] for row in read_table(LABELS / "drift-top-100.tsv", ["loanword", "real"])
    }
    found = [labels.get(row["loanword"]) for row in drift.rank(model=model).rows[:100]]
    print(f"default top 100: {found.count('yes')} real differences, {found.count(None)} not labelled")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", type=Path)
    given = parser.parse_args()
    dice = given.data / "evaluation" / "loanword-dice.tsv"
    for row in drift.eval([given.model], dice=dice).rows:
        print("Dice, {score}: {pairs} pairs, Spearman {spearman:.3f}, partial {partial:.3f}".format(**row))
    scored = drift.rank(flagged=True, min_count=10, model=given.model)
    print(f"{len(scored):,} loanwords seen 10 times are scored")
    for name in ("false-friends.tsv", "false-friends-everyday.tsv", "false-friends-later.tsv"):
        labelled_list(name, given.model)
    top_of_ranking(given.model)


if __name__ == "__main__":
    main()
