"""Tables of known etymologies, which outrank a model."""

from wordtide.files import Inputs, as_paths, read_table
from wordtide.loans import columns
from wordtide.loans.labels import NONE, label_of, unless_missing
from wordtide.loans.origins import NAME, Etymology


def read_etymologies(paths: Inputs) -> dict[str, Etymology]:
    """Tables of word, donor and, if known, source and kind; "name" as the kind or the donor marks a name."""
    found = {}
    for path in as_paths(paths):
        for row in read_table(path, [columns.WORD, columns.DONOR], [columns.SOURCE, "kind"]):
            label = label_of(row["donor"])
            name = NAME in (label, row["kind"].lower())
            found[row["word"]] = Etymology(
                NONE if label == NAME else label, unless_missing(row["source"]), name
            )
    found.pop("", None)
    return found
