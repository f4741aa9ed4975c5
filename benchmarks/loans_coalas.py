"""Unadapted borrowings in Spanish news, by `loans train` and `loans eval`, with wordfreq's lists.

python benchmarks/loans_coalas.py DATA [dev|test]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import wordfreq

from wordtide import loans

LISTS = {"eng": ["en"], "none": ["es"], "other": ["fr", "it", "de", "ca"]}


def main(data, split="test"):
    with tempfile.TemporaryDirectory() as scratch:
        donors = {label: Path(scratch, f"{label}.tsv") for label in LISTS}
        for label, languages in LISTS.items():
            size = "small" if label == "other" else "best"
            words = sum(
                (Counter(wordfreq.get_frequency_dict(each, size)) for each in languages), Counter()
            ).items()
            rows = "".join(f"{word}\t{frequency:.3g}\n" for word, frequency in words if word.isalpha())
            donors[label].write_text("word\tfrequency\n" + rows, encoding="utf-8")
        loans.train(Path(data, "coalas", "training.conll.xz"), Path(scratch, "model"), donors=donors)
        print(loans.eval(Path(data, "coalas", f"{split}.conll"), model=Path(scratch, "model")))


if __name__ == "__main__":
    main(*sys.argv[1:])
