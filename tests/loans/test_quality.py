"""Floors for the bundled model, on a model-labelled list of plain cases. They catch a broken model."""

from pathlib import Path

from wordtide import loans
from wordtide.files import read_table

LABELS = Path(__file__).parents[2] / "benchmarks" / "labels" / "loans-uyghur.tsv"
ROWS = list(read_table(LABELS, ["word", "donor"]))


def test_each_donor_is_found():
    scores = {row["label"]: row["f1"] for row in loans.eval(LABELS).rows}
    assert min(scores[donor] for donor in ("arabic", "persian", "russian", "chinese")) >= 0.85
    assert scores["any donor"] >= 0.95


def test_the_classifier_finds_donors_without_the_built_in_list():
    found = zip(loans.classify(LABELS).rows, ROWS, strict=True)
    right = [row["donor"] == gold["donor"] for row, gold in found if row["evidence"] == "model"]
    assert len(right) >= 30
    assert sum(right) >= 0.9 * len(right)


def test_inflected_loans_keep_their_donor_in_text():
    borrowed = [row for row in ROWS if row["donor"] != "none"]
    text = "\n".join(row["word"] + "ning" for row in borrowed)
    found = zip(loans.tag_text(text, every_word=True, force=True).rows, borrowed, strict=True)
    assert sum(row["donor"] == gold["donor"] for row, gold in found) >= 0.85 * len(borrowed)
